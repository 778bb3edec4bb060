"""Earlier states of a chapter's text."""

import time
from typing import NamedTuple

import msgspec
from peewee import fn

from journal_tui.storage.models import RevisionModel
from journal_tui.storage.reader import Reader
from journal_tui.story.rows import Entry, encode


class Revision(NamedTuple):
    id: int
    made: float
    reason: str
    words: int


def cut(reader: Reader, chapter: int, reason: str, entries: list[Entry] | None = None) -> None:
    """Keeps the chapter's prose as it stands, unless the latest revision has it already."""
    entries = reader.entries(chapter) if entries is None else entries
    prose = [entry for entry in entries if entry.kind == "prose"]
    body = encode([(entry.uid, entry.body) for entry in prose])
    latest = RevisionModel.select(RevisionModel.body).where(RevisionModel.chapter == chapter)
    if prose and body != reader.store.value(latest.order_by(RevisionModel.id.desc()).limit(1)):
        words = sum(entry.words for entry in prose)
        reader.store.run(
            RevisionModel.insert(chapter=chapter, made=time.time(), reason=reason, words=words, body=body)
        )


def last_made(reader: Reader, chapter: int) -> float:
    query = RevisionModel.select(fn.MAX(RevisionModel.made)).where(RevisionModel.chapter == chapter)
    return reader.store.value(query) or 0.0


def listed(reader: Reader, chapter: int) -> list[Revision]:
    """Newest first."""
    model = RevisionModel
    query = model.select(model.id, model.made, model.reason, model.words).where(model.chapter == chapter)
    return list(map(Revision._make, reader.store.rows(query.order_by(model.id.desc()))))


def passages(reader: Reader, revision: int) -> list[tuple[str, str]]:
    """Each passage's uid and text, in order."""
    body = reader.store.value(RevisionModel.select(RevisionModel.body).where(RevisionModel.id == revision))
    return msgspec.json.decode(body, type=list[tuple[str, str]])
