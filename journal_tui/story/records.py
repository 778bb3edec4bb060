"""A record of play: what happened, how to show it, and how it changed the world."""

import re
from collections.abc import Callable
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from journal_tui.story.changes import Change, Reliance

Answer = str | int | list[int] | None
"""An option's id, a person's id, some text, a number, dice faces, or None for a declined offer."""

Level = Literal["brief", "full"]
Grade = Literal["", "hit", "weak", "miss"]
Role = Literal["title", "dice", "text", "prompt"]

ENTER = "enter"
"""The action, and the group, of a card on which someone enters the story."""
ENTERS = " enters the story"
ADJUST = "adjust"
"""The action of an edit by hand."""
BOOKKEEPING = (ENTER, ADJUST)

AGAINST_THE_RULES = "Played against the rules: "
"""Starts the line of a card that says which rule the writer set aside."""

MENTION = re.compile(r"\{@([0-9a-f]{32})\}")


def mention(person: str) -> str:
    """A slot for someone's name, so that old records follow a rename."""
    return f"{{@{person}}}"


def fill_mentions(text: str, name_of: Callable[[str], str]) -> str:
    return MENTION.sub(lambda found: name_of(found[1]), text) if "{@" in text else text


class Line(Struct, frozen=True, omit_defaults=True, gc=False):
    """One line of a card. A `brief` export has only the brief lines; no export has the prompts."""

    text: str
    level: Level = "full"
    role: Role = "text"
    secret: bool = False


class Modifier(Struct, frozen=True, gc=False):
    amount: int
    reason: str


class Roll(Struct, frozen=True, omit_defaults=True, gc=False):
    dice: list[int]
    sides: list[int]
    total: int
    result: str
    modifier: int = 0
    modifiers: list[Modifier] = []
    grade: Grade = ""
    """How well it went, where the result's id doesn't say."""


class Request(Struct, frozen=True, omit_defaults=True, gc=False):
    """What was asked for. With its answers, it is enough to play the action again."""

    action: str
    actor: str | None = None
    other: str | None = None
    settings: dict[str, str] = {}
    override: bool = False
    """Play it even though the rules say that it can't be played now."""
    nonce: str = ""
    """Makes the ids of the items that it creates unique, and the same on every replay."""


class Effects(Struct, gc=False):
    """All that the fold needs of a record. It is read from the same JSON in a quarter of the time."""

    changes: list[Change] = []
    people: list[str] = []


class Record(Struct, omit_defaults=True, gc=False):
    request: Request
    lines: list[Line] = []
    changes: list[Change] = []
    relies: list[Reliance] = []
    people: list[str] = []
    """Everyone who takes part. Taking part is what brings a person into the story."""
    roll: Roll | None = None
    answers: list[tuple[str, Answer]] = []
    group: str = ""
    """Neighbouring records of one group, such as a turn, are shown as one card."""
    accepted: list[str] = []
    """The `why` of each failed reliance that the writer has chosen to live with."""
    newcomers: dict[str, str] = {}
    """While the move is open: the names, by id, of people whom it will add to the cast."""
    held_dice: list[int] = []
    """While the move is open: faces typed in before it got as far as its roll."""
    fixed: bool = False
    """It can't be played again with other answers: it was imported, or is one of several."""
    replaced: dict[str, dict[str, Any]] = {}
    """For an edit by hand: each item that it put or dropped, as it found it, by "who/key/id"."""

    def without_secrets(self) -> "Record":
        return replace(self, lines=[line for line in self.lines if not line.secret])

    @property
    def title(self) -> str:
        return self.lines[0].text if self.lines else self.request.action
