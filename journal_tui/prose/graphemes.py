"""What a reader sees as one character, and how many cells it takes."""

from collections.abc import Iterator
from unicodedata import category

from rich.cells import cell_len

from journal_tui.prose.text import printable

TAB = "    "
_JOINER = "\u200d"


def shown(text: str) -> str:
    """Text as it goes to the terminal."""
    return printable(text).replace("\t", TAB)


def width_of(text: str) -> int:
    return cell_len(shown(text))


def _is_flag_half(character: str) -> bool:
    return "\U0001f1e6" <= character <= "\U0001f1ff"


def _is_boundary(text: str, place: int) -> bool:
    before, after = text[place - 1], text[place]
    if before == _JOINER:
        return False
    if after < "\u0300":
        return True
    if _is_flag_half(after):
        start = place
        while start and _is_flag_half(text[start - 1]):
            start -= 1
        return (place - start) % 2 == 0
    return not (
        category(after).startswith("M")
        or after in "\u200c\u200d"
        or "\u1160" <= after <= "\u11ff"  # the vowel or last consonant of a Hangul syllable
        or "\U0001f3fb" <= after <= "\U0001f3ff"  # skin tones
        or "\U000e0020" <= after <= "\U000e007f"  # the tags of a regional flag
    )


def next_boundary(text: str, place: int) -> int:
    place += 1
    while place < len(text) and not _is_boundary(text, place):
        place += 1
    return min(place, len(text))


def previous_boundary(text: str, place: int) -> int:
    place -= 1
    while place > 0 and not _is_boundary(text, place):
        place -= 1
    return max(place, 0)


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
