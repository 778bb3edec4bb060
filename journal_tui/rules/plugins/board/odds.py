"""Exact chances for pools of d6, where each die at or over `success` counts."""

from fractions import Fraction
from functools import cache
from math import comb


@cache
def successes(dice: int, success: int) -> tuple[Fraction, ...]:
    """The chance of each number of successes, from none up."""
    hit = Fraction(7 - success, 6)
    return tuple(comb(dice, count) * hit**count * (1 - hit) ** (dice - count) for count in range(dice + 1))


@cache
def check_chance(dice: int, needs: int, success: int, rerolls: int = 0) -> Fraction:
    """Rerolling a miss is as good as one more die, so long as there are dice enough to pass."""
    return Fraction(0) if needs > dice else sum(successes(dice + rerolls, success)[needs:], Fraction(0))


@cache
def margins(mine: int, theirs: int, success: int) -> dict[int, Fraction]:
    """The chance of each lead in a duel; a loss is negative."""
    found: dict[int, Fraction] = {}
    for my_count, my_chance in enumerate(successes(mine, success)):
        for their_count, their_chance in enumerate(successes(theirs, success)):
            margin = my_count - their_count
            found[margin] = found.get(margin, 0) + my_chance * their_chance
    return found


@cache
def lead_chance(mine: int, theirs: int, success: int, lead: int = 1) -> Fraction:
    """The chance of winning a duel by `lead` or more."""
    chances = margins(mine, theirs, success)
    return sum((chance for margin, chance in chances.items() if margin >= lead), Fraction(0))
