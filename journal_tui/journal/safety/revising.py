"""Keeping a chapter's text as a revision."""

from journal_tui.journal.campaign import Campaign
from journal_tui.storage import revisions
from journal_tui.storage.connection import PATIENCE
from journal_tui.storage.revisions import ON_LEAVING, Revision

__all__ = ["ON_LEAVING", "Revision", "keep"]


def keep(campaign: Campaign, chapter: int, reason: str, patience: float = PATIENCE) -> None:
    with campaign.store.writing(patience):
        revisions.cut(campaign.read, chapter, reason)
