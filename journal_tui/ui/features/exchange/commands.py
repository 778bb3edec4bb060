"""Export, import, packs and tables."""

from journal_tui.ui.shell.command import Command

COMMANDS: tuple[Command, ...] = (
    Command(
        "export", "Export", "exchange.exporting:export", "f9", "Then Enter repeats the last export", "Export"
    ),
    Command(
        "post",
        "Copy chapter for posting",
        "exchange.posting:post",
        "shift+f9",
        "For a forum, in parts that fit",
    ),
    Command(
        "posting", "Posting and byline", "exchange.posting:edit_settings", "", "Format, size limit, author"
    ),
    Command("stop_following", "Stop the folder that follows the journal", "exchange.following:stop"),
    Command(
        "import",
        "Import",
        "exchange.importing:import_",
        "",
        "Files, a folder, a vault, or an archive to sync",
        anywhere=True,
    ),
    Command(
        "rules", "Rules of this campaign", "exchange.packs:show_rules", "", "With their credit and licence"
    ),
    Command(
        "companions",
        "Companions",
        "exchange.companions:choose",
        "",
        "Oracles, an emulator, another game's tables",
    ),
    Command(
        "add_rules",
        "Add a game or other rules",
        "exchange.packs:add_pack",
        "",
        "A file, zip or git URL, or Ironsworn from Datasworn",
        anywhere=True,
    ),
    Command(
        "new_rules", "New rules", "exchange.packs:new_pack", "", "A small pack to start from", anywhere=True
    ),
    Command(
        "share_rules",
        "Export or remove rules",
        "exchange.sharing_packs:manage_packs",
        "",
        "Share a pack as a zip",
        anywhere=True,
    ),
    Command(
        "take_up_rules", "Take up edited or other rules", "exchange.packs:take_up", "", "It can be undone"
    ),
    Command(
        "own_rules",
        "Your own rules",
        "exchange.own_rules:show_own_rules",
        "",
        "Edit and remove your fields, rolls and decks",
    ),
    Command(
        "add_field",
        "Add a field to the sheet",
        "exchange.own_rules:add_field",
        "",
        "A number, meter, die or list",
    ),
    Command(
        "add_move",
        "Add a move or roll",
        "exchange.own_rules:add_roll",
        "",
        "Dice with their results and effects",
    ),
    Command("add_deck", "Add a deck", "exchange.own_rules:add_deck", "", "Cards with prompts"),
    Command(
        "export_own_rules",
        "Share your own rules",
        "exchange.sharing_packs:export_own_rules",
        "",
        "As a pack, in a zip",
    ),
    Command("tables", "Your tables", "exchange.tables:show_tables", "", "Read, add and remove random tables"),
    Command(
        "add_tables",
        "Add tables",
        "exchange.tables:add_tables",
        "",
        "From a list, CSV, Markdown or Foundry file",
    ),
)

LISTENERS: tuple[str, ...] = ("exchange.following:Follower", "exchange.corrected_packs:watch")
