"""Bringing back the reference that the writer left open."""

from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.panes.panes import Panes


def start(desk: Desk, panes: Panes) -> None:
    if panes.wishes.reference or panes.wishes.following:
        from journal_tui.ui.features.reference.following import restore

        desk.shell.spawn(lambda: restore(desk, panes))
