"""Damage inside rows, which SQLite's own checks can't see: finding it, naming it and mending it."""

import sqlite3
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from journal_tui.errors import Damaged
from journal_tui.storage import opening
from journal_tui.storage.connection import Connection
from journal_tui.storage.mapping import ROW_MAPS, RowMap
from journal_tui.storage.packing import is_whole, pack, unpack_mended

Flaw = tuple[str, int]
"""A table and a row's id."""

_PACKED = ("revision", "step")
_SEALED = {row_map.name: row_map for row_map in ROW_MAPS.values()}
_NAMED = 3
_DESCRIPTIONS = {
    "campaign": "SELECT 'the campaign “' || name || '”' FROM campaign WHERE id = ?",
    "chapter": "SELECT 'the heading of “' || title || '”' FROM chapter WHERE id = ?",
    "entry": "SELECT iif(e.kind = 'prose', 'a passage', 'a card') || ' in “' || title || '”'"
    " FROM entry e JOIN chapter c ON c.id = e.chapter WHERE e.id = ?",
    "person": "SELECT 'the page of ' || name FROM person WHERE id = ?",
    "setting": "SELECT iif(key = 'pack', 'a campaign’s rules', 'the setting ' || key)"
    " FROM setting WHERE id = ?",
    "revision": "SELECT 'a revision of “' || title || '”'"
    " FROM revision r JOIN chapter c ON c.id = r.chapter WHERE r.id = ?",
    "step": "SELECT 'the undo of ' || label FROM step WHERE id = ?",
}


class Flawed(Damaged):
    """Some rows are damaged, but the file can still be read and written."""


def find(path: Path) -> list[Flaw]:
    """Reads every row of a journal or a backup whose pages are sound."""
    try:
        with closing(_connect(path)) as db:
            db.execute("BEGIN")
            return list(
                _unsealed(db) if db.execute("PRAGMA user_version").fetchone()[0] > 1 else _illegible(db)
            )
    except sqlite3.Error as failure:
        raise opening.explain(path, failure) from failure


def require_none(path: Path) -> None:
    if found := find(path):
        raise error(path, found)


def name(path: Path, flaw: Flaw) -> str:
    table, row = flaw
    with suppress(sqlite3.Error), closing(_connect(path, "replace")) as db:
        for (found,) in db.execute(_DESCRIPTIONS[table], (row,)).fetchall():
            return str(found)
    return f"a row of its {table} table"


def error(path: Path, found: Collection[Flaw]) -> Flawed:
    names = [*dict.fromkeys(name(path, flaw) for flaw in sorted(found)[:_NAMED])]
    names += ["more"] if len(found) > _NAMED else []
    return Flawed(f"{path} is damaged, in {' and '.join(names)}.")


def mend(store: Connection, flaw: Flaw, backups: Sequence[Path]) -> bool:
    """Puts back what was saved, and says whether it could. If not, what can be read becomes the row."""
    table, row = flaw
    store.flaws.discard(flaw)
    if table in _PACKED:
        return _mend_packed(store, table, row, backups)
    row_map = _SEALED[table]
    (stored,) = store.rows(f"{row_map.query} WHERE id = ?", (row,), errors="surrogateescape")
    right = row_map.mended(stored) or _same_row(row_map, row, stored[-1], backups)
    row_map.overwrite(store, row_map.read(stored if right is None else row_map.with_clocks(right, stored)))
    return right is not None


def _mend_packed(store: Connection, table: str, row: int, backups: Sequence[Path]) -> bool:
    query = f"SELECT body FROM {table} WHERE id = ?"
    packed = store.value(query, (row,))
    copies = (body for (body,) in _in_backups(query, row, backups) if body[:4] == packed[:4])
    if body := unpack_mended(packed) or next(filter(None, map(unpack_mended, copies)), None):
        store.run(f"UPDATE {table} SET body = ? WHERE id = ?", (pack(body.decode()), row))
    else:
        store.run(f"DELETE FROM {table} WHERE id = ?", (row,))
    return body is not None


def _same_row(row_map: RowMap[Any], row: int, seal: int, backups: Sequence[Path]) -> Sequence[Any] | None:
    """The seal tells whether a backup has the row just as it was last saved."""
    copies = _in_backups(f"{row_map.query} WHERE id = ?", row, backups)
    return next((values for values in copies if values[-1] == seal and row_map.is_sound(values)), None)


def _in_backups(query: str, row: int, backups: Sequence[Path]) -> Iterator[Sequence[Any]]:
    for backup in backups:
        with suppress(sqlite3.Error), closing(_connect(backup)) as db:
            yield from db.execute(query, (row,)).fetchall()


def _connect(path: Path, errors: str = "surrogateescape") -> sqlite3.Connection:
    db = opening.read_only(path)
    db.text_factory = lambda data: data.decode(errors=errors)
    return db


def _unsealed(db: sqlite3.Connection) -> Iterator[Flaw]:
    for table, row_map in _SEALED.items():
        yield from (
            (table, row_map.id_in(each)) for each in db.execute(row_map.query) if not row_map.is_sound(each)
        )
    for table in _PACKED:
        yield from (
            (table, row) for row, body in db.execute(f"SELECT id, body FROM {table}") if not is_whole(body)
        )


def _illegible(db: sqlite3.Connection) -> Iterator[Flaw]:
    from journal_tui.storage.format_1 import COLUMNS, is_legible, old_rows

    for table in COLUMNS:
        yield from ((table, old["id"]) for old in old_rows(db, table) if not is_legible(_SEALED[table], old))
