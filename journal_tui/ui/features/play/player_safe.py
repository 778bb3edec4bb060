"""A screen that a game master can turn towards the players."""

from journal_tui.ui.desk.desk import PLAYER_SAFE, Desk
from journal_tui.ui.panes.panes import Panes


async def toggle(desk: Desk, panes: Panes) -> None:
    """It lasts until it is turned off, so that starting the app again in front of them gives nothing away."""
    audience = desk.campaign.audience
    if audience.players and not await desk.shell.confirm(
        "Show everything again?",
        "Secret ties and cards, pages, plans and notes will be in view.",
        "show them",
    ):
        return
    desk.campaign.set_setting(PLAYER_SAFE, not audience.players or None)
    audience.players = not audience.players
    if audience.players:
        panes.wishes.following, panes.wishes.reference = False, None
        if panes.reference:
            panes.reference.subtitle = ""
            panes.reference.show(None)
    desk.notices.set_prompt("")
    desk.game.follow_audience()
