"""Campaigns, chapters, help and the way out."""

from journal_tui.ui.shell.command import Command

COMMANDS = (
    Command(
        "new_chapter",
        "New chapter",
        "general.chapters:new_chapter",
        "ctrl+n",
        "At the end, or in between",
        "New chapter",
    ),
    Command("chapter_details", "Rename chapter, or set its points of view", "general.chapters:edit_details"),
    Command("previous_chapter", "Previous chapter", "general.chapters:previous_chapter", "ctrl+pageup"),
    Command("next_chapter", "Next chapter", "general.chapters:next_chapter", "ctrl+pagedown"),
    Command(
        "campaigns",
        "Campaigns",
        "general.campaigns:start_screen",
        "",
        "Open, start, rename or delete one",
        anywhere=True,
    ),
    Command("end_tour", "End the tour", "general.tour:end_tour"),
    Command("help", "Help", "general.help:show_help", "f1", "", "Help", anywhere=True, in_reference=True),
    Command(
        "palette",
        "Command palette",
        "general.palette:show_palette",
        "ctrl+p",
        "Every command, searchable",
        "All",
        anywhere=True,
        in_reference=True,
    ),
    Command(
        "second_key",
        "Second keys",
        "general.help:show_second_keys",
        "ctrl+right_square_bracket",
        "For any key that your terminal keeps for itself",
        anywhere=True,
        in_reference=True,
    ),
    Command("quit", "Quit", "safety.leaving:leave", "ctrl+q", "Everything is saved", anywhere=True),
)

LISTENERS = ("general.tour:guide",)
