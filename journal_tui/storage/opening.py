"""Looking at a file without changing it, and plain words for what SQLite says is wrong with it.

Only SQLite opens a live journal: closing any other descriptor of it would drop this process's locks.
"""

import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Literal

from journal_tui.errors import Damaged, Locked, StorageError
from journal_tui.storage.connection import PATIENCE
from journal_tui.storage.migrations import APPLICATION_ID, current_format

LOG = ("-wal", "-shm")
"""The endings of the write-ahead log and its index, which are part of a journal while it is open."""


class Newer(StorageError):
    """A later version saved the file."""


def address(path: Path, options: str) -> str:
    # Not `as_uri`, which imports a web client since Python 3.14, and names a Windows share as SQLite won't.
    name = path.absolute().as_posix().replace("%", "%25").replace("?", "%3F").replace("#", "%23")
    return f"file:///{name.removeprefix('/')}?{options}"


def beside(path: Path, suffix: str) -> Path:
    """The file or folder with the database's own name and this ending."""
    real = path.resolve()
    return real.with_name(real.name + suffix)


def is_part_of(journal: Path, path: Path) -> bool:
    """Whether writing to `path` would harm the journal."""
    return Path(os.path.realpath(path)) in (beside(journal, suffix) for suffix in ("", *LOG))


def read_only(path: Path) -> sqlite3.Connection:
    """A connection that changes nothing, and leaves no file behind."""
    options = "mode=ro" if beside(path, "-wal").exists() else "immutable=1"
    return sqlite3.connect(address(path, options), uri=True, timeout=PATIENCE)


def is_open_elsewhere(path: Path) -> bool:
    """Whether any connection, in any process, has it open in WAL mode."""
    try:
        with closing(sqlite3.connect(address(path, "mode=rw"), uri=True, timeout=0)) as db:
            db.execute("PRAGMA locking_mode = exclusive")
            db.execute("PRAGMA user_version")
    except sqlite3.Error as failure:
        return isinstance(explain(path, failure), Locked)
    return False


def wait_while(condition: Callable[[], bool], seconds: float) -> bool:
    """Says whether it still holds."""
    deadline = time.monotonic() + seconds
    while holds := condition():
        if time.monotonic() > deadline:
            break
        time.sleep(0.05)
    return holds


def require_whole_log(path: Path) -> None:
    """If half of the log is deleted under a window, a newcomer would start another, and one would be lost."""

    def missing() -> list[Path]:
        return [each for suffix in LOG if not (each := beside(path, suffix)).exists()]

    gone = missing()
    if gone:
        _recognise(path)
    # Whoever is opening or closing the journal just now has only half of it too.
    if gone and wait_while(lambda: bool(missing()) and is_open_elsewhere(path), 1.5):
        raise StorageError(
            f"{gone[0]} was deleted while another window had the journal open; close that window first."
        )


def _recognise(path: Path) -> None:
    """By the header alone, so that nothing is made beside someone else's database."""
    try:
        with closing(sqlite3.connect(address(path, "immutable=1"), uri=True)) as db:
            db.execute("PRAGMA writable_schema = on")  # else a file that is growing just now looks cut short
            application = db.execute("PRAGMA application_id").fetchone()[0]
            version = db.execute("PRAGMA user_version").fetchone()[0]
    except sqlite3.Error as failure:
        raise explain(path, failure) from failure
    if application != APPLICATION_ID:
        raise Damaged(f"{path} is not a journal file.")
    refuse_newer(path, version)


def refuse_newer(path: Path, version: int) -> None:
    if version > current_format():
        raise Newer(f"{path} was saved by a newer version of journal-tui; upgrade to open it.")


def require_sound(path: Path, check: Literal["integrity", "quick"] | None = "integrity") -> None:
    """Refuses all but a journal that this version can read, and that passes a check: by None, a glance."""
    _recognise(path)
    try:
        with closing(read_only(path)) as db:
            refuse_newer(path, db.execute("PRAGMA user_version").fetchone()[0])
            if check is None:
                _read_the_ends(db)
            failed = check and db.execute(f"PRAGMA {check}_check(1)").fetchall() != [("ok",)]
            if failed or _ends_inside_a_page(path, db):
                raise Damaged(f"{path} is damaged.")
    except (sqlite3.Error, UnicodeDecodeError) as failure:  # SQLite's complaint may quote the damage
        raise explain(path, failure) from failure


def _read_the_ends(db: sqlite3.Connection) -> None:
    """Each table's first and last row: a handful of pages, and the ones that the next write would touch."""
    tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage AND sql NOT LIKE '%ROWID'"
    for (table,) in db.execute(tables).fetchall():
        db.execute(f'SELECT (SELECT min(rowid) FROM "{table}"), max(rowid) FROM "{table}"').fetchall()


def _ends_inside_a_page(path: Path, db: sqlite3.Connection) -> bool:
    """SQLite notices a missing page, but reads the missing part of one as zeros. A log would mend it."""
    size: int = db.execute(
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    ).fetchone()[0]
    return path.stat().st_size < size and not beside(path, "-wal").exists()


def explain(path: Path, failure: Exception) -> StorageError:
    cause = str(failure)
    if "not a database" in cause:
        return Damaged(f"{path} is damaged, or is not a journal file.")
    if any(sign in cause for sign in ("malformed", "decode", "unsupported file format")):
        return Damaged(f"{path} is damaged.")
    if "locked" in cause or "busy" in cause:
        return Locked(f"Another program is holding {path} locked.")
    if "is full" in cause:
        return StorageError(f"The disk that holds {path} is full.")
    if "readonly" in cause:
        return StorageError(f"{path} is read-only.")
    if "I/O" in cause:
        return StorageError(f"The disk that holds {path} is full or failing.")
    return StorageError(f"{path} could not be read or written: {cause}.")
