"""A chapter as one string, the tape, so that a place in it is one number.

A card is its id between two lone surrogates, which clean text never holds. A card needs no newline
beside it: it ends one line and starts the next. So no edit can leave a tape malformed.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from journal_tui.prose.blocks import Block

OPEN, CLOSE = "\ud800", "\ud801"
CARD = re.compile(f"{OPEN}(-?[0-9]+){CLOSE}")
_LINE_END = re.compile(f"[\n{OPEN}]")


class TapeLine(NamedTuple):
    """A paragraph of the tape, or a card."""

    start: int
    end: int
    card: int | None = None


def card_mark(card: int) -> str:
    return f"{OPEN}{card}{CLOSE}"


def encode(blocks: Iterable[Block]) -> str:
    parts: list[str] = []
    after_prose = False
    for block in blocks:
        if isinstance(block, int):
            parts.append(card_mark(block))
            after_prose = False
        elif block:
            parts.append(
                ("\n" if after_prose else "") + block.replace(OPEN, "\ufffd").replace(CLOSE, "\ufffd")
            )
            after_prose = True
    return "".join(parts)


def decode(tape: str) -> list[Block]:
    return [int(part) if index % 2 else part for index, part in enumerate(CARD.split(tape)) if part]


def cards_in(tape: str) -> list[int]:
    return [int(card) for card in CARD.findall(tape)]


def runs_in(tape: str) -> list[str]:
    return [run for run in CARD.split(tape)[::2] if run]


def line_at(tape: str, place: int) -> TapeLine:
    """The paragraph that holds `place`. Between two cards it is an empty one."""
    end = _LINE_END.search(tape, place)
    return TapeLine(_line_start(tape, place), end.start() if end else len(tape))


def _line_start(tape: str, place: int) -> int:
    reach = 1024  # search nearby first: a tape may have no newline, or no card, for a long way
    while True:
        low = max(0, place - reach)
        found = max(tape.rfind("\n", low, place), tape.rfind(CLOSE, low, place))
        if found >= 0 or low == 0:
            return found + 1
        reach *= 8


def card_from(tape: str, place: int) -> TapeLine | None:
    """The card that starts at `place`."""
    match = CARD.match(tape, place)
    return TapeLine(place, match.end(), int(match[1])) if match else None


def card_until(tape: str, place: int) -> TapeLine | None:
    """The card that ends at `place`."""
    return card_from(tape, tape.rfind(OPEN, 0, place)) if tape.endswith(CLOSE, 0, place) else None


def line_after(tape: str, line: TapeLine) -> TapeLine | None:
    if line.card is not None:
        return line_at(tape, line.end)
    if line.end == len(tape):
        return None
    return card_from(tape, line.end) or line_at(tape, line.end + 1)


def line_before(tape: str, line: TapeLine) -> TapeLine | None:
    if line.card is not None:
        return line_at(tape, line.start)
    if line.start == 0:
        return None
    return card_until(tape, line.start) or line_at(tape, line.start - 1)


def is_empty_run(tape: str, line: TapeLine) -> bool:
    """Whether `line` is only the seam beside a card, with no text and no newline of its own."""
    return line.start == line.end and "\n" not in tape[max(0, line.start - 1) : line.end + 1]
