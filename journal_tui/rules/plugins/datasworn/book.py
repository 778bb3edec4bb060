"""What was read from a Datasworn file, as types.

A pack of format 1 is this and nothing else. One of format 2 keeps it for its texts and for expansions.
"""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import Any, Literal

import msgspec
from msgspec import Struct

from journal_tui.errors import Refusal, suggestion
from journal_tui.rules.heading import heading_of
from journal_tui.rules.interface.arguments import slug
from journal_tui.rules.interface.system import Pack
from journal_tui.rules.plugins.datasworn.links import canonical

SYSTEM = "action-roll"
ANYONE = ["pc", "npc", "faction", "place", "thing"]
ASSET = "asset:"
"""Before an asset's key: the action that shows its card."""
TABLE = "table:"
"""Starts a lead to a table."""
OFFERED = "offered"
"""The field that holds what the last move leads on to."""
RESULTS = {"strong": "strong hit", "weak": "weak hit", "miss": "miss"}
IN_CONTROL, BAD_SPOT = "in control", "in a bad spot"
INITIATIVE, NO_INITIATIVE = "has initiative", "no initiative"


class _Part(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Meter(_Part, frozen=True, kw_only=True):
    label: str
    low: int = 0
    high: int = 5
    start: int = 5
    shared: bool = False


class Impact(_Part, frozen=True, kw_only=True):
    label: str
    blocks: list[str] = []
    """The meters that can't rise while it is marked."""
    shared: bool = False


class Legacy(_Part, frozen=True, kw_only=True):
    """A track that every character has, such as bonds."""

    label: str
    earns: bool = False
    """Each filled box earns experience."""


class Source(_Part, frozen=True, kw_only=True):
    """Where the number that a roll adds comes from."""

    kind: Literal["sheet", "control", "option", "fixed", "legacy"] = "sheet"
    key: str
    value: int = 0


class Approach(_Part, frozen=True, kw_only=True):
    text: str = ""
    method: str = "player_choice"
    sources: tuple[Source, ...] = ()


class BookMove(_Part, frozen=True, kw_only=True):
    name: str
    key: str
    """Its own key, which another move may share."""
    ids: tuple[str, ...] = ()
    """Its Datasworn id, then those of the moves that it replaces."""
    group: str = ""
    roll: Literal["none", "action", "progress", "legacy"] = "none"
    trigger: str = ""
    text: str = ""
    approaches: tuple[Approach, ...] = ()
    outcomes: dict[str, str] = {}
    track: str = ""
    """The kind of progress track that it works on, such as "vow"."""
    asset: str = ""
    ability: int = 0
    """With `asset`, the ability that grants it, from 1."""
    oracles: tuple[str, ...] = ()
    credit: str = ""


class Control(_Part, frozen=True, kw_only=True):
    """Something written or marked on an asset's card."""

    label: str
    kind: Literal["number", "flag", "text", "choice"]
    start: int | bool | str = ""
    high: int | None = None
    choices: tuple[str, ...] = ()
    impact: tuple[bool | str, ...] = ()
    """The values that count as an impact."""
    disables: bool = False
    ability: int = 0
    """The ability that brings it, if it isn't there from the start."""


class Ability(_Part, frozen=True, kw_only=True):
    text: str
    enabled: bool = False
    enhances: tuple[str, ...] = ()
    """Move ids, which may hold wildcards; or a kind of roll, for any move that has it."""
    approaches: tuple[Approach, ...] = ()
    """More ways to roll those moves."""
    raises: dict[str, int] = {}
    """New maximums for the asset's meters."""

    def bears_on(self, ids: Iterable[str]) -> bool:
        return any(fnmatchcase(given, pattern) for given in ids for pattern in self.enhances)


class Asset(_Part, frozen=True, kw_only=True):
    name: str
    ids: tuple[str, ...] = ()
    group: str = ""
    requirement: str = ""
    abilities: tuple[Ability, ...] = ()
    controls: dict[str, Control] = {}
    impact: bool = False
    credit: str = ""


class _Contents(Struct, frozen=True):
    stats: tuple[str, ...] = ()
    meters: dict[str, Meter] = {}
    impacts: dict[str, Impact] = {}
    legacies: dict[str, Legacy] = {}
    moves: dict[str, BookMove] = {}
    assets: dict[str, Asset] = {}


def source_of(pack: Pack) -> dict[str, Any]:
    """As format 1 has it."""
    if pack["format"] == 1:
        return dict(pack)
    return heading_of(pack, 1) | dict(pack["catalogs"]["datasworn"]["book"]["format-1"])


class Book:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack = source_of(pack)
        parts = msgspec.convert(pack, _Contents)
        self.stats, self.meters, self.impacts = parts.stats, parts.meters, parts.impacts
        self.legacies, self.moves, self.asset_data = parts.legacies, parts.moves, parts.assets
        self.move_ids = {known: action for action, move in self.moves.items() for known in move.ids}
        self.move_ids |= {move.ids[0]: action for action, move in self.moves.items() if move.ids}
        controls = (pair for asset in parts.assets.values() for pair in asset.controls.items())
        on_assets = (key for key, control in controls if control.kind == "number")
        self.every_meter = list(dict.fromkeys(("momentum", *self.meters, *on_assets)))

    def asset(self, key: str) -> Asset:
        """One that the pack no longer has reads as a bare name."""
        return self.asset_data.get(key) or Asset(name=key.replace("-", " ").title())

    def find_asset(self, name: str) -> str | None:
        wanted, full, assets = slug(name), canonical(name), self.asset_data
        found = (key for key, asset in assets.items() if wanted == slug(asset.name) or full in asset.ids)
        return wanted if wanted in assets else next(found, None)

    def require_asset(self, name: str) -> str:
        if found := self.find_asset(name):
            return found
        names = (asset.name for asset in self.asset_data.values())
        raise Refusal(f"These rules have no asset called “{name}”.{suggestion(name, names)}")

    def tables(self, oracles: Iterable[str]) -> list[str]:
        """The keys of the tables with these Datasworn ids, or in those collections."""
        return [key for oracle in oracles for key in self.pack.get("oracles", {}).get(oracle, ())]

    def linked(self, oracles_and_moves: list[str]) -> list[str]:
        """For Datasworn ids: the action ids of the moves, and `TABLE` with the key of each table."""
        found: list[str] = []
        for target in oracles_and_moves:
            found += [self.move_ids[target]] if target in self.move_ids else []
            found += [TABLE + key for key in self.tables([target])]
        return list(dict.fromkeys(found))

    def lead_title(self, lead: str) -> str:
        if lead.startswith(TABLE):
            return f"Roll on {self.table_title(lead.removeprefix(TABLE))}"
        return self.moves[lead].name if lead in self.moves else lead.capitalize()

    def table_title(self, key: str) -> str:
        return str(self.pack.get("tables", {}).get(key, {}).get("title", key))
