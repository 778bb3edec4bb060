"""Rolling a whole planet, settlement, character or the like from its collection of oracles."""

from collections.abc import Iterator
from typing import NamedTuple

from journal_tui.dice.tables import LINK
from journal_tui.formats.datasworn.shelves import CURSED_DIE, Shelf
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.folding import Spot
from journal_tui.journal.play import sheets
from journal_tui.journal.refereeing.referee import Referee
from journal_tui.journal.sworn.library import SwornExtras, sources
from journal_tui.journal.sworn.rollable import REGION, Rollable, RolledPart, next_region, region_result
from journal_tui.prose.phrases import capital
from journal_tui.rules.interface.arguments import slug
from journal_tui.rules.interface.views import Offer
from journal_tui.story.rows import Person, PersonKind

KINDS: dict[str, PersonKind] = {
    **dict.fromkeys(("character", "creature", "monstrosity"), "npc"),
    **dict.fromkeys(
        ("planet", "settlement", "island", "place", "derelict", "ruin", "cave", "shipwreck"), "place"
    ),
    **dict.fromkeys(("vault", "precursor-vault"), "place"),
    **dict.fromkeys(("starship", "ship", "treasure"), "thing"),
    "faction": "faction",
}
"""What each collection makes, by its key."""
_REGION, _CURSED = "sworn/region", "sworn/cursed-die"
_FOR_LATER = ("peril", "opportunity", "name-tags")
"""Tables that are rolled while exploring, or aren't about the thing at all."""
_NOT_IN_A_NAME = ("callsign", "moniker")


def noun(shelf: Shelf) -> str:
    return shelf.key.removesuffix("s")


def generators(library: SwornExtras) -> dict[str, Shelf]:
    """Of two for one kind of thing, an expansion's takes the place of its ruleset's."""
    by_noun = {noun(shelf): known for known, shelf in library.within("").items() if noun(shelf) in KINDS}
    return {known: library.shelves[known] for known in by_noun.values()}


def generator_offers(referee: Referee, typed: str) -> list[Offer]:
    """Those whose name starts with what is typed, for the move picker."""
    wanted = slug(typed).removeprefix("generate-")
    shelves = (pair for source in sources(referee) for pair in source.get("shelves", {}).items())
    by_noun = {
        each["key"].removesuffix("s"): known
        for known, each in shelves
        if not each.get("parent") and each.get("tables")
    }
    return [
        Offer(
            action=known,
            title=f"Generate: {key.replace('-', ' ')}",
            summary="Rolls a whole one.",
            command="generate",
        )
        for key, known in by_noun.items()
        if key in KINDS and wanted and f"-{wanted}" in f"-generate-{key}"
    ]


def generator_for(library: SwornExtras, wanted: str) -> str | None:
    return next((known for known, shelf in generators(library).items() if noun(shelf) == wanted), None)


class GeneratedLine(NamedTuple):
    label: str
    table: str
    in_name: bool = False


