"""The outline: every chapter on every branch, to go to or to reshape."""

from journal_tui.errors import Refusal
from journal_tui.journal.history.outline import Outline
from journal_tui.journal.notebook.plans import plan_chapter
from journal_tui.prose.phrases import counted
from journal_tui.story.rows import Chapter
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.rows import key_name
from journal_tui.ui.features.history.commands import CHAPTER_COMMANDS
from journal_tui.ui.features.history.outline_rows import ChapterPicker
from journal_tui.ui.features.history.problems import survey
from journal_tui.ui.shell.dialogs.list_writer import ListWriter
from journal_tui.ui.shell.dialogs.picker import ListItem, Picked, Picker

_PLAN_AHEAD, _STORYLINE, _MORE = "ctrl+n", "ctrl+t", "tab"
_HANDLERS = {
    "f2": "general.chapters:edit_details",
    "shift+up": "history.reshaping:move_earlier",
    "shift+down": "history.reshaping:move_later",
    "delete": "history.reshaping:trash",
}
_HINTS = {_PLAN_AHEAD: "add", "f2": "rename", "shift+up": "earlier", "shift+down": "later", "delete": "trash"}
_LEAVING = ("history.reshaping:insert", "history.reshaping:branch", "history.reshaping:split")
"""These open the chapter that they make."""


async def show_outline(desk: Desk, pov: str | None = None, start: int | None = None) -> None:
    undoing = {key: name for key, name in desk.shell.keys.items() if name in ("undo_play", "redo_play")}
    beside = desk.shell.key_of("choose_reference") or ""
    plan = desk.shell.key_of("plan") or ""
    keys = {
        **_HINTS,
        plan: "plan" if plan else "",
        beside: "beside" if beside else "",
        _STORYLINE: "storyline",
        _MORE: "more",
        **dict.fromkeys(undoing, ""),
    }
    picker = ChapterPicker(desk, "Chapters", keys=keys, enter="open", placement="full")
    picker.show(pov, start or desk.chapter.id)
    while True:
        marking = desk.shell.spawn(lambda: survey(desk).follow(picker.mark_problems))
        try:
            picked = await desk.show(picker)
        finally:
            marking.cancel()
        if picked is None:
            return
        if picked.key == "enter" and picked.value is not None:
            desk.open_chapter(picked.value)
            return
        if picked.key == beside and picked.value is not None:
            await desk.shell.perform("choose_reference", "chapter", str(picked.value))
            return
        if picked.key == plan and picked.value is not None:
            await desk.shell.perform("plan", desk.campaign.chapter(picked.value))
            return
        try:
            if picked.key == _PLAN_AHEAD:
                picker.query.key("ctrl+a", None)
                picker.query.insert("")
                pov, picked = None, Picked(await _type_chapters(desk, picked.value or desk.chapter.id), "")
            elif picked.key == _STORYLINE:
                pov = await _pick_storyline(desk, picker.outline, pov)
            elif picked.key in undoing:
                await desk.shell.perform(undoing[picked.key])
            elif picked.value is not None and await _act(
                desk, picked.key, desk.campaign.chapter(picked.value)
            ):
                return
        except Refusal as refusal:
            desk.say(str(refusal), "bad")
        desk.reload()
        picker.show(pov, picked.value)


async def plan_ahead(desk: Desk) -> None:
    await show_outline(desk, None, await _type_chapters(desk, desk.campaign.tree.line(desk.chapter.id)[-1]))


async def _type_chapters(desk: Desk, after: int) -> int:
    """Each goes after the highlighted one, and takes the highlight. Says where that ends up."""
    picker = ChapterPicker(desk, "Chapters", placement="full")
    picker.show(start=after)

    def highlighted() -> int:
        return picker.current.value if picker.current else after

    def add(line: str) -> None:
        picker.show(start=plan_chapter(desk.campaign, line, highlighted()).id)

    await desk.show(ListWriter(picker, "The next chapter's title - and what happens in it", add))
    desk.reload()
    return highlighted()


async def show_storyline(desk: Desk) -> None:
    if pov := await _pick_storyline(desk, Outline(desk.campaign), None):
        await show_outline(desk, pov)


async def _act(desk: Desk, key: str, chapter: Chapter) -> bool:
    """Says whether the writer has gone on to write."""
    handler = await _pick_command(desk, chapter) if key == _MORE else _HANDLERS[key]
    if handler is None:
        return False
    before = desk.chapter.id
    await desk.shell.call_handler(handler, chapter)
    return handler in _LEAVING and desk.chapter.id != before


async def _pick_command(desk: Desk, chapter: Chapter) -> str | None:
    keys = {handler: key_name(key) for key, handler in _HANDLERS.items()}
    items = [
        ListItem(each.handler, each.title, keys.get(each.handler, ""), each.help) for each in CHAPTER_COMMANDS
    ]
    picked = await desk.show(Picker(chapter.title, items, preview_rows=1))
    return picked.value if picked else None


async def _pick_storyline(desk: Desk, outline: Outline, current: str | None) -> str | None:
    if not (told := outline.storylines()):
        raise Refusal("No chapter has a point of view yet. F2 in the outline gives it one.")
    items: list[ListItem[str | None]] = []
    for who in (None, *told):
        chapters, words = outline.totals(who)
        label = "Every chapter" if who is None else desk.campaign.name_of(who)
        items.append(ListItem(who, label, f"{counted(chapters, 'chapter')} · {counted(words, 'word')}"))
    start = desk.actor if current is None else None
    picker: Picker[str | None] = Picker("Storyline", items, start=start, enter="show", width=56)
    picked = await desk.show(picker)
    return picked.value if picked else current
