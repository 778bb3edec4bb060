"""Whether, in a campaign, one Enter starts a paragraph."""

from journal_tui.journal.campaign import Campaign

_ONE_ENTER = "one-enter"


def one_enter(campaign: Campaign) -> bool:
    return campaign.settings.get(_ONE_ENTER) is True


def is_settled(campaign: Campaign) -> bool:
    """Whether the writer has said either way."""
    return _ONE_ENTER in campaign.settings


def set_one_enter(campaign: Campaign, on: bool) -> None:
    with campaign.edit("changing what starts a paragraph"):
        campaign.set_setting(_ONE_ENTER, on)
