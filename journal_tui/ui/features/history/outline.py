"""The outline: every part, chapter and scene on every branch, to go to or to reshape."""

import asyncio

from journal_tui.errors import Refusal
from journal_tui.journal import chapters
from journal_tui.journal.history.outline import Outline
from journal_tui.journal.history.scenes import ChapterScene
from journal_tui.prose.phrases import counted
from journal_tui.story.rows import Chapter
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.rows import key_name
from journal_tui.ui.features.history.commands import CHAPTER_COMMANDS, SCENE_COMMANDS
from journal_tui.ui.features.history.outline_rows import Node
from journal_tui.ui.features.history.outline_view import OutlineView
from journal_tui.ui.shell.command import Command
from journal_tui.ui.shell.dialogs.list_writer import ListWriter
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker

_LOOK = "local/outline"
_ON_SCREEN = 0.1
"""Seconds. Looking for problems waits that long, so that it doesn't hold up the first paint."""
_PLAN_AHEAD, _STORYLINE, _MORE = "ctrl+n", "ctrl+t", "tab"
_SCENES, _BOARD, _READ = "space", "ctrl+k", "ctrl+r"
_ON_THE_BOARD = {"shift+left": "shift+up", "shift+right": "shift+down"}
_PART_COMMANDS = {
    "f2": Command("", "Rename the part", "history.parts:begin"),
    "shift+up": Command("", "Move the part earlier", "history.parts:move_earlier"),
    "shift+down": Command("", "Move the part later", "history.parts:move_later"),
    "delete": Command("", "Remove the part's heading", "history.parts:remove"),
}
_EDITS = {
    "part": {key: command.handler for key, command in _PART_COMMANDS.items()},
    "chapter": {
        "f2": "general.chapters:edit_details",
        "shift+up": "history.reshaping:move_earlier",
        "shift+down": "history.reshaping:move_later",
        "delete": "history.reshaping:trash",
    },
    "scene": {
        "f2": "history.scenes:summarise",
        "shift+up": "history.scenes:move_earlier",
        "shift+down": "history.scenes:move_later",
        "delete": "history.scenes:trash",
    },
}
_LEAVING = ("history.reshaping:insert", "history.reshaping:branch", "history.reshaping:split")
"""These open the chapter that they make."""


async def show_outline(
    desk: Desk, pov: str | None = None, start: Node | None = None, board: bool = False
) -> None:
    undoing = desk.shell.undo_keys
    beside, plan = (desk.shell.key_of(name) or "" for name in ("choose_reference", "plan"))
    scenes = desk.campaign.settings.get(_LOOK, {}).get("scenes", True)
    view = OutlineView(desk, "Outline", enter="open", placement="full", scenes=scenes)
    view.board, node = board, start or Node(desk.chapter.id)
    while True:
        view.keys = {
            _PLAN_AHEAD: "add",
            "f2": "edit",
            "shift+←→" if view.board else "shift+↑↓": "move",
            "delete": "trash",
            _SCENES: "scenes",
            _BOARD: "list" if view.board else "board",
            _READ: "read",
            plan: "plan" if plan else "",
            beside: "beside" if beside else "",
            _STORYLINE: "storyline",
            _MORE: "more",
            **dict.fromkeys(["shift+up", "shift+down", *undoing, *(_ON_THE_BOARD if view.board else ())], ""),
        }
        view.show(pov, node)
        with desk.shell.meanwhile(lambda: _mark_problems(desk, view)):
            picked = await desk.show(view, view.follow)
        if picked is None:
            return None
        key, node = _ON_THE_BOARD.get(picked.key, picked.key), picked.value or node
        scene = view.rows.scenes(node.chapter)[node.scene] if picked.value and node.scene >= 0 else None
        try:
            if key == _PLAN_AHEAD:
                view.query.key("ctrl+a", None)  # a search would hide the new chapters
                view.query.insert("")
                pov, node = None, await _type_chapters(desk, node.chapter)
            elif key == _STORYLINE:
                pov = await _pick_storyline(desk, view.rows.outline, pov)
            elif key == _SCENES:
                view.scenes = not view.scenes
                desk.remember(_LOOK, {"scenes": view.scenes})
            elif key == _BOARD:
                view.board = not view.board
            elif key in undoing:
                undone = await desk.shell.perform(undoing[key])
                node = Node(*undone.scene) if undone and undone.scene else node
            elif picked.value is None:
                continue
            elif key == "enter":
                return desk.go_to(scene.start) if scene else desk.open_chapter(node.chapter)
            elif key == beside:
                await desk.shell.perform("choose_reference", "chapter", str(node.chapter))
                return None
            elif key == plan:
                await desk.shell.perform("plan", desk.campaign.chapter(node.chapter))
                return None
            elif key == _READ:
                chapter = desk.campaign.chapter(node.chapter)
                if await desk.shell.perform("read_through", chapter, scene and scene.start):
                    return None
            elif (place := await _act(desk, key, node, scene or desk.campaign.chapter(node.chapter))) is None:
                return None
            else:
                node = place
        except Refusal as refusal:
            desk.say(str(refusal), "bad")
        desk.reload()


