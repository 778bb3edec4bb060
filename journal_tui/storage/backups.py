"""Verified copies of a journal, made with SQLite's backup API. Nothing here uses the caller's connection."""

import os
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from journal_tui.errors import Damaged, Refusal, StorageError
from journal_tui.files import move_over, reason
from journal_tui.storage import flaws, opening, pictures, search_index
from journal_tui.storage.thinning import DAY, HOUR, surplus

AUTOMATIC = "automatic"
FLAWED = "automatic-with-damage"
BY_HAND = "by-hand"
PICTURES = "pictures"
EVERY = HOUR / 2

_LATEST = 4
_LATEST_FLAWED = 2
_TIERS = ((DAY, 4 * HOUR), (7 * DAY, DAY), (56 * DAY, 7 * DAY), (365 * DAY, 30 * DAY), (0, 365 * DAY))
_STAMP = "%Y-%m-%d_%H%M%S"
_NAME = re.compile(r"(\d{4}-\d\d-\d\d_\d{6})(?:\.(\d{1,6}))?_([a-z0-9-]+)\.db")
_ROLLBACK_MODE = b"\x01\x01"


class Backup(NamedTuple):
    made: float
    path: Path
    reason: str
    size: int


def folder(journal: Path) -> Path:
    return opening.beside(journal, ".backups")


def listed(journal: Path) -> list[Backup]:
    """Newest first, by the dates in their names: copying a folder changes the files' own."""
    found = []
    with suppress(OSError):
        for path in folder(journal).iterdir():
            with suppress(OSError, ValueError, OverflowError):  # another process may be thinning them
                if name := _NAME.fullmatch(path.name):
                    made, status = time.mktime(time.strptime(name[1], _STAMP)), path.stat()
                    order = made, status.st_mtime, int(name[2] or 1)
                    found.append((order, Backup(made, path, name[3], status.st_size)))
    return [backup for _, backup in sorted(found, reverse=True)]


def require_good(path: Path) -> None:
    """Every page and every row."""
    opening.require_sound(path)
    flaws.require_none(path)


def newest_good(journal: Path) -> Backup | None:
    for backup in listed(journal):
        with suppress(StorageError):
            require_good(backup.path)
            return backup
    return None


def make(journal: Path, why: str = BY_HAND, flaws_too: bool = False) -> Path:
    """In the journal's own folder of backups. Damaged rows are refused, but for `flaws_too`."""
    target = free_name(folder(journal), f"{why}.db")
    _copy(journal, target, flaws_too)
    return target


def make_at(journal: Path, target: Path, force: bool = False, is_folder: bool = False) -> Path:
    """Unless forced, it replaces nothing but an earlier backup."""
    if is_folder or target.is_dir():
        target = free_name(target, f"{BY_HAND}.db")
    if opening.is_part_of(journal, target) or (target.exists() and target.samefile(journal)):
        raise Refusal(f"“{target}” is the journal itself; a backup needs another name.")
    if target.exists() and (not target.is_file() or opening.beside(target, "-wal").exists()):
        raise Refusal(f"“{target}” is in use, or is not an ordinary file; a backup needs another name.")
    if target.exists() and target.stat().st_size and not force and not _is_backup(target):
        raise Refusal(f"“{target}” is there already and is not a backup; --force replaces it.")
    _copy(journal, target.resolve())
    return target


def due(journal: Path) -> bool:
    """The last backup is old, the journal has changed since, and no other is under way."""
    now = time.time()
    last = max((backup.made for backup in listed(journal) if backup.made <= now), default=0.0)
    busy = max((_changed(draft) for draft in folder(journal).glob(".*.tmp")), default=0.0)
    changed = max(_changed(journal), _changed(opening.beside(journal, "-wal")))
    return changed > last and now - last > EVERY and abs(now - busy) > 60


def make_automatic(journal: Path) -> Path:
    """Only once the new one is verified are older ones thinned. Those made for a reason all stay.

    One with damaged rows is kept apart, since it has the latest writing, and `Flawed` is raised.
    """
    with staged(journal, folder(journal) / "draft") as draft:
        found = flaws.find(draft)
        _slim(draft, folder(journal) / PICTURES)
        made = free_name(folder(journal), f"{FLAWED if found else AUTOMATIC}.db")
        put_in_place(draft, made)
    now = time.time()
    abandoned = [draft for draft in folder(journal).glob(".*.tmp") if now - _changed(draft) > HOUR]
    flawed = [each.path for each in listed(journal) if each.reason == FLAWED and each.made <= now]
    for path in (*(flawed[_LATEST_FLAWED:] if found else _surplus(journal, made)), *abandoned):
        with suppress(OSError):
            path.unlink()
    if found:
        raise flaws.error(journal, found)
    return made


def _slim(draft: Path, shared_pictures: Path) -> None:
    """Leaves out the search index, the pictures and the unused pages."""
    with closing(sqlite3.connect(draft, isolation_level=None)) as db:
        db.execute("PRAGMA journal_mode = off")
        for table in search_index.TABLES:
            db.execute(f"DROP TABLE IF EXISTS {table}")
        pictures.move_out(db, shared_pictures)
        db.execute("VACUUM")
    opening.require_sound(draft, "quick")


def _surplus(journal: Path, verified: Path) -> list[Path]:
    """None goes until the newer one that stands in for it has been read through."""
    automatic = [backup for backup in listed(journal) if backup.reason == AUTOMATIC]
    good = {verified}
    while True:
        old = surplus([each.made for each in automatic], time.time(), _LATEST, _TIERS)
        heirs = {automatic[index - 1] for index in old if index - 1 not in old}
        if (heir := next((each for each in heirs if each.path not in good), None)) is None:
            return [automatic[index].path for index in old]
        try:
            require_good(heir.path)
            good.add(heir.path)
        except StorageError:
            automatic.remove(heir)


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
                opening.beside(draft, suffix).unlink()


def give_up_if_locked(status: int, _remaining: int, _total: int) -> None:
    """Python would wait for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise sqlite3.OperationalError("database is locked")


def put_in_place(draft: Path, target: Path) -> None:
    """SQLite has synced the file; this makes its new name outlast a power cut too."""
    move_over(draft, target)
    with suppress(OSError):  # Windows can't open a folder
        descriptor = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _copy(journal: Path, target: Path, flaws_too: bool = False) -> None:
    with staged(journal, target) as draft:
        if not flaws_too and (found := flaws.find(draft)):
            raise flaws.error(journal, found)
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
