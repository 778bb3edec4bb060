"""What the dice of a roll show, as a pack's tests read it."""

from collections.abc import Callable, Sequence
from typing import Any

from journal_tui.dice.features import Feature, marks_of
from journal_tui.dice.terms import Term, flat_modifiers
from journal_tui.rules.engine.expressions.scope import Scope
from journal_tui.rules.engine.expressions.values import (
    Thing,
    Value,
    as_number,
)

DICE, AGAINST, VERSUS, CARD = "dice", "against", "versus", "card"
FEATURES = ("natural", "highest", "lowest", "faces", "doubles")
NAMES = (DICE, AGAINST, VERSUS, CARD, *FEATURES, "total", "margin", "beaten", "modifier", "result", "hit")
"""What an expression can read of a roll."""


class Showing(Thing):
    """What one pool's dice show."""

    named = False

    def __init__(self, total: int, flat: int, mark: Callable[[Feature], Any]) -> None:
        self.total, self.flat, self.mark = total, flat, mark

    @classmethod
    def of(cls, term: Term, total: int, mark: Callable[[Feature], Any]) -> "Showing":
        return cls(total, sum(part.value for part in flat_modifiers(term)), mark)

    @classmethod
    def of_all(cls, parts: Sequence["Showing"]) -> "Showing":
        if len(parts) == 1:
            return parts[0]

        def mark(feature: Feature) -> Any:
            marks = [found for part in parts if (found := part.mark(feature)) is not None]
            if isinstance(feature, int):
                return sum(marks)
            faces = [face for each in marks for face in each] if feature == "faces" else marks
            return marks_of(faces, (feature,))[0]

        return cls(sum(part.total for part in parts), sum(part.flat for part in parts), mark)

    @property
    def value(self) -> int:
        return self.total

    def part(self, key: str) -> Value:
        if key in ("highest", "lowest"):
            return self.mark("highest" if key == "highest" else "lowest")
        if key in ("faces", "doubles"):
            faces = list(self.mark("faces"))
            return faces if key == "faces" else len(set(faces)) < len(faces)
        return {"natural": self.total - self.flat, "total": self.total, "value": self.total}.get(key)


def showing(scope: Scope, face: Value, pool: Value = None) -> int:
    """How many dice show this face."""
    pool = scope.lookup(DICE) if pool is None else pool
    return int(pool.mark(as_number(face))) if isinstance(pool, Showing) else 0


def _from_dice(key: str) -> Callable[[Scope], Value]:
    return lambda scope: scope.lookup(DICE).part(key)


FROM_DICE = {key: _from_dice(key) for key in FEATURES}
