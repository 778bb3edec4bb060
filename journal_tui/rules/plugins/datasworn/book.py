"""What was read from a Datasworn file, as types. Each part is converted when it is first needed.

A pack of format 1 is this and nothing else. One of format 2 keeps it for its texts and for expansions.
"""

from functools import cached_property
from typing import Any, Literal

import msgspec
from msgspec import Struct

from journal_tui.errors import Refusal, suggestion
from journal_tui.rules.interface.arguments import slug
from journal_tui.rules.interface.system import Pack
from journal_tui.rules.plugins.datasworn.links import canonical

SYSTEM = "action-roll"
ANYONE = ["pc", "npc", "faction", "place", "thing"]
TABLE = "table:"
"""Starts a lead to a table."""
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
    blocks: tuple[str, ...] = ()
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


class Move(_Part, frozen=True, kw_only=True):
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
    """Move ids, which may hold wildcards."""
    approaches: tuple[Approach, ...] = ()
    """More ways to roll those moves."""
    raises: dict[str, int] = {}
    """New maximums for the asset's meters."""


class Asset(_Part, frozen=True, kw_only=True):
    name: str
    ids: tuple[str, ...] = ()
    group: str = ""
    requirement: str = ""
    abilities: tuple[Ability, ...] = ()
    controls: dict[str, Control] = {}
    impact: bool = False
    credit: str = ""


class Basics(Struct, frozen=True):
    stats: tuple[str, ...] = ()
    meters: dict[str, Meter] = {}
    impacts: dict[str, Impact] = {}
    legacies: dict[str, Legacy] = {}


EXTRA_MOVES = {
    move.key: move
    for move in (
        Move(key="action-roll", name="Action roll", roll="action", trigger="Roll any stat or meter."),
        Move(key="progress-roll", name="Progress roll", roll="progress", trigger="Roll against any track."),
        Move(key="start-progress", name="Start a progress track", trigger="For a foe, a journey or a task."),
        Move(key="mark-progress", name="Mark progress", trigger="On any vow or track, by its rank."),
        Move(key="end-progress", name="End a progress track", trigger="Take it off the sheet with no roll."),
        Move(key="gain-asset", name="Gain or upgrade an asset", trigger="Without spending experience."),
    )
}


def source_of(pack: Pack) -> dict[str, Any]:
    """As format 1 has it."""
    return {**pack, **pack["catalogs"]["datasworn"]["book"]["format-1"]} if "catalogs" in pack else dict(pack)


class Book:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack = source_of(pack)
        basics = msgspec.convert(pack, Basics)
        self.stats, self.meters = basics.stats, basics.meters
        self.impacts, self.legacies = basics.impacts, basics.legacies
        self._assets: dict[str, Asset] = {}

    @cached_property
    def moves(self) -> dict[str, Move]:
        return msgspec.convert(self.pack.get("moves", {}), dict[str, Move])

    @cached_property
    def actions(self) -> dict[str, Move]:
        return self.moves | {key: move for key, move in EXTRA_MOVES.items() if key not in self.moves}

    @property
    def asset_data(self) -> dict[str, Any]:
        return dict(self.pack.get("assets", {}))

    @cached_property
    def asset_meters(self) -> list[str]:
        controls = (pair for key in self.asset_data for pair in self.asset(key).controls.items())
        return list(dict.fromkeys(key for key, control in controls if control.kind == "number"))

    def asset(self, key: str) -> Asset:
        """One that the pack no longer has reads as a bare name."""
        if key not in self._assets:
            data = self.pack.get("assets", {}).get(key, {"name": key.replace("-", " ").title()})
            self._assets[key] = msgspec.convert(data, Asset)
        return self._assets[key]

    def find_asset(self, name: str) -> str | None:
        wanted, full = slug(name), canonical(name)
        assets = self.asset_data
        if wanted in assets:
            return wanted
        found = (key for key, data in assets.items() if wanted == slug(data["name"]) or full in data["ids"])
        return next(found, None)

    def require_asset(self, name: str) -> str:
        if found := self.find_asset(name):
            return found
        names = (data["name"] for data in self.asset_data.values())
        raise Refusal(f"These rules have no asset called “{name}”.{suggestion(name, names)}")

    def find_move(self, name: str) -> str | None:
        """By action id, Datasworn id or name."""
        wanted = slug(name)
        if wanted in self.actions:
            return wanted
        named = (action for action, move in self.moves.items() if slug(move.name) == wanted)
        return self.move_ids.get(canonical(name)) or next(named, None)

    @cached_property
    def move_ids(self) -> dict[str, str]:
        return {known: action for action, move in self.moves.items() for known in move.ids}

    def tables(self, oracle: str) -> list[str]:
        """The keys of the table with this Datasworn id, or of the tables in that collection."""
        return list(self.pack.get("oracles", {}).get(oracle, ()))

    def linked(self, oracles_and_moves: list[str]) -> list[str]:
        """For Datasworn ids: the action ids of the moves, and `TABLE` with the key of each table."""
        found: list[str] = []
        for target in oracles_and_moves:
            found += [self.move_ids[target]] if target in self.move_ids else []
            found += [TABLE + key for key in self.tables(target)]
        return list(dict.fromkeys(found))

    def lead_title(self, lead: str) -> str:
        if lead.startswith(TABLE):
            return f"Roll on {self.table_title(lead.removeprefix(TABLE))}"
        return self.moves[lead].name if lead in self.moves else lead.capitalize()

    def table_title(self, key: str) -> str:
        return str(self.pack.get("tables", {}).get(key, {}).get("title", key))

    @property
    def credit(self) -> str:
        return " · ".join(filter(None, (self.pack.get("credit"), self.pack.get("licence"))))
