"""Following each word of a few paragraphs through their edits, to find which paragraph it has ended in.

A word gets a number when it is first written. An edit is compared with the text that its writer saw, which
tells where it added words and which it moved. Doing those steps for every edit, in an order that all copies
agree on, gives each word one place, however many have moved it. A deleted word keeps its place too.
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

from journal_tui.prose.sentences import CLOSERS, STOPS, ends_a_sentence
from journal_tui.prose.word_matching import match_words, spaced_words

Word = int
Layout = dict[str, list[Word]]
"""By paragraph, with the deleted words."""

_ENDINGS = {*STOPS, *CLOSERS}


class _Addition(NamedTuple):
    words: list[Word]
    beside: Word | str
    """A word, or a paragraph that has none."""


class _Move(NamedTuple):
    """Of a word, and those that follow it."""

    first: Word
    behind: Word | str
    """A word, or the start of a paragraph."""


@dataclass(eq=False)
class Rewording:
    """One version of a paragraph, or the versions that one regrouping gave to several."""

    name: str
    writer: str
    texts: dict[str, str]
    """By paragraph, in their new order. That of a deleted one is empty."""
    sources: Sequence[str]
    """The paragraphs in their old order."""
    past: set[str] = field(default_factory=set)
    """Every edit that its writer had seen."""
    replaces: set[str] = field(default_factory=set)
    """The same, unless it is meant to stay in conflict with some."""

    # Filled in by `Trails`
    spelled: dict[Word, str] = field(default_factory=dict)
    """Its words in order, each with the space before it."""
    lines: Layout = field(default_factory=dict)
    """The same words, by paragraph."""
    covered: set[Word] = field(default_factory=set)
    """Those, and the ones that it deleted or left deleted."""
    known: set[Word] = field(default_factory=set)
    """Those, and the ones that it saw in other paragraphs."""
    additions: list[_Addition] = field(default_factory=list)
    moves: list[_Move] = field(default_factory=list)


class Trails:
    def __init__(self, edits: Iterable[Rewording]) -> None:
        self.edits = sorted(edits, key=lambda edit: (len(edit.past), edit.name))
        self._spellings: list[str] = []
        """Each with the space that it was first written with, or with one if it began a paragraph."""
        self._origins: list[Word] = []
        """For each word, the first of the new paragraph that it was written in, or beside."""
        self._leading: set[Word] = set()
        """Words that belong with the next one, and not with the last."""
        self._besides: dict[Word, Word | str] = {}
        """What each was written beside."""
        self._layouts: dict[tuple[Rewording, ...], Layout] = {(): {}}
        for edit in self.edits:
            self._compare(edit, [each for each in self.edits if each.name in edit.past])
        self.layout = self._after(self.edits)

    def stretches(self, paragraph: str) -> list[list[Word]]:
        """Its words, cut so that each edit covers all of a stretch or none, of the words that it knew."""
        words = self.layout.get(paragraph, [])
        cuts = {at for at in range(1, len(words)) if self._origins[words[at]] != self._origins[words[at - 1]]}
        for edit in self.edits:
            known = [at for at, word in enumerate(words) if word in edit.known]
            for left, right in pairwise(known):
                if (words[left] in edit.covered) != (words[right] in edit.covered):
                    cuts.add(self._start(words, right, edit))
        return [words[start:end] for start, end in pairwise([0, *sorted(cuts), len(words)])]

    def home(self, word: Word) -> str:
        return next(paragraph for paragraph, words in self.layout.items() if word in words)

    # What an edit did

    def _compare(self, edit: Rewording, past: list[Rewording]) -> None:
        layout = self._after(past)
        edit.covered = {word for paragraph in edit.texts for word in layout.get(paragraph, ())}
        edit.known = {word for words in layout.values() for word in words}
        standing = _standing(edit.covered, past) or edit.covered  # or it brings a deleted paragraph back
        old = {each: [word for word in layout.get(each, ()) if word in standing] for each in edit.sources}
        self._number(edit, [word for words in old.values() for word in words])
        following = {left: word for word, left in _neighbours(old).items()}
        for paragraph in edit.lines:
            edit.additions += self._additions(edit, paragraph, following)
        edit.covered |= edit.spelled.keys()
        edit.known |= edit.spelled.keys()
        self._add(layout := _copy(layout), edit)
        kept = {each: [word for word in words if word in edit.spelled] for each, words in layout.items()}
        was = _neighbours(kept)
        edit.moves = [
            _Move(word, left) for word, left in _neighbours(edit.lines).items() if left != was[word]
        ]

    def _number(self, edit: Rewording, old: list[Word]) -> None:
        new = [(paragraph, word) for paragraph, text in edit.texts.items() for word in spaced_words(text)]
        spellings = [word for text in edit.texts.values() for word in spaced_words(f" {text}")]
        found = match_words([self._spellings[word] for word in old], spellings)
        for at, (paragraph, spelled) in enumerate(new):
            word = old[found[at]] if at in found else len(self._spellings)
            if at not in found:
                self._spellings.append(spellings[at])
                self._origins.append(word)
            edit.spelled[word] = spelled
            edit.lines.setdefault(paragraph, []).append(word)

    def _additions(
        self, edit: Rewording, paragraph: str, following: dict[Word | str, Word]
    ) -> Iterator[_Addition]:
        runs = [list(run) for _, run in groupby(edit.lines[paragraph], edit.known.__contains__)]
        for at, words in enumerate(runs):
            if words[0] in edit.known:
                continue
            beside: Word | str = runs[at - 1][-1] if at else paragraph
            if beside in following and following[beside] not in edit.spelled:
                beside = following[beside]  # the word that they replace
                self._leading.update(words)
            elif at + 1 < len(runs) and (isinstance(beside, str) or self._opens_a_sentence(beside, words)):
                beside = runs[at + 1][0]
                self._leading.update(words)
            for word in words:
                self._besides[word] = beside
                self._origins[word] = words[0] if isinstance(beside, str) else self._origins[beside]
            yield _Addition(words, beside)

    def _opens_a_sentence(self, left: Word, words: list[Word]) -> bool:
        before = self._spellings[left].strip() in STOPS or self._closes(left)
        return (
            before
            and not self._closes(words[0])
            and not ends_a_sentence("".join(self._spellings[word] for word in words))
        )

    def _closes(self, word: Word) -> bool:
        """Whether it is a mark that clings to the word before it."""
        return self._spellings[word] in _ENDINGS

    # Doing it again, where others may have been at work

    def _after(self, edits: list[Rewording]) -> Layout:
        done = next(count for count in range(len(edits), -1, -1) if tuple(edits[:count]) in self._layouts)
        layout = _copy(self._layouts[tuple(edits[:done])])
        for edit in edits[done:]:
            self._add(layout, edit)
            for move in edit.moves:
                self._move(layout, edit, move)
        self._layouts[tuple(edits)] = layout
        return layout

    def _add(self, layout: Layout, edit: Rewording) -> None:
        for words, beside in edit.additions:
            if isinstance(beside, str):
                layout.setdefault(beside, []).extend(words)
                continue
            target, at = _find(layout, beside)
            if words[0] not in self._leading:
                at += 1
                while at < len(target) and target[at] not in edit.known and self._closes(target[at]):
                    at += 1  # another has closed a quotation there
            target[at:at] = words

    def _move(self, layout: Layout, edit: Rewording, move: _Move) -> None:
        """What others have written among the words, or joined to their end, goes with them."""
        source, at = _find(layout, move.first)
        others = {each.first for each in edit.moves}
        end = self._before_next(source, at, others, edit)
        words = source[(start := self._start(source, at, edit)) : end]
        if move.behind in words:
            return
        del source[start:end]
        if isinstance(move.behind, str):
            layout.setdefault(move.behind, [])[:0] = words
            return
        target, at = _find(layout, move.behind)
        at = self._before_next(target, at, edit.spelled, edit)
        target[at:at] = words

    def _before_next(self, words: list[Word], at: int, stops: Container[Word], edit: Rewording) -> int:
        """Where the next of these words starts, or else the end."""
        ends = (self._start(words, end, edit) for end in range(at + 1, len(words)) if words[end] in stops)
        return next(ends, len(words))

    def _start(self, words: list[Word], at: int, edit: Rewording) -> int:
        """Back past any that lead up to this word, and that the edit didn't know of."""
        while at and words[at - 1] not in edit.known and self._leads(words[at - 1], edit):
            at -= 1
        return at

    def _leads(self, word: Word, edit: Rewording) -> bool:
        """One that was written among others which the edit didn't know of goes the same way as they do."""
        while isinstance(beside := self._besides[word], int) and beside not in edit.known:
            word = beside
        return word in self._leading


def _standing(words: set[Word], edits: list[Rewording]) -> set[Word]:
    """Those of the words that are in some version which nothing has replaced."""
    found: set[Word] = set()
    latest: list[Rewording] = []
    outdone: set[str] = set()
    for edit in (each for each in reversed(edits) if each.name not in outdone):
        if words <= edit.covered:
            outdone |= edit.replaces
        own = (words & edit.covered).difference(*(e.covered for e in latest if edit.name in e.replaces))
        if own:
            latest.append(edit)
            found |= own & edit.spelled.keys()
    return found


def _neighbours(layout: Layout) -> dict[Word, Word | str]:
    """What each word stands behind."""
    found: dict[Word, Word | str] = {}
    for paragraph, words in layout.items():
        found.update(zip(words, [paragraph, *words], strict=False))
    return found


def _find(layout: Layout, word: Word) -> tuple[list[Word], int]:
    words = next(words for words in layout.values() if word in words)
    return words, words.index(word)


def _copy(layout: Layout) -> Layout:
    return {paragraph: list(words) for paragraph, words in layout.items()}
