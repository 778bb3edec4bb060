"""Markdown with markers, to be edited elsewhere and imported again.

The markers are HTML comments. One names the chapter, one stands on each roll, one stands for each
note that was withheld, and the last lists what the chapter held, so that edits can be told apart.
Any of them may be missing from the file that comes back.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from journal_tui.formats.manuscript import BookChapter, Card, Manuscript, Style
from journal_tui.formats.markdown import MarkdownWriter
from journal_tui.formats.passages import heading_shift, shift_headings, trimmed
from journal_tui.formats.pieces import Piece, fingerprint, paragraphs
from journal_tui.prose.notes import NOTE
from journal_tui.prose.paragraphs import SIGN

_WHOLE_BASE = r"<!-- journal-tui base ([0-6]) (notes|no-notes)([0-9a-f\s]*)(?:cards([0-9a-f\s]*))?-->"
_CHAPTER = re.compile(r"<!-- journal-tui chapter ([0-9a-f]{32}) -->[ \t]*")
_BASE = re.compile(rf"\n?\n?{_WHOLE_BASE}")
_BROKEN = re.compile(
    rf"(?!{_WHOLE_BASE}|<!-- journal-tui (?:roll|note) [0-9a-f]{{8}} -->)"
    r"<!-- journal-tui (?:chapter|base|roll|note)\b(?: (?:[0-9]|notes|no-notes|cards|[0-9a-f]{8,})\b)*"
    r"(?: [0-9a-f]{1,7}(?=\s*\Z| -))?(?: ?(?:-->|[-–—]+>?))?"
)
"""What is left of a marker that was cut short or typed into."""
_ROLL = re.compile(r" ?<!-- journal-tui roll ([0-9a-f]{8}) -->")
_RESPACED = re.compile(r"<!--\s+journal-tui\s+(?:chapter|base|roll|note)\s[\s\w-]*?-->")
"""A marker, perhaps wrapped or given no-break spaces by another program."""
_LONE_ROLL = re.compile(rf"(?:\A|\n\n){_ROLL.pattern}$", re.M)
_NOTE = re.compile(r"<!-- journal-tui note ([0-9a-f]{8}) -->")
_LOOKALIKE = re.compile(r"<!--(?=\\* journal-tui )")
_ESCAPED = re.compile(r"<!--\\(?=\\* journal-tui )")
_TITLE = re.compile(r"\s*#{1,2} [^\n]*")
_TITLE_LINE = re.compile(r"^#{1,2} [^\n]*", re.M)


class Spelling(NamedTuple):
    """How the file spells a chapter's prose."""

    shift: int
    notes: bool

    def pieces(self, passage: str) -> list[Piece]:
        text = _LOOKALIKE.sub(r"<!--\\", shift_headings(trimmed(passage), self.shift))
        if not self.notes:
            text = NOTE.sub(_withheld, text)
        return paragraphs(text)

    def passage(self, text: str, notes: Mapping[str, str]) -> str:
        """The reverse. `notes` holds the chapter's notes by fingerprint."""
        text = _NOTE.sub(lambda marker: notes.get(marker[1], ""), text)
        return shift_headings(_ESCAPED.sub("<!--", text), -self.shift)


class Edited(NamedTuple):
    uid: str
    """Empty if the marker that names the chapter was deleted."""
    heading: str
    """The title's line, as Markdown."""
    text: str
    base: list[str] | None
    """The keys of the title and of the pieces as exported, unless that marker was deleted."""
    card_lines: frozenset[str]
    spelling: Spelling

    @property
    def as_prose(self) -> str:
        """For a campaign that doesn't have this chapter, where the cards can only be quotations."""
        text = _LONE_ROLL.sub("", self.text)
        return trimmed(self.spelling.passage(_ROLL.sub("", text), {}))

    def pieces(self, cards: Mapping[str, list[str]]) -> list[Piece]:
        """`cards` has the lines of each of the chapter's rolls. Any other line is prose, quoted or not."""
        marked = set(_ROLL.findall(self.text))
        unmarked: dict[str, list[str]] = {}
        for key, lines in cards.items():
            if lines and key not in marked and (self.base is None or key in self.base):
                unmarked.setdefault(_line_key(lines[0]), []).append(key)
        pieces: list[Piece] = []
        for piece in paragraphs(self.text):
            is_plain = not _ROLL.search(piece.text) and not (unmarked and ">" in piece.text)
            pieces += [piece] if is_plain else self._rolls_and_prose(piece.text, cards, unmarked)
        return pieces

    def _rolls_and_prose(
        self, paragraph: str, cards: Mapping[str, list[str]], unmarked: dict[str, list[str]]
    ) -> Iterator[Piece]:
        prose: list[str] = []
        own: set[str] = set()
        for line in paragraph.split("\n"):
            first, *rest = _ROLL.split(line)
            rolls, typed = rest[::2], [part.lstrip() for part in rest[1::2] if part.strip()]
            quoted = _line_key(first) if first.startswith(">") else ""
            if not rolls and unmarked.get(quoted):
                rolls = [unmarked[quoted].pop(0)]
            if rolls:
                own = {_line_key(text) for key in rolls for text in cards.get(key, ())}
            is_card = bool(rolls or own) and (quoted in own or quoted in self.card_lines)
            prose += [] if is_card or (rolls and not first.strip()) else [first]
            if rolls:
                yield from paragraphs(trimmed("\n".join(prose)))
                yield from (Piece(key, roll=key) for key in rolls)
                prose, own = typed, own or {"none of its lines"}
        yield from paragraphs(trimmed("\n".join(prose)) if own else paragraph)


