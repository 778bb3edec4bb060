"""Notes to self: starting one, and listing them all."""

from journal_tui.journal.folding import Spot
from journal_tui.journal.notebook.replacing import passages
from journal_tui.prose.notes import NOTE_MARK, find_notes
from journal_tui.prose.scene_marks import SUMMARY
from journal_tui.prose.tape import OPEN
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker


async def list_notes(desk: Desk) -> None:
    items = []
    for entry in passages(desk.campaign):
        for note in (each for each in find_notes(entry.body) if not SUMMARY.match(each.text)):
            title, text = desk.campaign.chapter(entry.chapter).title, " ".join(note.text.split())
            spot = Spot(entry.chapter, entry.id, note.start + len(NOTE_MARK))
            items.append(ListItem(spot, text or "(empty)", title[:24], f"{title}: {text}"))
    here = next((item.value for item in items if item.value.chapter == desk.chapter.id), None)
    empty = (
        "Nothing matches."
        if items
        else "No notes yet. Type %%like this%% in the text: no reader will see it."
    )
    picker = Picker(
        "Notes to self", items, start=here, enter="go there", empty=empty, preview_rows=3, width=90
    )
    if (picked := await desk.show(picker)) and picked.value:
        desk.go_to(picked.value)


async def insert_note(desk: Desk) -> None:
    """Around the selection, unless that holds a card."""
    text = desk.editors.text_in_use
    document, inside = text.document, text.document.selected_tape()
    if OPEN in inside:
        document.move(document.cursor)
        inside = ""
    document.put(NOTE_MARK + inside + NOTE_MARK)
    if not inside:
        document.move(document.cursor - len(NOTE_MARK))
    desk.editors.follow_edit(text)
