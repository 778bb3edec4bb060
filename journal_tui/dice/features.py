"""The exact odds of a roll's total together with what its dice show, such as two sixes."""

from collections import defaultdict
from functools import lru_cache
from typing import Any, Literal

from journal_tui.dice.distribution import AT_A_KEYSTROKE, Counting
from journal_tui.dice.terms import Constant, Negation, Operation, Pool, Term, operate

Feature = Literal["highest", "lowest", "faces"] | int
"""A number stands for how many dice show it. Dropped dice count, and an exploded die shows its sum."""

Marks = tuple[Any, ...]
Joint = dict[tuple[int, Marks], int]
"""The ways for each total to come up with each value of the features."""


def marks_of(faces: list[int], features: tuple[Feature, ...]) -> Marks:
    known = {
        "highest": max(faces, default=None),
        "lowest": min(faces, default=None),
        "faces": (*sorted(faces),),
    }
    return tuple(faces.count(each) if isinstance(each, int) else known[each] for each in features)


@lru_cache(maxsize=512)
def joint_ways(term: Term, features: tuple[Feature, ...]) -> Joint:
    """Raises a `Refusal` where that would take more than a moment."""
    counting = Counting(AT_A_KEYSTROKE * 5)
    if not features:
        return {(total, ()): ways for total, ways in counting.ways(term).items()}
    return _ways(counting, term, features)


def _ways(counting: Counting, term: Term, features: tuple[Feature, ...]) -> Joint:
    match term:
        case Constant():
            return {(term.value, marks_of([], features)): 1}
        case Negation():
            return _ways(counting, Operation("-", Constant(0), term.term), features)
        case Pool():
            return _pool(counting, term, features)
    left, right = _ways(counting, term.left, features), _ways(counting, term.right, features)
    counting.spend(len(left) * len(right) * 10)
    found: Joint = defaultdict(int)
    for (first, first_marks), first_ways in left.items():
        for (second, second_marks), second_ways in right.items():
            marks = _joined(features, first_marks, second_marks)
            found[operate(term.sign, first, second), marks] += first_ways * second_ways
    return found


def _pool(counting: Counting, pool: Pool, features: tuple[Feature, ...]) -> Joint:
    """Adds a die at a time, and remembers of those so far only what can still matter."""
    die = [(outcome, marks_of([outcome[0]], features), ways) for outcome, ways in counting.die(pool).items()]
    states: dict[tuple[tuple[tuple[int, int], ...], Marks], int] = {((), marks_of([], features)): 1}
    for _ in range(pool.count):
        counting.spend(len(states) * len(die) * 10)
        before, states = states, defaultdict(int)
        for (kept, marks), ways in before.items():
            for outcome, die_marks, die_ways in die:
                if pool.keep is None:
                    now = [(0, outcome[1] + sum(score for _, score in kept))]
                else:
                    now = sorted([*kept, outcome], reverse=not pool.keep_lowest)[: pool.skip + pool.keep]
                states[tuple(now), _joined(features, marks, die_marks)] += ways * die_ways
    found: Joint = defaultdict(int)
    for (kept, marks), ways in states.items():
        found[sum(score for _, score in kept[pool.skip :]), marks] += ways
    return found


def _joined(features: tuple[Feature, ...], first: Marks, second: Marks) -> Marks:
    return tuple(map(_join, features, first, second))


def _join(feature: Feature, first: Any, second: Any) -> Any:
    if first is None or second is None:
        return second if first is None else first
    if feature in ("highest", "lowest"):
        return max(first, second) if feature == "highest" else min(first, second)
    return tuple(sorted(first + second)) if feature == "faces" else first + second
