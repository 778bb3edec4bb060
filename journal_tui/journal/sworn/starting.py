"""The steps from an empty campaign to a character who is ready to play, and how far each has got."""

from typing import NamedTuple

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.folding import Spot
from journal_tui.journal.notebook import pages
from journal_tui.journal.play import sheets
from journal_tui.journal.sworn import sectors, truths
from journal_tui.journal.sworn.generating import generator_for
from journal_tui.journal.sworn.library import Library, game_book
from journal_tui.journal.sworn.tracks import tracks
from journal_tui.rules.engine.sheets import LABEL
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.plugins.datasworn.book import Book
from journal_tui.story.rows import Person

ASSETS = 3
"""That a new character picks."""
BOND = "bond"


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


def stages(campaign: Campaign, table: GameState, actor: str | None) -> list[Stage]:
    """Those that these rules have."""
    book, library = game_book(campaign), Library(campaign)
    sheet = campaign.referee.game.character_json(table, actor)["sheet"] if actor else {}
    own = [track for track in tracks(campaign, table) if track.owner == actor]
    found = []
    if library.truths:
        settled = sum(truths.page_of(campaign, truth) is not None for truth in library.truths)
        done = f"{settled} of {len(library.truths)}" if settled else ""
        found.append(
            Stage("truths", "Truths", "Pick or roll what is so in your world. Each becomes a page.", done)
        )
    about = f"Read the assets and pick {ASSETS}, then place your stats."
    found.append(Stage("character", "Your character", about, table.name(actor) if actor else ""))
    if ship := ship_asset(book):
        card = sheet.get("assets", {}).get(ship)
        done = (card.get("name") or book.asset(ship).name) if card else ""
        found.append(
            Stage("ship", "Your ship", "Name it, and roll its past. It costs none of your assets.", done)
        )
    vow = next((track.name for track in own if track.kind == "vow"), "")
    found.append(Stage("vow", "A background vow", "What drives you? It is sworn already, with no roll.", vow))
    if ship and generator_for(library, "settlement"):
        done = next((table.name(sector.uid) for sector in sectors.sectors(table)), "")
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
        ties = table.world.ties(actor or "")
        known = ", ".join(table.name(who) for who in ties if ties[who].get(LABEL) == BOND)
        found.append(
            Stage("bond", "A background bond", "Someone you are close to. Up to three, a tick each.", known)
        )
    return found


def ship_tables(library: Library) -> dict[str, str]:
    """The tables for a ship's name and its past, by what to call each."""
    ways = {
        "Name": (("ship", "name"), ("starship", "name"), ("starships", "name")),
        "History": (("take_command", "ship_history"), ("starship", "history")),
        "Quirk": (("starship", "quirks"),),
        "Crew": (("take_command", "crew"),),
    }
    found = {
        label: next(filter(None, (library.table_named(*path) for path in paths)), "")
        for label, paths in ways.items()
    }
    return {label: key for label, key in found.items() if key and not (label == "Quirk" and found["Crew"])}


def add_ship(campaign: Campaign, spot: Spot, owner: str, name: str, facts: dict[str, str]) -> None:
    """As an asset of theirs, and as a page."""
    book = game_book(campaign)
    ship = ship_asset(book) or ""
    with campaign.edit(f"adding {name}", spot.chapter):
        page = Person(name=sheets.free_name(campaign, name), kind="thing", facts=facts, tags=("ship",))
        pages.enter_cast(campaign, page)
        naming = [(f"{ship}.name", name)] if "name" in book.asset(ship).controls else []
        sheets.adjust(campaign, spot, owner, None, [("asset", ship), *naming])
