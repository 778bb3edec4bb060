"""A dice expression, once it is read."""

import operator
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from journal_tui.errors import Refusal

MOST_EXPLOSIONS = 9
"""For one die, both when it is rolled and in its odds, so the odds are exact."""

LARGEST_TOTAL = 10**15

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "max": max,
    "min": min,
    **COMPARISONS,
}


BINDING = dict.fromkeys(COMPARISONS, 0) | {"+": 1, "-": 1, "*": 2, "/": 2}
"""How tightly each sign holds its two sides. "max" and "min" are written as functions."""


class Die(NamedTuple):
    """A real die, which someone can throw."""

    sides: int
    lowest: int = 1

    @property
    def faces(self) -> range:
        return range(self.lowest, self.lowest + self.sides)


FATE_DIE = Die(3, -1)


class Target(NamedTuple):
    sign: str
    value: int

    def met_by(self, face: int) -> bool:
        return COMPARISONS[self.sign](face, self.value)


class Constant(Struct, frozen=True):
    value: int
    name: str = ""
    """The field of the sheet that it came from, if any."""


class Pool(Struct, frozen=True):
    """Like dice rolled together. They are rerolled, then explode, then are kept, then counted."""

    count: int
    die: Die
    digits: int = 1
    """How many real dice make one value: 2 for a d66."""
    reroll: Target | None = None
    reroll_once: bool = False
    explode: Target | None = None
    compounds: bool = False
    """A die and its explosions are counted as one number."""
    keep: int | None = None
    keep_lowest: bool = False
    skip: int = 0
    """How many of the highest are dropped before any is kept, where both ends are dropped."""
    success: Target | None = None

    def values(self) -> range | list[int]:
        """All that one die can show, lowest first."""
        if self.digits == 1:
            return self.die.faces
        values = [0]
        for _ in range(self.digits):
            values = [value * 10 + face for value in values for face in self.die.faces]
        return values

    def score(self, value: int) -> int:
        return value if self.success is None else int(self.success.met_by(value))

    def die_score(self, total: int, by_faces: int) -> int:
        """Of one die with its explosions, from their sum and the sum of their scores."""
        return self.score(total) if self.compounds else by_faces

    def narrowed(self, keep: int, lowest: bool) -> "Pool":
        """With only so many of the dice that it keeps now."""
        kept = self.count if self.keep is None else self.keep
        above = self.count - kept if self.keep_lowest else self.skip
        above += kept - keep if lowest else 0
        at_the_bottom = above > 0 and above + keep == self.count
        return replace(self, keep=keep, keep_lowest=at_the_bottom, skip=0 if at_the_bottom else above)


class Operation(Struct, frozen=True):
    sign: str
    left: "Term"
    right: "Term"


class Negation(Struct, frozen=True):
    term: "Term"


Term = Constant | Pool | Operation | Negation


def operate(sign: str, left: int, right: int) -> int:
    if sign == "/" and right == 0:
        raise Refusal("That roll divides by zero.")
    result = int(_OPERATIONS[sign](left, right))
    if abs(result) > LARGEST_TOTAL:
        raise Refusal("That roll's total is too large.")
    return result


def leaves(term: Term) -> Iterator[Constant | Pool]:
    """From left to right."""
    if isinstance(term, Operation):
        yield from leaves(term.left)
        yield from leaves(term.right)
    elif isinstance(term, Negation):
        yield from leaves(term.term)
    else:
        yield term


def pools(term: Term) -> list[Pool]:
    return [leaf for leaf in leaves(term) if isinstance(leaf, Pool)]


def constant_value(term: Term) -> int | None:
    """Its value, if it holds no dice."""
    if isinstance(term, Operation):
        left, right = constant_value(term.left), constant_value(term.right)
        return None if left is None or right is None else operate(term.sign, left, right)
    if isinstance(term, Negation):
        value = constant_value(term.term)
        return None if value is None else -value
    return term.value if isinstance(term, Constant) else None


def flat_modifiers(term: Term, sign: int = 1) -> Iterator[Constant]:
    """What is simply added to the dice, or taken from them."""
    if isinstance(term, Constant):
        yield Constant(sign * term.value, term.name)
    elif isinstance(term, Operation) and term.sign in "+-":
        yield from flat_modifiers(term.left, sign)
        yield from flat_modifiers(term.right, sign if term.sign == "+" else -sign)
    elif isinstance(term, Negation):
        yield from flat_modifiers(term.term, -sign)
    elif (value := constant_value(term)) is not None:
        yield Constant(sign * value)


def written(term: Term, binding: int = 0) -> str:
    """In notation, such as "2d6kh1+3"."""
    match term:
        case Constant():
            return str(term.value)
        case Negation():
            return f"-{written(term.term, 3)}"
        case Operation(sign="max" | "min"):
            left = written(term.left)
            if isinstance(term.left, Operation) and term.left.sign == term.sign:
                left = left.removeprefix(f"{term.sign}(").removesuffix(")")
            return f"{term.sign}({left}, {written(term.right)})"
        case Operation():
            own = BINDING[term.sign]
            left = written(term.left, own)
            if term.sign in COMPARISONS and isinstance([*leaves(term.left)][-1], Pool):
                left = f"({left})"  # or it would count the last pool's successes
            text = f"{left}{term.sign}{written(term.right, own + 1)}".replace("+-", "-")
            return f"({text})" if own < binding else text
    faces = "F" if term.die == FATE_DIE else str(term.die.sides) * term.digits
    text = f"{'' if term.count == 1 else term.count}d{faces}"
    if term.digits == 1:
        text = as_single_dice(text)
    if term.reroll:
        text += f"{'ro' if term.reroll_once else 'r'}{_faces_written(term.reroll)}"
    if term.explode:
        text += "!!" if term.compounds else "!"
        is_followed = term.keep is not None and term.keep < term.count
        if term.explode != ("=", term.values()[-1]) or (term.success and not is_followed):
            text += _faces_written(term.explode)
    if term.keep is not None and term.keep < term.count:
        text += f"dh{term.skip}" if term.skip else ""
        text += f"{'kl' if term.keep_lowest else 'kh'}{term.keep}"
    return text + ("{}{}".format(*term.success) if term.success else "")


def _faces_written(target: Target) -> str:
    """Without its `=`, a face below 0 would read as a subtraction."""
    return f"{'' if target.sign == '=' and target.value >= 0 else target.sign}{target.value}"


def as_single_dice(notation: str) -> str:
    """For notation in which a d66 is one die of 66 sides. In ours it is two, read as digits."""
    return re.sub(r"d(666?)\b", r"d(\1)", notation)
