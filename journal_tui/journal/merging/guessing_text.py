"""The paragraphs that two copies must have started from, as far as nothing records them.

Where it can't tell, the guess leaves a paragraph out, and then both copies' versions of it stay.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Container
from itertools import pairwise, product

from journal_tui.journal.merging.marks import NOVEL, Past, mark
from journal_tui.journal.merging.state import Key, Part, lines_of
from journal_tui.journal.merging.values import VAGUE
from journal_tui.prose.matching import (
    Strand,
    is_distinct,
    linked_groups,
    longest_rise,
    match,
    match_equal,
    words_of,
)
from journal_tui.prose.paragraphs import Paragraph
from journal_tui.prose.sentences import link_paragraphs
from journal_tui.prose.word_matching import match_words, spaced_words

_MOSTLY = 0.6
"""The share of their words that paragraphs keep when they are parted or joined, and edited a little."""
_MOST_REGROUPED = 20
_A_SENTENCE, _A_LONG_SENTENCE = 3, 8
"""In words."""

_Group = tuple[list[int], list[int]]
"""Some lines of each copy."""


def guessed_text(
    known: list[Part],
    one: list[Part],
    two: list[Part],
    pasts: tuple[Past, Past] = ((), ()),
    alike: bool = True,
) -> list[Part]:
    """With `alike`, two paragraphs that are much alike, and in one place, are taken for versions of one."""
    if lines_of(one) == lines_of(two) != lines_of(known):
        return one
    first, second = _Copy(known, one), _Copy(known, two)
    first.doubt_what_is_new_in(second)
    second.doubt_what_is_new_in(first)
    in_one_gap = _in_one_gap(first.lines, second.lines)
    twins, versions = _guess_overlapping((first, second), pasts, lambda *pair: alike and in_one_gap(*pair))
    pairs = _pairs(first, second, versions)
    paired = set(pairs.values())
    for theirs, ours in sorted(pairs.items()):
        is_near = in_one_gap(ours, theirs) or any(pairs.get(theirs + step) == ours + step for step in (-1, 1))
        forerunner = _forerunner(one[ours], two[theirs], pasts, alike and is_near)
        if forerunner and not _is_distinct(one[ours]):  # each may have written a "No." of its own
            above = first.is_new(ours - 1, first.guessed) and second.is_new(theirs - 1, twins)
            below = first.is_new(ours + 1, paired) and second.is_new(theirs + 1, pairs)
            if above or not is_near or (below and not (alike and words_of(first.lines[ours].text))):
                continue
        if forerunner:
            first.guessed[ours], twins[theirs] = forerunner, ours
    first.guess_deleted(pasts[1], first.guessed.keys(), list(second.guessed.values()))
    second.guess_deleted(pasts[0], twins.keys(), list(first.guessed.values()))
    intact = set(first.lines) & set(second.lines)
    for copy in (first, second):
        copy.guessed = _apart_from(known, intact, copy.guessed)
    twins = {theirs: ours for theirs, ours in twins.items() if ours in first.guessed}
    return _woven(known, first, second, twins)


class _Copy:
    """One copy's text, beside what is known of the start."""

    def __init__(self, known: list[Part], parts: list[Part]) -> None:
        self.parts, self.lines = parts, lines_of(parts)
        self._start = set(start := lines_of(known))
        self.known = match(start, self.lines)
        """For some of its parts, their index in the known start."""
        self.unknown = dict.fromkeys(at for at in range(len(parts)) if at not in self.known)
        self.guessed: dict[int, Part] = {}
        """For some of the others, what they were at the start."""

    def doubt_what_is_new_in(self, other: "_Copy") -> None:
        """A paragraph that the other copy has added isn't a rewording of what this one deleted there."""
        new = {other.lines[at] for at in other.unknown} - self._start
        self.known = {at: was for at, was in self.known.items() if self.lines[at] not in new}
        self.unknown = dict.fromkeys(at for at in range(len(self.parts)) if at not in self.known)

    def is_new(self, at: int, paired: Container[int]) -> bool:
        return at in self.unknown and at not in paired

    def changed(self, other: "_Copy") -> dict[int, str]:
        """Its unknown paragraphs that the other copy lacks, but for conflicts."""
        theirs = set(other.lines)
        lines = {at: self.lines[at] for at in self.unknown if self.lines[at] not in theirs}
        return {at: line.text for at, line in lines.items() if not line.landmark and "\n" not in line.text}

    def guess_deleted(self, others_past: Past, paired: Container[int], guessed: list[Part]) -> None:
        """What the other copy once had, and has nothing like, was there at the start."""
        parts = ((at, self.parts[at]) for at in self.unknown if at not in paired)
        gone = {at: part for at, part in parts if _is_in(part, others_past) and _is_distinct(part)}
        self.guessed |= _apart_from(guessed, set(self.lines), gone)


