"""Writing a page's notes or secrets. They are saved as you type, like the prose."""

from journal_tui.errors import StorageError
from journal_tui.journal.cast import pages
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.page_text import PageText
from journal_tui.ui.shell.dialogs.text_area import TextArea


async def edit_notes(desk: Desk, who: str, field: pages.Writing) -> None:
    """It stays open until its text is saved."""
    text, editor = PageText(desk.campaign, who, field), desk.editor
    text.document.go_to_end()
    area = TextArea(
        text.title, text.document, editor.keys, editor.clipboard, lambda: desk.editors.follow_edit(text)
    )
    desk.autosave.texts.append(text)
    while True:
        await desk.show(area)
        try:
            desk.autosave.save()
        except StorageError as error:
            desk.say(f"Not saved yet: {error}", "bad")
        else:
            desk.autosave.texts.remove(text)
            return
