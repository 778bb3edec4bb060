"""A campaign as its own parts see it, so that they need not import what imports them."""

from typing import Protocol

from journal_tui.storage.reader import Reader
from journal_tui.story.rows import CampaignRow, Person
from journal_tui.story.tree import ChapterTree


class CampaignView(Protocol):
    id: int
    row: CampaignRow
    read: Reader

    @property
    def tree(self) -> ChapterTree: ...

    @property
    def cast(self) -> dict[str, Person]: ...