def _apart_from(start: list[Part], intact: Container[Strand], guesses: dict[int, Part]) -> dict[int, Part]:
    """Those whose words the `start` lacks. If it had them twice, each copy could seem to delete them."""
    there = {
        at: line.text for at, line in enumerate(lines_of(start) if guesses else ()) if line not in intact
    }
    texts = {at: part.text for at, part in guesses.items() if isinstance(part, Paragraph)}
    twice = {at for _, at in _overlaps(there, texts)}
    return {at: part for at, part in guesses.items() if at not in twice}


def _overlaps(ours: dict[int, str], theirs: dict[int, str]) -> dict[tuple[int, int], bool]:
    """Two paragraphs that share much, and whether that is too much for two writers to have hit upon."""
    passed, verbatim = Counter[tuple[int, int]](), Counter[tuple[int, int]]()
    for link in link_paragraphs(ours, theirs) if ours and theirs else ():
        passed[link.old, link.new] += link.words
        verbatim[link.old, link.new] += link.words if link.verbatim and link.words >= _A_SENTENCE else 0
    found = {}
    for (one, two), words in passed.items():
        smaller = min(len(words_of(ours[one])), len(words_of(theirs[two])))
        exact, is_half = verbatim[one, two], words > 1 and 2 * words >= smaller
        if exact or is_half:
            found[one, two] = bool(exact and is_half) or max(exact, words // 2) >= _A_LONG_SENTENCE
    return found


def _guess_overlapping(
    copies: tuple[_Copy, _Copy], pasts: tuple[Past, Past], is_in_place: Callable[[int, int], bool]
) -> tuple[dict[int, int], dict[int, int]]:
    """Guesses at what was moved or regrouped.

    Returns two tables from the second copy's parts to the first's: where the guess at them is, and which
    are left to be guessed as two versions of one paragraph.
    """
    first, second = copies
    overlaps = _overlaps(first.changed(second), second.changed(first))
    in_place = {pair for pair in overlaps if is_in_place(*pair)}
    certain = {pair for pair in overlaps if overlaps[pair]}
    twins, versions = dict[int, int](), dict[int, int]()
    for group in linked_groups(in_place | certain):
        if (members := (*group[0], *group[1])) not in in_place and len(members) <= _MOST_REGROUPED:
            _guess_regrouped(copies, group, pasts, _MOSTLY if certain.isdisjoint(product(*group)) else 0)
            twins |= {theirs: ours for ours, theirs in product(*group) if ours in first.guessed}
        elif members in certain:
            versions[members[1]] = members[0]
    return twins, versions


def _guess_regrouped(
    copies: tuple[_Copy, _Copy], group: _Group, pasts: tuple[Past, Past], least: float
) -> None:
    """The start had the older copy's paragraphs; of one that it has changed too, the words that both have."""
    texts = [{at: copy.lines[at].text for at in own} for copy, own in zip(copies, group, strict=True)]
    old = [{at for at, text in texts[side].items() if mark(text) in pasts[1 - side]} for side in (0, 1)]
    side = max((0, 1), key=lambda side: (len(old[side]) / len(texts[side]), len(texts[side])))
    own, others = (
        [(at, word) for at, text in texts[each].items() for word in spaced_words(f" {text}")]
        for each in (side, 1 - side)
    )
    shared = match_words([word for _, word in others], [word for _, word in own])
    if len(shared) < least * max(len(own), len(others)):  # two new texts may have phrases in common
        return
    # A space that only one of them has may belong to a word that it added.
    kept = {n: min(own[n][1], others[was][1], key=len) for n, was in shared.items()}
    kept |= {n: word for n, (at, word) in enumerate(own) if at in old[side]}
    for at in texts[side]:
        words = (kept[n] for n in sorted(kept) if own[n][0] == at)
        if (text := "".join(words).strip()) and isinstance(part := copies[side].parts[at], Paragraph):
            copies[side].guessed[at] = Paragraph.plain(text, part.gap)
    for copy, settled in zip(copies, group, strict=True):
        for at in settled:
            del copy.unknown[at]


def _pairs(first: _Copy, second: _Copy, versions: dict[int, int]) -> dict[int, int]:
    """For each unknown part of the second copy, the one of the first that is like it. Some are given."""
    ours, theirs = ([copy.lines[at] for at in copy.unknown] for copy in (first, second))
    found = match(ours, theirs, by_place=False)
    before, after = list(first.unknown), list(second.unknown)
    pairs = {after[later]: before[earlier] for later, earlier in found.items()}
    taken = set(versions.values())
    return {later: earlier for later, earlier in pairs.items() if earlier not in taken} | versions


def _woven(known: list[Part], first: _Copy, second: _Copy, twins: dict[int, int]) -> list[Part]:
    """The known parts, with each guessed one after whatever stands above it in the copy that it is from."""
    start: tuple[_Copy | None, int] = None, -1
    following = dict(pairwise([start, *((None, at) for at in range(len(known))), start]))
    for copy in (first, second):
        above = start
        for at in range(len(copy.parts)):
            if at in copy.guessed:
                following[copy, at], following[above] = following[above], (copy, at)
                above = copy, at
            elif at in copy.known:
                above = None, copy.known[at]
            elif copy is second and at in twins:
                above = first, twins[at]
    parts, (source, at) = [], following[start]
    while (source, at) != start:
        parts.append(source.guessed[at] if source else known[at])
        source, at = following[source, at]
    return parts


def _forerunner(one: Part, two: Part, pasts: tuple[Past, Past], alike: bool) -> Part | None:
    """What both came from, if they did. Where neither is known to be the older, its words are unknown."""
    if isinstance(one, Key) or isinstance(two, Key) or one.texts == two.texts:
        return one
    if not alike or any(mark(NOVEL, part.text) in past for part, past in zip((one, two), pasts, strict=True)):
        return None
    older = [part for part, past in ((one, pasts[1]), (two, pasts[0])) if _is_in(part, past)]
    return older[0] if len(older) == 1 else Paragraph.plain(f"{VAGUE}{one.text} {two.text}", one.gap)


def _in_one_gap(one: list[Strand], two: list[Strand]) -> Callable[[int, int], bool]:
    """Tells whether a line of each stands between the same two of those that both have, unmoved."""
    equal = sorted(match_equal(one, two).items())
    unmoved = [equal[at] for at in longest_rise([ours for _, ours in equal])]
    first, second = [ours for _, ours in unmoved], [theirs for theirs, _ in unmoved]
    return lambda ours, theirs: bisect_left(first, ours) == bisect_left(second, theirs)


def _is_in(part: Part, past: Past) -> bool:
    """A conflict is only if all its sides are."""
    return isinstance(part, Paragraph) and all(mark(text) in past for text in part.texts)


def _is_distinct(part: Part) -> bool:
    return isinstance(part, Key) or is_distinct(part.text)
