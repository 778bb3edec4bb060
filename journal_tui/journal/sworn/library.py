"""What the Datasworn files of a campaign have besides rules: its game's, and then its companions'."""

import re
from functools import cached_property
from typing import Any

import msgspec

from journal_tui.dice.drawing import draw
from journal_tui.dice.rolling import finish
from journal_tui.errors import Refusal
from journal_tui.formats.datasworn.lore import Article, Truth
from journal_tui.formats.datasworn.shelves import Shelf
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.folding import Spot
from journal_tui.journal.notebook import pages
from journal_tui.journal.play import sheets
from journal_tui.journal.refereeing.referee import Referee
from journal_tui.prose.phrases import capital
from journal_tui.prose.text import clean_line
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.plugins.datasworn.book import ASSET, SYSTEM, Asset, Book, source_of
from journal_tui.rules.plugins.datasworn.links import plain
from journal_tui.story.world import World

ADD_AGAIN = "If these rules were added with version 1.0, add their file again and take up the new copy."


def game_book(campaign: Campaign) -> Book:
    book = getattr(campaign.referee.game, "book", None)
    if not isinstance(book, Book):
        raise Refusal("That is for Ironsworn, Starforged and other games from a Datasworn file.")
    return book


def sources(referee: Referee) -> list[dict[str, Any]]:
    return [source_of(pack) for pack in referee.packs if pack.get("system") == SYSTEM]


class SwornExtras:
    def __init__(self, campaign: Campaign) -> None:
        self._referee = referee = campaign.referee
        self.tables = referee.toolkit.tables(GameState(World({}), {}, campaign.settings))
        self._sources = sources(referee)

    def _merged(self, part: str) -> dict[str, Any]:
        return {key: each for source in self._sources for key, each in source.get(part, {}).items()}

    @cached_property
    def shelves(self) -> dict[str, Shelf]:
        return msgspec.convert(self._merged("shelves"), dict[str, Shelf])

    @cached_property
    def truths(self) -> list[Truth]:
        return msgspec.convert(
            next((each["truths"] for each in self._sources if each.get("truths")), []), list[Truth]
        )

    @cached_property
    def articles(self) -> dict[str, Article]:
        """NPCs, the atlas, sites and rarities, and then every asset."""
        found = msgspec.convert(self._merged("articles"), dict[str, Article])
        for book in map(Book, self._sources):
            for key, asset in book.asset_data.items():
                found.setdefault(ASSET + key, _card(asset, [each.enabled for each in asset.abilities], {}))
        return found

    def card(self, state: GameState, who: str | None, known: str) -> Article:
        """An article; or, if it is an asset of theirs, the card with what they have marked on it."""
        game, key = self._referee.game, known.removeprefix(ASSET)
        own = game.character_json(state, who)["sheet"].get("assets", {}) if who and known != key else {}
        if game.pack.get("system") != SYSTEM or key not in own:
            return self.articles[known]
        asset, marks = Book(game.pack).asset(key), own[key]
        facts = {
            capital(control.label): "yes" if marks[part] is True else str(marks[part])
            for part, control in asset.controls.items()
            if marks.get(part) or (part in marks and control.kind == "number")
        }
        return _card(
            asset, [number in marks["abilities"] for number in range(1, len(asset.abilities) + 1)], facts
        )

    def within(self, parent: str) -> dict[str, Shelf]:
        """The shelves on one, or with "" the outermost, leaving out those with no table at any depth."""
        return {
            known: shelf
            for known, shelf in self.shelves.items()
            if shelf.parent == parent and (shelf.tables or self.within(known))
        }

    def roll(self, table: str | None) -> str:
        """With no card in the text; "" for no table."""
        return clean_line(finish(draw(self.tables, table)).text) if table else ""

    def table_named(self, *endings: str) -> str | None:
        """The last table whose id ends in such words, so an expansion's before its ruleset's.

        Editions differ in how they part the words: “starship/history”, or “starship_history”.
        """
        keys = [key for shelf in self.shelves.values() for key in shelf.tables]
        wanted = tuple(f" {ending}" for ending in endings)
        return next((key for key in reversed(keys) if re.sub("[/_]", " ", key).endswith(wanted)), None)


def _card(asset: Asset, marked: list[bool], facts: dict[str, str]) -> Article:
    abilities = (
        f"{'●' if is_marked else '○'} {each.text}"
        for each, is_marked in zip(asset.abilities, marked, strict=True)
    )
    text = plain("\n\n".join(filter(None, (asset.requirement, *abilities))))
    return Article(asset.name, asset.group, "thing", text, facts, asset.credit)


def copy_to_cast(campaign: Campaign, spot: Spot, article: Article) -> None:
    with campaign.edit(f"adding {article.name}", spot.chapter):
        person = sheets.add_person(campaign, spot, article.name, article.kind, facts=article.facts)
        pages.extend(campaign, person.uid, "\n\n".join(filter(None, (article.text, article.credit))))
