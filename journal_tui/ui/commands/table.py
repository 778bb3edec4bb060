"""Every area's commands together."""

from journal_tui.ui.commands import cast, exchange, general, history, play, safety, writing

COMMANDS = {
    command.name: command
    for area in (play, history, cast, exchange, writing, safety, general)
    for command in area.COMMANDS
}

COMPANIONS = tuple(
    name for area in (general, history, cast, exchange, writing, safety) for name in area.COMPANIONS
)
"""Functions under `ui.features` that are given each desk soon after its first paint, to hook into it."""

FOOTER = (
    "move",
    "new_chapter",
    "outline",
    "switch_character",
    "find",
    "export",
    "sheet",
    "relationships",
    "cast",
    "search",
)
"""In order of need: those that don't fit are left out, to keep room for help and the palette."""
