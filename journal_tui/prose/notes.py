"""Notes to self: `%%like this%%`, within a line or over several. An unclosed one is text."""

import re
from typing import NamedTuple

NOTE_MARK = "%%"
NOTE = re.compile("%%(.*?)%%", re.DOTALL)


class Note(NamedTuple):
    """`start` and `end` include the marks; `text` is what stands between them, stripped."""

    start: int
    end: int
    text: str


def find_notes(text: str) -> list[Note]:
    return [Note(match.start(), match.end(), match[1].strip()) for match in NOTE.finditer(text)]


def without_notes(text: str) -> str:
    """The text with its notes cut out, and everything else exactly as typed."""
    return NOTE.sub("", text) if NOTE_MARK in text else text


def as_note(text: str) -> str:
    """Percent signs are kept apart, or they would close it."""
    words = re.sub(r"%(?=%|\Z)", "% ", text.strip())
    return f"{NOTE_MARK}{words}{NOTE_MARK}" if words else ""
