"""The trash."""

from journal_tui.errors import Refusal
from journal_tui.journal.folding import Spot
from journal_tui.journal.notebook.pages import page_in
from journal_tui.journal.pictures import Unused, picture_of
from journal_tui.journal.safety import trash
from journal_tui.story.rows import Chapter, Entry
from journal_tui.ui.desk.workspace import Workspace
from journal_tui.ui.drawing.rows import wrapped
from journal_tui.ui.shell.dialogs.pager import Pager
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker

_PREVIEWED = 2000


async def show_trash(workspace: Workspace) -> None:
    if workspace.desk is not None:
        workspace.desk.reload()
    picker: Picker[trash.Deleted] = Picker(
        "Trash",
        [],
        enter="restore",
        preview=lambda item, width: wrapped(trash.preview(item)[:_PREVIEWED], width),
        preview_rows=8,
        empty="Nothing here. Deleted passages, cards, chapters, pages, people, pictures and campaigns "
        "come here. For words deleted from inside a passage, see "
        f"{workspace.shell.key_for('revisions')}.",
        width=110,
    )

    def fill() -> None:
        contents = trash.contents(workspace.journal, workspace.desk.campaign if workspace.desk else None)
        picker.refill([ListItem(item, item.title, item.kind) for item in contents])
        picker.keys = {"tab": "read", "delete": "delete for good"} if contents else {}

    while True:
        fill()
        picked = await (workspace.desk.show(picker, fill) if workspace.desk else workspace.shell.show(picker))
        if picked is None:
            return
        if (item := picked.value) is None:
            continue
        try:
            if picked.key == "delete":
                await _purge(workspace, item)
            elif picked.key == "enter" or await _read(workspace, item):
                await _restore(workspace, item)
                return
        except Refusal as refusal:
            workspace.shell.say(str(refusal), "bad")


async def _read(workspace: Workspace, item: trash.Deleted) -> bool:
    if isinstance(item.row, Unused):
        await workspace.shell.call_handler("book.pictures:show", picture_of(item.campaign, item.row))
        return False
    reader = Pager(item.title, trash.preview(item), keys={"enter": "restore"})
    return await workspace.shell.show(reader) is not None


async def _purge(workspace: Workspace, item: trash.Deleted) -> None:
    also = "" if item.kind == "campaign" else ", and neither can anything played before it"
    question = f"Delete the {item.kind} “{item.title}” for good? This can't be undone{also}."
    question += " Earlier revisions will be without it." if item.kind == "picture" else ""
    if await workspace.shell.confirm("Delete for good", question, "delete"):
        trash.purge(item)


async def _restore(workspace: Workspace, item: trash.Deleted) -> None:
    trash.restore(workspace.journal, item)
    if (desk := workspace.desk) is not None:
        desk.reload()
        row = item.row
        home = row.chapter if isinstance(row, Entry) else row.id if isinstance(row, Chapter) else None
        if home is not None and (page := page_in(desk.campaign, home)):
            await desk.shell.perform("page", page.key)
        elif isinstance(item.row, Entry):
            desk.go_to(Spot(item.row.chapter, item.row.id))
        elif isinstance(item.row, Chapter):
            desk.open_chapter(item.row.id)
    workspace.shell.say(f"Restored the {item.kind} “{item.title}”.", "good")
