"""Backups, revisions and the trash."""

from journal_tui.ui.commands.command import Command

COMMANDS: tuple[Command, ...] = ()

COMPANIONS: tuple[str, ...] = ()
