"""Every area's commands together."""

from journal_tui.ui.features.board import commands as board
from journal_tui.ui.features.book import commands as book
from journal_tui.ui.features.cast import commands as cast
from journal_tui.ui.features.exchange import commands as exchange
from journal_tui.ui.features.general import commands as general
from journal_tui.ui.features.history import commands as history
from journal_tui.ui.features.merging import commands as merging
from journal_tui.ui.features.notebook import commands as notebook
from journal_tui.ui.features.play import commands as play
from journal_tui.ui.features.reference import commands as reference
from journal_tui.ui.features.safety import commands as safety
from journal_tui.ui.features.story_time import commands as story_time
from journal_tui.ui.features.sworn import commands as sworn
from journal_tui.ui.features.syncing import commands as syncing
from journal_tui.ui.features.writing import commands as writing

COMMANDS = {
    command.name: command
    for area in (
        play,
        board,
        sworn,
        history,
        merging,
        notebook,
        story_time,
        cast,
        reference,
        exchange,
        syncing,
        writing,
        book,
        safety,
        general,
    )
    for command in area.COMMANDS
}

USUAL_KEYS = {name: command.key for name, command in COMMANDS.items()}

LISTENERS = tuple(
    name
    for area in (
        reference,
        general,
        cast,
        notebook,
        exchange,
        writing,
        book,
        safety,
        syncing,
        merging,
    )
    for name in area.LISTENERS
)
"""Functions under `ui.features` that are called for each desk soon after its first paint, to listen to it."""

FROM_THE_FIRST_KEY = ("play.in_the_text:Listener",)
"""The same, but called before the first paint, so they must be light."""

FOOTER = (
    "move",
    "new_chapter",
    "outline",
    "switch_character",
    "find",
    "reference",
    "export",
    "sheet",
    "relationships",
    "cast",
    "search",
    "help",
    "palette",
)
"""In order of need: those that don't fit are left out, to keep room for help and the palette."""
