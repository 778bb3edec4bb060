"""A tape's word count and notes, kept up to date without reading it all on every key."""

from bisect import bisect_right

from journal_tui.prose.notes import NOTE, NOTE_MARK
from journal_tui.prose.splices import Splices, moved
from journal_tui.prose.tape import CARD, OPEN, line_at, runs_in
from journal_tui.prose.words import count_words


class Tally:
    def __init__(self, tape: str, words: int | None = None) -> None:
        self._tape = tape
        self._words = None if NOTE_MARK in tape else words
        self._note_edges: list[int] | None = None

    @property
    def words(self) -> int:
        if self._words is None:
            self._words = _count(self._tape)
        return self._words

    def notes_within(self, start: int, end: int) -> list[tuple[int, int]]:
        """The parts of a paragraph that are notes, measured from its start."""
        edges = self._edges()
        index = bisect_right(edges, start) // 2 * 2
        spans = []
        while index < len(edges) and edges[index] <= end:
            spans.append((max(edges[index], start) - start, min(edges[index + 1], end) - start))
            index += 2
        return spans

    def follow(self, change: Splices, tape: str) -> None:
        """Take in `change`, which made `tape`."""
        start = line_at(self._tape, change[0].start).start
        end = line_at(self._tape, change[-1].end).end
        old, new = self._tape[start:end], tape[start : end + len(tape) - len(self._tape)]
        if OPEN in old + new and self._words is not None and NOTE_MARK not in old and NOTE_MARK not in tape:
            self._words += _count(new) - _count(old)
        elif any(mark in text for mark in (NOTE_MARK, OPEN) for text in (old, new)):
            self._words = self._note_edges = None
        else:
            if self._words is not None and not self.notes_within(start, end):
                self._words += count_words(new) - count_words(old)
            if self._note_edges:
                self._note_edges = [moved(edge, change) for edge in self._note_edges]
        self._tape = tape

    def _edges(self) -> list[int]:
        """Where each note starts and ends. A note never reaches past a card."""
        if self._note_edges is None:
            self._note_edges = []
            start = self._tape.find(NOTE_MARK)
            while start >= 0:
                card = CARD.search(self._tape, start)
                end = card.start() if card else len(self._tape)
                for note in NOTE.finditer(self._tape, start, end):
                    self._note_edges += note.span()
                start = self._tape.find(NOTE_MARK, end)
        return self._note_edges


def _count(tape: str) -> int:
    return sum(map(count_words, runs_in(tape)))
