"""Export, import, packs and tables."""

from journal_tui.ui.commands.command import Command

COMMANDS: tuple[Command, ...] = (
    Command("export", "Export", "exporting:export", "f9", "Then Enter repeats the last export", "Export"),
    Command("post", "Copy chapter for posting", "posting:post", "shift+f9", "For a forum, in parts that fit"),
    Command("posting", "Posting and byline", "posting:edit_settings", "", "Format, size limit, author"),
    Command("stop_following", "Stop the folder that follows the journal", "following:stop"),
    Command(
        "import",
        "Import",
        "importing:import_",
        "",
        "Files, a folder, a vault, or an archive to sync",
        anywhere=True,
    ),
    Command("rules", "Rules of this campaign", "packs:show_rules", "", "With their credit and licence"),
    Command(
        "add_rules",
        "Check and add rules",
        "packs:add_pack",
        "",
        "Your own pack, or Ironsworn from Datasworn",
        anywhere=True,
    ),
    Command("new_rules", "New rules", "packs:new_pack", "", "A small pack to start from", anywhere=True),
    Command("take_up_rules", "Take up edited or other rules", "packs:take_up", "", "It can be undone"),
    Command("add_move", "Add a move", "packs:add_move", "", "A house rule for this campaign"),
    Command("tables", "Your tables", "tables:show_tables", "", "Read, add and remove random tables"),
    Command(
        "add_tables", "Add tables", "tables:add_tables", "", "From a list, CSV, Markdown or Foundry file"
    ),
)

COMPANIONS: tuple[str, ...] = ("following:Follower",)