def render(manuscript: Manuscript, style: Style) -> str:
    """With no contents, parts, cast, sheets or choices, which would come back as prose."""
    chapters = [replace(chapter, opens_part=False) for chapter in manuscript.chapters]
    bare = replace(manuscript, chapters=chapters, cast=[], subtitle="", dedication="", cover="")
    return _EditableWriter(bare, replace(style, contents=False)).write()


def roll_key(uid: str) -> str:
    return fingerprint(uid)


def withheld_notes(text: str) -> list[str]:
    """The markers that stand for them."""
    return [marker[0] for marker in _NOTE.finditer(text)]


def read_editable(text: str) -> tuple[str, list[Edited]]:
    """What stands before the first marked chapter, and those chapters."""
    if "journal-tui" not in text:
        return text, []
    text = _RESPACED.sub(lambda marker: " ".join(marker[0].split()), text)
    before, *rest = _CHAPTER.split(text)
    before, *bodies = _cut_where_unmarked(_BROKEN.sub("", before), named=False)
    chapters = [_chapter("", body) for body in bodies]
    for uid, body in zip(rest[::2], rest[1::2], strict=True):
        own, *others = _cut_where_unmarked(_BROKEN.sub("", body), named=True)
        chapters += [_chapter(uid, own), *(_chapter("", other) for other in others)]
    return before, chapters


def _cut_where_unmarked(text: str, named: bool) -> list[str]:
    """At the titles of chapters that have lost their opening marker."""
    titles = list(_TITLE_LINE.finditer(text))
    cuts, start = [], 0
    for base in _BASE.finditer(text):
        between = [title for title in titles if start <= title.start() < base.start()]
        same = [title for title in between if [_title_key(title[0])] == base[3].split()[:1]]
        if same or start or not named:
            guess = between[0 if start else -1].start() if between else start
            cuts.append(same[-1].start() if same else guess)
        start = base.end()
    if start:
        cuts += [title.start() for title in titles if title.start() >= start][:1]
    elif not named and (marker := _ROLL.search(text) or _NOTE.search(text)):
        cuts.append(max((title.start() for title in titles if title.start() < marker.start()), default=0))
    cuts = [cut for cut in cuts if not named or text[:cut].strip()]
    return [text[low:high] for low, high in pairwise([0, *cuts, len(text)])]


def _chapter(uid: str, body: str) -> Edited:
    title, base = _TITLE.match(body), _BASE.search(body)
    heading = title[0].strip() if title else ""
    text = trimmed(_BASE.sub("", body[title.end() if title else 0 :]))
    if base is None:
        spelling = Spelling(0, notes=bool(NOTE.search(text)) and not _NOTE.search(text))
        return Edited(uid, heading, text, None, frozenset(), spelling)
    spelling = Spelling(int(base[1]), base[2] == "notes")
    return Edited(uid, heading, text, base[3].split(), frozenset((base[4] or "").split()), spelling)


def _withheld(note: re.Match[str]) -> str:
    """Those of a conflict stay, so that it can be settled in the file."""
    return note[0] if note[0].startswith(SIGN) else f"<!-- journal-tui note {fingerprint(note[0])} -->"


def _title_key(line: str) -> str:
    return fingerprint(re.sub(r"\\(.)", r"\1", line.lstrip("#").strip()))


def _line_key(line: str) -> str:
    """The same for a card's line in the journal, in the file, and as another editor may respell it."""
    return fingerprint(re.sub(r"[\s>*_\\]", "", line))


class _EditableWriter(MarkdownWriter):
    def chapter(self, chapter: BookChapter) -> Iterator[str]:
        level = self.manuscript.chapter_level
        spelling = Spelling(heading_shift(chapter.blocks, level), self.style.notes)
        pieces: list[Piece] = []
        for block in chapter.blocks:
            pieces += spelling.pieces(block) if isinstance(block, str) else [self._roll(block)]
        yield f"<!-- journal-tui chapter {chapter.uid} -->\n{self.title(chapter.title, level)}"
        yield "\n\n".join(piece.text for piece in pieces)
        keys = " ".join([fingerprint(chapter.title), *(piece.key for piece in pieces)])
        cards = [block for block in chapter.blocks if isinstance(block, Card)]
        if lines := dict.fromkeys(_line_key(line.text) for card in cards for line in card.lines):
            keys = " ".join([keys, "cards", *lines])
        yield f"<!-- journal-tui base {spelling.shift} {'notes' if spelling.notes else 'no-notes'} {keys} -->"

    def _roll(self, card: Card) -> Piece:
        key = roll_key(card.plays[0].uid)
        first, *rest = (self.card(card) if card.lines else "").split("  \n")
        return Piece(key, "  \n".join([f"{first} <!-- journal-tui roll {key} -->".strip(), *rest]))
