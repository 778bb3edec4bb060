"""Export, import, packs and tables."""

from journal_tui.ui.commands.command import Command

COMMANDS: tuple[Command, ...] = ()

COMPANIONS: tuple[str, ...] = ()
