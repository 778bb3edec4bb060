"""A campaign's pictures, each known by the SHA-256 of its bytes.

Automatic backups leave the bytes out, and share one copy of each in a folder beside them.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from journal_tui.files import write_atomically
from journal_tui.story.rows import Shelf

if TYPE_CHECKING:
    from journal_tui.storage.reader import Reader

_WORDED = {
    "entry": "body",
    "chapter": "synopsis || notes || beats || meta",
    "person": "secrets || facts || sheet",
    "setting": "value",
}


def add(reader: "Reader", data: bytes) -> str:
    """Returns its digest."""
    digest = sha256(data).hexdigest()
    reader.store.run(
        "INSERT INTO picture (campaign, digest, data) VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET data = excluded.data WHERE data != excluded.data",
        (reader.campaign, digest, data),
    )
    return digest


def get(reader: "Reader", digest: str) -> bytes | None:
    """None if it is missing or damaged."""
    query = "SELECT data FROM picture WHERE campaign = ? AND digest = ?"
    data: bytes | None = reader.store.value(query, (reader.campaign, digest))
    return data if _matches(data, digest) else None


def starting_with(reader: "Reader", digits: str) -> bytes | None:
    query = "SELECT min(digest) FROM picture WHERE campaign = ? AND digest BETWEEN ? AND ?"
    digest = reader.store.value(query, (reader.campaign, digits, f"{digits}g"))
    return get(reader, digest) if digest else None


def digests(reader: "Reader") -> list[str]:
    query = "SELECT digest FROM picture WHERE campaign = ? ORDER BY digest"
    return [digest for (digest,) in reader.store.rows(query, (reader.campaign,))]


def sizes(reader: "Reader") -> dict[str, int]:
    """In bytes, by digest, the latest first."""
    query = "SELECT digest, length(data) FROM picture WHERE campaign = ? ORDER BY rowid DESC"
    return dict(reader.store.rows(query, (reader.campaign,)))


def remove(reader: "Reader", digest: str) -> None:
    reader.store.run("DELETE FROM picture WHERE campaign = ? AND digest = ?", (reader.campaign, digest))


def texts_with(reader: "Reader", sign: str) -> Iterator[str]:
    """Whatever the writer has worded that holds `sign`, in the trash too."""
    for table, text in _WORDED.items():
        query = f"SELECT {text} FROM {table} WHERE campaign = ? AND shelf IN (?, ?) AND instr({text}, ?)"
        for (found,) in reader.store.rows(query, (reader.campaign, Shelf.LIVE, Shelf.TRASH, sign)):
            if isinstance(found, str):
                yield found


def every(reader: "Reader") -> Iterator[bytes]:
    return filter(None, (get(reader, digest) for digest in digests(reader)))


def move_out(backup: sqlite3.Connection, folder: Path) -> None:
    for digest, data in backup.execute("SELECT digest, data FROM picture"):
        if _matches(data, digest) and _shelved(folder, digest) is None:
            write_atomically(folder / digest, data, private=True)
    backup.execute("UPDATE picture SET data = x''")


def move_in(backup: sqlite3.Connection, folders: list[Path]) -> None:
    for (digest,) in backup.execute("SELECT DISTINCT digest FROM picture WHERE data = x''").fetchall():
        if data := next(filter(None, (_shelved(folder, digest) for folder in folders)), None):
            backup.execute("UPDATE picture SET data = ? WHERE digest = ?", (data, digest))


def _shelved(folder: Path, digest: str) -> bytes | None:
    with suppress(OSError):
        if digest.isalnum() and _matches(data := (folder / digest).read_bytes(), digest):
            return data
    return None


def _matches(data: object, digest: str) -> bool:
    return isinstance(data, bytes) and sha256(data).hexdigest() == digest
