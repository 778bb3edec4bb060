"""Writing imported text into a chapter: a new one, or one that a file has changed."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import groupby
from typing import NamedTuple

import msgspec

from journal_tui.formats.editable import Edited, roll_key, withheld_notes
from journal_tui.formats.passages import trimmed
from journal_tui.formats.pieces import Piece, alike, fingerprint, paragraphs
from journal_tui.formats.reading.drafts import FileChapter
from journal_tui.journal import entries
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.entries import PASSAGE_BREAK
from journal_tui.journal.exports.compiling import prose_of, runs
from journal_tui.journal.folding import Spot
from journal_tui.journal.imports import moved_text
from journal_tui.journal.merging import conflicts, reading
from journal_tui.journal.merging.applying import Applier
from journal_tui.journal.merging.guessing_text import guessed_text
from journal_tui.journal.merging.state import Key, Part, State, ThingFields
from journal_tui.journal.merging.three_way import three_way
from journal_tui.prose.matching import longest_rise
from journal_tui.prose.notes import NOTE
from journal_tui.prose.paragraphs import conflict_count, read_parts
from journal_tui.storage import revisions
from journal_tui.storage.edit import Edit
from journal_tui.story.records import Record, fill_mentions
from journal_tui.story.rows import Chapter, Entry, encode, new_uid
from journal_tui.story.upshots import briefly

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
        roll_key(entry.uid): [
            fill_mentions(line.text, campaign.name_of)
            for line in entry.record.lines + briefly(entry.record).lines
        ]
        for home in homes_of(campaign, chapter, edited.base or [], edited)
        for entry in campaign.read.entries(home.id)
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


def homes_of(campaign: Campaign, chapter: Chapter, base: list[str], edited: Edited | None) -> list[Chapter]:
    """The chapter, and those that some of its text has since been split off or merged into, in order."""
    homes = [chapter]
    missing = set(base) - {piece.key for piece in chapter_pieces(campaign.read.entries(chapter.id), edited)}

    def has_some(other: int | None) -> bool:
        pieces = chapter_pieces(campaign.read.entries(other), edited) if other and missing else []
        return any(p.key in missing and (p.roll or len(p.text.split()) > 1) for p in pieces)

    for home in homes if missing else ():  # it grows
        following = [
            key for key, link in campaign.tree.links.items() if link.parent == home.id and key != chapter.id
        ]
        homes += map(campaign.chapter, filter(has_some, following))
    above = chapter.parent if chapter.shelf and has_some(chapter.parent) else None
    return [campaign.chapter(above), *homes] if above else homes


def update_chapter(
    campaign: Campaign, chapter: Chapter, base: list[str] | None, theirs: list[Piece], edited: Edited | None
) -> Update:
    """Merges a file into its chapter. Without a `base`, nothing that either has is taken for deleted."""
    if [piece.key for piece in theirs] == base:
        return Update(False)
    stored = {
        home.uid: campaign.read.entries(home.id) for home in homes_of(campaign, chapter, base or [], edited)
    }
    ours = [piece for entries in stored.values() for piece in chapter_pieces(entries, edited)]
    gone, elsewhere = set(base or ()) - {piece.key for piece in ours}, moved_text.Elsewhere()
    if gone - {piece.key for piece in theirs}:  # only then has the file an edit to send after them
        elsewhere = moved_text.find(campaign, gone, stored, lambda passage: _pieces_of(passage, edited))
    ours += elsewhere.pieces
    theirs = _with_lost_notes(theirs, ours, base) if edited else theirs
    reader = _PieceReader(ours, theirs, base or [], edited)
    reader.learn(entry.body for entries in stored.values() for entry in entries if entry.kind == "prose")
    reader.learn(p.text for parts in elsewhere.texts.values() for p in parts if not isinstance(p, Key))
    if reader.lacks(base or []):  # changed on both sides, so only a revision can have it
        kept = revisions.with_text(campaign.read, chapter.id)
        reader.learn({text for each in kept for _, text in each.passages})
    here = State(texts={uid: reading.parts_of(entries) for uid, entries in stored.items()})
    there = State(reader.new_cards, {chapter.uid: reader.parts(_rolls_in_order(theirs, ours))})
    all_here = [part for parts in here.texts.values() for part in parts]
    unsure = base is None or reader.lacks(base)
    moved, unmoved = elsewhere.moved(known := reader.parts(base or []), all_here)
    start = guessed_text(known, all_here + moved, there.texts[chapter.uid], alike=unsure)
    here.texts |= elsewhere.texts
    there.texts |= unmoved
    merged = three_way(State(texts={chapter.uid: start} | unmoved), there, here, ("the file", "the journal"))
    made = sum(conflict_count(parts) - conflict_count(here.texts[uid]) for uid, parts in merged.texts.items())
    with campaign.edit() as edit:
        (applier := Applier(campaign, edit, "before an import")).apply(merged)
        applier.keep_in_sight()
        if made > 0:
            conflicts.note(campaign, applier.changes)
    return Update(bool(applier.changes), max(0, made))


class _PieceReader:
    """Turns a file's keys into the journal's paragraphs and cards."""

    def __init__(
        self, ours: list[Piece], theirs: list[Piece], base: list[str], edited: Edited | None
    ) -> None:
        self.new_cards: dict[Key, ThingFields] = {}
        self._edited = edited
        self._pieces = {piece.key: piece for piece in (*theirs, *ours)}
        self._notes: dict[str, str] = {}
        self._cards = {p.key: Key("card", p.roll.uid) for p in ours if isinstance(p.roll, Entry)}
        for piece in theirs:
            if isinstance(piece.roll, Record) and piece.key not in self._cards and piece.key not in base:
                key = self._cards[piece.key] = Key("card", new_uid())
                self.new_cards[key] = {"card": ["record", msgspec.json.decode(encode(piece.roll))]}

    def learn(self, passages: Iterable[str]) -> None:
        for text in passages:
            self._notes |= {fingerprint(note[0]): note[0] for note in NOTE.finditer(text)}
            for piece in _pieces_of(text, self._edited):
                self._pieces.setdefault(piece.key, piece)

    def lacks(self, keys: list[str]) -> bool:
        return any(key not in self._pieces for key in keys)

    def parts(self, keys: list[str]) -> list[Part]:
        blocks: list[str | Key] = []
        known = (self._pieces[key] for key in keys if key in self._pieces)
        present = (piece for piece in known if piece.roll is None or piece.key in self._cards)
        for is_prose, run in groupby(present, lambda piece: piece.roll is None):
            if is_prose:
                text = PASSAGE_BREAK.join(piece.text for piece in run)
                blocks.append(self._edited.spelling.passage(text, self._notes) if self._edited else text)
            else:
                blocks += (self._cards[piece.key] for piece in run)
        return read_parts(blocks)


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
