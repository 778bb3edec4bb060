"""Exact chances for pools of d6, where each die at or over `success` counts."""

from fractions import Fraction
from functools import cache

from journal_tui.dice.distribution import odds_of
from journal_tui.dice.notation import parse
from journal_tui.dice.odds import chance


@cache
def check_chance(dice: int, needs: int, success: int, rerolls: int = 0) -> Fraction:
    """Rerolling a miss is as good as one more die, so long as there are dice enough to pass."""
    return Fraction(0) if needs > dice else _at_least(f"{dice + rerolls}d6>={success}", needs)


@cache
def lead_chance(mine: int, theirs: int, success: int, lead: int = 1) -> Fraction:
    """The chance of winning a duel by `lead` or more."""
    return _at_least(f"({mine}d6>={success}) - ({theirs}d6>={success})", lead)


def _at_least(dice: str, total: int) -> Fraction:
    return chance(odds_of(parse(dice).term), low=total)
