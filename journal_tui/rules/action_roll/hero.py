"""Reading one character's sheet, whose fields are flat: `edge`, `wounded`, `hawk.health`, `hawk.2`."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from journal_tui.rules.action_roll.book import Ability, Book, Control, Move
from journal_tui.story.changes import as_items, as_number

LOWEST_MOMENTUM, HIGHEST_MOMENTUM, MOMENTUM_RESET = -6, 10, 2
TICKS_PER_BOX, FULL_TRACK = 4, 40
IN_CONTROL, BAD_SPOT = "in control", "in a bad spot"
INITIATIVE, NO_INITIATIVE = "has initiative", "no initiative"


class Held(NamedTuple):
    """A control on an asset that the character has."""

    asset: str
    key: str
    control: Control
    value: Any
    high: int | None

    @property
    def field(self) -> str:
        return f"{self.asset}.{self.key}"


class Hero:
    def __init__(self, book: Book, fields: Mapping[str, Any]) -> None:
        self.book = book
        self.fields = fields

    def number(self, key: str) -> int:
        """A stat, a meter or any other count. A sheet that is still empty reads as a fresh one."""
        if self.fields.get(key) is None:
            if key in self.book.meters:
                return self.book.meters[key].start
            return MOMENTUM_RESET if key == "momentum" else 0
        return as_number(self.fields[key])

    @property
    def impacts(self) -> list[str]:
        """The name of everything that counts against momentum."""
        marked = [impact.label for key, impact in self.book.impacts.items() if self.fields.get(key)]
        marked += [self.book.asset(key).name for key in self.assets if self.book.asset(key).impact]
        return marked + [self.label(held) for held in self.controls() if held.value in held.control.impact]

    @property
    def most_momentum(self) -> int:
        return max(HIGHEST_MOMENTUM - len(self.impacts), 0)

    @property
    def reset(self) -> int:
        return max(MOMENTUM_RESET - len(self.impacts), 0)

    @property
    def assets(self) -> list[str]:
        return [item["id"] for item in as_items(self.fields.get("assets"))]

    def has_ability(self, asset: str, number: int) -> bool:
        marked = self.fields.get(f"{asset}.{number}")
        if marked is None:
            return any(ability.enabled for ability in self.book.asset(asset).abilities[number - 1 : number])
        return bool(marked)

    def abilities(self, asset: str) -> Iterator[tuple[int, Ability]]:
        for number, ability in enumerate(self.book.asset(asset).abilities, 1):
            if self.has_ability(asset, number):
                yield number, ability

    def controls(self, only: str = "") -> Iterator[Held]:
        for asset in [only] if only else self.assets:
            for key, control in self.book.asset(asset).controls.items():
                if not control.ability or self.has_ability(asset, control.ability):
                    raised = [
                        ability.raises[key] for _, ability in self.abilities(asset) if key in ability.raises
                    ]
                    value = self.fields.get(f"{asset}.{key}")
                    high = max(raised, default=control.high)
                    yield Held(asset, key, control, control.start if value is None else value, high)

    def asset_meters(self, key: str) -> list[Held]:
        return [held for held in self.controls() if held.key == key and held.control.kind == "number"]

    def asset_name(self, asset: str) -> str:
        return str(self.fields.get(f"{asset}.name") or self.book.asset(asset).name)

    def label(self, held: Held) -> str:
        return f"{self.asset_name(held.asset)} {held.control.label}"

    def is_disabled(self, asset: str) -> bool:
        return any(held.control.disables and held.value for held in self.controls(asset))

    def legacy_score(self, key: str) -> int:
        return min(self.number(key), FULL_TRACK) // TICKS_PER_BOX

    def in_bad_spot(self, move: Move) -> bool:
        """Whether this move's result is the worse for the character's position."""
        return move.key == "take-decisive-action" and self.fields.get("position") == BAD_SPOT

    def knows(self, move: Move) -> bool:
        return not move.asset or (move.asset in self.assets and self.has_ability(move.asset, move.ability))


def experience_earned(ticks: int) -> int:
    """By a legacy track in all: 2 for each of its first ten boxes, and 1 for each after it is cleared."""
    boxes = ticks // TICKS_PER_BOX
    return boxes + min(boxes, FULL_TRACK // TICKS_PER_BOX)


def boxes_text(ticks: int) -> str:
    boxes, over = divmod(ticks, TICKS_PER_BOX)
    return f"{boxes}{('', '¼', '½', '¾')[over]}/10"
