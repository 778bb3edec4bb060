"""Moves, sheets and relationships."""

from journal_tui.ui.commands.command import Command

COMMANDS = (
    Command(
        "move", "Play a move", "moves:pick_move", "ctrl+r", "Or type /duel Morgan on an empty line", "Move"
    ),
    Command(
        "switch_character",
        "Switch character",
        "characters:switch",
        "ctrl+t",
        "To the next player character",
        "Character",
    ),
    Command("sheet", "Character sheet", "characters:show_sheet", "f2", "Read it and edit any field", "Sheet"),
    Command(
        "relationships", "Relationships", "ties:show_ties", "f3", "Read and edit the character's ties", "Ties"
    ),
    Command("view", "Board or contest", "board:show_view", "f4", "The game's own picture"),
    Command("undo_play", "Undo play", "moves:undo", "f5", "Moves and edits; never your words"),
    Command("redo_play", "Redo play", "moves:redo", "f6"),
    Command("party", "Party overview", "characters:show_party", "", "Every player character at a glance"),
    Command("new_character", "New player character", "characters:create_character"),
    Command("new_npc", "New NPC", "characters:create_npc", "", "A name is enough"),
    Command("computer_turns", "Let the computer players go on", "moves:computer_turns"),
)
