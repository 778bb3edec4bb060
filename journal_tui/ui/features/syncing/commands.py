"""Syncing."""

from journal_tui.ui.shell.command import Command

COMMANDS = (
    Command(
        "sync", "Sync", "syncing.places:sync_now", "", "With other computers or friends, by a folder or git"
    ),
    Command(
        "sync_place", "Sync: place and name", "syncing.places:choose_place", "", "Change either, or stop"
    ),
    Command(
        "join",
        "Join a campaign",
        "syncing.places:join",
        "",
        "From a synced folder or a git remote",
        anywhere=True,
    ),
    Command("inbox", "Inbox", "syncing.inbox:show_inbox", "", "File the notes dropped at the place"),
)

LISTENERS = ("syncing.syncer:Syncer",)
