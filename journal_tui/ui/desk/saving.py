"""Autosave: typing reaches the disk within half a second, and the writer can always see whether it has."""

import asyncio
import time
from typing import TYPE_CHECKING

from journal_tui.errors import JournalError, Locked, StorageError
from journal_tui.ui.desk.events import CursorMoved, DeskClosed, SaveFailed, TextSaved
from journal_tui.ui.desk.texts import OpenText
from journal_tui.ui.shell.events import Events
from journal_tui.ui.shell.shell import Shell

if TYPE_CHECKING:
    from journal_tui.journal.safety.rescuing import RescueCopy

DELAY = 0.4
"""Seconds from the first unsaved key, so that nonstop typing is saved too."""
_SOON = 0.05
_GRACE = 0.25
"""Seconds for which another window's lock is no cause for alarm."""
_BRIEF_PATIENCE = 0.02


class Autosave:
    def __init__(self, shell: Shell, events: Events) -> None:
        self.texts: list[OpenText] = []
        self.trouble = ""
        """Why the last save failed, and where the text is instead, until one succeeds."""
        self.extra_grace = 0.0
        """Seconds more to bear a lock for, while a child of our own may hold it."""
        self._shell, self._events = shell, events
        self._timer: asyncio.TimerHandle | None = None
        self._locked_since: float | None = None
        self._copies: dict[OpenText, tuple[RescueCopy, int]] = {}
        """Each with the count of edits that it holds."""
        events.after(CursorMoved, self._save_after)
        events.after(DeskClosed, self.texts.clear)

    @property
    def pending(self) -> bool:
        return any(text.pending for text in self.texts)

    def save(self, patience: float = 2.0) -> None:
        """Raises `StorageError` if any text could not be saved."""
        try:
            saved = self._store(_BRIEF_PATIENCE if self.trouble else patience)
        except JournalError as error:
            self._failed(error)
            raise StorageError(str(error)) from error
        self._announce(saved)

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
        said = []
        for text in self._unsaved():
            lack = f"No copy could be written either, so here is “{text.title}”:\n\n{text.plain()}"
            said.append(self._rescue(text) or lack)
            text.mark_saved()
        self._copies.clear()
        return " ".join(said)

    def rescue(self) -> str:
        """Brings the rescue copies up to date, and says where they are; nothing if one found no room."""
        said = [self._rescue(text) for text in self._unsaved()]
        return ". ".join(said) if all(said) else ""

    def _unsaved(self) -> list[OpenText]:
        return [text for text in self.texts if text.pending]

    def _rescue(self, text: OpenText) -> str:
        from journal_tui.journal.safety.rescuing import RescueCopy

        campaign, edits = text.campaign, text.document.edits
        if text not in self._copies:
            self._copies[text] = RescueCopy(campaign.store.path, f"{campaign.name} - {text.title}"), -1
        copy, copied = self._copies[text]
        if copied != edits and not copy.write(text.plain()):
            return ""
        self._copies[text] = copy, edits
        return f"A copy of “{text.title}” is in {copy.path}"

    def _store(self, patience: float) -> list[OpenText]:
        saved = self._unsaved()
        for text in saved:
            text.save(patience)
            if text in self._copies:
                self._copies.pop(text)[0].discard()
        if saved:
            self.trouble, self._locked_since = "", None
        return saved

    def _announce(self, saved: list[OpenText]) -> None:
        for text in saved:
            self._events.send(TextSaved(text))

    def _failed(self, error: JournalError) -> None:
        self.trouble = (
            f"{error} {self.rescue() or 'There is no room for a copy: select the text and copy it'}."
        )
        self._save_after()
        self._events.send(SaveFailed())

    def _save_after(self, delay: float = DELAY) -> None:
        if self._timer is None and self.pending:
            self._timer = self._shell.later(delay, self._save_when_due)

    def _save_when_due(self) -> None:
        self._timer = None
        self.save_quietly()

    def save_quietly(self) -> None:
        """Without waiting for a lock. A failure is shown above the text, and tried again."""
        try:
            saved = self._store(_BRIEF_PATIENCE)
        except JournalError as error:
            self._locked_since = self._locked_since or time.monotonic()
            if (
                isinstance(error, Locked)
                and time.monotonic() - self._locked_since < _GRACE + self.extra_grace
            ):
                self._save_after(_SOON)
            else:
                self._failed(error)
        else:
            self._announce(saved)
