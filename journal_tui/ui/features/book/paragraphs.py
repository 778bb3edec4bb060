"""Saying what starts a paragraph."""

from journal_tui.journal.layout import one_enter, set_one_enter
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.features.book.starting import OFFER


async def toggle(desk: Desk) -> None:
    on = not one_enter(desk.campaign)
    set_one_enter(desk.campaign, on)
    desk.notices.take_down(OFFER)
    desk.reload()
    desk.redraw()
    if on:
        desk.say("One Enter now starts a paragraph. Indented and quoted lines stay verse.", "good")
    else:
        desk.say("One Enter now starts a line, and a blank line starts a paragraph.", "good")
