"""The pieces of a campaign's replica, by kind. What they hold is the merge's affair."""

from contextlib import suppress
from pathlib import Path

from journal_tui.storage.opening import beside
from journal_tui.storage.reader import Reader


def load(reader: Reader, kind: str) -> bytes:
    with reader.store.reading():
        row = reader.store.value(
            "SELECT id FROM replica WHERE campaign = ? AND kind = ?", (reader.campaign, kind)
        )
        return b"" if row is None else reader.store.blob("replica", "body", row)


def has_begun(reader: Reader) -> bool:
    """Whether the campaign has ever been synced or archived."""
    return bool(reader.store.value("SELECT 1 FROM replica WHERE campaign = ? LIMIT 1", (reader.campaign,)))


def save(reader: Reader, kind: str, body: bytes) -> None:
    reader.store.run("DELETE FROM replica WHERE campaign = ? AND kind = ?", (reader.campaign, kind))
    if body:
        with reader.store.writing():
            sql = "INSERT INTO replica (campaign, kind, body) VALUES (?, ?, zeroblob(?))"
            row = reader.store.run(sql, (reader.campaign, kind, len(body))).lastrowid
            reader.store.fill_blob("replica", "body", row or 0, body)


def forget(reader: Reader) -> None:
    reader.store.run("DELETE FROM replica WHERE campaign = ?", (reader.campaign,))


def file_aside(reader: Reader, uid: str) -> Path:
    """Where the replica of a campaign that has only been archived waits, outside the journal."""
    return beside(reader.store.path, ".sync") / f"replica-{reader.campaign}-{uid}"


def drop_aside(reader: Reader, uid: str) -> None:
    with suppress(OSError):
        file_aside(reader, uid).unlink()
