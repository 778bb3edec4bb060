"""Searching a campaign's prose, records, plans and pages, and finding where someone appears."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from journal_tui.errors import StorageError
from journal_tui.journal.audience import Audience
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.folding import Spot
from journal_tui.journal.notebook.pages import Page, every_page, text_in
from journal_tui.journal.notebook.plans import read_beats
from journal_tui.journal.notebook.recognising import Recogniser, known_names, surnames
from journal_tui.prose.finding import pattern_for
from journal_tui.prose.notes import NOTE_MARK, find_notes
from journal_tui.prose.terms import Term, folded, read_terms, spans_of
from journal_tui.storage import headings
from journal_tui.storage.search_index import IndexPiece, SearchIndex, Wanted, person_word, taking_part
from journal_tui.story.records import fill_mentions
from journal_tui.story.rows import Chapter, Entry

_LARGE_SLICE = 2_000_000
_MOST_TERMS = 40
_MOST_SIFTED = 2_000

_folded = lru_cache(maxsize=8192)(folded)


class Hit:
    """A paragraph, a record, a page or a plan. Where the match stands is worked out when asked."""

    def __init__(
        self, text: str, terms: Sequence[Term] | str, source: Entry | Page | Chapter, start: int = 0
    ) -> None:
        self.text, self.source = text, source
        self._terms, self._start = terms, start

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        if isinstance(self._terms, str):
            return [found.span() for found in islice(pattern_for(self._terms).finditer(self.text), 1)]
        return spans_of(self._terms, self.text)

    @property
    def kind(self) -> str:
        """One of prose, note, record, plan and page."""
        if not isinstance(self.source, Entry):
            return "page" if isinstance(self.source, Page) else "plan"
        if self.source.kind != "prose":
            return "record"
        at = self._start + self._first[0]
        return (
            "note" if any(note.start <= at < note.end for note in find_notes(self.source.body)) else "prose"
        )

    @property
    def place(self) -> tuple[Spot, int] | None:
        """Where the match is and how long; a page or a plan has no place in the text."""
        source, (start, end) = self.source, self._first
        if not isinstance(source, Entry):
            return None
        if source.kind != "prose":
            return Spot(source.chapter, source.id), 0
        return Spot(source.chapter, source.id, self._start + start), end - start

    def where(self, campaign: Campaign) -> str:
        match self.source:
            case Entry(chapter=chapter):
                return campaign.chapter(chapter).title
            case Chapter(title=title):
                return f"{title} (plan)"
        return f"{self.source.title}'s page" if self.source.person else f"{self.source.title} (page)"

    def snippet(self, before: int, length: int) -> list[tuple[str, bool]]:
        """The text from a little ahead of the match, in parts that did or didn't match."""
        text, first = self.text, self._first[0]
        start = first - before if first > before + 8 else 0
        start = start and (text.find(" ", start - 1, first) + 1 or start)
        end = min(len(text), max(start + length, self._first[1]))
        parts = [("…", False)] if start else []
        for low, high in self.spans:
            if low < end:
                parts += [(text[start:low], False), (text[low:high], True)]
                start = high
        parts += [(text[start:end], False), ("…" if max(start, end) < len(text) else "", False)]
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
        self, index: SearchIndex, indexed: dict[int, str], scanned: Iterator[tuple[int, IndexPiece]]
    ) -> None:
        self._index, self._indexed = index, indexed
        self._scanned: dict[int, list[IndexPiece]] = {}
        self.counts = {chapter: ids.count(",") + 1 for chapter, ids in indexed.items()}
        self.add(scanned)

    def add(self, scanned: Iterable[tuple[int, IndexPiece]]) -> None:
        for chapter, piece in scanned:
            self._scanned.setdefault(chapter, []).append(piece)
            self.counts[chapter] = self.counts.get(chapter, 0) + 1

    def pieces(self, chapter: int, but: "_Found | None" = None) -> list[IndexPiece]:
        ids, scanned = self._indexed.get(chapter, ""), self._scanned.get(chapter, [])
        if but is not None:
            ids = ",".join(set(ids.split(",")) - set(but._indexed.get(chapter, "").split(",")))
            scanned = [piece for piece in scanned if piece not in but._scanned.get(chapter, ())]
        return (self._index.pieces(ids) if ids else []) + scanned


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
        """Matches in reading order, then plans and pages. With a person alone: wherever they appear."""
        terms = list(dict.fromkeys(read_terms(query)))[-_MOST_TERMS:]
        marks = "" if terms else query.strip()
        if not (terms or marks or person):
            return Results([], 0)
        wanted = [self._or_as_name(term) for term in terms]
        with self.campaign.store.reading():
            found = self._find_marks(marks, person) if marks else self._find(wanted, person)
            chapters = [chapter for chapter in self._line_of(storyline) if chapter in found.counts]
            emphasis = terms or marks or self._signs_of(person or "")
            hits = (hit for chapter in chapters for hit in self._hits(found.pieces(chapter), emphasis))
            count, audience = sum(found.counts[chapter] for chapter in chapters), self.campaign.audience
            if audience.restricted:  # the index has the secrets too, and even a count would tell
                open_hits = [hit for hit in islice(hits, _MOST_SIFTED) if _is_open(hit, terms, audience)]
                hits, count = (hit for hit in open_hits), len(open_hits)
            shown = list(islice(hits, limit))
            others: list[int | Page] = []
            if terms and not audience.players:
                others += [] if person else self._plans_with(terms, storyline)
                others += [] if storyline else self._pages_with(terms, person)
            total = count + len(others)
            if limit is not None:  # they come last, but aren't crowded out
                others = others[: max(limit - len(shown), limit // 4)]
                del shown[limit - len(others) :]
            return Results(shown + [self._whole_hit(each, terms) for each in others], total)

    def appearances(self, who: str) -> dict[int, int]:
        """In how many paragraphs and records of each chapter someone appears, in reading order."""
        counts = self._find([], who).counts
        return {chapter: counts[chapter] for chapter in self._order if chapter in counts}

    def appearances_in(self, who: str, chapter: int) -> list[Hit]:
        with self.campaign.store.reading():
            return list(self._hits(self._find([], who).pieces(chapter), self._signs_of(who)))

    @cached_property
    def _order(self) -> list[int]:
        return list(self.campaign.tree.reading_order())

    @cached_property
    def _names(self) -> dict[str, str]:
        return known_names(self.campaign.cast.values())

    @cached_property
    def _points_of_view(self) -> dict[int, tuple[str, ...]]:
        return {chapter.id: chapter.viewpoints for chapter in self.campaign.read.chapters()}

    def _line_of(self, storyline: str | None) -> list[int]:
        if storyline is None:
            return self._order
        return [chapter for chapter in self._order if storyline in self._points_of_view.get(chapter, ())]

    @cached_property
    def _surnames(self) -> dict[str, str]:
        return surnames(self.campaign.cast.values())

    def _find(self, wanted: Wanted, who: str | None = None) -> _Found:
        """With `who`, only where they appear."""
        if who:
            found = self._find([*wanted, self._signs_of(who, surname=False)])
            found.add(self._by_surname_alone(wanted, who, found))
            return found
        scanned = self.index.scan_behind(wanted) if self.thorough else iter(())
        return _Found(self.index, self.index.matches(wanted), scanned)

    def _by_surname_alone(self, wanted: Wanted, who: str, known: _Found) -> list[tuple[int, IndexPiece]]:
        """The index has no capitals, so each is read again: Marsh is a man, and a marsh is not."""
        surname = [Term(_folded(name)) for name, bearer in self._surnames.items() if bearer == who]
        if not surname:
            return []
        maybe, names = self._find([*wanted, surname]), Recogniser(self.campaign.cast.values())
        unsure = [(chapter, piece) for chapter in maybe.counts for piece in maybe.pieces(chapter, but=known)]
        texts = self.index.texts([piece for _, piece in unsure])
        return [pair for pair in unsure if any(each[2] == who for each in names.find(texts.get(pair[1], "")))]

    def _find_marks(self, marks: str, who: str | None) -> _Found:
        scanned = self.index.scan_prose(pattern_for(marks))
        if who:
            found = self._find([], who)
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

    def _signs_of(self, who: str, surname: bool = True) -> list[Term]:
        own = (
            name
            for name, uid in self._names.items()
            if uid == who and (surname or name not in self._surnames)
        )
        names = dict.fromkeys(map(_folded, [self.campaign.name_of(who), *own]))
        return [taking_part(who), *(Term(words) for words in names if words)]

    def _hits(self, pieces: list[IndexPiece], emphasis: Sequence[Term] | str) -> Iterator[Hit]:
        read = self.campaign.read
        places, entry = self.index.positions(pieces), None
        for piece in sorted(pieces, key=lambda piece: (places[piece.entry], piece)):
            if entry is None or entry.id != piece.entry:
                entry = read.get(Entry, piece.entry)
            if entry.kind == "prose":
                yield Hit(entry.body[piece.start : piece.start + piece.size], emphasis, entry, piece.start)
            else:
                lines = self.campaign.audience.record(entry.record).lines
                text = " · ".join(line.text for line in lines if line.role != "prompt")
                yield Hit(fill_mentions(text, self.campaign.name_of).replace("\n", " "), emphasis, entry)

    @cached_property
    def _plans(self) -> dict[int, str]:
        plans = headings.plans(self.campaign.read)
        return {chapter: _folded(text.replace("\n- [x]", "\n")) for chapter, text in plans.items()}

    @cached_property
    def _pages(self) -> list[tuple[Page, str]]:
        """Each with the words of its fields. Those of its text are in the index."""
        return [(page, _folded(" ".join(_fields(page)))) for page in every_page(self.campaign)]

    def _plans_with(self, terms: list[Term], storyline: str | None) -> list[int]:
        plans = self._plans
        planned = (chapter for chapter in self._line_of(storyline) if chapter in plans)
        return [chapter for chapter in planned if all(term.within(plans[chapter]) for term in terms)]

    def _pages_with(self, terms: list[Term], only: str | None) -> list[Page]:
        """The words may be anywhere on a page. Those that have them all in their fields come first."""
        pages = [pair for pair in self._pages if only in (None, pair[0].key)]
        for term in terms:
            rows = self._find([[term]]).counts if any(page.row for page, _ in pages) else {}
            pages = [(page, fields) for page, fields in pages if page.row in rows or term.within(fields)]
        pages.sort(key=lambda pair: not all(term.within(pair[1]) for term in terms))
        return [page for page, _ in pages]

    def _whole_hit(self, found: int | Page, terms: list[Term]) -> Hit:
        source = found if isinstance(found, Page) else self.campaign.chapter(found)
        if isinstance(source, Page):
            parts = _fields(source, text_in(self.campaign, source.row))
        else:
            parts = [source.synopsis, *(beat.text for beat in read_beats(source.beats)), source.notes]
        return Hit(" · ".join(" ".join(part.split()) for part in parts if part), terms, source)


def _is_open(hit: Hit, terms: list[Term], audience: Audience) -> bool:
    """Whether it matches in what the audience may see. Players see no paragraph that has a note in it."""
    if isinstance(hit.source, Entry) and hit.source.kind != "prose":
        return bool(hit.text) and all(term.within(folded(hit.text)) for term in terms)
    return not (audience.players and (NOTE_MARK in hit.text or hit.kind == "note"))


def _fields(page: Page, text: str = "") -> list[str]:
    if (person := page.person) is None:
        return [page.title, *page.tags, text]
    facts = (f"{key}: {value}" for key, value in person.facts.items())
    secrets = person.secrets and f"Secret: {person.secrets}"
    return [person.name, *person.aliases, person.pronouns, *person.tags, *facts, text, secrets]
