"""Words written day by day, and the writer's goals for them."""

from datetime import date

from journal_tui.journal.campaign import Campaign
from journal_tui.storage import tallies

GOALS = "goals"
"""The campaign's setting with its "daily" and "campaign" goals, in words."""


def words_today(campaign: Campaign) -> int:
    return tallies.today(campaign.read)


def words_by_day(campaign: Campaign) -> dict[date, int]:
    return tallies.by_day(campaign.read)
