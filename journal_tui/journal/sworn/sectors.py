"""A sector is a place, with a tie to each place in it. A passage is a tie each way between two places."""

import random
from collections.abc import Iterable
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
from journal_tui.journal.sworn.library import Library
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
_TRIES = 20


class Sector(NamedTuple):
    uid: str
    places: list[str]
    passages: list[tuple[str, str]]
    """From each of its places to wherever it leads."""


def sectors(table: GameState) -> list[Sector]:
    def tied(who: str, label: str) -> list[str]:
        ties = table.world.ties(who)
        return [other for other in ties if ties[other].get(LABEL) == label and other in here]

    here = table.present("place", "thing", "faction")
    found = []
    for uid in (uid for uid in here if TAG in table.cast[uid].tags):
        places = tied(uid, WITHIN)
        ends = [(one, other) for one in here for other in tied(one, PASSAGE) if one in places]
        found.append(Sector(uid, places, ends))
    return found


class Draft:
    """A sector that is being rolled, and isn't in the story yet."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.library = campaign, Library(campaign)
        if (shelf := generator_for(self.library, "settlement")) is None:
            raise Refusal("These rules have no oracles for settlements.")
        self._shelf = shelf
        first = Generator(campaign, shelf)
        self.regions, self.region = first.regions, first.region
        self.name = self.trouble = ""
        self.settlements: list[Generator] = []
        self.reroll()

    def reroll(self) -> None:
        self.roll_name()
        self.roll_trouble()
        self.settlements = []
        self.set_region(self.region)

    def roll_name(self) -> None:
        shelves = (
            shelf for shelf in self.library.shelves.values() if shelf.key in ("sector-name", "local-seas")
        )
        parts = [shelf.tables for shelf in shelves if shelf.tables]
        self.name = " ".join(map(self.library.roll, parts[-1])) if parts else "The Home Country"

    def roll_trouble(self) -> None:
        self.trouble = self.library.roll(self.library.table_named("starting_sector", "trouble"))

    def set_region(self, region: str) -> None:
        self.region = region
        rank = self.regions.index(region) if region in self.regions else 1
        del self.settlements[(count := _SETTLEMENTS[min(rank, 2)]) :]
        self.settlements += [
            Generator(self.campaign, self._shelf) for _ in range(count - len(self.settlements))
        ]
        for settlement in self.settlements:
            settlement.region = region
            settlement.fill()

    def keep(self, spot: Spot) -> str:
        """On one card. The passages join the settlements one to the next."""
        campaign = self.campaign
        with campaign.edit(f"adding the sector {self.name}", spot.chapter):
            facts = {
                label: text for label, text in (("Region", self.region), ("Trouble", self.trouble)) if text
            }
            sector = _place(campaign, self.name, facts, (TAG,))
            places = []
            for settlement in self.settlements:
                settlement.remember()
                facts = settlement.facts | {"Sector": self.name}
                places.append(_place(campaign, _unused_name(settlement), facts, ("settlement",)))
            order = random.sample(places, len(places))
            ties = [(sector, place, WITHIN) for place in places]
            ties += [(one, other, PASSAGE) for ends in pairwise(order) for one, other in permutations(ends)]
            _log(
                campaign, spot, f"Sector: {mention(sector)} · {listed(map(mention, places))}", ties, [sector]
            )
        return sector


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
    world = sheets.table_at(campaign, spot).world
    charted = world.get(one, tie_key(other, LABEL)) == PASSAGE
    title = f"{'No passage' if charted else 'A passage'} between {mention(one)} and {mention(other)}"
    _log(campaign, spot, title, [(a, b, "" if charted else PASSAGE) for a, b in permutations((one, other))])


def _log(
    campaign: Campaign, spot: Spot, title: str, ties: list[tuple[str, str, str]], also: Iterable[str] = ()
) -> None:
    table = sheets.table_at(campaign, spot)
    changes: list[Change] = [
        Set(who, tie_key(other, LABEL), table.world.get(who, tie_key(other, LABEL)), label or None)
        for who, other, label in ties
    ]
    people = list(dict.fromkeys([*also, *(who for tie in ties for who in tie[:2])]))
    with campaign.edit(f"“{table.fill(title)}”", spot.chapter) as edit:
        lines = [Line(title, "full", "title")]
        add_record(edit, spot, Record(Request(NOTE), lines, changes, people=people, fixed=True))
