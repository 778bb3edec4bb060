"""The story's time. It passes by the move /time."""

from journal_tui.ui.shell.command import Command

COMMANDS = (
    Command("timeline", "Timeline", "story_time.timeline:show", "", "Who was in which scene, and when"),
    Command("calendar", "Calendar", "story_time.forms:edit_calendar", "", "Your own months and weekdays"),
    Command("age", "Set someone's age", "story_time.forms:set_age", "", "It follows the story's date"),
)
