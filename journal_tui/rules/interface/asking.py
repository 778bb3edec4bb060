"""Turns each throw of a roll into a question, so that real dice can answer it."""

from typing import TypeVar

from msgspec.structs import replace

from journal_tui.dice.rolling import Rolling
from journal_tui.rules.interface.questions import Dice
from journal_tui.rules.interface.scene import Asking

T = TypeVar("T")


def ask_faces(rolling: Rolling[T], first: Dice) -> Asking[T]:
    """`first` is the question for the first dice, but for their sides."""
    try:
        throw = next(rolling)
        while True:
            further = Dice(id=first.id, prompt=f"{first.prompt}: {throw.why}", quick=True, again=True)
            sides, lowest = tuple(die.sides for die in throw.dice), tuple(die.lowest for die in throw.dice)
            throw = rolling.send((yield replace(further if throw.why else first, sides=sides, lowest=lowest)))
    except StopIteration as end:
        result: T = end.value
        return result
