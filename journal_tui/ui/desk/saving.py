"""Autosave: typing reaches the disk within half a second, and the writer can always see whether it has."""

import asyncio
import time
from typing import TYPE_CHECKING

from journal_tui.errors import JournalError, Refusal, StorageError
from journal_tui.storage.opening import Locked

if TYPE_CHECKING:
    from journal_tui.storage.rescue import RescueCopy
    from journal_tui.ui.desk.desk import Desk

DELAY = 0.4
"""Seconds from the first unsaved key, so that nonstop typing is saved too."""
_SOON = 0.05
_GRACE = 0.25
"""Seconds for which another window's lock is no cause for alarm."""
_BRIEF_PATIENCE = 0.02


class Autosave:
    def __init__(self, desk: "Desk") -> None:
        self.trouble = ""
        """Why the last save failed, and where the text is instead, until one succeeds."""
        self._desk = desk
        self._saved_edits = 0
        self._timer: asyncio.TimerHandle | None = None
        self._locked_since: float | None = None
        self._copy: RescueCopy | None = None
        self._copied_edits = -1

    @property
    def pending(self) -> bool:
        return self._desk.document.edits != self._saved_edits

    def start_over(self) -> None:
        """The desk's document is as the journal has it."""
        self._saved_edits = self._desk.document.edits

    def note_change(self, delay: float = DELAY) -> None:
        if self.pending and self._timer is None:
            self._timer = self._desk.shell.later(delay, self._save_quietly)

    def save(self, patience: float = 2.0) -> None:
        """Raises `StorageError` if the text could not be saved."""
        try:
            if self._store(_BRIEF_PATIENCE if self.trouble else patience):
                self._desk.saved()
        except JournalError as error:
            if not self.pending:
                raise
            self._failed(error)
            raise StorageError(str(error)) from error

    def save_at_last(self) -> str:
        """When there is no later: returns nothing if saved, else why not and where the text is."""
        try:
            self._store(2.0)
        except JournalError as error:
            return f"Your latest typing is not in the journal: {error} {self.abandon()}"
        except Exception as bug:
            from journal_tui.crashes import report

            return f"{report(bug)} {self.abandon()}"
        return ""

    def abandon(self) -> str:
        """Leaves unsaved text to its rescue copy, and says where that is. With none, gives the text."""
        said = self.rescue() or f"No copy could be written either, so here is the chapter:\n\n{self.text()}"
        self._copy = None
        self.start_over()
        return said

    def rescue(self) -> str:
        """Brings the rescue copy up to date, and says where it is; nothing if there is no room for one."""
        from journal_tui.storage.rescue import RescueCopy

        desk = self._desk
        title = f"{desk.campaign.name} - {desk.chapter.title}"
        self._copy = self._copy or RescueCopy(desk.campaign.store.path, title)
        if self._copied_edits != desk.document.edits and not self._copy.write(self.text()):
            return ""
        self._copied_edits = desk.document.edits
        return f"A copy of this chapter is in {self._copy.path}"

    def text(self) -> str:
        return "\n\n".join(block for block in self._desk.document.blocks() if isinstance(block, str)) + "\n"

    def lost_footing(self) -> bool:
        """Takes in outside changes. If a restore has taken this text's rows away, leaves the desk."""
        desk = self._desk
        desk.campaign.store.lost_log()  # at once, so that what was saved before is safe from a kill
        try:
            desk.campaign.refresh()
            lost = desk.draft.displaced()
        except Refusal:
            lost = True
        if lost:
            from journal_tui.ui.features.safety.leaving import find_footing

            find_footing(desk)
        return lost

    def _store(self, patience: float) -> bool:
        desk = self._desk
        if not self.pending:
            return False
        desk.draft.save(desk.document.blocks(), patience)
        if self._copy is not None:
            self._copy.discard()
        self.trouble, self._locked_since, self._copy, self._copied_edits = "", None, None, -1
        self.start_over()
        return True

    def _failed(self, error: JournalError) -> None:
        self.trouble = (
            f"{error} {self.rescue() or 'There is no room for a copy: select the text and copy it'}."
        )
        self.note_change()
        self._desk.panes.redraw_top()

    def _save_quietly(self) -> None:
        self._timer = None
        try:
            stored = not self._desk.closed and self._store(_BRIEF_PATIENCE)
        except JournalError as error:
            self._locked_since = self._locked_since or time.monotonic()
            if isinstance(error, Locked) and time.monotonic() - self._locked_since < _GRACE:
                self.note_change(_SOON)
            else:
                self._failed(error)
            return
        if stored:
            self._desk.saved()
