"""How an export's chapters are divided: into parts, and at the forks of what-ifs."""

from collections.abc import Container
from dataclasses import dataclass

from journal_tui.formats.manuscript import ChapterLink, anchor
from journal_tui.formats.wording import BookWording
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.exports.export_options import ExportOptions
from journal_tui.journal.folding import Spot
from journal_tui.journal.history import parts
from journal_tui.journal.history.lines import early_ends, entries_before, fork_spot, parted, reads_nothing
from journal_tui.prose.text import clean_line
from journal_tui.storage import headings
from journal_tui.story.rows import Chapter, Entry


@dataclass(frozen=True)
class ChapterPiece:
    """As a rule, all of its chapter."""

    chapter: Chapter
    number: int
    index: int
    start: Spot | None
    end: Spot
    part: str = ""
    opens_part: bool = False

    def title(self, wording: BookWording) -> str:
        title = clean_line(self.chapter.title)
        return wording.continued.format(title) if self.index else title

    @property
    def anchor(self) -> str:
        return anchor(self.number, self.index)

    def entries(self, campaign: Campaign) -> list[Entry]:
        entries = entries_before(campaign, self.end)
        return entries if self.start is None else parted(entries, self.start)[1]


def divide(campaign: Campaign, options: ExportOptions, chapters: dict[int, Chapter]) -> list[ChapterPiece]:
    """An editable file has whole chapters, as it is to come back into them."""
    kept = {chapter.id for chapter in chapters.values()}
    ends: dict[int, Spot] = {}
    forks: dict[int, set[Spot]] = {}
    if options.scope == "through" and not options.editable:
        ends = early_ends(campaign, campaign.tree.path(campaign.chapter(options.chapter).id))
        kept -= {key for key, end in ends.items() if reads_nothing(entries_before(campaign, end))}
    elif options.scope == "all" and not options.editable and campaign.tree.forked_by:
        for spot in filter(None, (_kept_above(campaign, chapter, kept)[1] for chapter in kept)):
            forks.setdefault(spot.chapter, set()).add(spot)
    titles = {} if options.scope == "chapter" else headings.parts(campaign.read)
    openers = parts.openers(campaign) if titles else {}
    pieces = []
    for number, chapter in chapters.items():
        if chapter.id not in kept:
            continue
        opener = openers.get(chapter.id)
        opens = opener is not None and opener != openers.get(_kept_above(campaign, chapter.id, kept)[0] or 0)
        stops = [*_in_order(campaign, forks.get(chapter.id, set())), ends.get(chapter.id, Spot(chapter.id))]
        for index, (start, end) in enumerate(zip([None, *stops], stops, strict=False)):
            part = titles.get(opener or 0, "")
            pieces.append(ChapterPiece(chapter, number, index, start, end, part, opens and not index))
    return pieces


def choices_after(
    campaign: Campaign, pieces: list[ChapterPiece], wording: BookWording
) -> dict[str, list[ChapterLink]]:
    """What can be read next after each anchor, or at the very start, passing over chapters left out."""
    lasts = {piece.chapter.id: piece.anchor for piece in pieces}
    ending_at = {piece.end: piece.anchor for piece in reversed(pieces)}
    choices: dict[str, list[ChapterLink]] = {}
    for piece in pieces:
        if piece.index:
            after = anchor(piece.number, piece.index - 1)
        else:
            above, fork = _kept_above(campaign, piece.chapter.id, lasts.keys())
            after = ending_at[fork] if fork in ending_at else lasts.get(above or 0, "")
        choices.setdefault(after, []).append(ChapterLink(piece.title(wording), piece.anchor))
    return choices


def _kept_above(campaign: Campaign, chapter: int, kept: Container[int]) -> tuple[int | None, Spot | None]:
    """The nearest earlier chapter that is exported, and where the way here leaves it if that is early."""
    parents = campaign.tree.parents
    while (parent := parents[chapter]) is not None and parent not in kept:
        chapter = parent
    return parent, fork_spot(campaign, chapter)


def _in_order(campaign: Campaign, spots: set[Spot]) -> list[Spot]:
    def place(spot: Spot) -> tuple[str, int]:
        return "~" if spot.before is None else campaign.read.get(Entry, spot.before).position, spot.offset

    return sorted(spots, key=place)
