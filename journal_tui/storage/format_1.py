"""The way from format 1, which had no seals, and held records, undo steps and whole revisions as plain JSON.

Every table is made afresh from `models`, and a column that format 1 lacks takes its row type's default.
The notes on a member of the cast become the text of their page.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec
from peewee import SqliteDatabase

from journal_tui.prose.words import count_words
from journal_tui.storage import revisions
from journal_tui.storage.mapping import CHAPTERS, ENTRIES, ROW_MAPS, RowMap
from journal_tui.storage.models import MODELS
from journal_tui.storage.packing import pack
from journal_tui.story.rows import Chapter, Entry, Shelf, encode

_ROW = ("id", "uid", "shelf", "version")
_OWN_COLUMNS = {
    "campaign": "name rules chapter opened play_version",
    "chapter": "campaign parent rank as_of words title pov status synopsis meta",
    "entry": "campaign chapter position kind words body",
    "person": "campaign name kind sheet retired aliases pronouns notes secrets tags facts",
    "setting": "campaign key value",
}
COLUMNS = {table: (*_ROW, *own.split()) for table, own in _OWN_COLUMNS.items()}
_CARRIED = (*COLUMNS, "step", "revision", "tally")
_CACHES = ("search_mark", "search_piece", "search_text", "checkpoint")

Old = dict[str, Any]
_Changes = list[tuple[str, int, Old | None, Old]]


def upgrade(db: SqliteDatabase) -> None:
    connection: sqlite3.Connection = db.connection()
    last_ids = connection.execute("SELECT name, seq FROM sqlite_sequence").fetchall()
    _set_old_tables_aside(connection)
    with db.bind_ctx(MODELS):
        db.create_tables(MODELS)
    for row_map in ROW_MAPS.values():
        _carry_rows(connection, row_map)
    connection.execute(
        "UPDATE chapter SET words = (SELECT total(words) FROM entry WHERE chapter = chapter.id AND shelf = 0)"
    )
    connection.execute("DELETE FROM sqlite_sequence")
    connection.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", last_ids)  # no id may come twice
    _carry_steps(connection, _carry_notes(connection))
    _carry_revisions(connection)
    for old in old_rows(connection, "old_tally"):
        _insert(connection, "tally", old)
    for table in _CARRIED:
        connection.execute(f"DROP TABLE old_{table}")


def old_rows(connection: sqlite3.Connection, table: str, order: str = "id") -> Iterator[Old]:
    """Bytes that aren't UTF-8 come through as surrogates."""
    connection.text_factory = lambda data: data.decode(errors="surrogateescape")
    try:
        cursor = connection.execute(f"SELECT * FROM {table} ORDER BY {order}")
        names = [column[0] for column in cursor.description]
        for values in cursor:
            yield dict(zip(names, values, strict=True))
    finally:
        connection.text_factory = str


def is_legible(row_map: RowMap[Any], old: Old) -> bool:
    """All that can be asked of a row with no seal."""
    row = row_map.guess(old)
    try:
        for name in old.keys() & set(row.__struct_fields__):
            value = getattr(row, name)
            is_json = isinstance(value, tuple | dict)
            if (msgspec.json.decode(encode(value)) if is_json else value) != (
                msgspec.json.decode(old[name]) if is_json else old[name]
            ):
                return False
    except (ValueError, TypeError, msgspec.DecodeError):
        return False
    return bool(_text(notes := old.get("notes", "")) == notes)


def _set_old_tables_aside(connection: sqlite3.Connection) -> None:
    for table in _CACHES:
        connection.execute(f"DROP TABLE IF EXISTS {table}")
    indexes = "SELECT name FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL"
    for (index,) in connection.execute(indexes).fetchall():
        connection.execute(f'DROP INDEX "{index}"')
    for table in _CARRIED:
        connection.execute(f"ALTER TABLE {table} RENAME TO old_{table}")


def _carry_rows(connection: sqlite3.Connection, row_map: RowMap[Any]) -> None:
    for old in old_rows(connection, f"old_{row_map.name}") if row_map.name in COLUMNS else ():
        row = row_map.guess(old)
        if isinstance(row, Entry) and row.kind == "prose":  # words were then not parted by an ellipsis
            row = msgspec.structs.replace(row, words=count_words(row.body))
        values = row_map.columns(row) | {key: old[key] for key in ("campaign",) if key in old}
        if not is_legible(row_map, old):
            values["seal"] ^= 0xA5A5A5A5  # so that the damage is still reported
        _insert(connection, row_map.name, values)


def _carry_notes(connection: sqlite3.Connection) -> dict[int, int]:
    """Returns the id of the passage that has each person's notes, by theirs."""
    passages = {}
    for old in old_rows(connection, "old_person"):
        if notes := _text(old["notes"] or ""):
            uid, words, owner = (
                _text(old["uid"]),
                count_words(notes),
                {"id": None, "campaign": old["campaign"]},
            )
            shelf = Shelf.GONE if old["shelf"] == Shelf.GONE else Shelf.LIVE  # it comes back if they do
            page = Chapter(
                uid=uid, shelf=shelf, kind="page", about=uid, title=_text(old["name"]), words=words
            )
            row = _insert(connection, "chapter", CHAPTERS.columns(page) | owner)
            passage = Entry(uid=uid, chapter=row, position="a0", kind="prose", body=notes, words=words)
            passages[old["id"]] = _insert(connection, "entry", ENTRIES.columns(passage) | owner)
    return passages


def _carry_steps(connection: sqlite3.Connection, passages: dict[int, int]) -> None:
    for old in old_rows(connection, "old_step"):
        body = _text(old["body"])
        if '"notes"' in body:
            with suppress(msgspec.DecodeError):
                body = encode([*_with_notes_as_passages(msgspec.json.decode(body, type=_Changes), passages)])
        _insert(connection, "step", old | {"body": pack(body)})


def _with_notes_as_passages(changes: _Changes, passages: dict[int, int]) -> Iterator[object]:
    for table, key, before, after in changes:
        if table == "person" and before and "notes" in before:
            was, now = before.pop("notes"), after.pop("notes", "")
            if key in passages:
                yield "entry", passages[key], {"body": was}, {"body": now}
        yield table, key, before, after


def _carry_revisions(connection: sqlite3.Connection) -> None:
    chapter, before = None, ""
    for old in old_rows(connection, "old_revision", "chapter, id"):
        text = _text(old["body"])
        try:
            msgspec.json.decode(text, type=revisions.Passages)
        except msgspec.DecodeError:
            text = encode([("", text)])  # damaged, but its words can still be read
        body = revisions.stored_body(before if chapter == old["chapter"] else "", text)
        _insert(connection, "revision", old | {"body": body})
        chapter, before = old["chapter"], text


def _insert(connection: sqlite3.Connection, table: str, values: Old) -> int:
    names = ", ".join(f'"{name}"' for name in values)
    cursor = connection.execute(
        f"INSERT INTO {table} ({names}) VALUES ({', '.join('?' * len(values))})",
        [_text(value) if isinstance(value, str) else value for value in values.values()],
    )
    return cursor.lastrowid or 0


def _text(value: object) -> str:
    data = value if isinstance(value, bytes) else str(value).encode(errors="surrogateescape")
    return data.decode(errors="replace")
