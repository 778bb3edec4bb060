"""Looking after the search index, between searches."""

from journal_tui.journal.campaign import Campaign
from journal_tui.storage import search_index


def advance(campaign: Campaign, characters: int) -> bool:
    """Indexes about that much new text, and says whether there is more."""
    return search_index.SearchIndex(campaign.read).advance(characters)


def discard(campaign: Campaign) -> None:
    search_index.discard(campaign.store)
