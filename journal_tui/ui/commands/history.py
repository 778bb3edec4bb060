"""The outline, the past, the cast and search."""

from journal_tui.ui.commands.command import Command

COMMANDS: tuple[Command, ...] = ()

COMPANIONS: tuple[str, ...] = ()
