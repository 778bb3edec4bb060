"""Which sentences of a later text have words from which of an earlier one.

Any two sentences may have a "the" or a full stop in common. So words are only ever followed between
sentences that are linked here, and the rest count as deleted or new.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from string import whitespace
from typing import NamedTuple

from journal_tui.prose.matching import Strand, likenesses, longest_rise, match_equal, words_of

UNSPACED_STOPS = "。！？"
STOPS = f".!?…।؟{UNSPACED_STOPS}"
CLOSERS = "\"'”’“»«)]*_」』"
"""What may follow a stop and still belong to its sentence."""

_CLOSING = f"[{re.escape(CLOSERS)}]*"
_END = re.compile(rf"[{UNSPACED_STOPS}]+{_CLOSING}|(?<![{STOPS}])[{STOPS}]+{_CLOSING}(?=\s+(\S))")
_A_PHRASE = 3
"""Words in a row."""
_MANY_PHRASES = 4
"""More than two sentences share by chance."""


class SentenceLink(NamedTuple):
    """By the sentences' indexes."""

    new: int
    old: int
    words: int
    """How many have passed."""
    verbatim: bool


def sentences(text: str) -> list[str]:
    """Each with the space before it. Joined, they are the text. "“No!” she said." is one."""
    ends = (end.end() for end in _END.finditer(text) if end[0] == "." or not (end[1] or "").islower())
    return [text[start:end] for start, end in pairwise([0, *ends, len(text)]) if start < end]


def ends_a_sentence(text: str, stops: str = STOPS) -> bool:
    return text.rstrip(CLOSERS + whitespace).endswith(tuple(stops))


def link_sentences(old: Sequence[str], new: Sequence[str]) -> list[SentenceLink]:
    """In order. Those that are equal or much alike are linked anywhere, and neighbours for less."""
    equal = match_equal(*([Strand(each.strip()) for each in side] for side in (old, new)))
    links = [
        SentenceLink(later, earlier, len(words_of(new[later])), True) for later, earlier in equal.items()
    ]
    ours, theirs = _changed(old, set(equal.values())), _changed(new, set(equal))
    links += _linked(ours, theirs, _Sentence.is_much_like)
    for before, after in list(_neighbourhoods(links, len(old), len(new))):
        links += _linked(_among(ours, before), _among(theirs, after), _Sentence.may_have_become)
    return sorted([*links, *_linked(_unlinked(ours), _unlinked(theirs), _Sentence.is_two_thirds_of)])


def unmoved(links: list[SentenceLink]) -> list[SentenceLink]:
    """As many of these links, which are in order, as don't cross each other."""
    return [links[at] for at in longest_rise([(link.old, link.new) for link in links])]


def link_paragraphs(old: dict[int, str], new: dict[int, str]) -> list[SentenceLink]:
    """The links of their sentences, by the paragraphs' keys."""
    before, after = (
        [(at, each) for at in sorted(side) for each in sentences(side[at])] for side in (old, new)
    )
    links = link_sentences([each for _, each in before], [each for _, each in after])
    return [link._replace(new=after[link.new][0], old=before[link.old][0]) for link in links]


class _Sentence:
    """What is left of it, once the words that have been accounted for are taken away."""

    def __init__(self, text: str) -> None:
        words = words_of(text)
        self.words = Counter(words)
        self.phrases = set(zip(*(words[at:] for at in range(_A_PHRASE)), strict=False))
        self.is_whole = True

    def is_much_like(self, other: "_Sentence") -> bool:
        """They share most of their words, or many phrases, or one has little but a phrase of the other."""
        shared, sizes = (self.words & other.words).total(), (self.words.total(), other.words.total())
        enough = 1 if shared >= 0.75 * min(sizes) else _MANY_PHRASES
        is_alike = 2 * shared >= 0.7 * sum(sizes) or len(self.phrases & other.phrases) >= enough
        return is_alike and shared >= _A_PHRASE

    def may_have_become(self, other: "_Sentence") -> bool:
        """They share a third of their words, or half of one of them, as when a sentence is cut in two."""
        shared = (self.words & other.words).total()
        sizes = [each.words.total() for each in (self, other) if each.is_whole]
        is_a_third = len(sizes) == 2 and 0 < sum(sizes) <= 6 * shared
        return is_a_third or any(0 < size <= 2 * shared for size in sizes)

    def is_two_thirds_of(self, other: "_Sentence") -> bool:
        """Which is all the evidence that a very short one can have."""
        shared = (self.words & other.words).total()
        return shared > 1 and 3 * shared >= 2 * max(self.words.total(), other.words.total())

    def pass_to(self, other: "_Sentence") -> int:
        words, phrases = self.words & other.words, self.phrases & other.phrases
        for each in (self, other):
            each.words, each.phrases, each.is_whole = each.words - words, each.phrases - phrases, False
        return words.total()


def _changed(texts: Sequence[str], equal: set[int]) -> dict[int, _Sentence]:
    return {at: _Sentence(text) for at, text in enumerate(texts) if at not in equal}


def _among(changed: dict[int, _Sentence], indexes: range) -> dict[int, _Sentence]:
    return {at: changed[at] for at in indexes if at in changed}


def _unlinked(changed: dict[int, _Sentence]) -> dict[int, _Sentence]:
    return {at: each for at, each in changed.items() if each.is_whole}


def _linked(
    ours: dict[int, _Sentence],
    theirs: dict[int, _Sentence],
    are_alike: Callable[[_Sentence, _Sentence], bool],
) -> Iterator[SentenceLink]:
    """The likeliest first."""
    old, new = ({at: set(each.words) for at, each in side.items()} for side in (ours, theirs))
    for _, later, earlier in sorted(likenesses(old, new, least=1), key=lambda each: -each[0]):
        if are_alike(ours[earlier], theirs[later]):
            yield SentenceLink(later, earlier, ours[earlier].pass_to(theirs[later]), False)


def _neighbourhoods(links: list[SentenceLink], olds: int, news: int) -> Iterator[tuple[range, range]]:
    """The sentences of each text from one unmoved link to the next."""
    steady = [(-1, -1), *((link.old, link.new) for link in unmoved(sorted(links))), (olds, news)]
    for (old, new), (next_old, next_new) in pairwise(steady):
        if next_old - old > 1 or next_new - new > 1:
            yield range(old, next_old + 1), range(new, next_new + 1)
