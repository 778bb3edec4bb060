"""Writing a page's notes or secrets. They are saved as you type, like the prose."""

import asyncio

from journal_tui.errors import StorageError
from journal_tui.journal.cast import pages
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.saving import DELAY
from journal_tui.ui.shell.dialogs.text_area import TextArea

_RETRY = 1.0


class _Notes:
    def __init__(self, desk: Desk, who: str, field: pages.Writing) -> None:
        self._desk, self._who, self._field = desk, who, field
        text: str = getattr(desk.campaign.cast[who], field)
        self._timer: asyncio.TimerHandle | None = None
        title = f"{desk.campaign.name_of(who)} · {field}"
        self.area = TextArea(title, text, desk.editor.keys, desk.editor.clipboard, self._save_soon)

    def save(self, patience: float = 2.0) -> None:
        document = self.area.document
        if document.tape != self.area.stored:
            campaign = self._desk.campaign
            self.area.stored = pages.write(
                campaign, self._who, self._field, self.area.stored, document.tape, patience
            )
            document.sync([self.area.stored])

    def _save_soon(self, delay: float = DELAY) -> None:
        if self._timer is None:
            self._timer = self._desk.shell.later(delay, self._save_quietly)

    def _save_quietly(self) -> None:
        self._timer = None
        try:
            if not self._desk.closed:
                self.save(patience=0.02)
        except StorageError as error:
            self._desk.say(f"Not saved yet: {error}", "bad")
            self._save_soon(_RETRY)


async def edit_notes(desk: Desk, who: str, field: pages.Writing) -> None:
    """It stays open until its text is saved."""
    notes = _Notes(desk, who, field)
    desk.save_hooks.append(notes.save)
    while True:
        await desk.show(notes.area)
        try:
            notes.save()
        except StorageError as error:
            desk.say(f"Not saved yet: {error}", "bad")
        else:
            desk.save_hooks.remove(notes.save)
            return
