"""Adding and dropping the open campaign's companions."""

from journal_tui.errors import Refusal
from journal_tui.journal.play import companions
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.features.exchange.pack_lists import companion_picker


async def choose(desk: Desk) -> None:
    campaign = desk.campaign
    held = {pack["id"]: pack for pack in campaign.companions}
    picker = companion_picker(campaign.row.rules, held)
    if not picker.items:
        raise Refusal(f"There are no other packs here. Use {desk.key_for('add_rules')}.")
    if key := await picker.pick(desk.shell):
        desk.say((companions.drop if key in held else companions.add)(campaign, key), "good")
