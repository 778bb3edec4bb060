"""Queries and transactions: all that the code for the tables needs of a `Store`."""

import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import peewee

from journal_tui.errors import StorageError
from journal_tui.storage.packing import Garbled, unpack, unpack_mended

PATIENCE = 5
"""Seconds to wait for another process's lock."""

_FAILURES = (peewee.PeeweeException, sqlite3.Error, UnicodeDecodeError)


class Connection(ABC):
    def __init__(self, path: Path) -> None:
        self.path = path
        self.db = peewee.SqliteDatabase(None)
        self.only_reading = False
        """Inside `reading`, where a write would lock other processes out until its end."""
        self.flaws: set[tuple[str, int]] = set()
        """The table and id of each damaged row that has been read. Writing goes on."""

    def close(self) -> None:
        self.db.close()

    def unpacked(self, table: str, row: int, packed: object) -> bytes | None:
        """None if it is damaged past mending."""
        try:
            return unpack(packed)
        except Garbled:
            self.flaws.add((table, row))
            return unpack_mended(packed)

    def run(self, query: peewee.Query | str, values: Sequence[Any] = ()) -> sqlite3.Cursor:
        """Runs a peewee query, or SQL where building one for each row would be slow."""
        try:
            cursor: sqlite3.Cursor = (
                self.db.execute_sql(query, values) if isinstance(query, str) else self.db.execute(query)
            )
        except _FAILURES as failure:
            raise self.explain(failure) from failure
        return cursor

    def rows(
        self, query: peewee.Query | str, values: Sequence[Any] = (), errors: str = "replace"
    ) -> list[Any]:
        """`errors` says what becomes of stored text that isn't UTF-8."""
        connection = self.db.connection()
        try:
            return self.run(query, values).fetchall()
        except _FAILURES as failure:
            if "decode to UTF-8" not in str(failure):
                raise self.explain(failure) from failure
        connection.text_factory = lambda data: data.decode(errors=errors)
        try:
            return self.rows(query, values)
        finally:
            connection.text_factory = str

    def value(self, query: peewee.Query | str, values: Sequence[Any] = ()) -> Any:
        rows = self.rows(query, values)
        return rows[0][0] if rows else None

    def blob(self, table: str, column: str, row: int) -> bytes:
        """For a large one: a query would copy it twice."""
        try:
            with self.db.connection().blobopen(table, column, row, readonly=True) as blob:
                return bytes(blob.read())
        except _FAILURES as failure:
            raise self.explain(failure) from failure

    def fill_blob(self, table: str, column: str, row: int, data: bytes) -> None:
        """Likewise, for a `zeroblob` of its size."""
        try:
            with self.db.connection().blobopen(table, column, row) as blob:
                blob.write(data)
        except _FAILURES as failure:
            raise self.explain(failure) from failure

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Every query inside sees the same moment."""
        if self.in_transaction:
            yield
            return
        self.only_reading = True
        try:
            with self._transaction("BEGIN"):
                yield
        finally:
            self.only_reading = False

    @contextmanager
    def writing(self, patience: float = PATIENCE) -> Iterator[None]:
        """All or nothing. Inside another transaction it is part of that one."""
        if self.in_transaction:
            yield
            return
        self._require_writable()
        self.run(f"PRAGMA busy_timeout = {int(patience * 1000)}")
        with self._transaction("BEGIN IMMEDIATE"):
            yield
        self._written()

    @property
    def in_transaction(self) -> bool:
        return bool(self.db.connection().in_transaction)

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        self.run(begin)
        try:
            yield
            self.run("COMMIT")
        finally:
            if self.in_transaction:  # on a full disk, SQLite has rolled back already
                self.run("ROLLBACK")

    @abstractmethod
    def explain(self, failure: Exception) -> StorageError: ...

    @abstractmethod
    def _require_writable(self) -> None: ...

    @abstractmethod
    def _written(self) -> None: ...
