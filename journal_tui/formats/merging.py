"""Bringing edits made in a file back into a chapter that may have changed meanwhile."""

from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from hashlib import blake2s
from typing import NamedTuple


class Piece(NamedTuple):
    """A paragraph or a roll. Equal keys mean the same piece."""

    key: str
    text: str = ""
    roll: object = None
    """Whatever stands for the roll, or None for a paragraph."""


CONFLICT = Piece(
    "conflict", "%%Conflict: the paragraph above is the imported file's version of the one below.%%"
)
_REACH = 20


def fingerprint(text: str) -> str:
    return blake2s(text.encode(), digest_size=4).hexdigest()


def paragraphs(text: str) -> list[Piece]:
    """Joined by blank lines, their texts are the passage again, to the letter."""
    return [Piece(fingerprint(part.rstrip()), part) for part in text.split("\n\n")] if text else []


def alike(one: str, other: str) -> bool:
    """Whether one text could be a revision of the other."""
    ours, theirs = set(one.casefold().split()), set(other.casefold().split())
    return 2 * len(ours & theirs) >= max(len(ours), len(theirs))


def merge(base: Sequence[str], ours: list[Piece], theirs: list[Piece]) -> list[Piece]:
    """The chapter (`ours`) with the edits that turned the pieces keyed `base` into the file (`theirs`).

    The chapter's rolls all stay, in order. A paragraph reworded on both sides stays in both versions.
    """
    in_ours, in_theirs = _matches(base, ours), _matches(base, theirs)
    shared = [(at, in_ours[at], in_theirs[at]) for at in in_ours if at in in_theirs]
    known = {*base, *_keys(ours)}
    merged: list[Piece] = []
    b = o = t = 0
    for b_end, o_end, t_end in [*shared, (len(base), len(ours), len(theirs))]:
        before, mine, file = list(base[b:b_end]), ours[o:o_end], theirs[t:t_end]
        if _keys(file) in (before, _keys(mine)):
            merged += mine
        else:
            gone = set(before) - set(_keys(mine))
            edits = [p for p in file if p.key not in gone and (p.roll is None or p.key not in known)]
            merged += _combine(mine, edits, _keys(file), set(before))
        merged += ours[o_end : o_end + 1]
        b, o, t = b_end + 1, o_end + 1, t_end + 1
    return merged


def _combine(mine: list[Piece], edits: list[Piece], file: list[str], before: set[str]) -> list[Piece]:
    """The file's edits, with our rolls and our new paragraphs about where they were."""
    merged: list[Piece] = []
    waiting = list(edits)
    old_to_come = sum(piece.key in before for piece in mine)
    for piece in mine:
        is_new = piece.key not in before
        revised = 0
        if piece.roll is None:
            nearby = enumerate(waiting[:_REACH], 1)
            revised = next((count for count, edit in nearby if alike(piece.text, edit.text)), 0)
        count = revised
        if piece.roll is not None and piece.key in file:
            ahead = set(file[: file.index(piece.key)])
            count = sum(edit.key in ahead for edit in waiting)
        elif is_new and not revised and not old_to_come and not set(_keys(waiting)) & set(_keys(mine)):
            count = len(waiting)  # what was added here since comes after all that the file has
        merged += waiting[:count]
        del waiting[:count]
        old_to_come -= not is_new
        if piece.roll is not None or (is_new and not (revised and merged[-1].key == piece.key)):
            merged += [CONFLICT, piece] if revised else [piece]
    return merged + waiting


def _matches(base: Sequence[str], pieces: list[Piece]) -> dict[int, int]:
    blocks = SequenceMatcher(None, base, _keys(pieces), autojunk=False).get_matching_blocks()
    return {start + step: other + step for start, other, size in blocks for step in range(size)}


def _keys(pieces: Iterable[Piece]) -> list[str]:
    return [piece.key for piece in pieces]
