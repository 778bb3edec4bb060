"""Exact chances, by counting the ways in which the dice can fall."""

from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import prod

from journal_tui.rules.step_dice.steps import Sides


@lru_cache(maxsize=1024)
def _ways(dice: Sides) -> tuple[int, ...]:
    """How many ways there are to roll each total, from the lowest up."""
    if not dice:
        return (1,)
    sides = dice[-1]
    running = [0] * sides + list(accumulate(_ways(dice[:-1]) + (0,) * (sides - 1)))
    return tuple(high - low for low, high in zip(running, running[sides:], strict=False))


def reach(dice: Sides, modifier: int, number: int) -> Fraction:
    """The chance of a total of `number` or more."""
    return Fraction(sum(_ways(dice)[max(0, number - modifier - len(dice)) :]), prod(dice))


def oppose(dice: Sides, modifier: int, theirs: Sides, their_modifier: int) -> tuple[Fraction, Fraction]:
    """The chances of the higher total, and of a tie."""
    # A die reads the same upside down, so taking theirs away is adding them, less a constant.
    level = their_modifier + sum(theirs) + len(theirs)
    higher = reach(dice + theirs, modifier, level + 1)
    return higher, reach(dice + theirs, modifier, level) - higher


def percent(chance: Fraction) -> str:
    """Never 0% or 100% unless it is certain."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    rounded = int(chance * 100 + Fraction(1, 2))
    return {0: "<1%", 100: ">99%"}.get(rounded, f"{rounded}%")


def exactly(chance: Fraction) -> str:
    if chance in (0, 1):
        return percent(chance)
    return f"{percent(chance)} ({chance.numerator} in {chance.denominator})"
