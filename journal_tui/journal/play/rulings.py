"""What the writer has noted beside a move's rules. It changes nothing in play."""

from journal_tui.journal.campaign import Campaign
from journal_tui.prose.text import clean_text

_PREFIX = "rulings/"


def read(campaign: Campaign, action: str) -> str:
    return str(campaign.settings.get(_PREFIX + action, ""))


def write(campaign: Campaign, action: str, before: str, text: str) -> str:
    """Stores typing that began from `before`, keeping what another window wrote. Returns what is stored."""
    with campaign.edit():
        text, stored = clean_text(text), read(campaign, action)
        if stored != before:
            from journal_tui.journal.merging.three_way import merge_text

            text = merge_text(before, text, stored, (campaign.writer or "this window", "elsewhere"))
        campaign.set_setting(_PREFIX + action, text or None)
    return text
