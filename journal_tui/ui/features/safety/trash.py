"""The trash."""

from journal_tui.errors import Refusal
from journal_tui.journal.folding import Spot
from journal_tui.journal.safety import trash
from journal_tui.story.rows import Chapter, Entry
from journal_tui.ui.desk.session import Session
from journal_tui.ui.drawing.rows import wrapped
from journal_tui.ui.shell.dialogs.picker import Item, Picker
from journal_tui.ui.shell.dialogs.reader import Reader

_PREVIEWED = 2000


async def show_trash(session: Session) -> None:
    if session.desk is not None:
        session.desk.reload()
    picker: Picker[trash.Deleted] = Picker(
        "Trash",
        [],
        enter="restore",
        preview=lambda item, width: wrapped(trash.preview(item)[:_PREVIEWED], width),
        preview_rows=8,
        empty="Nothing here. Deleted passages, cards, chapters, people and campaigns wait in the trash. "
        f"For words deleted from inside a passage, see {session.shell.key_for('revisions')}.",
        width=110,
    )
    while True:
        contents = trash.contents(session.journal, session.desk.campaign if session.desk else None)
        picker.fill([Item(item, item.title, item.kind) for item in contents])
        picker.keys = {"tab": "read", "delete": "delete for good"} if contents else {}
        picked = await session.shell.show(picker)
        if picked is None:
            return
        if (item := picked.value) is None:
            continue
        try:
            if picked.key == "delete":
                await _purge(session, item)
            elif picked.key == "enter" or await _read(session, item):
                _restore(session, item)
                return
        except Refusal as refusal:
            session.shell.say(str(refusal), "bad")


async def _read(session: Session, item: trash.Deleted) -> bool:
    reader = Reader(item.title, trash.preview(item), keys={"enter": "restore"})
    return await session.shell.show(reader) is not None


async def _purge(session: Session, item: trash.Deleted) -> None:
    also = "" if item.kind == "campaign" else ", and neither can anything played before it"
    question = f"Delete the {item.kind} “{item.title}” for good? This can't be undone{also}."
    if await session.shell.confirm("Delete for good", question, "delete"):
        trash.purge(item)


def _restore(session: Session, item: trash.Deleted) -> None:
    trash.restore(session.journal, item)
    if (desk := session.desk) is not None:
        desk.reload()
        if isinstance(item.row, Entry):
            desk.go_to(Spot(item.row.chapter, item.row.id))
        elif isinstance(item.row, Chapter):
            desk.open_chapter(item.row.id)
    session.shell.say(f"Restored the {item.kind} “{item.title}”.", "good")
