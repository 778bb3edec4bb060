"""What an expression can come to: a number, yes or no, text, dice, a list, a `Thing`, or nothing."""

from functools import lru_cache
from typing import Any

from journal_tui.dice import notation
from journal_tui.dice.terms import Constant, Operation, Term, operate, pools, written
from journal_tui.errors import Refusal
from journal_tui.prose.phrases import listed
from journal_tui.rules.engine.expressions.syntax import PackFault
from journal_tui.rules.interface.arguments import slug

Value = Any
LONGEST_LIST = 5_000


class Thing:
    """A value with parts, which are read as `weapon.damage`."""

    id = ""
    name = ""
    about = ""
    named = True
    """It stands for itself: it is true, and reads as its name. Otherwise it only holds its `value`."""

    @property
    def value(self) -> Value:
        """What it counts as in a sum."""
        return None

    def part(self, key: str) -> Value:
        return getattr(self, key) if key in ("id", "name", "about", "value") else None


def held(value: Value) -> Value:
    """A field's contents, in place of the field."""
    while isinstance(value, Thing) and not value.named:
        value = value.value
    return value


def plain(value: Value) -> Value:
    while isinstance(value, Thing):
        value = value.value
    return value


def is_true(value: Value) -> bool:
    return bool(held(value))


def as_list(value: Value) -> list[Value]:
    inner = held(value)
    return inner if isinstance(inner, list) else [] if inner is None else [value]


def part_of(value: Value, key: str) -> Value:
    if isinstance(value, Thing):
        return value.part(key)
    if isinstance(value, list):
        return [part_of(each, key) for each in value]
    if isinstance(value, dict):
        return value.get(key)
    if isinstance(value, str) and key in ("id", "name"):
        return slug(value) if key == "id" else value
    return value if key == "value" else None


def countable(value: Value) -> int | Term:
    """A number, or dice that have yet to be rolled. Nothing counts as 0, and a list as its length."""
    value = plain(value)
    if isinstance(value, str):
        value = read_dice(value) if slug(value) not in ("", "none") else 0
    if isinstance(value, Constant):
        return value.value
    if isinstance(value, list | dict):
        return len(value)
    return value if isinstance(value, Term) else int(value or 0)


def as_number(value: Value) -> int:
    number = countable(value)
    if not isinstance(number, int):
        raise PackFault(f"{written(number)} has to be rolled before it is a number; sides(…) gives its size.")
    return number


def as_term(value: Value) -> Term:
    number = countable(value)
    return Constant(number) if isinstance(number, int) else number


@lru_cache(maxsize=1024)
def read_dice(text: str) -> Term:
    try:
        return notation.parse(text).term
    except Refusal as refusal:
        raise PackFault(str(refusal)) from None


def combined(sign: str, left: Value, right: Value) -> Value:
    """Arithmetic. With dice on either side, the result is dice."""
    if sign in "+-" and (isinstance(held(left), list) or isinstance(held(right), list)):
        mine, theirs = as_list(left), as_list(right)
        if len(mine) * (len(theirs) if sign == "-" else 1) + len(theirs) > LONGEST_LIST:
            raise PackFault(f"A list can hold {LONGEST_LIST:,} things.")
        return mine + theirs if sign == "+" else [each for each in mine if find(theirs, each) is None]
    first, second = countable(left), countable(right)
    if isinstance(first, int) and isinstance(second, int):
        return operate(sign, first, second)
    if sign in "+-" and second == 0:
        return first
    if sign == "+" and first == 0:
        return second
    term = Operation(sign, as_term(first), as_term(second))
    if len(written(term)) > notation.LONGEST or sum(pool.count for pool in pools(term)) > notation.MOST_DICE:
        raise PackFault("That is too many dice for one roll.")
    return term


def same(left: Value, right: Value) -> bool:
    """Two named things are the same by their ids. Against anything else, a name or a value will do."""
    left, right = held(left), held(right)
    if isinstance(left, Thing) and isinstance(right, Thing):
        return left.id == right.id
    if isinstance(left, int) and isinstance(right, int):
        return left == right
    return not _guises(left).isdisjoint(_guises(right))


def _guises(value: Value) -> set[Any]:
    if isinstance(value, Thing):
        inner = held(value.value)
        return {slug(value.id), slug(value.name)} | (set() if inner is None else _guises(inner))
    if isinstance(value, int):
        return {value}
    return {slug(words(value))} if value else {0, ""}


def find(things: Value, wanted: Value) -> Value:
    return next((each for each in as_list(things) if same(each, wanted)), None)


def words(value: Value) -> str:
    value = held(value)
    if isinstance(value, Thing):
        return value.name
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | dict):
        return listed(map(words, value))
    return written(value) if isinstance(value, Term) else "" if value is None else str(value)
