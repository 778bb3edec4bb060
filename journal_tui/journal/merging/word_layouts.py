"""Where the words of a few paragraphs stand, after some of their edits have been done again in turn."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

Word = int
Layout = dict[str, list[Word]]
"""By paragraph, with the deleted words."""


class Addition(NamedTuple):
    words: list[Word]
    beside: Word | str
    """A word, or a paragraph that has none."""


class WordMove(NamedTuple):
    words: list[Word]
    """They stood in a row, and still do."""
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
    additions: list[Addition] = field(default_factory=list)
    moves: list[WordMove] = field(default_factory=list)
    moved: set[Word] = field(default_factory=set)
    """Their words, with the deleted ones among them."""

    @property
    def deleted(self) -> set[Word]:
        return self.covered - self.spelled.keys()


class Layouts:
    """Each edit is done where others may have been at work."""

    def __init__(self) -> None:
        self.leading: set[Word] = set()
        """Words that belong with the next one, and not with the last."""
        self.besides: dict[Word, Word | str] = {}
        """What each was written beside."""
        self._layouts: dict[tuple[Rewording, ...], Layout] = {(): {}}
        self.closing: set[Word] = set()
        """Marks that cling to the word before them."""

    def after(self, edits: list[Rewording]) -> Layout:
        done = next(count for count in range(len(edits), -1, -1) if tuple(edits[:count]) in self._layouts)
        layout = copied(self._layouts[tuple(edits[:done])])
        for count, edit in enumerate(edits[done:], done):
            self.add(layout, edit)
            unseen = [each for each in edits[:count] if each.name not in edit.past] if edit.moves else []
            for move in edit.moves:
                self.move(layout, edit, move, unseen)
        self._layouts[tuple(edits)] = layout
        return layout

    def add(self, layout: Layout, edit: Rewording) -> None:
        for words, beside in edit.additions:
            if isinstance(beside, str):
                layout.setdefault(beside, []).extend(words)
                continue
            target, at = _find(layout, beside)
            if words[0] not in self.leading:
                at += 1
                while at < len(target) and target[at] not in edit.known and target[at] in self.closing:
                    at += 1  # another has closed a quotation there
            target[at:at] = words

    def move(self, layout: Layout, edit: Rewording, move: WordMove, unseen: list[Rewording]) -> set[Word]:
        """Returns the words that went. Later ones that `unseen` edits have moved or parted off stay put."""
        behind, done = move.behind, set[Word]()
        for word in move.words:
            if word in done or (done and any(self._is_among(word, each.moved, each) for each in unseen)):
                continue
            source, at = _find(layout, word)
            start, end = self.start(source, at, edit), self._end(source, at, edit, move, unseen)
            words = source[start:end]
            if behind in words:
                break
            del source[start:end]
            if isinstance(behind, str):
                target, at = layout.setdefault(behind, []), 0
            else:
                target, at = _find(layout, behind)
                nexts = (later for later in range(at + 1, len(target)) if target[later] in edit.spelled)
                at = next((self.start(target, later, edit) for later in nexts), len(target))
            target[at:at] = words
            done.update(words)
            behind = words[-1]
        return done

    def _end(
        self, words: list[Word], at: int, edit: Rewording, move: WordMove, unseen: list[Rewording]
    ) -> int:
        """Of what goes with a move: also what others have written among its words, or joined to them."""
        joins = [(each, other) for each in unseen for other in each.moves]
        going = [(edit, {*move.words, *edit.deleted})]
        for end, word in enumerate(words[at:], at):
            going += (
                (each, {*other.words, *each.deleted})
                for each, other in joins
                if other.words[0] == word and other.behind in words[at:end]
            )
            if not any(self._is_among(word, own, each) for each, own in going):
                return end
        return len(words)

    def _is_among(self, word: Word, words: Container[Word], edit: Rewording) -> bool:
        """One that is new to the edit counts as the word that it was written beside."""
        while word not in edit.known and isinstance(beside := self.besides[word], int):
            word = beside
        return word in words

    def start(self, words: list[Word], at: int, edit: Rewording) -> int:
        """Back past any that lead up to this word, and that the edit didn't know of."""
        while at and words[at - 1] not in edit.known and self._leads(words[at - 1], edit):
            at -= 1
        return at

    def _leads(self, word: Word, edit: Rewording) -> bool:
        """One that was written among others which the edit didn't know of goes the same way as they do."""
        while isinstance(beside := self.besides[word], int) and beside not in edit.known:
            word = beside
        return word in self.leading


def _find(layout: Layout, word: Word) -> tuple[list[Word], int]:
    words = next(words for words in layout.values() if word in words)
    return words, words.index(word)


def copied(layout: Layout) -> Layout:
    return {paragraph: list(words) for paragraph, words in layout.items()}
