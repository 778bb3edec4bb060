"""Changing the rules of a running campaign: to an edited pack, to house rules, or to our corrected copy."""

from journal_tui.errors import Refusal
from journal_tui.journal import companions
from journal_tui.journal.campaign import COMPANION, PACK, Campaign
from journal_tui.journal.own_rules import keeping
from journal_tui.journal.play import fitting, packs
from journal_tui.journal.refereeing.referee import Referee, load
from journal_tui.rules.interface.system import Pack
from journal_tui.storage.packs import read_pack


def misfit(campaign: Campaign, new: Pack) -> str:
    has_sheets = any(person.kind in ("pc", "npc") for person in campaign.live_cast)
    return fitting.misfit(campaign.settings[PACK], new, has_sheets)


def _is_companion(campaign: Campaign, pack: Pack) -> bool:
    return COMPANION + pack["id"] in campaign.settings


def successor(campaign: Campaign, pack_id: str | None = None) -> Pack:
    """The pack, if the campaign can take it up: as its game, or for its copy of a companion."""
    new = read_pack(pack_id or campaign.settings[PACK]["id"])
    if not _is_companion(campaign, new):
        if why := misfit(campaign, new):
            raise Refusal(
                f"The sheets of “{campaign.settings[PACK]['title']}” wouldn't fit “{new['title']}”: {why}."
                " Start a new campaign for it, or add it as a companion."
            )
        keeping.require_fit(campaign, new)
    return new


def changes(campaign: Campaign, new: Pack) -> list[str]:
    """What taking it up would change. The writer's own rules stay."""
    old: Pack = campaign.settings.get(COMPANION + new["id"]) or keeping.plain_pack(campaign)
    if old["format"] != new["format"]:  # nearly every key differs, which would tell the writer nothing
        was, now = (
            {"title": pack["title"], "moves": dict.fromkeys(load(pack).pack.get("moves", ()))}
            for pack in (old, new)
        )
        anew = f"The rules are written anew in pack format {new['format']}, so any move may have changed."
        return [anew, *packs.differences(was, now)]
    return packs.differences(old, new)


def take_up(campaign: Campaign, pack: Pack) -> str:
    """What has been played stays as it is. Says what was done."""
    if _is_companion(campaign, pack):
        return companions.add(campaign, pack["id"])
    Referee(pack)
    with campaign.edit(f"taking up the rules “{pack['title']}”") as edit:
        keeping.take_out_of_the_pack(campaign)
        campaign.set_setting(PACK, pack)
        edit.update(campaign.row, rules=pack["id"])
    return f"“{campaign.name}” now plays by “{pack['title']}”."
