"""What a chapter is made of, as the editor sees it."""

from typing import Literal, NamedTuple

Block = str | int
"""A run of prose, or the id of a card."""

CardRole = Literal["title", "detail", "problem", "prompt"]
CardMode = Literal["full", "folded", "hidden"]


class CardLine(NamedTuple):
    text: str
    role: CardRole
    past: bool = False
    """It has been answered or has gone stale, and shows only while the cursor is on the card."""


class CardFace(NamedTuple):
    """How a card reads. Neighbouring cards of one non-empty `group` are drawn with no gap."""

    lines: tuple[CardLine, ...]
    open: bool = False
    problem: bool = False
    group: str = ""
    folded: str = ""
    """Its one line, when cards are folded."""
    grade: str = ""
    tucked: bool = False
    """The card above speaks for it, so it shows only while the cursor is on it."""


Mark = tuple[int, int, str]
"""A stretch of a paragraph, and the kind of style over it."""
