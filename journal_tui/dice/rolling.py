"""Rolls an expression. It asks for faces rather than making them, so they can come from real dice."""

import random
from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from journal_tui.dice.terms import (
    BINDING,
    FATE_DIE,
    MOST_EXPLOSIONS,
    Constant,
    Die,
    Negation,
    Operation,
    Pool,
    Term,
    operate,
    pools,
)
from journal_tui.errors import Refusal

MOST_THROWS = 5_000
"""Rerolled and exploding dice, in one roll."""

_FATE_FACES = {-1: "-", 0: " ", 1: "+"}


class Throw(NamedTuple):
    dice: list[Die]
    why: str = ""
    """Empty for the roll's first dice."""


T = TypeVar("T")
Rolling = Generator[Throw, list[int], T]


class Fall(NamedTuple):
    """How one die of a pool ended."""

    values: list[int]
    """Several if it exploded."""
    working: str


@dataclass
class Rolled:
    total: int = 0
    working: str = ""
    """Such as “[3][5] + 2 cool”."""
    dice: list[Die] = field(default_factory=list)
    faces: list[int] = field(default_factory=list)
    falls: list[Fall] = field(default_factory=list)


def roll(term: Term) -> Rolling[Rolled]:
    """Asks for all the first dice at once, from left to right, and then for each further die."""
    return (yield from roll_together([(term, {})]))[0]


def roll_together(terms: Sequence[tuple[Term, Mapping[int, Fall]]]) -> Rolling[list[Rolled]]:
    """Several rolls in one throw. Each comes with the dice, by number, that stay as they fell before."""
    rollers = [_Roller(term, kept) for term, kept in terms]
    first = [die for roller in rollers for die in roller.rolled.dice]
    faces = iter((yield Throw(first)) if first else ())
    for roller in rollers:
        roller.rolled.faces = [next(faces) for _ in roller.rolled.dice]
        roller.first = iter(list(roller.rolled.faces))
        roller.rolled.total, roller.rolled.working = yield from roller.evaluate(roller.term)
    return [roller.rolled for roller in rollers]


def finish(rolling: Rolling[T], faces: Sequence[int] | None = None) -> T:
    """Runs a roll to its end, on exactly these faces, or on our own dice."""
    given = list(faces or ())
    used = 0
    try:
        throw = next(rolling)
        while True:
            if faces is None:
                throw = rolling.send([random.choice(die.faces) for die in throw.dice])
                continue
            start, used = used, used + len(throw.dice)
            if used > len(given):
                why = f" ({throw.why})" if throw.why else ""
                raise Refusal(f"This roll needs {_faces(used)}{why}, not {len(given)}.")
            throw = rolling.send(
                [_checked(*pair) for pair in zip(throw.dice, given[start:used], strict=True)]
            )
    except StopIteration as end:
        if used < len(given):
            raise Refusal(f"This roll needs {_faces(used)}, not {len(given)}.") from None
        result: T = end.value
        return result


def _faces(count: int) -> str:
    return "1 face" if count == 1 else f"{count} faces"


def _checked(die: Die, face: int) -> int:
    if face not in die.faces:
        name = "Fate die, which shows -1, 0 or 1," if die == FATE_DIE else f"d{die.sides}"
        raise Refusal(f"A {name} has no face {face}.")
    return face


class _Roller:
    def __init__(self, term: Term, kept: Mapping[int, Fall]) -> None:
        self.term, self.kept = term, kept
        each = enumerate(pool for pool in pools(term) for _ in range(pool.count))
        self.rolled = Rolled(
            dice=[pool.die for at, pool in each if at not in kept for _ in range(pool.digits)]
        )
        self.first: Iterator[int] = iter(())
        self._throws = 0

    def throw(self, throw: Throw) -> Rolling[list[int]]:
        self._throws += 1
        if self._throws > MOST_THROWS:
            raise Refusal(f"That roll was still rerolling after {MOST_THROWS:,} dice.")
        faces = yield throw
        self.rolled.dice += throw.dice
        self.rolled.faces += faces
        return faces

    def evaluate(self, term: Term, binding: int = 0) -> Rolling[tuple[int, str]]:
        """Its total and its working, in parentheses if it binds less tightly than its place needs."""
        match term:
            case Constant():
                return term.value, f"{term.value} {term.name}".rstrip()
            case Pool():
                return (yield from self._pool(term))
            case Negation():
                total, working = yield from self.evaluate(term.term, 3)
                return -total, f"-{working}"
            case Operation(sign="max" | "min"):
                left, left_working = yield from self.evaluate(term.left, 3)
                right, right_working = yield from self.evaluate(term.right, 3)
                working = f"{left_working} or {right_working}"
                return operate(term.sign, left, right), f"({working})" if binding in (1, 2) else working
            case Operation():
                own = BINDING[term.sign]
                left, left_working = yield from self.evaluate(term.left, own)
                right, right_working = yield from self.evaluate(term.right, own + 1)
                working = f"{left_working} {term.sign} {right_working}"
                return operate(term.sign, left, right), f"({working})" if own < binding else working

    def _pool(self, pool: Pool) -> Rolling[tuple[int, str]]:
        ranks, shown = [], []
        for _ in range(pool.count):
            fall = self.kept.get(len(self.rolled.falls))
            if fall is None:
                fall = yield from self._die(pool, _as_digits([next(self.first) for _ in range(pool.digits)]))
            self.rolled.falls.append(fall)
            total = sum(fall.values)
            ranks.append((total, pool.die_score(total, sum(map(pool.score, fall.values)))))
            shown.append(fall.working)
        order = sorted(range(pool.count), key=ranks.__getitem__, reverse=not pool.keep_lowest)
        kept = set(order[pool.skip :][: pool.keep])
        working = "".join(f"[{text}]" if index in kept else f"({text})" for index, text in enumerate(shown))
        if pool.success:
            working += f" counting {pool.success.sign}{pool.success.value}"
        return sum(ranks[index][1] for index in kept), working or "0"

    def _die(self, pool: Pool, value: int) -> Rolling[Fall]:
        values: list[int] = []
        working = ""
        while True:
            while pool.reroll and pool.reroll.met_by(value):
                working += f"{_shown(pool, value)}→"
                value = yield from self._another(pool, f"the {value} is rerolled")
                if pool.reroll_once:
                    break
            values.append(value)
            working += _shown(pool, value)
            if not (pool.explode and pool.explode.met_by(value)) or len(values) > MOST_EXPLOSIONS:
                return Fall(values, working)
            working += "!"
            value = yield from self._another(pool, f"the {value} explodes")

    def _another(self, pool: Pool, why: str) -> Rolling[int]:
        return _as_digits((yield from self.throw(Throw([pool.die] * pool.digits, why))))


def _as_digits(faces: list[int]) -> int:
    return int("".join(map(str, faces)))


def _shown(pool: Pool, value: int) -> str:
    return _FATE_FACES[value] if pool.die == FATE_DIE else str(value)
