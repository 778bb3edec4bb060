"""Finding, among the paragraphs that a writer has changed, those that passed words to one another."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple, TypeVar

from journal_tui.prose.matching import match_words, spaced_words, words_of

T = TypeVar("T")

_MOST = 200
"""Paragraphs rewritten at once, past which it is a new text rather than an edit."""
_A_PHRASE = 3
"""Pairs of neighbouring words that are too many to turn up elsewhere by chance."""


class Regrouping(NamedTuple):
    """Indexes of lines, in order."""

    old: list[int]
    new: list[int]


def find(old: dict[int, str], new: dict[int, str], found: dict[int, int]) -> list[Regrouping]:
    """`found` has the old line that each new one came from. Within a regrouping, this corrects it."""
    changes: list[tuple[int | None, int | None]] = [
        *(
            (found.get(at), at)
            for at, text in new.items()
            if at not in found or old.get(found[at], text) != text
        ),
        *((at, None) for at in sorted(old.keys() - found.values())),
    ]
    if not 1 < len(changes) <= _MOST:
        return []
    texts = [("" if was is None else old[was], "" if now is None else new[now]) for was, now in changes]
    regroupings = []
    for group in _groups(texts):
        sides = zip(*(changes[at] for at in group), strict=True)
        regroupings.append(
            each := Regrouping(*(sorted(at for at in side if at is not None) for side in sides))
        )
        _pass_on_ids(each, old, new, found)
    return regroupings


def _groups(texts: list[tuple[str, str]]) -> Iterator[set[int]]:
    """Of changes, each a text before and after, where one has gained what another has lost."""
    phrases = [(_phrases(before), _phrases(after)) for before, after in texts]
    gains = [after.without(before) for before, after in phrases]
    groups = [{at} for at in range(len(texts))]
    for giver, (before, after) in enumerate(phrases):
        lost = before.without(after)
        for taker in (at for at, gained in enumerate(gains) if lost.went_to(gained)):
            for member in (joined := groups[giver] | groups[taker]):
                groups[member] = joined
    return (group for at, group in enumerate(groups) if len(group) > 1 and at == min(group))


class _Phrases(NamedTuple):
    words: Counter[str]
    pairs: Counter[tuple[str, str]]
    """Of neighbours. An empty word stands at each end of the paragraph."""

    def without(self, other: "_Phrases") -> "_Phrases":
        return _Phrases(self.words - other.words, self.pairs - other.pairs)

    def went_to(self, gained: "_Phrases") -> bool:
        """Single words are evidence only if they were lost from an end."""
        if len(self.pairs.keys() & gained.pairs.keys()) >= _A_PHRASE or _overlap(self.pairs, gained.pairs):
            return True
        return _overlap(self.words, gained.words) and any("" in pair for pair in self.pairs)


def _phrases(text: str) -> _Phrases:
    words = words_of(text)
    return _Phrases(Counter(words), Counter(pairwise(["", *words, ""] if words else [])))


def _overlap(one: Counter[T], other: Counter[T]) -> bool:
    """By at least half of the smaller."""
    return 2 * len(one.keys() & other.keys()) >= max(1, min(len(one), len(other)))


def _pass_on_ids(group: Regrouping, old: dict[int, str], new: dict[int, str], found: dict[int, int]) -> None:
    """An id goes with its paragraph's opening: to the first half, and to the whole of two that are joined."""
    before, after = (
        [(at, word.strip()) for at in lines for word in spaced_words(texts[at])]
        for lines, texts in ((group.old, old), (group.new, new))
    )
    origins = match_words([word for _, word in before], [word for _, word in after])
    for at in group.new:
        found.pop(at, None)
    lines, sources = set[int](), set[int]()
    for later, earlier in sorted(origins.items()):
        line, source = after[later][0], before[earlier][0]
        if line not in lines and source not in sources:
            found[line] = source
        lines.add(line)
        sources.add(source)
