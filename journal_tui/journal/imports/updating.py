"""Writing imported text into a chapter: a new one, or one that a file has changed."""

from collections import Counter
from collections.abc import Iterator
from functools import reduce
from itertools import groupby
from typing import NamedTuple

import msgspec

from journal_tui.formats.drafts import FileChapter
from journal_tui.formats.editable import Edited, roll_key, withheld_notes
from journal_tui.formats.passages import trimmed
from journal_tui.formats.pieces import Piece, alike, fingerprint, paragraphs
from journal_tui.journal import entries
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.entries import PASSAGE_BREAK
from journal_tui.journal.exports.compiling import prose_of, runs
from journal_tui.journal.folding import Spot
from journal_tui.journal.merging import conflicts, reading
from journal_tui.journal.merging.applying import Applier
from journal_tui.journal.merging.guessing import guessed_text
from journal_tui.journal.merging.state import Key, Part, State
from journal_tui.journal.merging.three_way import merge_parts
from journal_tui.prose.matching import longest_rise
from journal_tui.prose.notes import NOTE
from journal_tui.prose.paragraphs import conflict_count, read_parts
from journal_tui.storage import revisions
from journal_tui.storage.edit import Edit
from journal_tui.story.records import Record, fill_mentions
from journal_tui.story.rows import Chapter, Entry, encode, new_uid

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
            pieces += _pieces_of(prose_of(run), edited)
    return pieces


def update_chapter(
    campaign: Campaign, chapter: Chapter, base: list[str] | None, theirs: list[Piece], edited: Edited | None
) -> Update:
    """Merges a file into its chapter. Without a `base`, nothing that either has is taken for deleted."""
    stored = campaign.read.entries(chapter.id)
    ours = chapter_pieces(stored, edited)
    theirs = _with_lost_notes(theirs, ours, base) if edited else theirs
    if [piece.key for piece in theirs] in (base, [piece.key for piece in ours]):
        return Update(False)
    known = {piece.key: piece for piece in (*theirs, *ours)}
    prose = [prose_of(run) for run in runs(stored) if run[0].kind == "prose"]
    if not known.keys() >= set(base or ()):  # changed on both sides, so only a revision can have it
        earlier = {
            text for each in revisions.with_text(campaign.read, chapter.id) for _, text in each.passages
        }
        known = {piece.key: piece for text in earlier for piece in _pieces_of(text, edited)} | known
        prose += earlier
    notes = {fingerprint(note[0]): note[0] for text in prose for note in NOTE.finditer(text)}
    cards = {p.key: Key("card", p.roll.uid) for p in ours if isinstance(p.roll, Entry)}
    state = State()
    for piece in theirs:
        if isinstance(piece.roll, Record) and piece.key not in (*cards, *(base or ())):
            cards[piece.key] = Key("card", new_uid())
            state.things[cards[piece.key]] = {"card": ["record", msgspec.json.decode(encode(piece.roll))]}

    def parts(keys: list[str]) -> list[Part]:
        blocks: list[str | Key] = []
        pieces = [known[key] for key in keys if key in cards or (key in known and known[key].roll is None)]
        for is_prose, run in groupby(pieces, lambda piece: piece.roll is None):
            if is_prose:
                text = PASSAGE_BREAK.join(piece.text for piece in run)
                blocks.append(edited.spelling.passage(text, notes) if edited else text)
            else:
                blocks += (cards[piece.key] for piece in run)
        return read_parts(blocks)

    here, there = reading.parts_of(stored), parts(_rolls_in_order(theirs, ours))
    unsure = base is None or not known.keys() >= set(base)
    start = guessed_text(parts(base or []), here, there, alike=unsure)
    merged = state.texts[chapter.uid] = merge_parts(start, there, here, ("the file", "the journal"))
    with campaign.edit() as edit:
        (applier := Applier(campaign, edit, "before an import")).apply(state)
        if conflict_count(merged):
            conflicts.note(campaign, applier.changes)
    return Update(bool(applier.changes), max(0, conflict_count(merged) - conflict_count(here)))


def _pieces_of(passage: str, edited: Edited | None) -> list[Piece]:
    return edited.spelling.pieces(passage) if edited else paragraphs(trimmed(passage))


def _rolls_in_order(theirs: list[Piece], ours: list[Piece]) -> list[str]:
    """The file's keys, less any roll that it has twice or has moved past another."""
    places = {piece.key: at for at, piece in enumerate(ours) if piece.roll is not None}
    rolls = [at for at, piece in enumerate(theirs) if piece.key in places]
    strays = set(rolls) - {rolls[n] for n in longest_rise([places[theirs[at].key] for at in rolls])}
    return [piece.key for at, piece in enumerate(theirs) if at not in strays]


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
