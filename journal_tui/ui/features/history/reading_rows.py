"""Text and cards laid out for reading, a paragraph at a time, so that only what is in view costs anything."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise
from typing import Literal, NamedTuple

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.folding import Spot
from journal_tui.journal.history.scenes import Excerpt
from journal_tui.journal.layout import one_enter
from journal_tui.prose.layout import starts_paragraph
from journal_tui.prose.notes import NOTE
from journal_tui.prose.scene_marks import SCENE_BREAK
from journal_tui.story.records import fill_mentions
from journal_tui.ui.drawing.prose import paragraph_rows
from journal_tui.ui.drawing.rows import StyledRow, row_width, wrapped

_LINE = re.compile(r"[^\n]+")


class ReadLine(NamedTuple):
    spot: Spot
    kind: Literal["part", "title", "break", "text", "card"]
    text: str
    gap: bool = True
    """Whether a blank row goes above it."""

    def rows(self, width: int) -> list[StyledRow]:
        if self.kind == "text":
            return paragraph_rows(self.text, width)
        if self.kind == "card":
            return [[("┃ ", "faint"), *row] for row in wrapped(self.text, width - 2, "quiet")]
        look = {"part": "accent bold", "title": "title", "break": "quiet"}[self.kind]
        return [_centered(row, width) for row in wrapped(self.text, width, look)]


def read_lines(campaign: Campaign, excerpts: Iterable[Excerpt], cards: bool = True) -> Iterator[ReadLine]:
    """With what a brief export has of each card, and no notes."""
    after_card, spaced = False, one_enter(campaign)
    for excerpt in excerpts:
        spot = excerpt.spot
        if excerpt.kind == "card":
            shown = excerpt.entry.record.lines if cards else ()
            for line in shown:
                if line.level == "brief" and line.role != "prompt" and not line.secret:
                    yield ReadLine(spot, "card", fill_mentions(line.text, campaign.name_of), not after_card)
                    after_card = True
            continue
        after_card = False
        if excerpt.kind == "break":
            yield ReadLine(spot, "break", SCENE_BREAK)
            continue
        end, above = -2, ""
        lines = _LINE.finditer(NOTE.sub(lambda note: "\0" * len(note[0]), excerpt.text))
        for found, below in pairwise(chain(lines, [None])):
            if found and (text := found[0].replace("\0", "")).strip():
                at = spot._replace(offset=spot.offset + found.start())
                parted = spaced and starts_paragraph(above, text, below[0] if below else "")
                yield ReadLine(at, "text", text, parted or found.start() > end + 1)
                end, above = found.end(), text


def opening_rows(campaign: Campaign, excerpts: Iterable[Excerpt], width: int, most: int) -> list[StyledRow]:
    """How a text begins. In a few rows, none is spent on a gap."""

    def rows() -> Iterator[StyledRow]:
        for index, line in enumerate(read_lines(campaign, excerpts)):
            if index and line.gap and most > 8:
                yield []
            yield from line._replace(text=line.text[: 2 * most * width]).rows(width)

    return list(islice(rows(), max(most, 0)))


def _centered(row: StyledRow, width: int) -> StyledRow:
    return [(" " * ((width - row_width(row)) // 2), ""), *row]
