"""The writer's desk."""

from journal_tui.ui.shell.command import Command

COMMANDS = (
    Command(
        "find",
        "Find and replace",
        "writing.finding:find",
        "ctrl+f",
        "In the chapter, a page or the campaign",
        "Find",
        in_reference=True,
    ),
    Command(
        "spelling",
        "Check spelling",
        "spelling.correcting:check_chapter",
        "f7",
        "The next misspelt word",
        in_reference=True,
    ),
    Command(
        "dictionary",
        "Campaign dictionary",
        "spelling.correcting:edit_dictionary",
        "",
        "The words you have added",
    ),
    Command(
        "language",
        "Language of this campaign",
        "writing.language:choose_language",
        help="For spelling, quotes and exports",
    ),
    Command(
        "focus",
        "Focus mode",
        "writing.focus:toggle_focus",
        "f12",
        "The text alone, with typewriter scrolling",
    ),
    Command("fold_cards", "Fold, hide or show roll cards", "writing.focus:cycle_cards", "shift+f12"),
    Command(
        "stuck", "Stuck? Offer a prompt", "writing.stuck:offer_prompt", "f10", "From this story's loose ends"
    ),
    Command(
        "roll_into_text",
        "Roll into the sentence",
        "writing.inline_rolls:roll_into_text",
        "ctrl+backslash",
        "A table's or the oracle's result, typed for you at the cursor",
    ),
    Command(
        "statistics",
        "Statistics",
        "writing.statistics:show_statistics",
        "",
        "Words, cast and dice, in charts",
    ),
    Command("goals", "Word goals", "writing.statistics:set_goals", "", "For the day and for the campaign"),
    Command("notes", "Notes to self", "writing.notes:list_notes", "", "Every %%note%% in the campaign"),
    Command(
        "insert_note",
        "Insert a note",
        "writing.notes:insert_note",
        "",
        "Left out of exports and counts",
        in_reference=True,
    ),
    Command(
        "outside_editor",
        "Open in your own editor",
        "writing.outside_editor:edit_outside",
        help="The chapter, or the page or notes that you are in; rolls stay in place",
        in_reference=True,
    ),
    Command(
        "settings", "Settings", "writing.settings:show_settings", "", "Theme, spelling, quotes", anywhere=True
    ),
    Command("keys", "Change keys", "writing.settings:change_keys", "", "Rebind any command", anywhere=True),
    Command("settings_file", "Open the settings file", "writing.settings:edit_file", anywhere=True),
)

LISTENERS = ("writing.reminders:start", "spelling.starting:start")
