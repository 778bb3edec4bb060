"""Searching a campaign's prose, records and cast pages, and finding where someone appears."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from journal_tui.errors import StorageError
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.cast.recognising import known_names
from journal_tui.journal.folding import Spot
from journal_tui.prose.notes import find_notes
from journal_tui.prose.terms import Term, folded, read_terms, spans_of
from journal_tui.storage.search_index import Chunk, SearchIndex, Wanted, person_word, taking_part
from journal_tui.story.records import fill_mentions
from journal_tui.story.rows import Entry, Person

_LARGE_SLICE = 2_000_000
_MOST_TERMS = 40

_folded = lru_cache(maxsize=8192)(folded)


class Hit:
    """A paragraph, a record or a line of a page. Where the match stands is worked out when asked."""

    def __init__(
        self, text: str, terms: Sequence[Term] | str, source: Entry | Person, start: int = 0
    ) -> None:
        self.text, self.source = text, source
        self._terms, self._start = terms, start

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        if isinstance(self._terms, str):
            start = self.text.find(self._terms)
            return [(start, start + len(self._terms))]
        return spans_of(self._terms, self.text)

    @property
    def kind(self) -> str:
        """One of prose, note, record and page."""
        if isinstance(self.source, Person):
            return "page"
        if self.source.kind != "prose":
            return "record"
        at = self._start + self._first[0]
        return (
            "note" if any(note.start <= at < note.end for note in find_notes(self.source.body)) else "prose"
        )

    @property
    def place(self) -> tuple[Spot, int] | None:
        """Where the match is and how long; a page has no place in the text."""
        source, (start, end) = self.source, self._first
        if isinstance(source, Person):
            return None
        if source.kind != "prose":
            return Spot(source.chapter, source.id), 0
        return Spot(source.chapter, source.id, self._start + start), end - start

    def snippet(self, before: int, length: int) -> list[tuple[str, bool]]:
        """The text from a little ahead of the match, in parts that did or didn't match."""
        text, first = self.text, self._first[0]
        start = first - before if first > before + 8 else 0
        start = start and (text.find(" ", start - 1, first) + 1 or start)
        end = min(len(text), max(start + length, self._first[1]))
        parts = [("…", False)] * bool(start)
        for low, high in self.spans:
            if low < end:
                parts += [(text[start:low], False), (text[low:high], True)]
                start = high
        parts += [(text[start:end], False), ("…" * (max(start, end) < len(text)), False)]
        return [part for part in parts if part[0]]

    @property
    def _first(self) -> tuple[int, int]:
        return self.spans[0] if self.spans else (0, 0)


class Results(NamedTuple):
    hits: list[Hit]
    total: int


class _Found:
    """The pieces that match, by chapter. Those of a chapter are fetched only when wanted."""

    def __init__(
        self, index: SearchIndex, indexed: dict[int, str], scanned: Iterator[tuple[int, Chunk]]
    ) -> None:
        self._index, self._indexed = index, indexed
        self._scanned: dict[int, list[Chunk]] = {}
        self.counts = {chapter: ids.count(",") + 1 for chapter, ids in indexed.items()}
        for chapter, piece in scanned:
            self._scanned.setdefault(chapter, []).append(piece)
            self.counts[chapter] = self.counts.get(chapter, 0) + 1

    def pieces(self, chapter: int) -> list[Chunk]:
        indexed = self._index.pieces(self._indexed[chapter]) if chapter in self._indexed else []
        return indexed + self._scanned.get(chapter, [])


