"""Conflicts."""

from journal_tui.ui.shell.command import Command

COMMANDS = (
    Command(
        "conflicts",
        "Settle conflicts",
        "merging.settling:step_through",
        "",
        "Where two copies changed the same thing",
    ),
)

LISTENERS = ("merging.notices:Notifier",)
