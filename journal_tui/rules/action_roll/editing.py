"""Making a character and editing one by hand. Both read the same list of a sheet's fields."""

from typing import Any, NamedTuple

from journal_tui.errors import Refusal
from journal_tui.rules.action_roll import tracks
from journal_tui.rules.action_roll.book import Book
from journal_tui.rules.action_roll.hero import (
    BAD_SPOT,
    FULL_TRACK,
    HIGHEST_MOMENTUM,
    IN_CONTROL,
    INITIATIVE,
    LOWEST_MOMENTUM,
    NO_INITIATIVE,
    Hero,
)
from journal_tui.rules.action_roll.turn import cap_momentum
from journal_tui.rules.interface.arguments import Pairs, check_keys, read_choice, read_flag, read_number, slug
from journal_tui.rules.interface.questions import Field, Option
from journal_tui.rules.interface.scene import Scene
from journal_tui.rules.interface.state import GameState
from journal_tui.story.changes import Fields
from journal_tui.story.records import mention

STANDARD_STATS = (3, 2, 2, 1, 1)
_ASSET_KEYS = ("asset", "assets", "asset-1", "asset-2", "asset-3", "asset-4")
_ALIASES = {"experience": "xp"}


class Slot(NamedTuple):
    """An editable field. The type of its present value says how to read a new one."""

    key: str
    label: str
    value: Any
    low: int = 0
    high: int | None = None
    choices: tuple[str, ...] = ()

    def read(self, text: str) -> Any:
        if isinstance(self.value, bool):
            return read_flag(self.key, text)
        if isinstance(self.value, int):
            return read_number(self.key, text, self.low, self.high)
        return read_choice(self.key, text, self.choices) if self.choices and text.strip() else text.strip()

    @property
    def field(self) -> Field:
        if isinstance(self.value, bool):
            return Field(key=self.key, label=self.label, kind="flag", value=str(self.value).lower())
        if isinstance(self.value, int):
            return Field(key=self.key, label=self.label, kind="number", value=str(self.value))
        if not self.choices:
            return Field(key=self.key, label=self.label, value=self.value)
        options = tuple(Option(key, key or "none") for key in ("", *self.choices))
        return Field(key=self.key, label=self.label, kind="choice", value=self.value, options=options)


def slots(hero: Hero) -> dict[str, Slot]:
    book, number = hero.book, hero.number
    positions = (IN_CONTROL, BAD_SPOT, INITIATIVE, NO_INITIATIVE)
    found = [
        Slot("momentum", "Momentum", number("momentum"), LOWEST_MOMENTUM, HIGHEST_MOMENTUM),
        *(Slot(key, m.label.capitalize(), number(key), m.low, m.high) for key, m in book.meters.items()),
        *(Slot(key, key.capitalize(), number(key), 0, 9) for key in book.stats),
        Slot("xp", "Experience", number("xp")),
        Slot("forward", "Add on the next move", number("forward"), -10, 10),
        Slot("position", "Position", hero.fields.get("position") or "", choices=positions),
        *(Slot(key, f"{t.label.capitalize()} (ticks)", number(key)) for key, t in book.legacies.items()),
        *(Slot(key, i.label.capitalize(), bool(hero.fields.get(key))) for key, i in book.impacts.items()),
    ]
    for key in hero.assets:
        asset = book.asset(key)
        for held in hero.controls(key):
            label = f"{asset.name} {held.control.label}"
            found.append(Slot(held.field, label, held.value, 0, held.high, held.control.choices))
        for index in range(1, len(asset.abilities) + 1):
            found.append(
                Slot(f"{key}.{index}", f"{asset.name} ability {index}", hero.has_ability(key, index))
            )
    return {slot.key: slot for slot in found}


def new_sheet(book: Book, given: Pairs, player: bool) -> Fields:
    if not player and not given:
        return {}
    values = {_key(key): value for key, value in given if key not in _ASSET_KEYS and value.strip()}
    named = [name for key, value in given if key in _ASSET_KEYS for name in _asset_names(book, value)]
    sheet: Fields = {key: meter.start for key, meter in book.meters.items()}
    sheet |= {"xp": 0, "assets": [{"id": key} for key in dict.fromkeys(map(book.require_asset, named))]}
    known = slots(Hero(book, sheet))
    check_keys(values, [*known, "asset"], "A character")
    sheet |= {key: known[key].read(value) for key, value in values.items()}
    hero = Hero(book, sheet)
    sheet["momentum"] = min(sheet.get("momentum", hero.reset), hero.most_momentum)
    return default_stats(book, sheet) | sheet


