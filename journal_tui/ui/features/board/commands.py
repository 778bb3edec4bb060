"""Sitting down to a board game."""

from journal_tui.ui.shell.command import Command

COMMANDS = (
    Command(
        "learn_board",
        "Learn the board game",
        "board.learning:learn",
        "",
        "A month in brief, and every card, exam and character",
        system="board",
    ),
)
