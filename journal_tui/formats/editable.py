"""Markdown with markers, to be edited elsewhere and imported again.

The markers are HTML comments. One names the chapter, one stands on each roll, one stands for each
note that was withheld, and the last lists what the chapter held, so that edits can be told apart.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from journal_tui.formats.manuscript import Card, Manuscript, Part, Style
from journal_tui.formats.markdown import MarkdownWriter
from journal_tui.formats.merging import Piece, fingerprint, paragraphs
from journal_tui.formats.passages import heading_shift, shift_headings, trimmed
from journal_tui.prose.notes import NOTE

_CHAPTER = re.compile(r"^<!-- journal-tui chapter ([0-9a-f]{32}) -->[ \t]*$", re.M)
_BASE = re.compile(r"\n?\n?<!-- journal-tui base ([0-6]) (notes|no-notes)([0-9a-f\s]*)-->")
_ROLL = re.compile(r" ?<!-- journal-tui roll ([0-9a-f]{8}) -->")
_NOTE = re.compile(r"<!-- journal-tui note ([0-9a-f]{8}) -->")
_LOOKALIKE = re.compile(r"<!--(?=\\* journal-tui )")
_ESCAPED = re.compile(r"<!--\\(?=\\* journal-tui )")
_TITLE = re.compile(r"\s*#{1,2} [^\n]*")


class Spelling(NamedTuple):
    """How the file spells a chapter's prose."""

    shift: int
    notes: bool

    def pieces(self, passage: str) -> list[Piece]:
        text = _LOOKALIKE.sub(r"<!--\\", shift_headings(trimmed(passage), self.shift))
        if not self.notes:
            text = NOTE.sub(lambda note: f"<!-- journal-tui note {fingerprint(note[0])} -->", text)
        return paragraphs(text)

    def passage(self, text: str, notes: Mapping[str, str]) -> str:
        """The reverse. `notes` holds the chapter's notes by fingerprint."""
        text = _NOTE.sub(lambda marker: notes.get(marker[1], ""), text)
        return shift_headings(_ESCAPED.sub("<!--", text), -self.shift)


class Edited(NamedTuple):
    uid: str
    heading: str
    """The title's line, as Markdown."""
    pieces: list[Piece]
    base: list[str] | None
    """The keys of the title and of the pieces as exported, unless that marker was deleted."""
    spelling: Spelling


def render(manuscript: Manuscript, style: Style) -> str:
    """With no contents, cast, sheets or choices, which would come back as prose."""
    return _EditableWriter(replace(manuscript, cast=[]), replace(style, contents=False)).write()


def roll_key(uid: str) -> str:
    return fingerprint(uid)


def read_editable(text: str) -> tuple[str, list[Edited]]:
    """What stands before the first marked chapter, and those chapters."""
    before, *rest = _CHAPTER.split(text)
    return before, [_chapter(uid, body) for uid, body in zip(rest[::2], rest[1::2], strict=True)]


def _chapter(uid: str, body: str) -> Edited:
    title, base = _TITLE.match(body), _BASE.search(body)
    heading = title[0].strip() if title else ""
    pieces: list[Piece] = []
    for piece in paragraphs(trimmed(_BASE.sub("", body[title.end() if title else 0 :]))):
        pieces += _rolls_and_prose(piece.text) if _ROLL.search(piece.text) else [piece]
    if base is None:
        return Edited(uid, heading, pieces, None, Spelling(0, notes=False))
    return Edited(uid, heading, pieces, base[3].split(), Spelling(int(base[1]), base[2] == "notes"))


def _rolls_and_prose(paragraph: str) -> Iterator[Piece]:
    """Words typed right against a card are prose all the same."""
    start = 0
    for card in re.finditer(rf"(^>.*)?{_ROLL.pattern}(?:[ \t]*\n>.*)*", paragraph, re.M):
        yield from paragraphs(trimmed(paragraph[start : card.start()]))
        yield Piece(card[2], _ROLL.sub("", card[0]), roll=card[2])
        start = card.end()
    yield from paragraphs(trimmed(paragraph[start:]))


class _EditableWriter(MarkdownWriter):
    def chapter(self, part: Part) -> Iterator[str]:
        level = self.manuscript.chapter_level
        spelling = Spelling(heading_shift(part.blocks, level), self.style.notes)
        pieces: list[Piece] = []
        for block in part.blocks:
            pieces += spelling.pieces(block) if isinstance(block, str) else [self._roll(block)]
        yield f"<!-- journal-tui chapter {part.uid} -->\n{self.title(part.title, level)}"
        yield "\n\n".join(piece.text for piece in pieces)
        keys = " ".join([fingerprint(part.title), *(piece.key for piece in pieces)])
        yield f"<!-- journal-tui base {spelling.shift} {'notes' if spelling.notes else 'no-notes'} {keys} -->"

    def _roll(self, card: Card) -> Piece:
        key = roll_key(card.plays[0].uid)
        first, *rest = (self.card(card) if card.lines else "").split("  \n")
        return Piece(key, "  \n".join([f"{first} <!-- journal-tui roll {key} -->".strip(), *rest]))
