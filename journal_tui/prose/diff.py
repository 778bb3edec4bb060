"""The change between two tapes: a patience diff by paragraphs, then by words.

difflib is quadratic on a chapter, and would as soon move a paragraph as the card beside it.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from journal_tui.prose.matching import UNSPACED, longest_rise
from journal_tui.prose.splices import Splice, Splices
from journal_tui.prose.tape import CLOSE, OPEN

_CARD = f"{OPEN}[^{CLOSE}]*{CLOSE}"
_PARAGRAPHS = re.compile(f"{_CARD}|\n|[^\n{OPEN}]+")
_WORDS = re.compile(rf"{_CARD}|(?:(?!{UNSPACED})\w)+|.", re.DOTALL)
_PASSES = ((_PARAGRAPHS, False), (_WORDS, False), (_WORDS, True), (_WORDS, True))


def difference(old: str, new: str) -> Splices:
    # Most of a long chapter is the same at both ends: leave that out, up to the nearest cards.
    shortest = min(len(old), len(new))
    same_head = bisect_left(range(1, shortest + 1), True, key=lambda size: not new.startswith(old[:size]))
    start = old.rfind(CLOSE, 0, same_head) + 1
    same_tail = bisect_left(
        range(1, shortest - start + 1), True, key=lambda size: not new.endswith(old[-size:])
    )
    card = old.find(OPEN, len(old) - same_tail)
    tail = 0 if card < 0 else len(old) - card
    return list(_splices(old[start : len(old) - tail], new[start : len(new) - tail], start, 0))


def _splices(old: str, new: str, offset: int, depth: int) -> Iterator[Splice]:
    if old == new:
        return
    if not old or not new or depth == len(_PASSES):
        yield Splice(offset, offset + len(old), new)
        return
    pattern, by_cards = _PASSES[depth]
    ours, theirs = pattern.findall(old), pattern.findall(new)
    places = list(accumulate(map(len, ours), initial=offset))
    low = their_low = 0
    for high, their_high in [*_anchors(ours, theirs, by_cards), (len(ours), len(theirs))]:
        gone, come = ours[low:high], theirs[their_low:their_high]
        if gone != come:
            head = _shared(gone, come)
            tail = _shared(gone[head:][::-1], come[head:][::-1])
            gone, come = gone[head : len(gone) - tail], come[head : len(come) - tail]
            yield from _splices("".join(gone), "".join(come), places[low + head], depth + 1)
        low, their_low = high + 1, their_high + 1


def _shared(ours: list[str], theirs: list[str]) -> int:
    pairs = enumerate(zip(ours, theirs, strict=False))
    return next((index for index, (one, other) in pairs if one != other), min(len(ours), len(theirs)))


def _anchors(ours: list[str], theirs: list[str], by_cards: bool) -> list[tuple[int, int]]:
    """The longest series of pieces that stand once in each list, in the same order."""
    our_counts, their_counts = Counter(ours), Counter(theirs)
    their_places = {piece: index for index, piece in enumerate(theirs)}
    pairs = [
        (index, their_places[piece])
        for index, piece in enumerate(ours)
        if our_counts[piece] == 1 == their_counts[piece] and piece.strip() and (by_cards or piece[0] != OPEN)
    ]
    return [pairs[at] for at in longest_rise([place for _, place in pairs])]
