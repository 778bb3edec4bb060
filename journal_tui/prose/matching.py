"""Which paragraph, or word, of an earlier text each one of a later text came from."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Container, Hashable, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise, product, takewhile
from typing import NamedTuple

UNSPACED = r"[^\x00-\u2fff\U000323b0-\U0010ffff]"
"""A character of a script without spaces. Naming all the others compiles in a quarter of the time."""

_WORD = re.compile(rf"{UNSPACED}|\w+")
_SPACED_WORD = re.compile(rf"\s*(?:(?:(?!{UNSPACED})\w)+|\S)(?:\s+\Z)?")
_MOVED = 3
"""Words and marks in a row that are taken to have moved, and not to have been written again."""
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
    found: dict[int, int] = {}
    _match_equal(old, new, found)
    _match_alike(old, new, found, [(range(len(old)), range(len(new)))], least=0.75, words=_DISTINCT)
    _match_alike(old, new, found, _gaps(old, new, found), least=0.4 if by_place else 0.5, words=1)
    if by_place and len(found) < min(len(old), len(new)):
        _match_by_place(old, new, found)
    return found


def match_words(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """Likewise for words: phrases that have kept their order, then those that have moved, then the rest.

    The rest come last, or a full stop that happens to be in order would be taken from a sentence that moved.
    """
    shortest = min(len(old), len(new))
    head = next((at for at in range(shortest) if old[at] != new[at]), shortest)
    tail = next((at for at in range(shortest - head) if old[~at] != new[~at]), shortest - head)
    ends = [{at: at for at in range(head)}, {len(new) + ~at: len(old) + ~at for at in range(tail)}]
    found = _together(end for end in ends if len(end) >= _MOVED)
    in_order = _shared_runs(old, new, found)
    found |= _together(run for run in in_order if len(run) >= _MOVED)
    while phrases := [run for run in _shared_runs(old, new, found) if len(run) >= _MOVED]:
        found |= _together(phrases)
    taken = set(found.values())
    found |= {at: was for at, was in _together(in_order).items() if at not in found and was not in taken}
    _match_beside(old, new, found)
    # A word or two have moved if they are much of all that seems new.
    left = len(new) - len(found)
    return found | _together(
        run for run in _shared_runs(old, new, found) if len(run) >= max(min(2, left), left / 2)
    )


def overlaps(old: dict[int, str], new: dict[int, str]) -> Iterator[tuple[int, int]]:
    """The keys, new and old, of two texts of which one has most of the other's phrases."""
    ours, theirs = ({at: _phrases(text) for at, text in side.items()} for side in (old, new))
    for _, later, earlier in _likenesses(ours, theirs, least=2):
        if 2 * len(ours[earlier] & theirs[later]) >= min(len(ours[earlier]), len(theirs[later])):
            yield later, earlier


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def spaced_words(text: str) -> list[str]:
    """Its words and marks, each with the space before it. Joined, they are the text."""
    return _SPACED_WORD.findall(text)


def longest_rise(values: Sequence[int] | Sequence[str]) -> list[int]:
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


def is_distinct(text: str) -> bool:
    return len(_WORD.findall(text[:200])) >= _DISTINCT


def _shared_runs(old: Sequence[str], new: Sequence[str], found: dict[int, int]) -> list[dict[int, int]]:
    """Among the words that are not matched yet, the runs that both have in the same order."""
    taken = set(found.values())
    before = [at for at in range(len(old)) if at not in taken]
    return _runs(old, new, before, [at for at in range(len(new)) if at not in found])


def _match_beside(old: Sequence[str], new: Sequence[str], found: dict[int, int]) -> None:
    """Words that an edit has cut off from a phrase which moved, and that still stand next to it."""
    taken = set(found.values())
    for (later, earlier), step in product(sorted(found.items()), (-1, 1)):
        if (after := _loose(new, later, step, found)) and (before := _loose(old, earlier, step, taken)):
            found |= (more := _together(_runs(old, new, before, after)))
            taken.update(more.values())


def _loose(words: Sequence[str], beside: int, step: int, taken: Container[int]) -> list[int]:
    """The indexes on one side of a word, up to the next that is taken."""
    indexes = range(beside + step, len(words) if step > 0 else -1, step)
    return list(takewhile(lambda at: at not in taken, indexes))


def _runs(
    old: Sequence[str], new: Sequence[str], before: list[int], after: list[int]
) -> list[dict[int, int]]:
    from difflib import SequenceMatcher

    matcher = SequenceMatcher(None, [old[at] for at in before], [new[at] for at in after])
    return [
        dict(zip(after[later : later + size], before[earlier : earlier + size], strict=True))
        for earlier, later, size in matcher.get_matching_blocks()
    ]


def _together(runs: Iterable[dict[int, int]]) -> dict[int, int]:
    return {later: earlier for run in runs for later, earlier in run.items()}


def _match_equal(old: Sequence[Strand], new: Sequence[Strand], found: dict[int, int]) -> None:
    """Lines that stand once in each; then, between those, lines that are repeated, such as scene breaks."""
    ours, theirs = Counter(old), Counter(new)
    places = {line: index for index, line in enumerate(old)}
    found.update({index: places[line] for index, line in enumerate(new) if ours[line] == 1 == theirs[line]})
    taken = set(found.values())
    for before, after in [*_gaps(old, new, found), (range(len(old)), range(len(new)))]:
        waiting: dict[Hashable, list[int]] = {}
        for index in reversed(_free(old, before, taken)):
            waiting.setdefault(old[index], []).append(index)
        for index in _free(new, after, found):
            if equal := waiting.get(new[index]):
                found[index] = equal.pop()
                taken.add(found[index])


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
        for likeness, later, earlier in sorted(_likenesses(ours, theirs, words), key=lambda each: -each[0]):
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


def _likenesses(
    ours: dict[int, set[str]], theirs: dict[int, set[str]], least: int
) -> Iterator[tuple[float, int, int]]:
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


def _phrases(text: str) -> set[str]:
    return set(map(" ".join, pairwise(words_of(text))))
