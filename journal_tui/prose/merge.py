"""Joins two edits of the same text without losing a word of either."""

from difflib import SequenceMatcher
from typing import NamedTuple

THEIRS = "%%Conflict: this was changed in two places at once. The other version follows.%%"
MINE = "%%Conflict: this version follows. Keep what you want, and delete these notes.%%"
END = "%%End of conflict.%%"


class Merged(NamedTuple):
    text: str
    conflict: bool


def merge(base: str, mine: str, theirs: str) -> Merged:
    """Edits of different lines both apply. Where they touch the same lines, both versions stay, marked."""
    if theirs in (base, mine):
        return Merged(mine, False)
    if mine == base:
        return Merged(theirs, False)
    old, ours, others = base.split("\n"), mine.split("\n"), theirs.split("\n")
    in_ours, in_others = _kept_lines(old, ours), _kept_lines(old, others)
    anchors = [(line, in_ours[line], in_others[line]) for line in in_ours if line in in_others]
    lines: list[str] = []
    conflict = False
    start = (0, 0, 0)
    for stop in [*anchors, (len(old), len(ours), len(others))]:
        was, here, there = (text[a:b] for text, a, b in zip((old, ours, others), start, stop, strict=True))
        if there in (was, here):
            lines += here
        elif here == was:
            lines += there
        else:
            lines += [THEIRS, *there, MINE, *here, END]
            conflict = True
        lines += old[stop[0] : stop[0] + 1]
        start = (stop[0] + 1, stop[1] + 1, stop[2] + 1)
    return Merged("\n".join(lines), conflict)


def _kept_lines(old: list[str], new: list[str]) -> dict[int, int]:
    blocks = SequenceMatcher(None, old, new).get_matching_blocks()
    return {a + step: b + step for a, b, size in blocks for step in range(size)}
