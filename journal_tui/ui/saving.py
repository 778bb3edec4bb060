"""Autosave: typing reaches the disk within half a second, and the writer can always see whether it has."""

import asyncio
from typing import TYPE_CHECKING

from journal_tui.errors import StorageError

if TYPE_CHECKING:
    from journal_tui.ui.desk import Desk

DELAY = 0.4
"""Seconds from the first unsaved key, so that nonstop typing is saved too."""
RETRY = 1.0
_BRIEF_PATIENCE = 0.02


class Autosave:
    def __init__(self, desk: "Desk") -> None:
        self.trouble = ""
        """Why the last save failed, until one succeeds."""
        self._desk = desk
        self._saved_edits = 0
        self._timer: asyncio.TimerHandle | None = None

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
        desk = self._desk
        if not self.pending:
            return
        try:
            desk.draft.save(desk.document.blocks(), patience)
        except StorageError as error:
            self.trouble = str(error)
            self.note_change(RETRY)
            raise
        self.trouble = ""
        self.start_over()
        desk.saved()

    def _save_quietly(self) -> None:
        self._timer = None
        try:
            self.save(_BRIEF_PATIENCE)
        except StorageError:
            self._desk.panes.redraw_top()
