"""The questions that an action asks. The app, the command line and computer players all answer them."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

RANDOM = "random"
OTHER = "with"
"""The id of the `Who` question that asks for an action's other party."""


class Option(Struct, frozen=True):
    id: str
    label: str
    detail: str = ""
    """Its effects, spelled out before it is taken."""
    blocked: str = ""
    """Why it can't be picked, if it can't."""
    secret: bool = False
    """It sets a secret, or tells of one by being there, so a player-safe screen leaves it out."""


class Field(Struct, frozen=True, kw_only=True):
    """One input of a form. Its value is a string, the same as `--set KEY=VALUE` would give."""

    key: str
    label: str
    kind: Literal["text", "number", "flag", "choice"] = "text"
    value: str = ""
    options: tuple[Option, ...] = ()
    hint: str = ""


class _Question(Struct, frozen=True, kw_only=True):
    id: str
    """Stable, for saved answers. A request's setting with this key answers it, the first time."""
    prompt: str
    player: str | None = None
    """Who must answer, where it matters."""
    optional: bool = False
    """It may be declined, with None. The command line declines unless a flag takes it up."""
    notes: tuple[str, ...] = ()
    """Lines shown with the question: modifiers, odds, rules text."""


class Dice(_Question, frozen=True, kw_only=True):
    """Answered with a face, from 1, for each die: rolled by us or typed in."""

    id: str = "faces"
    sides: tuple[int, ...] = ()
    extras: tuple[Field, ...] = ()
    """Settings that may still be changed before rolling, such as a favor spent for help."""
    seed: str | None = None
    """Makes our roll reproducible."""
    quick: bool = False
    """The app rolls at once, without offering typed-in dice: a table lookup, a die that explodes."""
    again: bool = False
    """It repeats a roll, as after a tie. If that one was typed in, this one must be too."""
    lowest: tuple[int, ...] = ()
    """Each die's lowest face, where they don't all start from 1: a Fate die has -1."""

    @property
    def names(self) -> list[str]:
        return ["dF" if faces == range(-1, 2) else f"d{len(faces)}" for faces in self.faces]

    @property
    def faces(self) -> list[range]:
        lowest = self.lowest or (1,) * len(self.sides)
        return [range(low, low + sides) for low, sides in zip(lowest, self.sides, strict=True)]


class Choose(_Question, frozen=True, kw_only=True):
    """Answered with an option's id. With one possible answer, it answers itself."""

    options: tuple[Option, ...] = ()
    default: str | None = None
    """Highlighted in the app. With `assume`, the command line takes it when nothing else is given."""
    assume: bool = False
    earlier: tuple[Option, ...] = ()
    """Those of the first of several picks, so that the app can keep each in its place."""
    random: bool = False
    """`RANDOM` is a valid answer too."""
    own: str = ""
    """The option after which the writer's own words are asked for. The app takes both at once."""

    @property
    def open_options(self) -> list[str]:
        return [option.id for option in self.options if not option.blocked]


class Who(_Question, frozen=True, kw_only=True):
    """Answered with a person's id. Setting values and `--who` give names."""

    candidates: tuple[str, ...]
    default: str | None = None
    """Highlighted in the app, and taken by the command line unless `--who` gives another."""
    new: bool = False
    """An NPC may be added on the spot."""


class Number(_Question, frozen=True, kw_only=True):
    low: int | None = None
    high: int | None = None
    default: int | None = None
    words: dict[str, int] = {}
    """Names that may be typed for numbers, such as "hard"."""
    assume: bool = True
    """Without it, the default is only filled in for the writer, and the command line asks."""


class Text(_Question, frozen=True, kw_only=True):
    default: str = ""
    face_down: bool = False
    """The default isn't shown, as it is the top card of a deck."""
    read: Callable[[str], str] | None = None
    """Turns what was typed into the answer, or raises a `Refusal`."""


Question = Dice | Choose | Who | Number | Text
