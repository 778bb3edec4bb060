"""The back and forward keys."""

from journal_tui.errors import Refusal
from journal_tui.ui.panes.panes import Panes


async def back(panes: Panes) -> None:
    if not panes.trail.retrace(forward=False):
        raise Refusal("There is no jump to go back from.")


async def forward(panes: Panes) -> None:
    if not panes.trail.retrace(forward=True):
        raise Refusal("This is as far as you have been.")
