"""Paragraphs that were moved to another chapter, or to a page, while a file of their own was being edited."""

from collections.abc import Callable, Container
from dataclasses import dataclass, field

from journal_tui.formats.pieces import Piece
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.merging import reading
from journal_tui.journal.merging.state import Part, lines_of
from journal_tui.prose.matching import is_distinct, match
from journal_tui.storage import whole


@dataclass
class Elsewhere:
    """Other chapters that have some of what the file began with."""

    texts: dict[str, list[Part]] = field(default_factory=dict)
    pieces: list[Piece] = field(default_factory=list)
    """Those of the file's start."""

    def moved(self, start: list[Part], here: list[Part]) -> tuple[list[Part], dict[str, list[Part]]]:
        """What has come from the `start`, and each of the texts without that.

        If something like a paragraph is still `here`, then what stands elsewhere is only a copy of it.
        """
        if not self.texts:
            return [], {}
        stayed = set(match(lines_of(start), lines_of(here), by_place=False).values())
        gone = lines_of([part for at, part in enumerate(start) if at not in stayed])
        parts = [(uid, part) for uid, own in self.texts.items() for part in own]
        lines = lines_of([part for _, part in parts])
        found = match(gone, lines, by_place=False)
        moved: list[Part] = []
        rest: dict[str, list[Part]] = {uid: [] for uid in self.texts}
        for at, (uid, part) in enumerate(parts):
            is_sure = is_distinct(lines[at].text) or at - 1 in found or at + 1 in found
            (moved if at in found and is_sure else rest[uid]).append(part)
        return moved, rest


def find(
    campaign: Campaign, keys: Container[str], homes: Container[str], pieces_of: Callable[[str], list[Piece]]
) -> Elsewhere:
    """By the pieces' `keys`, in all but their `homes`. It reads all the campaign's prose."""
    found = Elsewhere()
    for chapter, uid, passage in whole.passages(campaign.read):
        pieces = [] if uid in homes else [piece for piece in pieces_of(passage) if piece.key in keys]
        if any(is_distinct(piece.text) for piece in pieces):
            found.pieces.extend(pieces)
            if uid not in found.texts:
                found.texts[uid] = reading.parts_of(campaign.read.entries(chapter))
    return found
