"""Moves, sheets and relationships."""

from journal_tui.ui.shell.command import Command

COMMANDS = (
    Command(
        "move",
        "Play a move",
        "play.moves:pick_move",
        "ctrl+r",
        "Or type /duel Morgan on an empty line",
        "Move",
    ),
    Command(
        "switch_character",
        "Switch character",
        "play.characters:switch",
        "ctrl+t",
        "To the next player character",
        "Character",
    ),
    Command(
        "sheet", "Character sheet", "play.characters:show_sheet", "f2", "Read it and edit any field", "Sheet"
    ),
    Command(
        "relationships",
        "Relationships",
        "play.ties:show_ties",
        "f3",
        "Read and edit the character's ties",
        "Ties",
    ),
    Command("view", "Board or contest", "play.board:show_view", "f4", "The game's own picture"),
    Command("undo_play", "Undo play", "play.moves:undo", "f5", "Moves and edits; never your words"),
    Command("redo_play", "Redo play", "play.moves:redo", "f6"),
    Command(
        "party", "Party overview", "play.characters:show_party", "", "Every player character at a glance"
    ),
    Command("new_character", "New player character", "play.characters:create_character"),
    Command("new_npc", "New NPC", "play.characters:create_npc", "", "A name is enough"),
    Command(
        "player_safe",
        "Player-safe screen",
        "play.player_safe:toggle",
        "ctrl+f12",
        "Hides secret ties and cards, pages, plans and notes",
    ),
    Command("computer_turns", "Let the computer players go on", "play.moves:computer_turns", system="board"),
)
