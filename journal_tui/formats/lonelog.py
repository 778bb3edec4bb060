"""Lonelog, Roberto Bisceglie's notation for solo play, in its Markdown form."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from journal_tui.formats.escaping import fenced
from journal_tui.formats.iron_vault.scores import RANKS
from journal_tui.formats.manuscript import BookChapter, Card, Manuscript, Profile, ShownRecord, Style
from journal_tui.formats.markdown import MarkdownWriter
from journal_tui.formats.passages import heading_shift

_QUESTIONS = ("oracle", "table", "ask-the-oracle")
_TAG_SAFE = str.maketrans("[]|", "()/")
_TAGS = {"Clocks": "Clock", "Tracks": "Track"}
"""By their headings on a sheet."""
_FILLED = re.compile(r"\d+[¼½¾]?/\d+")
_SAID_BY_THE_TAG = re.compile(r"=> (?:\d+ → \d+|Started, with \d+ \w+)")
_METERS = (
    re.compile(r"(Clock|Track): (.+) · (?:finished at )?(\d+)/(\d+)(?: · (?:full|(.*)))?"),
    re.compile(r"(Clock) (.+): \d+ → (\d+) of (\d+)(?:: (.*))?"),
    re.compile(r"(Clock): (.+) \((\d+)/(\d+)\)()"),
    re.compile(r"()\+\d+ ([^;]+) clock \((\d+)/(\d+)\)()"),
)
"""As our own cards have them, those from Iron Vault, and a scene challenge's."""


def render(manuscript: Manuscript, style: Style) -> str:
    return _LonelogWriter(manuscript, replace(style, front_matter=True, portable=True)).write()


class _LonelogWriter(MarkdownWriter):
    def facts(self) -> list[tuple[str, object]]:
        book = self.manuscript
        return [("title", book.title), ("ruleset", book.ruleset), ("player", book.author)]

    def chapter(self, chapter: BookChapter) -> Iterator[str]:
        if chapter.back_matter:
            yield from super().chapter(chapter)
            return
        yield self.heading(f"Session {chapter.number}", 2)
        yield self.heading(f"S{chapter.number} *{self.escape(chapter.title)}*", 3)
        yield from self.body(chapter.blocks, heading_shift(chapter.blocks, 3))
        yield from self.closing(chapter)

    @property
    def _slugs(self) -> dict[str, str]:
        return {
            chapter.anchor: f"session-{chapter.number}" + (f"-{chapter.piece}" if chapter.piece else "")
            for chapter in self.manuscript.chapters
        }

    def card(self, card: Card) -> str:
        return fenced("\n".join(line for play in card.plays for line in _notation(play)))

    def sheets(self, sheets: list[Profile]) -> Iterator[str]:
        """Clocks and tracks belong to the story, so each is told once, apart from the characters."""
        people, others = [], dict[str, None]()
        for sheet in sheets:
            cells, kind, track = [sheet.name], "", ""
            for (label, value), (below, _) in pairwise([*sheet.rows, ("", "")]):
                if label and not value:
                    kind, track = _TAGS.get(label, ""), ""
                if not label and value in sheet.credits:
                    others[f"(note: {value})"] = None
                elif kind and below in RANKS:  # a ranked track has a row for its name, and its figures below
                    track = label
                elif track and label:
                    others[_part_of(track, label, value)] = None
                elif kind and label and _FILLED.fullmatch(value):
                    others[_tag(kind, f"{label} {value}")] = None
                elif kind and not label:  # when the clock above falls due
                    others[f"(note: {value})"] = None
                elif not kind or value:
                    cells.append(f"{label} {value}".strip())
            people.append(_tag("PC", *cells))
        yield fenced("\n".join([*people, *others]))


def _tag(kind: str, *cells: str) -> str:
    return f"[{kind}:{'|'.join(cell.translate(_TAG_SAFE) for cell in cells)}]"


def _part_of(track: str, label: str, value: str) -> str:
    """A tag counts only whole boxes."""
    value += "/4" if label == "clock" else ""
    if not _FILLED.fullmatch(value):
        return f"(note: {track}, {label}: {value})"
    name = track if label in (*RANKS, "clock") else f"{track} {label}"
    return _tag("Clock" if label == "clock" else "Track", f"{name} {re.sub('[¼½¾]', '', value)}")


def _as_tag(text: str) -> str:
    """A clock or a track as it now stands, or nothing if the line is about neither."""
    found = next(filter(None, (pattern.fullmatch(text) for pattern in _METERS)), None)
    if found is None:
        return ""
    kind, name, filled, size, more = found.groups()
    more = more or ("finished" if " · finished at " in text else "")
    return _tag(kind or "Clock", f"{name} {filled}/{size}") + (f" {more}" if more else "")


def _notation(play: ShownRecord) -> list[str]:
    title, *rest = play.lines
    dice = [line.text for line in rest if line.role == "dice"]
    effects = [f"=> {_as_tag(line.text) or line.text}" for line in rest if line.role != "dice"]
    if tag := _as_tag(title.text):
        return [f"=> {tag}", *(each for each in effects if not _SAID_BY_THE_TAG.fullmatch(each))]
    if not play.result and not dice and title.level == "full":
        return [f"=> {title.text}", *effects]
    question, mark, answer = title.text.partition("? · ")
    if mark and play.action == "imported" and not play.result:
        return [f"? {question}?", f"-> {answer}", *effects]
    action, _, outcome = title.text.rpartition(" · ") if play.result else ("", "", "")
    if not action or (play.action not in _QUESTIONS and play.result.casefold() not in outcome.casefold()):
        action, outcome = title.text, play.result
    rolls = [f"d: {text}" for text in dice]
    if outcome and rolls:
        rolls[-1] = f"{rolls[-1].removesuffix(f' · {outcome}')} -> {outcome}"
    elif outcome:
        rolls = [f"-> {outcome}"]
    return [f"{'?' if play.action in _QUESTIONS else '@'} {action}", *rolls, *effects]
