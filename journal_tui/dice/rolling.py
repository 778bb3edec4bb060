"""Rolls an expression. It asks for faces rather than making them, so they can come from real dice."""

import random
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from journal_tui.dice.terms import (
    COMPARISONS,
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
_BINDING = dict.fromkeys(COMPARISONS, 0) | {"+": 1, "-": 1, "*": 2, "/": 2}


class Throw(NamedTuple):
    dice: list[Die]
    why: str = ""
    """Empty for the roll's first dice."""


T = TypeVar("T")
Rolling = Generator[Throw, list[int], T]


@dataclass
class Rolled:
    total: int = 0
    working: str = ""
    """Such as “[3][5] + 2 cool”."""
    dice: list[Die] = field(default_factory=list)
    faces: list[int] = field(default_factory=list)


def roll(term: Term) -> Rolling[Rolled]:
    """Asks for all the first dice at once, from left to right, and then for each further die."""
    roller = _Roller()
    first = [pool.die for pool in pools(term) for _ in range(pool.count * pool.digits)]
    roller.first = iter((yield from roller.throw(Throw(first))) if first else ())
    roller.rolled.total, roller.rolled.working = yield from roller.evaluate(term)
    return roller.rolled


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
    def __init__(self) -> None:
        self.rolled = Rolled()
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
            case Operation():
                own = _BINDING[term.sign]
                left, left_working = yield from self.evaluate(term.left, own)
                right, right_working = yield from self.evaluate(term.right, own + 1)
                working = f"{left_working} {term.sign} {right_working}"
                return operate(term.sign, left, right), f"({working})" if own < binding else working

    def _pool(self, pool: Pool) -> Rolling[tuple[int, str]]:
        ranks, shown = [], []
        for _ in range(pool.count):
            first = _as_digits([next(self.first) for _ in range(pool.digits)])
            values, working = yield from self._die(pool, first)
            ranks.append((sum(values), sum(map(pool.score, values))))
            shown.append(working)
        order = sorted(range(pool.count), key=ranks.__getitem__, reverse=not pool.keep_lowest)
        kept = set(order[: pool.keep])
        working = "".join(f"[{text}]" if index in kept else f"({text})" for index, text in enumerate(shown))
        if pool.success:
            working += f" counting {pool.success.sign}{pool.success.value}"
        return sum(ranks[index][1] for index in kept), working or "0"

    def _die(self, pool: Pool, value: int) -> Rolling[tuple[list[int], str]]:
        """The values that count for one die, which are several if it explodes."""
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
                return values, working
            working += "!"
            value = yield from self._another(pool, f"the {value} explodes")

    def _another(self, pool: Pool, why: str) -> Rolling[int]:
        return _as_digits((yield from self.throw(Throw([pool.die] * pool.digits, why))))


def _as_digits(faces: list[int]) -> int:
    return int("".join(map(str, faces)))


def _shown(pool: Pool, value: int) -> str:
    return _FATE_FACES[value] if pool.die == FATE_DIE else str(value)
