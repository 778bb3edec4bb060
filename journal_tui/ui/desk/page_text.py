"""A page's notes or secrets, open in an editor."""

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.cast import pages
from journal_tui.prose.document import Document
from journal_tui.ui.desk.texts import OpenText


class PageText(OpenText):
    def __init__(self, campaign: Campaign, who: str, field: pages.Writing) -> None:
        self.who, self.field = who, field
        self._stored: str = getattr(campaign.cast[who], field)
        super().__init__(campaign, Document([self._stored] if self._stored else []))

    @property
    def title(self) -> str:
        return f"{self.campaign.name_of(self.who)} · {self.field}"

    def displaced(self) -> bool:
        return self.who not in self.campaign.cast

    def _store(self, patience: float) -> None:
        typed = self.document.tape
        self._take(pages.write(self.campaign, self.who, self.field, self._stored, typed, patience))

    def _read_again(self) -> None:
        if not self.displaced():
            self._take(getattr(self.campaign.cast[self.who], self.field))

    def _take(self, stored: str) -> None:
        self._stored = stored
        self.document.sync([stored] if stored else [])