def default_stats(book: Book, chosen: Fields) -> dict[str, int]:
    """The stats that weren't given share out what is left of the standard 3, 2, 2, 1, 1."""
    left = list(STANDARD_STATS)
    for key in book.stats:
        if key in chosen and left:
            left.remove(min(left, key=lambda value: abs(value - chosen[key])))
    return {key: left.pop(0) if left else 1 for key in book.stats if key not in chosen}


def creation_form(book: Book, given: Pairs) -> list[Field]:
    values = dict(given)
    chosen = {key: int(values[key]) for key in book.stats if values.get(key, "").strip().isdecimal()}
    stats = {key: str(value) for key, value in default_stats(book, chosen).items()} | values
    form = [Field(key=key, label=key.capitalize(), kind="number", value=stats[key]) for key in book.stats]
    options = _asset_options(book, list(book.asset_data))
    for number, key in enumerate(_ASSET_KEYS[2:] if book.asset_data else (), 1):
        form.append(
            Field(key=key, label=f"Asset {number}", kind="choice", value=values.get(key, ""), options=options)
        )
    return form


def edit_form(book: Book, table: GameState, who: str) -> list[Field]:
    hero = Hero(book, table.world.fields(who))
    form = [slot.field for slot in (slots(hero) | _track_slots(table, who)).values()]
    others = [key for key in book.asset_data if key not in hero.assets]
    for key, label, among in (
        ("asset", "Add an asset", others),
        ("discard", "Discard an asset", hero.assets),
    ):
        if among:
            form.append(Field(key=key, label=label, kind="choice", options=_asset_options(book, among)))
    return form


def adjust(book: Book, scene: Scene) -> None:
    who, settings = scene.actor, {_key(key): value for key, value in scene.settings.items()}
    if scene.other:
        raise Refusal("These rules keep no numbers on a tie; a connection is a progress track.")
    scene.title(f"{mention(who)} · edited by hand", level="full")
    for key in map(book.require_asset, _asset_names(book, settings.pop("asset", ""))):
        scene.put(who, "assets", {"id": key})
        scene.say(f"New asset: {book.asset(key).name}")
    discarded = settings.pop("discard", "")
    hero = Hero(book, scene.world.fields(who))
    known = slots(hero) | _track_slots(scene, who)
    by_name = {f"ticks.{slug(track.name)}": track.field for track in tracks.tracks_of(scene, who)}
    check_keys(settings, [*known, *by_name, "asset", "discard"], "This sheet")
    for key, text in settings.items():
        slot = known[by_name.get(key, key)]
        if (value := slot.read(text)) != slot.value:
            scene.set(who, slot.key, value)
            scene.say(f"{slot.label}: {_shown(slot.value)} → {_shown(value)}")
    if discarded:
        key = read_choice("asset", book.find_asset(discarded) or discarded, hero.assets)
        scene.drop(who, "assets", key)
        for field in [field for field in hero.fields if field.startswith(f"{key}.")]:
            scene.set(who, field, None)
        scene.say(f"Discarded {book.asset(key).name}")
    cap_momentum(book, scene, who)


def _track_slots(table: GameState, who: str) -> dict[str, Slot]:
    return {
        track.field: Slot(track.field, f"{track.name} (ticks)", track.ticks, 0, FULL_TRACK)
        for track in tracks.tracks_of(table, who)
    }


def _asset_names(book: Book, text: str) -> list[str]:
    return [text] if book.find_asset(text) else [name.strip() for name in text.split(",") if name.strip()]


def _asset_options(book: Book, keys: list[str]) -> tuple[Option, ...]:
    return (Option("", "none"), *(Option(key, book.asset(key).name, book.asset(key).group) for key in keys))


def _key(given: str) -> str:
    return _ALIASES.get(given, slug(given))


def _shown(value: Any) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value) or "none"
