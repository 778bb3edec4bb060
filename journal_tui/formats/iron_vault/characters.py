"""A character's front matter, as a starting sheet in a game from Datasworn."""

from collections.abc import Iterator, Mapping
from typing import Any

from journal_tui.rules.interface.arguments import slug
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.plugins.datasworn.book import BAD_SPOT, IN_CONTROL, INITIATIVE, NO_INITIATIVE, Book
from journal_tui.rules.plugins.datasworn.system import DataswornSystem
from journal_tui.story.changes import Fields, as_number
from journal_tui.story.rows import Person
from journal_tui.story.world import World

_TYPES = {"number": int, "flag": bool}
_MARKED = "⬢"
"""How early versions wrote a marked impact."""


def read_sheet(
    game: DataswornSystem, facts: dict[str, Any], fighting: bool
) -> tuple[Fields, list[dict[str, Any]]]:
    """The sheet, and the assets that the rules don't have. Takes what it has understood out of `facts`."""
    book, hero = game.book, Person(name="", kind="pc")
    sheet: Fields = {"assets": []} | game.new_sheet(GameState(World({}), {}), "pc", [])
    values: dict[str, Any] = {}
    for key in list(facts):
        if slug(key) in (*book.stats, *book.meters, "momentum") and isinstance(facts[key], int):
            values[slug(key)] = facts.pop(key)
        elif slug(key) in book.impacts:
            values[slug(key)] = facts.pop(key) in (True, _MARKED)
    by_track = {key: as_number(facts.pop(key)) for key in list(facts) if key.endswith("_XPEarned")}
    earned = sum(amount for key, amount in by_track.items() if _earns(book, key))
    values["xp"] = earned + as_number(facts.pop("xp_added", 0)) - as_number(facts.pop("xp_spent", 0))
    for key in [key for key in facts if key.endswith("_Progress")]:
        if legacy := _legacy(book, key):
            values[legacy] = facts.pop(key)
        elif not facts[key]:
            del facts[key]
    # The plugin writes `false` for a character who has never been in a fight.
    if isinstance(initiative := facts.pop("initiative", None), bool) and (initiative or fighting):
        positions = (BAD_SPOT, IN_CONTROL) if "gain-ground" in book.moves else (NO_INITIATIVE, INITIATIVE)
        values["position"] = positions[initiative]

    unknown = []
    for asset in asset_entries(facts):
        key = book.find_asset(asset["id"]) or slug(asset["id"].rpartition("/")[2])
        sheet["assets"] = [*(item for item in sheet["assets"] if item["id"] != key), {"id": key}]
        found = dict(_asset_values(key, asset))
        sheet |= {field: value for field, value in found.items() if field.rpartition(".")[2].isdecimal()}
        values |= found
        if key not in book.asset_data:
            sheet |= found
            unknown.append(asset)
    facts.pop("assets", None)
    for field in game.edit_form(GameState(World({hero.uid: sheet}), {hero.uid: hero}), hero.uid, None):
        if type(value := values.get(field.key)) is _TYPES.get(field.kind, str):
            sheet[field.key] = slug(str(value)) if field.options and field.key != "position" else value
    sheet["xp"] = max(sheet["xp"], 0)
    return sheet, unknown


def asset_entries(facts: Mapping[str, Any]) -> list[dict[str, Any]]:
    assets = facts.get("assets")
    listed = assets if isinstance(assets, list) else []
    return [asset for asset in listed if isinstance(asset, dict) and isinstance(asset.get("id"), str)]


def asset_text(asset: dict[str, Any]) -> str:
    """All that was written on an asset's card, for a page's facts."""
    written = ", ".join(f"{field[1:]}: {value}" for field, value in _asset_values("", asset))
    return f"{asset['id']} ({written})"


def _asset_values(key: str, asset: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """A control's key is a path, such as `integrity/battered` or `2/victory_marks`."""
    if isinstance(abilities := asset.get("abilities"), list):
        yield from ((f"{key}.{number}", marked is True) for number, marked in enumerate(abilities, 1))
    for part in ("controls", "options"):
        if isinstance(written := asset.get(part), dict):
            for path, value in written.items():
                if isinstance(value, str | int):
                    yield f"{key}.{slug(str(path).rpartition('/')[2])}", value


def _legacy(book: Book, key: str) -> str | None:
    label = key.rpartition("_")[0].casefold()
    return next(
        (own for own, track in book.legacies.items() if track.label.casefold().replace(" ", "") == label),
        None,
    )


def _earns(book: Book, key: str) -> bool:
    """The plugin counts experience on every special track, though only legacy tracks earn it."""
    legacy = _legacy(book, key)
    return legacy is not None and book.legacies[legacy].earns
