"""The four ways in which a record alters the world, and what a record relied on.

Each still means something after the past is edited: `Add` keeps the intended amount, not the
result, and dropping an item that is missing does nothing.
"""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct

Fields = dict[str, Any]
"""One entity's sheet, as JSON values. A list or dict in it is replaced, never mutated."""

StoredItem = dict[str, Any]
"""A member of a list field, such as a follow-up or a goal. It always has an "id"."""


class _Change(Struct, frozen=True, tag_field="op", omit_defaults=True, gc=False):
    who: str
    key: str


class Add(_Change, frozen=True, tag="add"):
    amount: int
    low: int | None = None
    high: int | None = None

    def apply(self, fields: Fields) -> None:
        value = as_number(fields.get(self.key)) + self.amount
        if self.high is not None:
            value = min(value, self.high)
        fields[self.key] = value if self.low is None else max(value, self.low)


class Set(_Change, frozen=True, tag="set"):
    old: Any
    new: Any

    def apply(self, fields: Fields) -> None:
        fields[self.key] = self.new


class Put(_Change, frozen=True, tag="put"):
    """Adds an item to a list, or replaces the one with its id."""

    item: StoredItem
    first: bool = False

    def apply(self, fields: Fields) -> None:
        items, item_id = as_items(fields.get(self.key)), self.item["id"]
        if self.first:
            fields[self.key] = [self.item, *(item for item in items if item["id"] != item_id)]
        elif any(item["id"] == item_id for item in items):
            fields[self.key] = [self.item if item["id"] == item_id else item for item in items]
        else:
            fields[self.key] = [*items, self.item]


class Drop(_Change, frozen=True, tag="drop"):
    item_id: str

    def apply(self, fields: Fields) -> None:
        fields[self.key] = [item for item in as_items(fields.get(self.key)) if item["id"] != self.item_id]


Change = Add | Set | Put | Drop

Test = Literal["is", "at-least", "at-most", "filled", "empty", "has", "lacks", "lists"]


class Reliance(Struct, frozen=True, omit_defaults=True, gc=False):
    """Something that was true just before a record, and that the record needed."""

    who: str
    key: str
    test: Test
    why: str
    """Completes "It relied on this: ...", as in "Tess had a favor from Morgan". May hold mentions."""
    value: Any = None
    modifier: bool = False
    """The rules only read it, so a failure matters only if the action would now come out differently."""

    def holds(self, fields: Mapping[str, Any]) -> bool:
        actual = fields.get(self.key)
        match self.test:
            case "is":
                return bool(actual == self.value or not (actual or self.value))
            case "at-least":
                return bool(as_number(actual) >= self.value)
            case "at-most":
                return bool(as_number(actual) <= self.value)
            case "filled" | "empty":
                return bool(actual) == (self.test == "filled")
            case "has" | "lacks":
                return any(item["id"] == self.value for item in as_items(actual)) == (self.test == "has")
            case "lists":
                return [item["id"] for item in as_items(actual)] == (self.value or [])


def as_number(value: Any) -> int:
    return value if isinstance(value, int) else 0


def as_items(value: Any) -> list[StoredItem]:
    return value if isinstance(value, list) else []
