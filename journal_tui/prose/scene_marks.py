"""Where scenes begin in prose, and the note that sums one up. It reads as the dialect does, but faster."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from journal_tui.prose.notes import NOTE, NOTE_MARK, as_note, without_notes

SCENE_BREAK = "* * *"
SUMMARY = re.compile(r"\s*summary:", re.I)
"""Starts the text of the note that sums up its scene."""

_LINE = re.compile(
    r"^[ \t]*(?:(?P<fence>`{3,})(?P<language>[^`\n]*)"
    r"|(?P<break>(?P<sign>[-*_])(?:[ \t]*(?P=sign)){2,}[ \t]*|#[# \t]*)"
    r"|#{1,6}[ \t].*)$",
    re.M,
)
_HEADING_WORDS = re.compile(r"#[ \t]([^\n]*)")
_CLOSING_HASHES = re.compile(r"[ \t]#+$")


class SceneMark(NamedTuple):
    """A whole line."""

    kind: Literal["break", "heading"]
    start: int
    end: int


def scene_marks(text: str) -> Iterator[SceneMark]:
    """None inside a note or a block of code."""
    if NOTE_MARK in text:
        text = NOTE.sub(lambda note: "\0" * len(note[0]), text)
    fence = ""
    for line in _LINE.finditer(text):
        if fence:
            closes = len(line["fence"] or "") >= len(fence) and not line["language"].strip()
            fence = "" if closes else fence
        elif line["fence"]:
            fence = line["fence"]
        else:
            yield SceneMark("break" if line["break"] else "heading", *line.span())


def heading_words(line: str) -> str:
    return _CLOSING_HASHES.sub("", without_notes(line).strip()).lstrip("#").strip()


def find_summary(text: str) -> re.Match[str] | None:
    return next((note for note in NOTE.finditer(text) if SUMMARY.match(note[1])), None)


def labels(text: str) -> list[str]:
    """Its headings and summaries, for a search of a whole story: quickly, and perhaps with a few more."""
    summaries = (note[found.end() :] for note in NOTE.findall(text) if (found := SUMMARY.match(note)))
    return [*_HEADING_WORDS.findall(text), *summaries]


def summary_note(summary: str) -> str:
    return as_note(f"Summary: {summary}")
