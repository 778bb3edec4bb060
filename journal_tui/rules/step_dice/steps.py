"""The ladder of dice that abilities and qualities climb: d4 to d12, then d12+d4 and on."""

import re

from journal_tui.errors import Refusal
from journal_tui.rules.step_dice.pack import Rules

Sides = tuple[int, ...]

MOST_DICE = 6
"""In one ability or quality. It keeps exact odds instant."""


def notation(dice: Sides) -> str:
    return "+".join(f"d{sides}" for sides in dice)


def stored_dice(text: str) -> Sides:
    return tuple(int(die[1:]) for die in text.split("+"))


def read_dice(rules: Rules, subject: str, text: str) -> Sides:
    """Dice as a writer types them: "d8", "D8", "1d8", "8" or "d12 + d4"."""
    found = [re.fullmatch(r"(?:1?d)?([0-9]{1,3})", die.strip()) for die in text.casefold().split("+")]
    dice = tuple(int(die[1]) if die else 0 for die in found)
    largest = rules.steps[-1]
    if dice[-1] not in rules.steps or set(dice[:-1]) - {largest} or len(dice) > MOST_DICE:
        steps = ", ".join(f"d{sides}" for sides in rules.steps)
        beyond = notation((largest, rules.steps[0]))
        raise Refusal(f"{subject} can't be “{text}”: the dice go {steps}, then {beyond} and so on.")
    return dice


def step_up(rules: Rules, dice: Sides) -> tuple[Sides, int]:
    """The next step and its price in XP. No dice at all stands for a quality not yet taken."""
    prices = rules.experience
    if not dice:
        return (rules.steps[0],), prices.new_quality
    larger = [sides for sides in rules.steps if sides > dice[-1]]
    if larger:
        return (*dice[:-1], larger[0]), dice[-1] // prices.step_divisor
    return (*dice, rules.steps[0]), prices.added_die
