"""The file format's version, and the way from each older one to the next."""

from collections.abc import Callable
from pathlib import Path

from peewee import SqliteDatabase

from journal_tui.errors import StorageError

APPLICATION_ID = 0x4A545549  # "JTUI"


class NotUpgraded(StorageError):
    """A migration failed over what the file holds."""


def _from_format_1(db: SqliteDatabase) -> None:
    from journal_tui.storage import format_1

    format_1.upgrade(db)


MIGRATIONS: dict[int, Callable[[SqliteDatabase], None]] = {1: _from_format_1}
"""By the version that each upgrades from. They run in one transaction, which none may commit.

With a new one, save a journal of the new format: `python -m tests.support.saved_journal`.
"""


def current_format() -> int:
    return len(MIGRATIONS) + 1


def upgrade(db: SqliteDatabase, path: Path) -> None:
    """Call it inside a transaction, with foreign keys off."""
    try:
        steps = range(db.pragma("user_version"), current_format())
        for version in steps:
            MIGRATIONS[version](db)
            db.pragma("user_version", version + 1)
        if steps and db.execute_sql("PRAGMA foreign_key_check").fetchall():
            raise ValueError("rows would lose what they belong to")
    except Exception as failure:
        full = any(sign in str(failure) for sign in ("is full", "I/O"))
        error = StorageError if full else NotUpgraded
        raise error(f"{path} could not be upgraded, and is as it was: {failure}.") from failure
