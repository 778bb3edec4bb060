"""Records that no longer hold, because the past before them has been edited."""

from journal_tui.journal.campaign import Campaign
from journal_tui.story.changes import Reliance


def problems_in(campaign: Campaign, chapter: int) -> dict[int, list[Reliance]]:
    """What each of a chapter's broken records relied on, by entry."""
    world, problems = campaign.folding.opening(chapter), {}
    for placed in campaign.folding.records(chapter):
        if broken := list(world.broken(placed.record)):
            problems[placed.entry] = broken
        world.apply(placed.record)
    return problems
