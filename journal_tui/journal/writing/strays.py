"""Words that were typed somewhere other than a chapter, and then left."""

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.entries import add_prose
from journal_tui.journal.folding import Spot
from journal_tui.story.rows import Shelf


def keep_in_trash(campaign: Campaign, chapter: int, words: str) -> None:
    """As a deleted passage, which a restore brings to the chapter's end."""
    with campaign.edit() as edit:
        edit.update(add_prose(edit, Spot(chapter), words), undoable=False, shelf=Shelf.TRASH)
