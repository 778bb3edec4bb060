"""Words that were left behind in a dialog: into the text if the writer sent them, else into the trash."""

from typing import Any

from journal_tui.errors import JournalError
from journal_tui.journal.writing.strays import keep_in_trash
from journal_tui.storage.rescue import RescueCopy
from journal_tui.ui.app import JournalApp
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.shell.dialogs.base import Dialog


def keep(app: JournalApp, dialogs: list[Dialog[Any]]) -> None:
    desk = app.desk
    sent = []
    if desk is not None:
        sent = [dialog.for_the_text for dialog in dialogs if dialog.for_the_text]
        for words in sent:
            _type(desk, words)
    left = {dialog.unsaved_text().strip(): dialog.title for dialog in dialogs}
    for words, title in left.items():
        if words and not any(words in each for each in sent):
            app.shell.say(set_aside(app, words, title))


def _type(desk: Desk, words: str) -> None:
    document = desk.document
    if selection := document.selection():
        document.move(selection[1])
    before = document.current_line()[: document.cursor - document.line().start]
    document.insert(f" {words.lstrip()}" if before[-1:].strip() else words)
    desk.redraw()


def set_aside(app: JournalApp, words: str, title: str) -> str:
    """Says where they are."""
    if (desk := app.desk) is not None:
        try:
            keep_in_trash(desk.campaign, desk.chapter.id, words)
        except JournalError:
            pass
        else:
            return "What you typed there is kept in the trash."
    copy = RescueCopy(app.journal.store.path, title)
    if copy.write(words + "\n"):
        return f"What you typed there is kept: see {app.key_for('rescued')}."
    return f"There is no room to keep what you typed: {words}"
