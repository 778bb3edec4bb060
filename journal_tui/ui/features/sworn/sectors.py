"""Sectors: rolling one, and its chart of places and passages."""

from journal_tui.journal.sworn import sectors
from journal_tui.journal.sworn.sectors import NewSector, Sector
from journal_tui.prose.phrases import counted, listed
from journal_tui.rules.interface.state import GameState
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.rows import StyledRow, wrapped
from journal_tui.ui.features.sworn import generators
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker

_NEW, _PASSAGE, _MAP = "ctrl+n", "ctrl+l", "ctrl+t"
_ROLL_ONE = "roll"


async def roll_sector(desk: Desk) -> str | None:
    sector = await generators.roll_and_keep(desk, NewSector(desk.campaign))
    return sector.uid if sector else None


async def show_sectors(desk: Desk) -> None:
    state = desk.state()
    known = sectors.sectors(state)
    items = [ListItem(each.uid, state.name(each.uid), counted(len(each.places), "place")) for each in known]
    new = ListItem(_ROLL_ONE, [("+ Roll a new sector", "accent")])
    picked = await desk.show(Picker("Sectors", [*items, new], search=None, enter="open"))
    uid = await roll_sector(desk) if picked and picked.value == _ROLL_ONE else picked and picked.value
    if uid:
        await _chart(desk, uid)


async def _chart(desk: Desk, uid: str) -> None:
    start = None
    while sector := next((each for each in sectors.sectors(desk.state()) if each.uid == uid), None):
        picked = await desk.show(_places(desk.state(), sector, start))
        if picked is None:
            return
        start = picked.value
        if picked.key == _NEW:
            start = await _add_place(desk, sector) or start
        elif picked.key == _MAP:
            if await desk.shell.perform("map", start or uid):
                return
        elif start and picked.key == _PASSAGE:
            await _passage(desk, sector, start)
        elif start:
            await desk.shell.perform("page", start)
            return


def _ways(sector: Sector, place: str) -> list[str]:
    return [other for one, other in sector.passages if one == place]


def _places(state: GameState, sector: Sector, start: str | None) -> Picker[str]:
    column = min(24, max((len(state.name(place)) for place in sector.places), default=0)) + 2

    def item(place: str) -> ListItem[str]:
        ways = listed(map(state.name, _ways(sector, place)))
        return ListItem(
            place,
            [
                (state.name(place).ljust(column), "bold"),
                (f"↔ {ways}", "") if ways else ("no passage", "quiet"),
            ],
        )

    def facts(place: str, width: int) -> list[StyledRow]:
        return wrapped(
            " · ".join(f"{label}: {text}" for label, text in state.cast[place].facts.items()), width
        )

    return Picker(
        state.name(sector.uid),
        [item(place) for place in sector.places],
        search=None,
        numbered=False,
        start=start,
        header=" · ".join(state.cast[sector.uid].facts.values()),
        enter="page",
        keys={_PASSAGE: "passage", _NEW: "add a place", _MAP: "map"},
        preview=facts,
        preview_rows=5,
        empty="No places yet.",
    )


async def _add_place(desk: Desk, sector: Sector) -> str | None:
    state = desk.state()
    charted = {who for each in sectors.sectors(state) for who in (each.uid, *each.places)}
    items = [ListItem(who, state.name(who)) for who in state.present("place") if who not in charted]
    picked = await desk.show(
        Picker("Add a place", [ListItem(_ROLL_ONE, [("+ Generate one", "accent")]), *items])
    )
    place = picked.value if picked else None
    if place == _ROLL_ONE:
        person = await generators.generate(desk)
        place = person.uid if person else None
    if place:
        sectors.add_place(desk.campaign, desk.spot(), sector.uid, place)
        generators.settle_after(desk, desk.campaign.cast[place])
    return place


async def _passage(desk: Desk, sector: Sector, place: str) -> None:
    state, ways = desk.state(), _ways(sector, place)
    others = dict.fromkeys([*sector.places, *state.present("place")])
    items = [
        ListItem(who, state.name(who), "charted: Enter removes it" if who in ways else "")
        for who in others
        if who not in (place, sector.uid)
    ]
    if (picked := await desk.show(Picker(f"A passage from {state.name(place)} to", items))) and picked.value:
        sectors.toggle_passage(desk.campaign, desk.spot(), place, picked.value)
        generators.settle_after(desk, desk.campaign.cast[place])
