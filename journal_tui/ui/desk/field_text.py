"""Plain text that is one field of something, such as a chapter's notes, open in an editor."""

from collections.abc import Callable

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.writing.strays import keep_deleted
from journal_tui.prose.document import Document
from journal_tui.ui.desk.texts import OpenText


class FieldText(OpenText):
    def __init__(
        self,
        campaign: Campaign,
        title: Callable[[], str],
        read: Callable[[], str | None],
        write: Callable[[str, str], str],
    ) -> None:
        """`read` gives None once the field is gone.

        `write` takes the text as last read and the text now, and returns what it stored.
        """
        self._title, self._read, self._write = title, read, write
        self._stored = read() or ""
        super().__init__(campaign, Document([self._stored] if self._stored else []))
        self.document.takes_cards = False
        self.open_for_reading_or_adding()

    @property
    def title(self) -> str:
        return self._title()

    def displaced(self) -> bool:
        return self._read() is None

    def _store(self, patience: float) -> None:
        """A field has no revisions, so words deleted from it together go to the trash."""
        campaign, before, typed = self.campaign, self._stored, self.document.tape
        with campaign.edit(patience=patience):
            stored = self._write(before, typed)
            keep_deleted(campaign, before, typed)
        self._take(stored)

    def _read_again(self) -> None:
        if (stored := self._read()) is not None:
            self._take(stored)

    def _take(self, stored: str) -> None:
        self._stored = stored
        self.document.sync([stored] if stored else [])
