"""One open journal file: its connection, its transactions, and plain words for what can go wrong."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import peewee

from journal_tui.errors import StorageError
from journal_tui.storage.migrations import APPLICATION_ID, FORMAT_VERSION
from journal_tui.storage.models import MODELS

PATIENCE = 5.0
"""Seconds to wait for another process's lock."""

_SQLITE_MAGIC = b"SQLite format 3\0"
_FAILURES = (peewee.PeeweeException, sqlite3.Error)


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._make_or_recognise()
        self.db = peewee.SqliteDatabase(
            str(path), timeout=PATIENCE, pragmas={"foreign_keys": 1, "synchronous": "full"}
        )
        try:
            self._prepare()
        except BaseException:
            self.db.close()
            raise

    def close(self) -> None:
        self.db.close()

    def run(self, query: peewee.Query | str, values: Sequence[Any] = ()) -> sqlite3.Cursor:
        """Runs a peewee query, or SQL where building one for each row would be slow."""
        try:
            cursor: sqlite3.Cursor = (
                self.db.execute_sql(query, values) if isinstance(query, str) else self.db.execute(query)
            )
        except _FAILURES as failure:
            raise self.explain(failure) from failure
        return cursor

    def rows(self, query: peewee.Query | str, values: Sequence[Any] = ()) -> list[Any]:
        try:
            return self.run(query, values).fetchall()
        except _FAILURES as failure:
            raise self.explain(failure) from failure

    def value(self, query: peewee.Query | str, values: Sequence[Any] = ()) -> Any:
        rows = self.rows(query, values)
        return rows[0][0] if rows else None

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Every query inside sees the same moment."""
        with self._transaction("BEGIN"):
            yield

    @contextmanager
    def writing(self, patience: float = PATIENCE) -> Iterator[None]:
        """All or nothing. Inside another transaction it is part of that one."""
        if not self.in_transaction:
            self.run(f"PRAGMA busy_timeout = {int(patience * 1000)}")
        with self._transaction("BEGIN IMMEDIATE"):
            yield

    @property
    def in_transaction(self) -> bool:
        return bool(self.db.connection().in_transaction)

    def explain(self, failure: Exception) -> StorageError:
        cause = str(failure)
        if "locked" in cause or "busy" in cause:
            return StorageError(f"Another program is holding {self.path} locked.")
        if "full" in cause:
            return StorageError(f"The disk that holds {self.path} is full.")
        if "readonly" in cause:
            return StorageError(f"{self.path} is read-only.")
        if "malformed" in cause or "not a database" in cause:
            return StorageError(f"{self.path} is damaged.")
        return StorageError(f"{self.path} could not be read or written: {cause}.")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        if self.in_transaction:
            yield
            return
        self.run(begin)
        try:
            yield
            self.run("COMMIT")
        finally:
            if self.in_transaction:  # on a full disk, SQLite has rolled back already
                self.run("ROLLBACK")

    def _make_or_recognise(self) -> None:
        """Looks at the header before SQLite does, so that someone else's file is never written to."""
        try:
            if not self.path.exists():
                self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                os.close(os.open(self.path, os.O_CREAT | os.O_WRONLY, 0o600))
            with self.path.open("rb") as file:
                header = file.read(72)
        except OSError as failure:
            raise StorageError(f"{self.path} could not be opened: {failure.strerror}.") from failure
        if header and not (
            header.startswith(_SQLITE_MAGIC) and int.from_bytes(header[68:]) == APPLICATION_ID
        ):
            raise StorageError(f"{self.path} is not a journal file.")

    def _prepare(self) -> None:
        if self.value("PRAGMA user_version") == 0:
            self._create()
        version = self.value("PRAGMA user_version")
        if version > FORMAT_VERSION:
            raise StorageError(
                f"{self.path} was saved by a newer version of journal-tui; upgrade to open it."
            )
        self.run("PRAGMA journal_mode = wal")

    def _create(self) -> None:
        with self.writing(), self.db.bind_ctx(MODELS):
            self.db.create_tables(MODELS)
            self.run(f"PRAGMA application_id = {APPLICATION_ID}")
            self.run(f"PRAGMA user_version = {FORMAT_VERSION}")
