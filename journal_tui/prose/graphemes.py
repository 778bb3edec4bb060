"""What a reader sees as one character, and how many cells it takes."""

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from rich.cells import cell_len

from journal_tui.prose.text import printable

if TYPE_CHECKING:
    import regex

TAB = "    "
_FURTHEST = 200
_ALONE = (
    ("\x0e", "\u02ff"),
    ("\u0370", "\u0482"),
    ("\u048a", "\u052f"),
    ("\u1e00", "\u200a"),
    ("\u2010", "\u20cf"),
    ("\u2100", "\u2bff"),
    ("\u3000", "\u3029"),
    ("\u3030", "\u3096"),
    ("\u309b", "\u9fff"),
    ("\uac00", "\ud7a3"),
    ("\uff01", "\uff9d"),
    ("\x00", "\x0c"),
)
"""No two of these join, so most text never needs `regex`, which takes 18 ms to import."""


def shown(text: str) -> str:
    """Text as it goes to the terminal."""
    return printable(text).replace("\t", TAB)


def width_of(text: str) -> int:
    return cell_len(shown(text))


@cache
def _stands_alone(character: str) -> bool:
    return any(low <= character <= high for low, high in _ALONE)


@cache
def _cluster() -> "regex.Pattern[str]":
    import regex

    return regex.compile(r"\X")


def next_boundary(text: str, place: int) -> int:
    if place + 1 >= len(text):
        return len(text)
    if _stands_alone(text[place]) and _stands_alone(text[place + 1]):
        return place + 1
    found = _cluster().match(text, place)
    return found.end() if found else place + 1


def previous_boundary(text: str, place: int) -> int:
    if place <= 1:
        return 0
    if place > len(text) or (_stands_alone(text[place - 1]) and _stands_alone(text[place - 2])):
        return place - 1
    near = max(0, place - _FURTHEST)  # clusters can only be read forwards, and a space starts one
    *_, last = _cluster().finditer(text, max(near, text.rfind(" ", near, place)), place)
    return last.start()


def backspace_boundary(text: str, place: int) -> int:
    """In Thai, Hindi, Arabic and the like, each sign is a key of its own, and is taken back by itself."""
    last = text[place - 1 : place]
    by_sign = "\u0590" <= last <= "\u109f" or "\u1780" <= last <= "\u17ff"
    return place - 1 if by_sign else previous_boundary(text, place)


def graphemes(text: str) -> Iterator[tuple[int, int, int]]:
    """The start, end and width of each."""
    start = 0
    while start < len(text):
        end = next_boundary(text, start)
        yield start, end, width_of(text[start:end])
        start = end


def offset_at(text: str, column: int) -> int:
    """The start of the character that covers a cell, or the end of the text."""
    for start, _, width in graphemes(text):
        column -= width
        if column < 0:
            return start
    return len(text)
