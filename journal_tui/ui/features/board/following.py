"""Keeping up with turns that are played elsewhere."""

from journal_tui.journal.play.sheets import live_spot, state_at
from journal_tui.rules.interface.state import GameState
from journal_tui.ui.desk.desk import Desk


def latest_state(desk: Desk) -> GameState:
    return state_at(desk.campaign, live_spot(desk.campaign, desk.spot()))


def is_at_latest_turn(desk: Desk) -> bool:
    return live_spot(desk.campaign, spot := desk.spot()) == spot


def go_to_latest_turn(desk: Desk) -> None:
    """It may be in a new month's chapter."""
    if not is_at_latest_turn(desk):
        chapter = live_spot(desk.campaign, desk.spot()).chapter
        desk.open_chapter(chapter)
        desk.reload(desk.document.go_to_end)
        desk.redraw()
