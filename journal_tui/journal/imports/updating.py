"""Writing imported text into a chapter: a new one, or one that a file has changed."""

from collections import Counter
from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from journal_tui.formats.drafts import FileChapter
from journal_tui.formats.editable import Edited, roll_key, withheld_notes
from journal_tui.formats.merging import CONFLICT, Piece, alike, fingerprint, merge, paragraphs
from journal_tui.formats.passages import trimmed
from journal_tui.journal import entries
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.entries import PASSAGE_BREAK
from journal_tui.journal.exports.compiling import prose_of, runs
from journal_tui.journal.folding import Spot
from journal_tui.prose.notes import NOTE
from journal_tui.storage import revisions
from journal_tui.storage.edit import Edit
from journal_tui.story.records import Record, fill_mentions
from journal_tui.story.rows import Chapter, Entry, Shelf, encode

NewEntry = str | Record


class Update(NamedTuple):
    changed: bool
    conflicts: int = 0


def add_blocks(edit: Edit, spot: Spot, blocks: list[NewEntry]) -> None:
    for block in blocks:
        if isinstance(block, Record):
            entries.add_record(edit, spot, block)
        else:
            for passage in _passages(block):
                entries.add_prose(edit, spot, passage)


def draft_pieces(draft: FileChapter) -> list[Piece]:
    seen: Counter[str] = Counter()
    pieces: list[Piece] = []
    for block in draft.blocks:
        is_prose = isinstance(block, str)
        pieces += paragraphs(str(block)) if is_prose else [Piece(_roll_key(encode(block), seen), roll=block)]
    return pieces


def file_pieces(campaign: Campaign, chapter: Chapter, edited: Edited) -> list[Piece]:
    cards = {
        roll_key(entry.uid): [fill_mentions(line.text, campaign.name_of) for line in entry.record.lines]
        for entry in campaign.read.entries(chapter.id)
        if entry.kind != "prose"
    }
    return edited.pieces(cards)


def chapter_pieces(stored: list[Entry], edited: Edited | None) -> list[Piece]:
    seen: Counter[str] = Counter()
    pieces: list[Piece] = []
    for run in runs(stored):
        if run[0].kind != "prose":
            pieces.append(
                Piece(roll_key(run[0].uid) if edited else _roll_key(run[0].body, seen), roll=run[0])
            )
        else:
            pieces += edited.spelling.pieces(prose_of(run)) if edited else paragraphs(trimmed(prose_of(run)))
    return pieces


def update_chapter(
    edit: Edit, chapter: Chapter, base: list[str] | None, theirs: list[Piece], edited: Edited | None
) -> Update:
    """Merges a file into its chapter. Without a `base`, nothing that either has is taken for deleted."""
    stored = edit.reader.entries(chapter.id)
    ours = chapter_pieces(stored, edited)
    theirs = _with_lost_notes(theirs, ours, base) if edited else theirs
    if base is None:
        in_file = {piece.key for piece in theirs}
        base = [piece.key for piece in ours if piece.key in in_file]
    merged = merge(base, ours, theirs)
    if merged == ours:
        return Update(False)
    revisions.cut(edit.reader, chapter.id, "before an import", stored)
    prose = (prose_of(run) for run in runs(stored) if run[0].kind == "prose")
    notes = {fingerprint(note[0]): note[0] for text in prose for note in NOTE.finditer(text)}
    passages = _passages_by_next_roll(stored)
    for (roll, was), (_, now) in zip(_gaps(ours), _gaps(merged), strict=True):
        if was != now:
            blocks = [edited.spelling.passage(b, notes) if edited and isinstance(b, str) else b for b in now]
            _rewrite(edit, Spot(chapter.id, roll), passages.get(roll, []), blocks)
    return Update(True, merged.count(CONFLICT))


def _with_lost_notes(theirs: list[Piece], ours: list[Piece], base: list[str] | None) -> list[Piece]:
    """A note that was withheld from the file can't have been deleted there."""
    present = {marker for piece in theirs for marker in withheld_notes(piece.text)}
    places = {piece.key: at for at, piece in enumerate(theirs, 1)}
    theirs, after = list(theirs), 0
    for piece in ours:
        lost = [marker for marker in withheld_notes(piece.text) if marker not in present]
        if not lost or (base is not None and piece.key not in base):
            after = places.get(piece.key, after)
            continue
        bare = reduce(lambda text, marker: text.replace(marker, ""), lost, piece.text)
        others = [at for at, each in enumerate(theirs) if each.roll is None and each not in ours]
        if same := [at for at in others if theirs[at].text.split() == bare.split()]:
            theirs[same[0]] = piece
        elif revised := [at for at in others if bare.strip() and alike(theirs[at].text, bare)]:
            theirs[revised[0]] = paragraphs(" ".join([theirs[revised[0]].text.rstrip(), *lost]))[0]
        elif base is not None:
            theirs[after:after] = paragraphs(" ".join(lost))
    return theirs


def _roll_key(body: str, seen: Counter[str]) -> str:
    seen[body] += 1
    return fingerprint(f"{seen[body]} {body}")


def _passages_by_next_roll(stored: list[Entry]) -> dict[int | None, list[Entry]]:
    found: dict[int | None, list[Entry]] = {}
    roll = None
    for entry in reversed(stored):
        if entry.kind == "prose":
            found.setdefault(roll, []).insert(0, entry)
        else:
            roll = entry.id
    return found


def _gaps(pieces: list[Piece]) -> Iterator[tuple[int | None, list[NewEntry]]]:
    """What stands before each of the chapter's rolls, by that roll's id, and then before its end."""
    blocks: list[NewEntry] = []
    texts: list[str] = []
    for piece in [*pieces, None]:
        if piece is not None and piece.roll is None:
            texts.append(piece.text)
        elif piece is None or isinstance(piece.roll, Record | Entry):
            blocks += [PASSAGE_BREAK.join(texts)] if any(texts) else []
            texts = []
            if piece is not None and isinstance(piece.roll, Record):
                blocks.append(piece.roll)
                continue
            yield (piece.roll.id if piece and isinstance(piece.roll, Entry) else None), blocks
            blocks = []


def _rewrite(edit: Edit, spot: Spot, old: list[Entry], blocks: list[NewEntry]) -> None:
    if old and blocks and isinstance(blocks[0], str) and 0 < len(blocks[0]) <= entries.LONGEST_PASSAGE:
        entries.set_prose(edit, old[0], blocks[0])
        old, blocks = old[1:], blocks[1:]
    for entry in old:
        edit.update(entry, shelf=Shelf.GONE)  # the revision has its words
    add_blocks(edit, spot, blocks)


def _passages(text: str) -> Iterator[str]:
    """The text, cut at paragraphs if it is too long for one passage."""
    start = 0
    while len(text) - start > entries.LONGEST_PASSAGE:
        end = start + entries.LONGEST_PASSAGE
        cuts = ((text.rfind(gap, start + 1, end), len(gap)) for gap in (PASSAGE_BREAK, "\n", " "))
        cut, gap = next((found for found in cuts if found[0] > 0), (end, 0))
        yield text[start:cut]
        start = cut + gap
    if text[start:]:
        yield text[start:]
