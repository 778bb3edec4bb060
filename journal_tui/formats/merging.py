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
    if not edits or all(piece.roll is None and piece.key in before for piece in mine):
        return edits + [piece for piece in mine if piece.roll is not None or piece.key not in before]
    merged: list[Piece] = []
    waiting = list(edits)
    for piece in mine:
        if piece.roll is not None:
            ahead = set(file[: file.index(piece.key)] if piece.key in file else ())
            while waiting and waiting[0].key in ahead:
                merged.append(waiting.pop(0))
            merged.append(piece)
            continue
        nearby = enumerate(waiting[:_REACH], 1)
        revised = next((count for count, edit in nearby if alike(piece.text, edit.text)), 0)
        merged += waiting[:revised]
        del waiting[:revised]
        if piece.key not in before and not (revised and merged[-1].key == piece.key):
            merged += [CONFLICT, piece] if revised else [piece]
    return merged + waiting


def _matches(base: Sequence[str], pieces: list[Piece]) -> dict[int, int]:
    blocks = SequenceMatcher(None, base, _keys(pieces), autojunk=False).get_matching_blocks()
    return {start + step: other + step for start, other, size in blocks for step in range(size)}


def _keys(pieces: Iterable[Piece]) -> list[str]:
    return [piece.key for piece in pieces]
