"""Following each word of a few paragraphs through their edits, to find which paragraph it has ended in.

A word gets a number when it is first written. An edit is compared with the text that its writer saw, which
tells where it added words and which it moved. Doing those steps for every edit, in an order that all copies
agree on, gives each word one place, however many have moved it. A deleted word keeps its place too.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from journal_tui.journal.merging.word_layouts import (
    Addition,
    Layout,
    Layouts,
    Rewording,
    Word,
    WordMove,
    copied,
)
from journal_tui.prose.matching import longest_rise
from journal_tui.prose.sentences import CLOSERS, STOPS, ends_a_sentence
from journal_tui.prose.word_matching import match_words, spaced_words

_ENDINGS = {*STOPS, *CLOSERS}


class Trails:
    def __init__(self, edits: Iterable[Rewording]) -> None:
        self.edits = sorted(edits, key=lambda edit: (len(edit.past), edit.name))
        self._spellings: list[str] = []
        """Each with the space that it was first written with, or with one if it began a paragraph."""
        self._origins: list[Word] = []
        """For each word, the first of the new paragraph that it was written in, or beside."""
        self._layouts = Layouts()
        for edit in self.edits:
            self._compare(edit, [each for each in self.edits if each.name in edit.past])
        self.layout = self._layouts.after(self.edits)

    def stretches(self, paragraph: str) -> list[list[Word]]:
        """Its words, cut so that each edit covers all of a stretch or none, of the words that it knew."""
        words = self.layout.get(paragraph, [])
        cuts = {at for at in range(1, len(words)) if self._origins[words[at]] != self._origins[words[at - 1]]}
        for edit in self.edits:
            known = [at for at, word in enumerate(words) if word in edit.known]
            for left, right in pairwise(known):
                if (words[left] in edit.covered) != (words[right] in edit.covered):
                    cuts.add(self._layouts.start(words, right, edit))
        return [words[start:end] for start, end in pairwise([0, *sorted(cuts), len(words)])]

    def home(self, word: Word) -> str:
        return next(paragraph for paragraph, words in self.layout.items() if word in words)

    def _compare(self, edit: Rewording, past: list[Rewording]) -> None:
        layout = self._layouts.after(past)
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
        self._layouts.add(layout := copied(layout), edit)
        kept = {each: [word for word in words if word in edit.spelled] for each, words in layout.items()}
        edit.moves = list(_moves(kept, edit.lines))
        edit.moved = {word for move in edit.moves for word in self._layouts.move(layout, edit, move, [])}

    def _number(self, edit: Rewording, old: list[Word]) -> None:
        new = [(paragraph, word) for paragraph, text in edit.texts.items() for word in spaced_words(text)]
        spellings = [word for text in edit.texts.values() for word in spaced_words(f" {text}")]
        found = match_words([self._spellings[word] for word in old], spellings)
        for at, (paragraph, spelled) in enumerate(new):
            word = old[found[at]] if at in found else len(self._spellings)
            if at not in found:
                self._spellings.append(spellings[at])
                self._origins.append(word)
                if spellings[at] in _ENDINGS:
                    self._layouts.closing.add(word)
            edit.spelled[word] = spelled
            edit.lines.setdefault(paragraph, []).append(word)

    def _additions(
        self, edit: Rewording, paragraph: str, following: dict[Word | str, Word]
    ) -> Iterator[Addition]:
        runs = [list(run) for _, run in groupby(edit.lines[paragraph], edit.known.__contains__)]
        for at, words in enumerate(runs):
            if words[0] in edit.known:
                continue
            beside: Word | str = runs[at - 1][-1] if at else paragraph
            if beside in following and following[beside] not in edit.spelled:
                beside = following[beside]  # the word that they replace
                self._layouts.leading.update(words)
            elif at + 1 < len(runs) and (isinstance(beside, str) or self._opens_a_sentence(beside, words)):
                beside = runs[at + 1][0]
                self._layouts.leading.update(words)
            for word in words:
                self._layouts.besides[word] = beside
                self._origins[word] = words[0] if isinstance(beside, str) else self._origins[beside]
            yield Addition(words, beside)

    def _opens_a_sentence(self, left: Word, words: list[Word]) -> bool:
        closing, text = self._layouts.closing, "".join(self._spellings[word] for word in words)
        follows_a_stop = left in closing or self._spellings[left].strip() in STOPS
        return follows_a_stop and words[0] not in closing and not ends_a_sentence(text)


def _moves(old: Layout, new: Layout) -> Iterator[WordMove]:
    """The fewest words that lead from one to the other. Both have the same."""
    was = _neighbours(old)
    for paragraph, words in new.items():
        places = {word: at for at, word in enumerate(old.get(paragraph, ()))}
        here = [word for word in words if word in places]
        staying = {here[at] for at in longest_rise([places[word] for word in here])}
        moves: list[WordMove] = []
        for word, left in _neighbours({paragraph: words}).items():
            if word in staying:
                continue
            if moves and moves[-1].words[-1] == left == was[word]:
                moves[-1].words.append(word)
            else:
                moves.append(WordMove([word], left))
        yield from moves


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
