"""A move's rules as the writer has reworded them for one campaign. It changes nothing in play.

The game's words are kept beside the writer's, so that a later change to them can be merged in.
"""

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.fields import merged
from journal_tui.journal.writing.strays import keep_deleted

REWORDING = "rewording/"


def is_reworded(campaign: Campaign, action: str) -> bool:
    return REWORDING + action in campaign.settings


def read(campaign: Campaign, action: str) -> str:
    printed = _printed(campaign, action)
    if (stored := campaign.settings.get(REWORDING + action)) is None:
        return printed
    if stored["game"] == printed:
        return str(stored["own"])
    from journal_tui.journal.merging.three_way import merge_text

    return merge_text(stored["game"], stored["own"], printed, ("your words", "the game"))


def write(campaign: Campaign, action: str, before: str, typed: str) -> str:
    """Stores typing that began from `before`, and returns what is stored."""
    with campaign.edit():
        text, printed = merged(campaign, before, typed, read(campaign, action)), _printed(campaign, action)
        campaign.set_setting(REWORDING + action, None if text == printed else {"game": printed, "own": text})
    return text


def put_back(campaign: Campaign, action: str, title: str) -> None:
    with campaign.edit(f"putting back the rules of “{title}”"):
        keep_deleted(campaign, read(campaign, action), _printed(campaign, action))
        campaign.set_setting(REWORDING + action, None)


def _printed(campaign: Campaign, action: str) -> str:
    return campaign.referee.owner(action).rules_text(action).strip()
