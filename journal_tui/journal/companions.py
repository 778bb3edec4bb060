"""The packs that a campaign plays beside its game. Each is held as a copy, in a setting of its own."""

from journal_tui.errors import Refusal, suggestion
from journal_tui.journal.campaign import COMPANION, PACK, Campaign
from journal_tui.journal.refereeing.referee import Referee
from journal_tui.prose.phrases import counted, listed
from journal_tui.rules.interface.supplies import Supplies
from journal_tui.rules.interface.system import Pack
from journal_tui.storage.packs import read_pack


def add(campaign: Campaign, pack_id: str) -> str:
    """Or takes up the present copy of one that it has. Says what was done."""
    pack = read_pack(pack_id)
    key, title = COMPANION + pack["id"], pack["title"]
    if pack["id"] == campaign.settings[PACK]["id"]:
        raise Refusal(f"“{title}” is this campaign's game already.")
    held = campaign.settings.get(key)
    if held == pack:
        return f"“{title}” is a companion already."
    from journal_tui.formats.datasworn.expansions import expands

    if not (
        brought := "its moves, assets and oracles" if expands(campaign.settings[PACK], pack) else brings(pack)
    ):
        raise Refusal(f"“{title}” has no tables, decks or moves that could be used beside another game.")
    with campaign.edit(f"{'updating' if held else 'adding'} the companion “{title}”"):
        campaign.set_setting(key, pack)
    return f"{'Updated' if held else 'Added'} the companion “{title}”: {brought}."


def drop(campaign: Campaign, pack_id: str) -> str:
    """Its cards stay in the text, and its fields come back with it."""
    held = {pack["id"]: pack["title"] for pack in campaign.companions}
    if (key := pack_id.casefold()) not in held:
        raise Refusal(f"“{campaign.name}” has no companion “{pack_id}”.{suggestion(key, held)}")
    with campaign.edit(f"dropping the companion “{held[key]}”"):
        campaign.set_setting(COMPANION + key, None)
    return f"Dropped the companion “{held[key]}”. What has been played stays as it is."


def brings(pack: Pack) -> str:
    """Such as “3 moves and 12 tables”."""
    referee = Referee({"format": 2, "id": "", "title": ""}, [pack])
    books = [companion.engine.rules for companion in referee.companions]
    counts = {
        "move": sum(len(companion.moves) for companion in referee.companions),
        "campaign field": sum("campaign" in rule.owners for rules in books for rule in rules.fields.values()),
        "table": len(pack.get("tables", ())),
        "deck": len(Supplies([pack]).decks()),
    }
    return listed([counted(count, noun) for noun, count in counts.items() if count])
