"""Exact chances, by counting the ways in which the dice can fall."""

from fractions import Fraction
from functools import lru_cache
from math import prod

from journal_tui.dice.odds import sum_ways
from journal_tui.prose.phrases import percent
from journal_tui.rules.step_dice.steps import Sides

ways = lru_cache(maxsize=1024)(sum_ways)


def reach(dice: Sides, modifier: int, number: int) -> Fraction:
    """The chance of a total of `number` or more."""
    return Fraction(
        sum(count for total, count in ways(dice).items() if total + modifier >= number), prod(dice)
    )


def oppose(dice: Sides, modifier: int, theirs: Sides, their_modifier: int) -> tuple[Fraction, Fraction]:
    """The chances of the higher total, and of a tie."""
    # A die reads the same upside down, so taking theirs away is adding them, less a constant.
    level = their_modifier + sum(theirs) + len(theirs)
    higher = reach(dice + theirs, modifier, level + 1)
    return higher, reach(dice + theirs, modifier, level) - higher


def exactly(chance: Fraction) -> str:
    if chance in (0, 1):
        return percent(chance)
    return f"{percent(chance)} ({chance.numerator} in {chance.denominator})"
