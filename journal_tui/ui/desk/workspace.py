"""The journal, and whichever of its campaigns is on the desk: opening it, and leaving no word behind."""

from typing import NamedTuple

from journal_tui.errors import JournalError
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.journal import Journal
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.events import FootingLost
from journal_tui.ui.editor.widget import ChapterEditor
from journal_tui.ui.shell.events import DialogsLeft
from journal_tui.ui.shell.shell import Shell


class DeskChanged(NamedTuple):
    desk: Desk | None


class Workspace:
    def __init__(self, journal: Journal, shell: Shell, editor: ChapterEditor) -> None:
        self.journal, self.shell, self.editor = journal, shell, editor
        self.desk: Desk | None = None
        shell.events.on(DialogsLeft, self._keep_stray_words)
        shell.events.after(FootingLost, self._find_footing)

    def open_campaign(self, campaign: Campaign, chapter: int | None = None) -> None:
        self.close_campaign()
        self._set_desk(Desk(self.shell, self.editor, campaign, chapter))

    def close_campaign(self) -> None:
        """Raises `StorageError`, and leaves it open, if the text can't be saved."""
        if self.desk is not None:
            self.desk.close()
            self._set_desk(None)

    def drop_campaign(self) -> str:
        """Closes it come what may. If the text could not be saved, says why and where it is."""
        if (desk := self.desk) is None:
            return ""
        unsaved = desk.autosave.save_at_last()
        try:
            desk.close()
        except Exception as bug:
            desk.closed = True
            if not isinstance(bug, JournalError):
                self.shell.crash(bug)
        self._set_desk(None)
        return unsaved

    def reopen(self, before: Desk) -> None:
        """The same campaign if it is still there, and otherwise the start screen."""
        rows = [row for row in self.journal.campaigns() if row.uid == before.campaign.row.uid]
        if rows:
            self.open_campaign(self.journal.open(rows[0]))
        else:
            self.shell.start(lambda: self.shell.perform("campaigns"))

    def rescue_dialogs(self) -> str:
        """Rescues words that are being typed into a dialog, and says where they are."""
        if not self.shell.dialogs:
            return ""
        from journal_tui.ui.desk.stray_words import rescue_from

        return rescue_from(self.shell.dialogs, self.journal)

    def _set_desk(self, desk: Desk | None) -> None:
        if self.desk is not None:
            self.desk.events.end()
            self.shell.footer.borrowers.clear()
        self.desk, self.shell.beside_text = desk, desk is not None
        self.shell.events.send(DeskChanged(desk))

    def _keep_stray_words(self, event: DialogsLeft) -> None:
        from journal_tui.ui.desk.stray_words import keep

        keep(event.dialogs, self.shell, self.journal, self.desk)

    def _find_footing(self) -> None:
        if (desk := self.desk) is None:
            return
        copy, typed = desk.autosave.abandon(), self.rescue_dialogs()
        self.shell.interrupt()
        self.drop_campaign()
        self.reopen(desk)
        self.shell.say(f"The journal was restored or cleared elsewhere. {copy} {typed}".strip(), "warning")