class Searcher:
    """Keep one for a run of queries. Make a new one after the cast or the chapters have changed."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.index = SearchIndex(campaign.read)
        self.thorough = True
        """Whether to read through the entries that the index hasn't reached, which may be slow."""

    def catch_up(self) -> None:
        """On a locked or read-only file it does nothing, and searches are slower but still complete."""
        with suppress(StorageError):
            while self.index.advance(_LARGE_SLICE):
                pass

    def search(
        self, query: str, person: str | None = None, storyline: str | None = None, limit: int | None = None
    ) -> Results:
        """Matches in reading order, then those on pages. With a person and no words: wherever they appear."""
        terms = list(dict.fromkeys(read_terms(query)))[-_MOST_TERMS:]
        marks = "" if terms else query.strip()
        if not (terms or marks or person):
            return Results([], 0)
        wanted = [self._or_as_name(term) for term in terms] + ([self._signs_of(person)] if person else [])
        with self.campaign.store.reading():
            found = self._find_marks(marks, wanted) if marks else self._find(wanted)
            chapters = [chapter for chapter in self._line_of(storyline) if chapter in found.counts]
            emphasis = terms or marks or wanted[0]
            hits = (hit for chapter in chapters for hit in self._hits(found.pieces(chapter), emphasis))
            shown = list(islice(hits, limit))
        pages = list(self._pages(terms, person)) if terms and not storyline else []
        total = sum(found.counts[chapter] for chapter in chapters) + len(pages)
        if limit is not None:  # pages come last, but aren't crowded out
            pages = pages[: max(limit - len(shown), limit // 4)]
            del shown[limit - len(pages) :]
        return Results(shown + pages, total)

    def appearances(self, who: str) -> dict[int, int]:
        """In how many paragraphs and records of each chapter someone appears, in reading order."""
        counts = self._find([self._signs_of(who)]).counts
        return {chapter: counts[chapter] for chapter in self._order if chapter in counts}

    def appearances_in(self, who: str, chapter: int) -> list[Hit]:
        signs = self._signs_of(who)
        with self.campaign.store.reading():
            return list(self._hits(self._find([signs]).pieces(chapter), signs))

    @cached_property
    def _order(self) -> list[int]:
        return list(self.campaign.tree.reading_order())

    @cached_property
    def _names(self) -> dict[str, str]:
        return known_names(self.campaign.cast.values())

    @cached_property
    def _points_of_view(self) -> dict[int, tuple[str, ...]]:
        return {chapter.id: chapter.pov for chapter in self.campaign.read.chapters()}

    def _line_of(self, storyline: str | None) -> list[int]:
        if storyline is None:
            return self._order
        return [chapter for chapter in self._order if storyline in self._points_of_view.get(chapter, ())]

    def _find(self, wanted: Wanted) -> _Found:
        scanned = self.index.scan_behind(wanted) if self.thorough else iter(())
        return _Found(self.index, self.index.matches(wanted), scanned)

    def _find_marks(self, marks: str, wanted: Wanted) -> _Found:
        scanned = self.index.scan_prose(marks.encode(errors="replace").decode())
        if wanted:
            found = self._find(wanted)
            allowed = {piece for chapter in found.counts for piece in found.pieces(chapter)}
            scanned = (pair for pair in scanned if pair[1] in allowed)
        return _Found(self.index, {}, scanned)

    def _or_as_name(self, term: Term) -> list[Term]:
        """The term, and how the index has it where it is today's name of someone in a record."""
        terms = [term]
        for who, person in self.campaign.cast.items():
            name = _folded(person.name)
            if term.within(name):
                terms.append(Term(person_word(who)))
            elif " " in term.words and name:
                for part in (name, name.rpartition(" ")[2]):
                    if (
                        words := f" {term.words} ".replace(f" {part} ", f" {person_word(who)} ").strip()
                    ) != term.words:
                        terms.append(Term(words, term.prefix))
        return terms

    def _signs_of(self, who: str) -> list[Term]:
        names = [self.campaign.name_of(who), *(name for name, uid in self._names.items() if uid == who)]
        return [taking_part(who), *(Term(words) for words in dict.fromkeys(map(_folded, names)) if words)]

    def _hits(self, pieces: list[Chunk], emphasis: Sequence[Term] | str) -> Iterator[Hit]:
        read = self.campaign.read
        places, entry = self.index.positions(pieces), None
        for piece in sorted(pieces, key=lambda piece: (places[piece.entry], piece)):
            if entry is None or entry.id != piece.entry:
                entry = read.get(Entry, piece.entry)
            if entry.kind == "prose":
                yield Hit(entry.body[piece.start : piece.start + piece.size], emphasis, entry, piece.start)
            else:
                text = " · ".join(line.text for line in entry.record.lines if line.role != "prompt")
                yield Hit(fill_mentions(text, self.campaign.name_of).replace("\n", " "), emphasis, entry)

    def _pages(self, terms: list[Term], only: str | None) -> Iterator[Hit]:
        for person in self.campaign.cast.values():
            if person.shelf or only not in (None, person.uid):
                continue
            text = _page_text(person)
            if all(term.within(_folded(text)) for term in terms):
                yield Hit(text, terms, person)


def _page_text(person: Person) -> str:
    facts = (f"{key}: {value}" for key, value in person.facts.items())
    secrets = person.secrets and f"Secret: {person.secrets}"
    parts = (person.name, *person.aliases, person.pronouns, *person.tags, *facts, person.notes, secrets)
    return " · ".join(" ".join(part.split()) for part in parts if part)
