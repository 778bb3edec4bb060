"""A page of the notebook, open in an editor."""

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.draft import Draft
from journal_tui.journal.entries import PASSAGE_BREAK
from journal_tui.journal.notebook import pages
from journal_tui.prose.blocks import Block
from journal_tui.prose.document import Document
from journal_tui.ui.desk.texts import OpenText


class PageText(OpenText):
    """Looking at someone's page writes nothing: until it has a word, there is no draft."""

    def __init__(self, campaign: Campaign, key: str) -> None:
        self.key, page = key, pages.require(campaign, key)
        self._title, self.draft = page.title, None if page.row is None else Draft(campaign, page.row)
        super().__init__(campaign, Document(self.draft.blocks() if self.draft else []))
        self.document.takes_cards = False
        self.open_for_reading_or_adding()

    @property
    def title(self) -> str:
        return self._title

    @property
    def stale(self) -> bool:
        return self.draft is not None and self.draft.stale

    def displaced(self) -> bool:
        return self.draft.displaced() if self.draft else self.key not in self.campaign.cast

    def _store(self, patience: float) -> None:
        blocks = self.document.blocks()
        if self.draft is not None:
            self.draft.save(blocks, patience)
            self.conflict = self.draft.conflict
            return
        with self.campaign.edit(patience=patience):
            draft = Draft(self.campaign, pages.row_for(self.campaign, self.key).id)
            both = [
                str(block) for block in (*draft.blocks(), *blocks) if block
            ]  # another window may be first
            stored: list[Block] = [PASSAGE_BREAK.join(both)] if both else []
            draft.save(stored)
        self.draft = draft
        self.document.sync(stored)

    def _read_again(self) -> None:
        if (page := pages.page_at(self.campaign, self.key)) is None:
            return
        self._title = page.title
        if page.row is not None:
            self.draft = self.draft or Draft(self.campaign, page.row)
            self.draft.reload()
            self.document.sync(self.draft.blocks())
