"""What is added to a roll, and the exact odds that follow."""

from fractions import Fraction
from functools import cache
from itertools import pairwise

from journal_tui.dice.odds import chance, sum_odds
from journal_tui.rules.moves.character import Character, FollowUp
from journal_tui.rules.moves.pack import ANY_STAT, OWN_STAT, THEIR_STAT, Move, Rules, name_of
from journal_tui.story.records import Modifier


def stat_for(me: Character, move: Move, other: str | None) -> str:
    """The stat that the move rolls; "" where the writer must pick one."""
    if move.stat == THEIR_STAT:
        return (me.about(other).playbook_stat if other else "") or me.playbook_stat
    return me.playbook_stat if move.stat == OWN_STAT else "" if move.stat == ANY_STAT else move.stat


def standing(
    me: Character, move: Move, stat: str, other: str | None, follow_up: FollowUp | None
) -> list[Modifier]:
    """The modifiers that follow from the sheet, before the writer adds any."""
    rules = me.rules
    found = [
        Modifier(me.number(key), name_of(rules.meters, key).lower())
        for key, meter in rules.meters.items()
        if meter.next_roll
    ]
    found += [
        Modifier(rules.conditions[key].modifier, name_of(rules.conditions, key).lower())
        for key in conditions_on(rules, stat)
        if me.get(key)
    ]
    found += [
        Modifier(bonus, rules.tie_name(key))
        for key, bonus in move.tie_bonus.items()
        if other and me.source_of(other, key)
    ]
    found += [Modifier(follow_up.at, "follow-up")] if follow_up else []
    first = [Modifier(me.number(stat), name_of(rules.stats, stat).lower())] if stat else []
    return first + [modifier for modifier in found if modifier.amount]


def conditions_on(rules: Rules, stat: str) -> list[str]:
    return [
        key
        for key, condition in rules.conditions.items()
        if condition.modifier and (not condition.stats or stat in condition.stats)
    ]


def total_of(rules: Rules, modifiers: list[Modifier]) -> int:
    total, roll = sum(modifier.amount for modifier in modifiers), rules.roll
    total = total if roll.max_modifier is None else min(total, roll.max_modifier)
    return total if roll.min_modifier is None else max(total, roll.min_modifier)


def in_words(rules: Rules, modifiers: list[Modifier]) -> str:
    words = " ".join(f"{modifier.amount:+} {modifier.reason}" for modifier in modifiers)
    total = total_of(rules, modifiers)
    return (
        words if total == sum(modifier.amount for modifier in modifiers) else f"{words} (capped at {total:+})"
    )


@cache
def _chances(sides: tuple[int, ...], floors: tuple[int, ...]) -> list[Fraction]:
    """The chance of reaching each floor but not the one before it, and then of reaching none."""
    totals = sum_odds(sides)
    reached = [Fraction(0), *(chance(totals, low=floor) for floor in floors), Fraction(1)]
    return [more - fewer for fewer, more in pairwise(reached)]


def odds(rules: Rules, modifier: int) -> tuple[tuple[str, Fraction], ...]:
    """Each result's id and chance, best first."""
    bands = rules.bands()
    floors = tuple((rules.results[key].at_least or 0) - modifier for key in bands[:-1])
    return tuple(zip(bands, _chances(rules.roll.sides, floors), strict=True))
