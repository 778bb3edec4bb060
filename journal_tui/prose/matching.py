"""Which paragraph of an earlier text each one of a later text came from."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

UNSPACED = r"[^\x00-\u2fff\U000323b0-\U0010ffff]"
"""A character of a script without spaces. Naming all the others compiles in a quarter of the time."""

_WORD = re.compile(rf"{UNSPACED}|\w+")
_DISTINCT = 4
"""Words from which a paragraph is taken for itself wherever it turns up."""
_COMMON = 50
"""A word that so many paragraphs have is no clue to which is which."""


class Strand(NamedTuple):
    """A paragraph's text, or a landmark between paragraphs, such as a card or a chapter's start."""

    text: str
    landmark: bool = False
    begins_chapter: bool = False


def match(old: Sequence[Strand], new: Sequence[Strand], by_place: bool = True) -> dict[int, int]:
    """For each index in `new` that has a forerunner, its index in `old`.

    Equal text counts first, then like text, and then `by_place` having its place in the same chapter.
    """
    found = match_equal(old, new)
    _match_alike(old, new, found, [(range(len(old)), range(len(new)))], least=0.75, words=_DISTINCT)
    _match_alike(old, new, found, _gaps(old, new, found), least=0.4 if by_place else 0.5, words=1)
    if by_place and len(found) < min(len(old), len(new)):
        _match_by_place(old, new, found)
    return found


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def longest_rise(values: Sequence[int] | Sequence[str] | Sequence[tuple[int, int]]) -> list[int]:
    """The indexes of as many values as are already in rising order."""
    ends: list[int] = []
    before: list[int] = []
    for index, value in enumerate(values):
        length = bisect_left(ends, value, key=values.__getitem__)  # type: ignore[call-overload]
        before.append(ends[length - 1] if length else -1)
        ends[length : length + 1] = [index]
    series, index = [], ends[-1] if ends else -1
    while index >= 0:
        series.append(index)
        index = before[index]
    return series[::-1]


def linked_groups(links: Iterable[tuple[int, int]]) -> list[tuple[list[int], list[int]]]:
    """Of old and new indexes that these pairs join, directly or through others. Each side is in order."""
    neighbours: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for old, new in links:
        neighbours.setdefault((0, old), []).append((1, new))
        neighbours.setdefault((1, new), []).append((0, old))
    groups = []
    for first in sorted(neighbours):
        sides: tuple[list[int], list[int]] = [], []
        waiting = [first]
        while waiting:
            if (member := waiting.pop()) in neighbours:
                sides[member[0]].append(member[1])
                waiting += neighbours.pop(member)
        if sides[0]:
            groups.append((sorted(sides[0]), sorted(sides[1])))
    return groups


def is_distinct(text: str) -> bool:
    return len(_WORD.findall(text[:200])) >= _DISTINCT


def match_equal(old: Sequence[Strand], new: Sequence[Strand]) -> dict[int, int]:
    """Lines that stand once in each; then, between those, lines that are repeated, such as scene breaks."""
    ours, theirs = Counter(old), Counter(new)
    places = {line: index for index, line in enumerate(old)}
    found = {index: places[line] for index, line in enumerate(new) if ours[line] == 1 == theirs[line]}
    taken = set(found.values())
    for before, after in [*_gaps(old, new, found), (range(len(old)), range(len(new)))]:
        waiting: dict[Hashable, list[int]] = {}
        for index in reversed(_free(old, before, taken)):
            waiting.setdefault(old[index], []).append(index)
        for index in _free(new, after, found):
            if equal := waiting.get(new[index]):
                found[index] = equal.pop()
                taken.add(found[index])
    return found


def _match_alike(
    old: Sequence[Strand],
    new: Sequence[Strand],
    found: dict[int, int],
    gaps: Sequence[tuple[range, range]],
    least: float,
    words: int,
) -> None:
    taken = set(found.values())
    for before, after in gaps:
        ours = {index: _words(old[index]) for index in _free(old, before, taken)}
        theirs = {index: _words(new[index]) for index in _free(new, after, found)} if ours else {}
        for likeness, later, earlier in sorted(likenesses(ours, theirs, words), key=lambda each: -each[0]):
            if likeness >= least and later not in found and earlier not in taken:
                found[later] = earlier
                taken.add(earlier)


def _match_by_place(old: Sequence[Strand], new: Sequence[Strand], found: dict[int, int]) -> None:
    taken = set(found.values())
    was_in, is_in = (
        list(accumulate(side, lambda above, line: line if line.begins_chapter else above, initial=Strand("")))
        for side in (old, new)
    )
    for before, after in _gaps(old, new, found):
        pairs = zip(_free(new, after, found), _free(old, before, taken), strict=False)
        found.update({later: earlier for later, earlier in pairs if is_in[later] == was_in[earlier]})


def likenesses(
    ours: dict[int, set[str]], theirs: dict[int, set[str]], least: int
) -> Iterator[tuple[float, int, int]]:
    """For each of `theirs`, a few of `ours` that share `least` words: their likeness, and both keys."""
    having: dict[str, list[int]] = {}
    for index, words in ours.items() if theirs else ():
        for word in words:
            having.setdefault(word, []).append(index)
    for later, words in theirs.items():
        clues = Counter(
            index for word in words if len(having.get(word, ())) < _COMMON for index in having.get(word, ())
        )
        for earlier in sorted(clues, key=lambda index: (-clues[index], index))[:8]:
            if (shared := len(words & ours[earlier])) >= least:
                yield 2 * shared / (len(words) + len(ours[earlier])), later, earlier


def _gaps(old: Sequence[Strand], new: Sequence[Strand], found: dict[int, int]) -> list[tuple[range, range]]:
    """The stretches of each between lines that are matched and have kept their order.

    A landmark that is new, or gone, parts nothing: a card may land right beside a paragraph being reworded.
    """
    pairs = sorted(found.items())
    steady = [(-1, -1), *(pairs[at] for at in longest_rise([earlier for _, earlier in pairs]))]
    return [
        (range(first[1] + 1, second[1]), range(first[0] + 1, second[0]))
        for first, second in pairwise([*steady, (len(new), len(old))])
        if second[0] - first[0] > 1 and second[1] - first[1] > 1
    ]


def _free(lines: Sequence[Strand], indexes: range, taken: dict[int, int] | set[int]) -> list[int]:
    return [index for index in indexes if index not in taken and not lines[index].landmark]


def _words(line: Strand) -> set[str]:
    return set(words_of(line.text))
