"""Whether, in a campaign, one Enter starts a paragraph."""

from journal_tui.journal.campaign import Campaign
from journal_tui.story.rows import Chapter

_ONE_ENTER = "one-enter"
SAMPLE = 20_000
"""Characters of a chapter that are judged."""


def one_enter(campaign: Campaign) -> bool:
    return campaign.settings.get(_ONE_ENTER) is True


def is_settled(campaign: Campaign) -> bool:
    """Whether the writer has said either way."""
    return _ONE_ENTER in campaign.settings


def opening_of(campaign: Campaign, chapter: Chapter) -> list[str]:
    """Enough of its passages to judge how it is typed."""
    sample, room = [], SAMPLE
    for entry in campaign.read.entries(chapter.id):
        if entry.kind == "prose" and room > 0:
            sample.append(entry.body[:room])
            room -= len(entry.body)
    return sample


def should_offer(campaign: Campaign, chapter: Chapter) -> bool:
    from journal_tui.prose.layout import looks_one_enter

    return not is_settled(campaign) and looks_one_enter(opening_of(campaign, chapter))


def set_one_enter(campaign: Campaign, on: bool) -> None:
    with campaign.edit("changing what starts a paragraph"):
        campaign.set_setting(_ONE_ENTER, on)