class Generator(Rollable):
    """Which lines there are follows from what has been rolled so far."""

    def __init__(self, campaign: Campaign, shelf: str) -> None:
        self.campaign, self.library = campaign, SwornExtras(campaign)
        self.shelf_id, self.shelf = shelf, self.library.shelves[shelf]
        self.tables, self.title = self.library.tables, self.shelf.name
        self.region: str = campaign.settings.get(_REGION, "")
        self.cursed: bool = campaign.settings.get(_CURSED, False)
        self.regions: list[str] = []
        """What `region` can be, if any line depends on it."""
        self._rolled: dict[str, str] = {}
        """By table."""
        self.lines: list[GeneratedLine] = []
        self.reroll()

    @property
    def name(self) -> str:
        """A part in small letters is the end of a word."""
        parts = (self._rolled[line.table] for line in self.lines if line.in_name)
        return "".join(part if part[:1].islower() else f" {part}" for part in parts).strip()

    @property
    def facts(self) -> dict[str, str]:
        found = {"Region": self.region} if self.regions else {}
        return found | {line.label: self._rolled[line.table] for line in self.lines if not line.in_name}

    def results(self) -> list[RolledPart]:
        found = region_result(self.region, self.regions)
        if any(self.tables.find(CURSED_DIE + line.table) for line in self.lines):
            found.append(
                RolledPart(_CURSED, "Cursed die", "rolled" if self.cursed else "not rolled", is_switch=True)
            )
        return found + [RolledPart(line.table, line.label, self._rolled[line.table]) for line in self.lines]

    def reroll(self, key: str | None = None) -> None:
        if key == REGION:
            self.region = next_region(self.region, self.regions)
        elif key == _CURSED:
            self.cursed = not self.cursed
        self._rolled = {table: text for table, text in self._rolled.items() if key not in (None, table)}
        self.fill()

    def reword(self, key: str, text: str) -> None:
        self._rolled[key] = text
        self.fill()

    def fill(self) -> None:
        self.lines, self.regions = [], []
        for line in self._lines(self.shelf_id, False):
            self._take(line)
        names = generator_names(self.library)
        if noun(self.shelf) == "character" and names and not self.name:
            self._take(GeneratedLine("Name", names, True))

    def keep(self, spot: Spot, name: str) -> Person:
        with self.campaign.edit(f"adding {name}", spot.chapter):
            self.remember()
            kind = KINDS.get(noun(self.shelf), "thing")
            return sheets.add_person(
                self.campaign, spot, name, kind, facts=self.facts, tags=(noun(self.shelf),)
            )

    def remember(self) -> None:
        """The region and the cursed die carry over to what is rolled next."""
        for key, value in ((_REGION, self.region), (_CURSED, self.cursed)):
            if (value or None) != self.campaign.settings.get(key):
                self.campaign.set_setting(key, value or None)

    def _take(self, line: GeneratedLine) -> None:
        if line.table not in self._rolled:
            table = (self.cursed and self.tables.find(CURSED_DIE + line.table)) or line.table
            self._rolled[line.table] = self.library.roll(table)
        label = capital(line.label.removeprefix(f"{noun(self.shelf).title()} "))
        taken = any(each.label == label for each in self.lines)
        self.lines.append(line._replace(label=self.tables.title(line.table) if taken else label))

    def _lines(self, known: str, naming: bool) -> Iterator[GeneratedLine]:
        """Each is rolled before the next is worked out, as a planet's class says which tables follow."""
        shelf = self.library.shelves[known]
        if shelf.columns:
            yield GeneratedLine(shelf.name, self._column(shelf))
            return
        parts = {part.key: inner for inner, part in self.library.within(known).items()}
        name_shelf = parts.get("quick-name") or parts.get("name")
        names = ("name", "sample-names", f"{noun(shelf)}-name")
        linked = {link[1] for key in shelf.tables for text in self._rows(key) for link in LINK.finditer(text)}
        for key, name in shelf.tables.items():
            own = slug(key.rpartition("/")[2])
            by_a_row = key in linked and not any(f"[[{key}" in text for text in self._rows(key))
            is_name = (naming and own not in _NOT_IN_A_NAME) or own in names
            if (
                _is_rolled(own)
                and not by_a_row
                and not (is_name and name_shelf and not naming)
                and self._is_wanted(name, own)
            ):
                yield GeneratedLine(name, key, is_name)
        for key, inner in parts.items():
            part = self.library.shelves[inner]
            explored = any(table.endswith("/peril") for table in part.tables)
            if inner == name_shelf:
                yield from self._lines(inner, True)
            elif (
                _is_rolled(key)
                and not (explored or key == "name" or naming)
                and self._is_wanted(part.name, key)
            ):
                yield from self._lines(inner, False)

    def _rows(self, table: str) -> list[str]:
        return [row.text for row in self.tables[table].ranged_rows()]

    def _is_wanted(self, name: str, key: str) -> bool:
        """What an earlier line can name, such as Desert World, is wanted only if that came up.

        The first line gives the type of the thing, so a word of the key is enough there.
        """
        pairs = [(line, name) for line in self.lines] + [
            (line, word) for line in self.lines[:1] for word in key.split("-")
        ]
        possible = any(_names(text, word) for line, word in pairs for text in self._rows(line.table))
        return not possible or any(_names(self._rolled[line.table], word) for line, word in pairs)

    def _column(self, shelf: Shelf) -> str:
        """That of an earlier result, such as a creature's environment; or else the region's."""
        for key, name in shelf.tables.items():
            if any(_names(self._rolled[line.table], name) for line in self.lines):
                return key
        names = list(shelf.tables.values())
        if any(_names(text, names[0]) for line in self.lines for text in self._rows(line.table)):
            return next(iter(shelf.tables))
        self.regions = self.regions or names
        self.region = self.region if self.region in self.regions else self.regions[0]
        return next(
            (key for key, name in shelf.tables.items() if name == self.region), next(iter(shelf.tables))
        )


def generator_names(library: SwornExtras) -> str | None:
    """Ironsworn keeps its people's names in a collection of their own."""
    shelves = (shelf for shelf in library.within("").values() if noun(shelf) == "name")
    return next((key for shelf in shelves for key in shelf.tables), None)


def _is_rolled(key: str) -> bool:
    return key not in _FOR_LATER and "cursed" not in key


def _names(result: str, name: str) -> bool:
    """Whether a result is that name, perhaps with a gloss after it."""
    words = LINK.sub(lambda link: link[2] or "", result).partition(" — ")[0].partition(" (")[0]
    return slug(words) == slug(name)