async def show_corkboard(desk: Desk) -> None:
    await show_outline(desk, board=True)


async def plan_ahead(desk: Desk) -> None:
    await show_outline(desk, None, await _type_chapters(desk, desk.campaign.tree.line(desk.chapter.id)[-1]))


async def show_storyline(desk: Desk) -> None:
    if pov := await _pick_storyline(desk, Outline(desk.campaign), None):
        await show_outline(desk, pov)


async def _mark_problems(desk: Desk, view: OutlineView) -> None:
    await asyncio.sleep(_ON_SCREEN)
    from journal_tui.ui.features.history.problems import survey

    await survey(desk).follow(view.mark_problems)


async def _type_chapters(desk: Desk, after: int) -> Node:
    """Each goes after the highlighted one, and takes the highlight. Says where that ends up."""
    view = OutlineView(desk, "Outline", placement="full", scenes=False)
    view.show(start=Node(after))

    def highlighted() -> Node:
        return view.current.value if view.current else Node(after)

    def add(line: str) -> None:
        view.show(start=Node(chapters.plan(desk.campaign, line, highlighted().chapter).id))

    await desk.show(ListWriter(view, "A chapter's title - and what happens in it", add), view.follow)
    desk.reload()
    return highlighted()


async def _act(desk: Desk, key: str, node: Node, target: Chapter | ChapterScene) -> Node | None:
    """Says what to highlight next, or None if the writer has gone on to write."""
    handler = await _pick_command(desk, node, target) if key == _MORE else _EDITS[node.kind][key]
    if handler is None:
        return node
    before = desk.chapter.id
    moved = await desk.shell.call_handler(handler, target)
    if handler in _LEAVING and desk.chapter.id != before:
        return None
    return moved if isinstance(moved, Node) else node


async def _pick_command(desk: Desk, node: Node, target: Chapter | ChapterScene) -> str | None:
    if isinstance(target, ChapterScene):
        title, commands = target.name, list(SCENE_COMMANDS)
    elif node.kind == "part":
        title, commands = target.part, list(_PART_COMMANDS.values())
    else:
        title, commands = target.title, [desk.shell.commands["beats"], *CHAPTER_COMMANDS]
    keys = {handler: key_name(key) for key, handler in _EDITS[node.kind].items()}
    items = [ListItem(each.handler, each.title, keys.get(each.handler, ""), each.help) for each in commands]
    picked = await desk.show(Picker(title, items, preview_rows=1))
    return picked.value if picked else None


async def _pick_storyline(desk: Desk, outline: Outline, current: str | None) -> str | None:
    if not (told := outline.storylines()):
        raise Refusal("No chapter has a point of view yet. F2 in the outline gives it one.")
    items: list[ListItem[str | None]] = []
    for who in (None, *told):
        count, words = outline.totals(who)
        label = "Every chapter" if who is None else desk.campaign.name_of(who)
        items.append(ListItem(who, label, f"{counted(count, 'chapter')} · {counted(words, 'word')}"))
    start = desk.actor if current is None else None
    picker: Picker[str | None] = Picker("Storyline", items, start=start, enter="show", width=56)
    picked = await desk.show(picker)
    return picked.value if picked else current
