"""Filing the notes that came from the place's inbox."""

from journal_tui.journal.folding import Spot
from journal_tui.journal.syncing import inbox
from journal_tui.prose.phrases import counted
from journal_tui.prose.words import count_words
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.rows import wrapped
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker

_PREVIEWED = 2000


async def show_inbox(desk: Desk) -> None:
    campaign = desk.campaign
    picker: Picker[inbox.Note] = Picker(
        "Inbox",
        [],
        enter="file at the cursor",
        preview=lambda note, width: wrapped(note.text[:_PREVIEWED], width),
        preview_rows=8,
        empty="Nothing here. Text files dropped into the “inbox” folder of the place that this"
        " campaign syncs with wait here, to be filed into a chapter.",
    )

    def fill() -> None:
        notes = inbox.waiting(campaign)
        picker.refill([ListItem(note, note.title, counted(count_words(note.text), "word")) for note in notes])
        picker.keys = {"delete": "discard"} if notes else {}

    while True:
        fill()
        picked = await desk.show(picker, fill)
        if picked is None or (note := picked.value) is None:
            return
        desk.reload()
        if picked.key == "enter":
            filed = inbox.file(campaign, note, desk.spot())
            desk.go_to(Spot(filed.chapter, filed.id, len(filed.body)))
            desk.say(f"Filed “{note.title}”. {desk.key_for('undo_play')} takes it back.", "good")
            return
        inbox.discard(campaign, note)
