"""Putting a backup in a journal's place, whatever state the journal is in."""

import os
import sqlite3
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import peewee

from journal_tui.errors import Damaged, Refusal, StorageError
from journal_tui.files import move_over
from journal_tui.storage import backups, opening, pictures
from journal_tui.storage.connection import PATIENCE
from journal_tui.storage.migrations import upgrade

_CLOCK_LEAD = 1_000_000
"""Puts every restored campaign's clock ahead of any that an open window has seen, so that it notices."""


def restore(journal: Path, backup: Path) -> Path | None:
    """Returns where the journal that it replaced is kept, if there was one."""
    if not backup.is_file():
        raise Refusal(f"There is no backup at “{backup}”.")
    if journal.exists() and (not journal.is_file() or backup.samefile(journal)):
        raise Refusal(f"“{journal}” can't be replaced by “{backup}”: give a journal and another file.")
    backups.require_good(backup)
    if journal.exists():
        with suppress(Damaged):
            opening.require_whole_log(journal)
    journal = journal.resolve()
    with backups.staged(backup, journal) as draft:
        _upgrade(draft, backup)
        with closing(sqlite3.connect(draft)) as copy, copy:
            pictures.move_in(
                copy, [each / backups.PICTURES for each in (backup.parent, backups.folder(journal))]
            )
        if _is_sound(journal):
            return _overwrite(journal, draft)
        kept = _set_aside(journal)
        backups.put_in_place(draft, journal)
        return kept


def _is_sound(journal: Path) -> bool:
    try:
        if journal.exists():
            opening.require_sound(journal)
    except Damaged:
        return False
    return journal.exists()


def _upgrade(draft: Path, backup: Path) -> None:
    """A window that is open on the journal must never meet an older format."""
    with closing(peewee.SqliteDatabase(str(draft))) as db, db.atomic("IMMEDIATE"):
        upgrade(db, backup)


def _overwrite(journal: Path, draft: Path) -> Path:
    """As one transaction on the live file, so that other windows keep their connections."""
    if not os.access(journal, os.W_OK):  # SQLite would leave a read-only log, which blocks later writes
        raise StorageError(f"{journal} is read-only.")
    kept: list[Path] = []

    def keep_first(status: int, remaining: int, total: int) -> None:
        backups.give_up_if_locked(status, remaining, total)
        if not kept:  # we hold the write lock by now, so no word can slip in after this copy
            kept.append(backups.make(journal, "before-restore", flaws_too=True))

    with closing(sqlite3.connect(journal, timeout=PATIENCE)) as live, closing(sqlite3.connect(draft)) as copy:
        live.execute("PRAGMA journal_mode = wal")
        clock = live.execute("SELECT coalesce(max(version), 0) FROM campaign").fetchone()[0] + _CLOCK_LEAD
        with copy:
            copy.execute("UPDATE campaign SET version = version + ?1, play_version = version + ?1", (clock,))
            for table, last in live.execute("SELECT name, seq FROM sqlite_sequence").fetchall():
                _never_reuse(copy, table, last)
        copy.backup(live, pages=8, progress=keep_first)
    return kept[0]


def _never_reuse(db: sqlite3.Connection, table: str, last: int) -> None:
    if not db.execute("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?", (last, table)).rowcount:
        db.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, last))


def _set_aside(journal: Path) -> Path | None:
    """A damaged file can't be backed up, so it is moved as it is. Its log must not meet the new file."""
    kept, there = backups.free_name(backups.folder(journal), "damaged"), journal.exists()
    with ExitStack() as back:  # if one is held open, the file must not be parted from its log
        for suffix in ("-wal", "-shm", "-journal", ""):
            if (path := opening.beside(journal, suffix)).exists():
                kept.parent.mkdir(exist_ok=True, mode=0o700)
                move_over(path, opening.beside(kept, suffix))
                back.callback(move_over, opening.beside(kept, suffix), path)
        back.pop_all()
    return kept if there else None
