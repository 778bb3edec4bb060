"""Exact distributions of sums of dice. Light enough for any rule system to import at start-up."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

Ways = dict[int, int]
"""In how many equally likely ways each total comes up."""

Odds = dict[int, Fraction]
"""The chance of each total, lowest total first."""


def sum_odds(sides: Iterable[int], modifier: int = 0) -> Odds:
    """The odds of dice added up: 2d6+1 is `sum_odds([6, 6], 1)`."""
    return as_odds(sum_ways(sides, modifier))


def sum_ways(sides: Iterable[int], modifier: int = 0) -> Ways:
    ways = {modifier: 1}
    for die in sides:
        ways = added(ways, dict.fromkeys(range(1, die + 1), 1))
    return ways


def chance(odds: Mapping[int, Fraction], low: int | None = None, high: int | None = None) -> Fraction:
    """Of a total from `low` to `high`, both included. Either end may be left open."""
    within = (
        share
        for total, share in odds.items()
        if (low is None or total >= low) and (high is None or total <= high)
    )
    return sum(within, Fraction(0))


def added(first: Ways, second: Ways) -> Ways:
    ways: Ways = {}
    for left, left_ways in first.items():
        for right, right_ways in second.items():
            ways[left + right] = ways.get(left + right, 0) + left_ways * right_ways
    return ways


def repeated(die: Ways, count: int) -> Ways:
    """The sum of `count` such dice, by J. C. P. Miller's recurrence for the power of a polynomial."""
    if count == 1:
        return die
    lowest = min(die)
    steps = sorted((face - lowest, ways) for face, ways in die.items() if face > lowest)
    found = [die[lowest] ** count]
    for above in range(1, (max(die) - lowest) * count + 1):
        weighted = sum(
            (step * (count + 1) - above) * ways * found[above - step] for step, ways in steps if step <= above
        )
        found.append(weighted // (above * die[lowest]))
    return {lowest * count + above: ways for above, ways in enumerate(found) if ways}


def as_odds(ways: Ways) -> Odds:
    every = sum(ways.values())
    return {total: Fraction(ways[total], every) for total in sorted(ways)}
