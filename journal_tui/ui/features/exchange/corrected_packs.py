"""Says once that we ship a corrected copy of a pack that the campaign holds."""

from journal_tui.ui.desk.desk import Desk

PAUSE = 5.0
"""Seconds after the desk opens. Nothing is read or imported until then."""


def watch(desk: Desk) -> None:
    def look() -> None:
        if desk.closed:
            return
        if desk.autosave.pending or desk.shell.dialog is not None:
            desk.shell.later(PAUSE, look)
        else:
            _tell(desk)

    desk.shell.later(PAUSE, look)


def _tell(desk: Desk) -> None:
    from contextlib import suppress

    from journal_tui.errors import Refusal
    from journal_tui.journal.play import corrections

    with suppress(Refusal):  # a journal that can't be written says so elsewhere
        if pack := corrections.untold(desk.campaign):
            desk.say(f"{pack['title']} has been corrected. To see how: {desk.key_for('take_up_rules')}.")
