"""Words that were left behind in a dialog: into the text if the writer sent them, else into the trash."""

from pathlib import Path
from typing import Any

from journal_tui.errors import JournalError
from journal_tui.journal.journal import Journal
from journal_tui.journal.safety.rescuing import RescueCopy
from journal_tui.journal.writing.strays import keep_in_trash
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.shell.dialogs.base import Dialog
from journal_tui.ui.shell.shell import Shell


def keep(dialogs: list[Dialog[Any]], shell: Shell, journal: Journal, desk: Desk | None) -> None:
    sent = []
    if desk is not None:
        sent = [dialog.for_the_text for dialog in dialogs if dialog.for_the_text]
        for words in sent:
            type_in(desk, words)
    left = {dialog.unsaved_text().strip(): dialog.title for dialog in dialogs}
    said, look = shell.footer.message or ("", "")
    refusal = (said, look) if look == "bad" else ("", "")  # which must not be hidden
    for words, title in left.items():
        if words and not any(words in each for each in sent):
            where = (
                set_aside(desk, words, title) if desk else _rescue(shell, journal.store.path, words, title)
            )
            shell.say(f"{refusal[0]} {where}".strip(), refusal[1])


def type_in(desk: Desk, words: str) -> None:
    """At the cursor, and never in place of a selection."""
    document = desk.document
    if selection := document.selection():
        document.move(selection[1])
    before = document.current_line()[: document.cursor - document.line().start]
    document.insert(f" {words.lstrip()}" if before[-1:].strip() else words)
    desk.redraw()


def set_aside(desk: Desk, words: str, title: str) -> str:
    """Says where they are."""
    try:
        keep_in_trash(desk.campaign, desk.chapter.id, words)
    except JournalError:
        return _rescue(desk.shell, desk.campaign.store.path, words, title)
    return "What you typed there is kept in the trash."


def rescue_from(dialogs: list[Dialog[Any]], journal: Journal) -> str:
    """For dialogs that are still open when the app or the desk has to end. Says where their words are."""
    said = []
    for dialog in dialogs:
        if text := dialog.unsaved_text():
            copy = RescueCopy(journal.store.path, dialog.title)
            where = f"is in {copy.path}" if copy.write(text + "\n") else f"follows.\n\n{text}"
            said.append(f"What you were typing in “{dialog.title}” {where}")
    return "\n".join(said)


def _rescue(shell: Shell, journal: Path, words: str, title: str) -> str:
    if RescueCopy(journal, title).write(words + "\n"):
        return f"What you typed there is kept: see {shell.key_for('rescued')}."
    return f"There is no room to keep what you typed: {words}"
