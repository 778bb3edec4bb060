"""Backups, revisions and the trash."""

from journal_tui.ui.shell.command import Command

COMMANDS = (
    Command(
        "save",
        "Save a revision",
        "safety.keeping:save_now",
        "ctrl+s",
        "Typing is always saved; this keeps a version",
        in_reference=True,
    ),
    Command(
        "revisions",
        "Revisions of this chapter or page",
        "safety.revisions:show_revisions",
        "",
        "Compare, and restore earlier text",
        in_reference=True,
    ),
    Command("trash", "Trash", "safety.trash:show_trash", "", "Get back what you deleted", anywhere=True),
    Command(
        "backup",
        "Back up now",
        "safety.backups:back_up",
        "",
        "A verified backup of every campaign",
        anywhere=True,
    ),
    Command(
        "restore",
        "Restore a backup",
        "safety.backups:restore",
        "",
        "The journal as it once was",
        anywhere=True,
    ),
    Command(
        "check",
        "Check the journal",
        "safety.backups:check",
        "",
        "The file, and the story's continuity",
        anywhere=True,
    ),
    Command(
        "rescued",
        "Rescued text",
        "safety.backups:rescued",
        "",
        "What could not be saved at the time",
        anywhere=True,
    ),
)

LISTENERS = ("safety.keeping:start",)
