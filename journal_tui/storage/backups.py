"""Verified copies of a journal, made with SQLite's backup API. Nothing here uses the caller's connection."""

import os
import re
import shlex
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from journal_tui.errors import Refusal, StorageError
from journal_tui.files import reason
from journal_tui.storage import opening
from journal_tui.storage.opening import Damaged
from journal_tui.storage.thinning import DAY, HOUR, surplus

AUTOMATIC = "automatic"
BY_HAND = "by-hand"
EVERY = HOUR / 2

_LATEST = 4
_TIERS = ((DAY, 4 * HOUR), (7 * DAY, DAY), (56 * DAY, 7 * DAY), (365 * DAY, 30 * DAY), (0, 365 * DAY))
_STAMP = "%Y-%m-%d_%H%M%S"
_NAME = re.compile(r"\d{4}-\d\d-\d\d_\d{6}(?:\.\d+)?_([a-z0-9-]+)\.db")
_ROLLBACK_MODE = b"\x01\x01"


class Backup(NamedTuple):
    made: float
    path: Path
    reason: str
    size: int


def folder(journal: Path) -> Path:
    return opening.companion(journal, ".backups")


def listed(journal: Path) -> list[Backup]:
    """Newest first."""
    found = []
    with suppress(OSError):
        for path in folder(journal).iterdir():
            with suppress(OSError):  # another process may be thinning them
                if name := _NAME.fullmatch(path.name):
                    status = path.stat()
                    found.append(Backup(status.st_mtime, path, name[1], status.st_size))
    return sorted(found, reverse=True)


def newest_good(journal: Path) -> Backup | None:
    for backup in listed(journal):
        with suppress(StorageError):
            opening.require_sound(backup.path)
            return backup
    return None


def ways_out(journal: Path) -> str:
    """What to tell the owner of a damaged file."""
    command = f"journal-tui --db {shlex.quote(str(journal))}"
    salvage = f"“{command} check --salvage FOLDER” writes out the text that can still be read."
    if (backup := newest_good(journal)) is None:
        return f"It is left untouched. There is no backup beside it; {salvage}"
    made = time.strftime("%Y-%m-%d %H:%M", time.localtime(backup.made))
    restore = f"“{command} restore {shlex.quote(str(backup.path))}”"
    return f"It is left untouched. {restore} brings back the newest good backup, from {made}; {salvage}"


def make(journal: Path, why: str = BY_HAND) -> Path:
    """In the journal's own folder of backups."""
    target = free_name(folder(journal), f"{why}.db")
    _copy(journal, target)
    return target


def make_at(journal: Path, target: Path, force: bool = False) -> Path:
    """Unless forced, it replaces nothing but an earlier backup."""
    if target.is_dir():
        target = free_name(target, f"{BY_HAND}.db")
    if opening.is_part_of(journal, target) or (target.exists() and target.samefile(journal)):
        raise Refusal(f"“{target}” is the journal itself; a backup needs another name.")
    if target.exists() and (not target.is_file() or opening.companion(target, "-wal").exists()):
        raise Refusal(f"“{target}” is in use, or is not an ordinary file; a backup needs another name.")
    if target.exists() and target.stat().st_size and not force and not _is_backup(target):
        raise Refusal(f"“{target}” is there already and is not a backup; --force replaces it.")
    _copy(journal, target.resolve())
    return target


def due(journal: Path) -> bool:
    """The last backup is old, the journal has changed since, and no other is under way."""
    last = max((backup.made for backup in listed(journal)), default=0.0)
    busy = max((_changed(draft) for draft in folder(journal).glob(".*.tmp")), default=0.0)
    changed = max(_changed(journal), _changed(opening.companion(journal, "-wal")))
    return changed > last and abs(time.time() - last) > EVERY and abs(time.time() - busy) > 60


def make_automatic(journal: Path) -> Path:
    """Only once the new one is verified are older ones thinned. Those made for a reason all stay."""
    made = make(journal, AUTOMATIC)
    now = time.time()
    automatic = [backup for backup in listed(journal) if backup.reason == AUTOMATIC]
    old = [
        automatic[index].path for index in surplus([each.made for each in automatic], now, _LATEST, _TIERS)
    ]
    abandoned = [draft for draft in folder(journal).glob(".*.tmp") if now - _changed(draft) > HOUR]
    for path in (*old, *abandoned):
        with suppress(OSError):
            path.unlink()
    return made


def free_name(place: Path, ending: str) -> Path:
    stamp = time.strftime(_STAMP)
    path, number = place / f"{stamp}_{ending}", 1
    while path.exists():
        number += 1
        path = place / f"{stamp}.{number}_{ending}"
    return path


@contextmanager
def staged(source: Path, target: Path) -> Iterator[Path]:
    """A verified, private copy of `source` beside `target`. It is removed unless it has been moved."""
    draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        os.close(os.open(draft, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
        with closing(opening.read_only(source)) as original, closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA journal_mode = off")
            original.backup(copy, progress=give_up_if_locked)
            copy.execute("PRAGMA journal_mode = delete")  # so that it is one file, wherever it is read
        try:
            opening.require_sound(draft)
        except Damaged as damage:
            opening.require_sound(source)
            raise StorageError(f"The copy in {target.parent} did not read back as written.") from damage
        yield draft
    except OSError as failure:
        raise StorageError(f"Could not write “{target}”: {reason(failure)}.") from failure
    except sqlite3.Error as failure:
        error = opening.explain(source, failure)
        raise (error if type(error) is not StorageError else opening.explain(target, failure)) from failure
    finally:
        for suffix in ("", "-journal", "-wal", "-shm"):
            with suppress(OSError):
                opening.companion(draft, suffix).unlink()


def give_up_if_locked(status: int, _remaining: int, _total: int) -> None:
    """Python would wait for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise sqlite3.OperationalError("database is locked")


def put_in_place(draft: Path, target: Path) -> None:
    """SQLite has synced the file; this makes its new name outlast a power cut too."""
    draft.replace(target)
    with suppress(OSError):  # Windows can't open a folder
        descriptor = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _copy(journal: Path, target: Path) -> None:
    with staged(journal, target) as draft:
        put_in_place(draft, target)


def _is_backup(path: Path) -> bool:
    """A journal that has been opened to write in is in WAL mode, and a backup is not."""
    try:
        opening.require_sound(path, check=None)
        with path.open("rb") as file:
            return file.read(20)[18:] == _ROLLBACK_MODE
    except (StorageError, OSError):
        return False


def _changed(path: Path) -> float:
    try:
        status = path.stat()
    except OSError:
        return 0.0
    return status.st_mtime if status.st_size else 0.0
