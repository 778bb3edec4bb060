"""For games from a Datasworn file, and for oracles in any game."""

from journal_tui.ui.shell.command import Command

_SYSTEM = "action-roll"

COMMANDS = (
    Command(
        "guided_start",
        "Guided start",
        "sworn.guided_start:guide",
        help="Truths, a character, a ship, a vow, a sector and a connection",
        system=_SYSTEM,
    ),
    Command(
        "generate",
        "Generate a planet, settlement, character…",
        "sworn.generators:generate",
        help="A whole one from the oracles, to keep in the cast",
        system=_SYSTEM,
    ),
    Command("oracles", "Browse the oracles", "sworn.oracles:browse", help="Every table, as a tree"),
    Command(
        "sectors", "Sectors", "sworn.sectors:show_sectors", help="Places and their passages", system=_SYSTEM
    ),
    Command(
        "rulebook",
        "Read assets, NPCs, the atlas and rarities",
        "sworn.rulebook:browse",
        help="From the game's file. Reading logs nothing",
        system=_SYSTEM,
    ),
)
