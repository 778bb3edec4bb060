"""The full-text index. It is a cache: it follows the entries by their versions, and can be rebuilt.

A piece is a paragraph or a record. Entries written since the index last caught up are "behind",
and whatever it holds of them is ignored.

To stay small it keeps no copy of the text, without which FTS5 can't take a piece out. So a piece that
is gone only loses its row in `search_piece`, and when there are many such the index is made afresh.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

import msgspec

from journal_tui.prose.terms import Term, folded
from journal_tui.storage.connection import Connection
from journal_tui.storage.reader import Reader
from journal_tui.story.records import MENTION, Line, Request
from journal_tui.story.rows import Entry

Wanted = Sequence[Sequence[Term]]
"""A piece must hold one term from each group."""

_SCHEMA = (
    "CREATE TABLE IF NOT EXISTS search_mark (campaign INTEGER PRIMARY KEY"
    " REFERENCES campaign ON DELETE CASCADE, version INTEGER, entry INTEGER)",
    "CREATE TABLE IF NOT EXISTS search_piece (id INTEGER PRIMARY KEY AUTOINCREMENT,"
    " entry INTEGER REFERENCES entry ON DELETE CASCADE,"
    " chapter INTEGER, start INTEGER, size INTEGER, digest INTEGER)",
    "CREATE INDEX IF NOT EXISTS search_piece_entry ON search_piece (entry)",
    "CREATE VIRTUAL TABLE IF NOT EXISTS search_text"
    " USING fts5(words, tokenize=ascii, columnsize=0, content='')",
)
TABLES = ("search_mark", "search_piece", "search_text")
_PARAGRAPH = re.compile(r"[^\n]{1,4000}[^\s]{0,100}")
_BEHIND = (
    "FROM entry WHERE campaign = ? AND version = ? AND id > ?",
    "FROM entry WHERE campaign = ? AND version > ?",
)
_FEW_GONE = 1000
_PIECE_COST = 200
"""What a piece costs to index beyond its text, in characters."""


class IndexPiece(NamedTuple):
    entry: int
    start: int
    size: int


class _Shown(msgspec.Struct):
    """As much of a record as is searched."""

    request: Request
    lines: list[Line] = []
    people: list[str] = []


_read_shown = msgspec.json.Decoder(_Shown).decode


def person_word(who: str) -> str:
    """Stands for someone in a record, so that a rename needs no indexing. No typed word folds to it."""
    return f"\ue000{who}"


def discard(store: Connection) -> None:
    """Throws the index away. It is made again as it is needed."""
    with store.writing():
        for table in TABLES:
            store.run(f"DROP TABLE IF EXISTS {table}")


def _cut(kind: str, body: str) -> list[tuple[int, str]]:
    if kind != "prose":
        return [(0, body)]
    return [(found.start(), found[0]) for found in _PARAGRAPH.finditer(body)]


def _words(kind: str, text: str) -> str:
    if kind == "prose":
        return folded(text)
    try:
        record = _read_shown(text)
    except msgspec.DecodeError:
        return ""  # one damaged record must not stop every search
    parts = MENTION.split(" ".join(line.text for line in record.lines if line.role != "prompt"))
    words = [person_word(part) if index % 2 else folded(part) for index, part in enumerate(parts)]
    return " ".join([*filter(None, words), *(person_word(f"{who}x") for who in record.people)])


def taking_part(who: str) -> Term:
    """Finds the records that name someone, or that they take part in."""
    return Term(person_word(who), prefix=True)


class SearchIndex:
    def __init__(self, reader: Reader) -> None:
        self._reader, self._store, self._campaign = reader, reader.store, reader.campaign
        self._counted_at = 0
        self._unindexed: dict[tuple[int, int], list[tuple[IndexPiece, str]]] = {}

    def behind(self) -> int:
        """How many entries are waiting."""
        return sum(self._store.value(f"SELECT count(*) {part}", values) for part, values in self._waiting())

    def advance(self, effort: int) -> bool:
        """Indexes about that many characters, and says whether more are waiting.

        Raises `StorageError` at once if the file is locked or read-only.
        """
        if not self._next(1):
            return False
        with self._store.writing(patience=0):
            if not self._exists() or self._cluttered():
                discard(self._store)
                self._counted_at = 0
                for statement in _SCHEMA:
                    self._store.run(statement)
            texts: list[tuple[int | None, str]] = []
            mark = self._mark()
            for entry, version in self._next(effort // _PIECE_COST + 1):
                effort = self._index(entry, effort, texts)
                if effort < 0:
                    break
                mark = version, entry
            for row in texts:  # together: FTS5 writes a segment whenever other statements come between
                self._store.run("INSERT INTO search_text (rowid, words) VALUES (?, ?)", row)
            self._store.run("REPLACE INTO search_mark VALUES (?, ?, ?)", (self._campaign, *mark))
        return bool(self._next(1))

    def matches(self, wanted: Wanted) -> dict[int, str]:
        """The ids of the indexed pieces that match, joined by commas, by chapter (of any campaign)."""
        if not self._exists():
            return {}
        waiting = self._waiting() if self._next(1) else []
        fresh = "".join(f" AND entry NOT IN (SELECT id {part})" for part, _ in waiting)
        rows = self._store.rows(
            "SELECT chapter, group_concat(id) FROM search_text CROSS JOIN search_piece"
            f" ON id = search_text.rowid WHERE search_text MATCH ?{fresh} GROUP BY chapter",
            [_expression(wanted), *(value for _, values in waiting for value in values)],
        )
        return dict(rows)

    def pieces(self, ids: str) -> list[IndexPiece]:
        rows = self._store.rows(f"SELECT entry, start, size FROM search_piece WHERE id IN ({ids})")
        return list(map(IndexPiece._make, rows))

    def texts(self, pieces: Sequence[IndexPiece]) -> dict[IndexPiece, str]:
        """Of those that are prose."""
        entries = ",".join({str(piece.entry) for piece in pieces})
        bodies = dict(
            self._store.rows(f"SELECT id, body FROM entry WHERE id IN ({entries}) AND kind = 'prose'")
        )
        return {
            each: bodies[each.entry][each.start : each.start + each.size]
            for each in pieces
            if each.entry in bodies
        }

    def positions(self, pieces: Sequence[IndexPiece]) -> dict[int, str]:
        """The order key of each one's entry."""
        entries = ",".join({str(piece.entry) for piece in pieces})
        return dict(self._store.rows(f"SELECT id, position FROM entry WHERE id IN ({entries})"))

    def scan_behind(self, wanted: Wanted) -> Iterator[tuple[int, IndexPiece]]:
        """Chapters and pieces that match among the waiting entries, found without writing anything."""
        for part, values in self._waiting():
            for entry, version, chapter in self._store.rows(
                f"SELECT id, version, chapter {part} AND +shelf = 0", values
            ):
                if (entry, version) not in self._unindexed:
                    row = self._reader.get(Entry, entry)
                    self._unindexed[entry, version] = [
                        (IndexPiece(entry, start, len(text)), _words(row.kind, text))
                        for start, text in _cut(row.kind, row.body)
                    ]
                for piece, words in self._unindexed[entry, version]:
                    if all(any(term.within(words) for term in group) for group in wanted):
                        yield chapter, piece

    def scan_prose(self, marks: re.Pattern[str]) -> Iterator[tuple[int, IndexPiece]]:
        """For a query that is all punctuation, which the index doesn't hold."""
        rows = self._store.rows(
            "SELECT id, chapter, body FROM entry WHERE campaign = ? AND kind = 'prose' AND shelf = 0",
            (self._campaign,),
        )
        for entry, chapter, body in rows:
            for start, text in _cut("prose", body) if marks.search(body) else ():
                if marks.search(text):
                    yield chapter, IndexPiece(entry, start, len(text))

    def _exists(self) -> bool:
        sql = "SELECT count(*) FROM sqlite_master WHERE name IN (?, ?, ?)"
        return bool(self._store.value(sql, TABLES) == len(TABLES))

    def _cluttered(self) -> bool:
        last = self._store.value("SELECT seq FROM sqlite_sequence WHERE name = 'search_piece'") or 0
        if last - self._counted_at < _FEW_GONE:
            return False
        self._counted_at, live = last, self._store.value("SELECT count(*) FROM search_piece")
        return bool(last - live > _FEW_GONE + live // 4)

    def _mark(self) -> tuple[int, int]:
        """The version and id of the last entry indexed."""
        sql = "SELECT version, entry FROM search_mark WHERE campaign = ?"
        rows = self._store.rows(sql, (self._campaign,)) if self._exists() else []
        return rows[0] if rows else (-1, 0)

    def _waiting(self) -> list[tuple[str, tuple[int, ...]]]:
        """In two parts, so that each is a range of an index even when an import has one version."""
        version, entry = self._mark()
        return [(_BEHIND[0], (self._campaign, version, entry)), (_BEHIND[1], (self._campaign, version))]

    def _next(self, most: int) -> list[tuple[int, int]]:
        found: list[tuple[int, int]] = []
        for part, values in self._waiting():
            sql = f"SELECT id, version {part} ORDER BY version, id LIMIT ?"
            found += self._store.rows(sql, (*values, most - len(found)))
        return found

    def _index(self, entry: int, effort: int, texts: list[tuple[int | None, str]]) -> int:
        """Writes only the pieces that changed. Returns the effort left: below 0 if it didn't finish."""
        store = self._store
        row = self._reader.get(Entry, entry)
        chapter, kind = row.chapter, row.kind
        known: dict[tuple[int, int], list[tuple[int, int, int]]] = {}
        for size, digest, *place in store.rows(
            "SELECT size, digest, id, chapter, start FROM search_piece WHERE entry = ? ORDER BY start DESC",
            (entry,),
        ):
            known.setdefault((size, digest), []).append(tuple(place))
        for start, text in () if row.shelf else _cut(kind, row.body):
            key = len(text), crc32(text.encode())
            if known.get(key):
                piece, *place = known[key].pop()
                if place != [chapter, start]:
                    store.run(
                        "UPDATE search_piece SET chapter = ?, start = ? WHERE id = ?", (chapter, start, piece)
                    )
            elif effort <= 0:
                return -1
            else:
                made = store.run(
                    "INSERT INTO search_piece VALUES (NULL, ?, ?, ?, ?, ?)", (entry, chapter, start, *key)
                )
                texts.append((made.lastrowid, _words(kind, text)))
                effort -= len(texts[-1][1]) + _PIECE_COST
        if gone := ",".join(str(piece) for places in known.values() for piece, _, _ in places):
            store.run(f"DELETE FROM search_piece WHERE id IN ({gone})")
        return max(0, effort)


def _expression(wanted: Wanted) -> str:
    """Folded words hold no quotes, so nothing typed is ever read as FTS5's own syntax."""
    groups = (
        " OR ".join(f'"{term.words}"{"*" if term.prefix else ""}' for term in group) for group in wanted
    )
    return " AND ".join(f"({group})" for group in groups)
