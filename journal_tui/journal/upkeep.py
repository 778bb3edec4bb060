"""What follows a change without being asked for."""

from journal_tui.journal.campaign import Campaign


def after_change(campaign: Campaign) -> list[str]:
    """Brings the campaign's followers up to date. It never raises: trouble comes back as warnings."""
    return []
