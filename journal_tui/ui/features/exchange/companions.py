"""Adding and dropping the open campaign's companions."""

from functools import cache

from journal_tui.journal import companions
from journal_tui.journal.play.pack_shelf import pack_headings, read_pack
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.features.exchange import pack_lists
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker

_PREVIEW_ROWS = 8


async def choose(desk: Desk) -> None:
    campaign = desk.campaign
    held = {pack["id"]: pack for pack in campaign.companions}
    read = cache(lambda key: held.get(key) or read_pack(key))
    brings = cache(lambda key: pack_lists.brings(read(key)))
    items = [
        ListItem(key, f"[{'x' if key in held else ' '}] {title}", "" if meant else "another game")
        for key, title, meant in pack_lists.candidates(pack_headings(), campaign.row.rules, held)
    ]
    picker = Picker(
        "Companions",
        items,
        search=None,
        enter="add or drop",
        header="Played beside your game. Another game brings its tables, never its sheets.",
        keys=pack_lists.CREDIT_KEY,
        preview=lambda key, width: pack_lists.about(key, read, brings, width, _PREVIEW_ROWS),
        preview_rows=_PREVIEW_ROWS,
        width=76,
    )
    while (picked := await desk.show(picker)) and picked.key != "enter":
        if picked.value:
            await pack_lists.show_about(desk.shell, read(picked.value))
    if picked and (key := picked.value):
        desk.say((companions.drop if key in held else companions.add)(campaign, key), "good")
