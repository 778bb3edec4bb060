"""The steps from an empty campaign to a character who is ready to play, and how far each has got."""

from typing import NamedTuple

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.folding import Spot
from journal_tui.journal.play import sheets
from journal_tui.journal.sworn import sectors, truths
from journal_tui.journal.sworn.generating import generator_for
from journal_tui.journal.sworn.library import SwornExtras, game_book
from journal_tui.journal.sworn.rollable import Rollable, RolledPart
from journal_tui.journal.sworn.tracks import tracks
from journal_tui.rules.engine.sheets import LABEL
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.plugins.datasworn.book import Book
from journal_tui.story.rows import Person

ASSETS = 3
"""That a new character picks."""
BOND = "bond"
_SHIP_TABLES = {
    "Name": ("ship name", "starship name", "starships name"),
    "History": ("ship history", "starship history"),
    "Aboard": ("command crew", "starship quirks"),
}
"""The ends of their ids: Sundered Isles' first, and then Starforged's."""


class Stage(NamedTuple):
    key: str
    title: str
    about: str
    done: str = ""
    """What came of it, if anything has."""


def ship_asset(book: Book) -> str | None:
    """The command vehicle that every character starts with; an expansion's before its ruleset's."""
    ships = [key for key, asset in book.asset_data.items() if asset.group.casefold() == "command vehicle"]
    return max(ships, key=lambda key: f":{book.pack['id']}/" in book.asset(key).ids[0], default=None)


def starting_assets(book: Book) -> list[str]:
    """Paths first. A deed has to be earned, and the ship has a step of its own."""
    keys = [
        key
        for key, asset in book.asset_data.items()
        if asset.group.casefold() not in ("deed", "command vehicle")
    ]
    return sorted(
        keys, key=lambda key: (book.asset(key).group.casefold() != "path", book.asset(key).group, key)
    )


def stages(campaign: Campaign, state: GameState, actor: str | None) -> list[Stage]:
    """Those that these rules have."""
    book, library = game_book(campaign), SwornExtras(campaign)
    sheet = campaign.referee.game.character_json(state, actor)["sheet"] if actor else {}
    own = [track for track in tracks(campaign, state) if track.owner == actor]
    found = []
    if library.truths:
        settled = sum(truths.page_of(campaign, truth) is not None for truth in library.truths)
        done = f"{settled} of {len(library.truths)}" if settled else ""
        found.append(
            Stage("truths", "Truths", "Pick or roll what is so in your world. Each becomes a page.", done)
        )
    about = f"Read the assets and pick {ASSETS}, then place your stats."
    found.append(Stage("character", "Your character", about, state.name(actor) if actor else ""))
    if ship := ship_asset(book):
        card = sheet.get("assets", {}).get(ship)
        done = (card.get("name") or book.asset(ship).name) if card else ""
        found.append(
            Stage("ship", "Your ship", "Name it, and roll its past. It costs none of your assets.", done)
        )
    vow = next((track.name for track in own if track.kind == "vow"), "")
    found.append(Stage("vow", "A background vow", "What drives you? It is sworn already, with no roll.", vow))
    if ship and generator_for(library, "settlement"):
        done = next((state.name(sector.uid) for sector in sectors.sectors(state)), "")
        found.append(
            Stage(
                "sector",
                "A starting sector",
                "Its settlements, the passages between them, its trouble.",
                done,
            )
        )
    if "make-a-connection" in book.moves:
        known = next((track.name for track in own if track.kind == "connection"), "")
        found.append(Stage("connection", "A connection", "Someone who will help you in their role.", known))
    elif "bonds" in book.legacies:
        ties = state.world.ties(actor or "")
        known = ", ".join(state.name(who) for who in ties if ties[who].get(LABEL) == BOND)
        found.append(
            Stage("bond", "A background bond", "Someone you are close to. Up to three, a tick each.", known)
        )
    return found


class NewShip(Rollable):
    """It is kept as an asset of its owner's, and as a page."""

    title = "Your ship"

    def __init__(self, campaign: Campaign, owner: str) -> None:
        self.campaign, self.owner, self.library = campaign, owner, SwornExtras(campaign)
        self._tables = {label: self.library.table_named(*ends) for label, ends in _SHIP_TABLES.items()}
        self._texts: dict[str, str] = {}
        self.reroll()

    @property
    def name(self) -> str:
        return self._texts["Name"]

    def results(self) -> list[RolledPart]:
        return [RolledPart(label, label, text) for label, text in self._texts.items()]

    def reroll(self, key: str | None = None) -> None:
        for label in [key] if key else self._tables:
            self._texts[label] = self.library.roll(self._tables[label]) or self._texts.get(label, "")

    def reword(self, key: str, text: str) -> None:
        self._texts[key] = text

    def keep(self, spot: Spot, name: str) -> Person:
        campaign, book = self.campaign, game_book(self.campaign)
        ship = ship_asset(book) or ""
        facts = {label: text for label, text in self._texts.items() if text and label != "Name"}
        with campaign.edit(f"adding {name}", spot.chapter):
            person = sheets.add_person(campaign, spot, name, "thing", facts=facts, tags=("ship",))
            naming = [(f"{ship}.name", name)] if "name" in book.asset(ship).controls else []
            sheets.adjust(campaign, spot, self.owner, None, [("asset", ship), *naming], "A ship")
        return person
