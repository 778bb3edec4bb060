"""The cast, its relationships, and search."""

from journal_tui.ui.shell.command import Command

COMMANDS = (
    Command(
        "search",
        "Search the campaign",
        "cast.search:search",
        "ctrl+g",
        "Prose, records, notes, plans and pages",
        "Search",
    ),
    Command("map", "Relationship map", "cast.tie_map:show_map", "", "Around anyone, as of any chapter"),
    Command(
        "cast_map",
        "Map of the whole cast",
        "cast.tie_map:show_whole_cast",
        "",
        "By house, faction, tag or any field",
    ),
    Command("export_map", "Export the relationship map", "cast.tie_map:export_map", "", "As Mermaid"),
    Command(
        "loose_ends",
        "Loose ends",
        "cast.loose_ends:show_loose_ends",
        "",
        "Goals, debts, threads and absent friends",
    ),
    Command("rebuild_index", "Rebuild the search index", "cast.indexing:rebuild_index"),
)

LISTENERS = ("cast.names:watch_names", "cast.indexing:index_when_idle")
