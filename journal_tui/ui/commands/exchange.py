"""Export, import, packs and tables."""

from journal_tui.ui.commands.command import Command

COMMANDS: tuple[Command, ...] = (
    Command("export", "Export", "exporting:export", "f9", "Then Enter repeats the last export", "Export"),
)

COMPANIONS: tuple[str, ...] = ()
