"""A sector is a place, with a tie to each place in it. A passage is a tie each way between two places."""

import random
from itertools import pairwise, permutations
from typing import NamedTuple

from journal_tui.errors import Refusal
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.entries import add_record
from journal_tui.journal.folding import Spot
from journal_tui.journal.names import same_name
from journal_tui.journal.notebook import pages
from journal_tui.journal.play import sheets
from journal_tui.journal.play.playing import NOTE
from journal_tui.journal.sworn.generating import Generator, generator_for
from journal_tui.journal.sworn.library import SwornExtras
from journal_tui.journal.sworn.rollable import REGION, Rollable, RolledPart, next_region, region_result
from journal_tui.prose.phrases import listed
from journal_tui.rules.engine.sheets import LABEL
from journal_tui.rules.interface.state import GameState
from journal_tui.story.changes import Change, Set
from journal_tui.story.records import Line, Record, Request, mention
from journal_tui.story.rows import Person
from journal_tui.story.world import tie_key

TAG, PASSAGE, WITHIN = "sector", "passage", "within it"
_SETTLEMENTS = (4, 3, 2)
"""In a starting sector, from the most settled region to the least. It has one passage fewer."""
_TROUBLES = {"sector-name": ["sector trouble"], "local-seas": []}
"""By the collection that names the sector. A sea has no use for the troubles of space."""
_TRIES = 20


class Sector(NamedTuple):
    uid: str
    places: list[str]
    passages: list[tuple[str, str]]
    """From each of its places to wherever it leads."""


def sectors(state: GameState) -> list[Sector]:
    def tied(who: str, label: str) -> list[str]:
        ties = state.world.ties(who)
        return [other for other in ties if ties[other].get(LABEL) == label and other in here]

    here = state.present("place", "thing", "faction")
    found = []
    for uid in (uid for uid in here if TAG in state.cast[uid].tags):
        places = tied(uid, WITHIN)
        ends = [(one, other) for one in here for other in tied(one, PASSAGE) if one in places]
        found.append(Sector(uid, places, ends))
    return found


class NewSector(Rollable):
    title = "A new sector"

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.library = campaign, SwornExtras(campaign)
        if (shelf := generator_for(self.library, "settlement")) is None:
            raise Refusal("These rules have no oracles for settlements.")
        self._shelf, first = shelf, Generator(campaign, shelf)
        self.regions, self.region = first.regions, first.region
        self._texts = {"Name": "", "Trouble": ""}
        self.settlements: list[Generator] = []
        self.reroll()

    @property
    def name(self) -> str:
        return self._texts["Name"]

    def results(self) -> list[RolledPart]:
        found = region_result(self.region, self.regions)
        found += [RolledPart(label, label, text) for label, text in self._texts.items()]
        for number, each in enumerate(self.settlements):
            facts = "; ".join(text for label, text in each.facts.items() if label != "Region")
            found.append(RolledPart(str(number), "Settlement", f"{each.name}: {facts}"))
        return found

    def reroll(self, key: str | None = None) -> None:
        library = self.library
        naming = [shelf for shelf in library.shelves.values() if shelf.key in _TROUBLES and shelf.tables]
        for names in naming[-1:]:
            if key in (None, "Name"):
                self._texts["Name"] = " ".join(map(library.roll, names.tables))
            if key in (None, "Trouble"):
                self._texts["Trouble"] = library.roll(library.table_named(*_TROUBLES[names.key]))
        if key == REGION:
            self.region = next_region(self.region, self.regions)
        elif key is None:
            self.settlements = []
        elif settlement := self.part(key):
            settlement.reroll()
        self._settle()

    def reword(self, key: str, text: str) -> None:
        self._texts[key] = text

    def part(self, key: str) -> Generator | None:
        return self.settlements[int(key)] if key.isdecimal() else None

    def _settle(self) -> None:
        """With as many settlements as its region has."""
        count = _SETTLEMENTS[min(self.regions.index(self.region), 2) if self.regions else 1]
        more = (Generator(self.campaign, self._shelf) for _ in range(count - len(self.settlements)))
        self.settlements = [*self.settlements, *more][:count]
        for settlement in self.settlements:
            settlement.region = self.region
            settlement.fill()

    def keep(self, spot: Spot, name: str) -> Person:
        """On one card. The passages join the settlements one to the next."""
        campaign, facts = self.campaign, {"Region": self.region, "Trouble": self._texts["Trouble"]}
        with campaign.edit(f"adding the sector {name}", spot.chapter):
            sector = _place(campaign, name, {label: text for label, text in facts.items() if text}, (TAG,))
            places = []
            for settlement in self.settlements:
                settlement.remember()
                facts = settlement.facts | {"Sector": name}
                places.append(_place(campaign, _unused_name(settlement), facts, ("settlement",)))
            order = random.sample(places, len(places))
            ties = [(sector, place, WITHIN) for place in places]
            ties += [(one, other, PASSAGE) for ends in pairwise(order) for one, other in permutations(ends)]
            _log(campaign, spot, f"Sector: {mention(sector)} · {listed(map(mention, places))}", ties)
        return campaign.cast[sector]


def _unused_name(settlement: Generator) -> str:
    for _ in range(_TRIES):
        taken = (person.name for person in settlement.campaign.live_cast)
        if not any(same_name(name, settlement.name) for name in taken):
            break
        for line in [line for line in settlement.lines if line.in_name]:
            settlement.reroll(line.table)
    return settlement.name


def _place(campaign: Campaign, name: str, facts: dict[str, str], tags: tuple[str, ...]) -> str:
    person = Person(name=sheets.free_name(campaign, name), kind="place", facts=facts, tags=tags)
    return pages.enter_cast(campaign, person).uid


def add_place(campaign: Campaign, spot: Spot, sector: str, place: str) -> None:
    _log(campaign, spot, f"{mention(place)} lies in {mention(sector)}", [(sector, place, WITHIN)])


def toggle_passage(campaign: Campaign, spot: Spot, one: str, other: str) -> None:
    """Charts it, or takes it off the chart."""
    world = sheets.state_at(campaign, spot).world
    charted = world.get(one, tie_key(other, LABEL)) == PASSAGE
    title = f"{'No passage' if charted else 'A passage'} between {mention(one)} and {mention(other)}"
    _log(campaign, spot, title, [(a, b, "" if charted else PASSAGE) for a, b in permutations((one, other))])


def _log(campaign: Campaign, spot: Spot, title: str, ties: list[tuple[str, str, str]]) -> None:
    state = sheets.state_at(campaign, spot)
    changes: list[Change] = [
        Set(who, tie_key(other, LABEL), state.world.get(who, tie_key(other, LABEL)), label or None)
        for who, other, label in ties
    ]
    people = list(dict.fromkeys(who for tie in ties for who in tie[:2]))
    with campaign.edit(f"“{state.fill(title)}”", spot.chapter) as edit:
        lines = [Line(title, "full", "title")]
        add_record(edit, spot, Record(Request(NOTE), lines, changes, people=people, fixed=True))
