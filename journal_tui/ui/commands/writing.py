"""The writer's desk."""

from journal_tui.ui.commands.command import Command

COMMANDS = (
    Command("focus", "Focus mode", "focus:toggle_focus", "f12", "The text alone, with typewriter scrolling"),
    Command("fold_cards", "Fold, hide or show roll cards", "focus:cycle_cards", "shift+f12"),
    Command("settings", "Settings", "settings:show_settings", "", "Theme, spelling, quotes", anywhere=True),
    Command("keys", "Change keys", "settings:change_keys", "", "Rebind any command", anywhere=True),
    Command("settings_file", "Open the settings file", "settings:edit_file", anywhere=True),
)

COMPANIONS = ("focus:follow_preferences",)
