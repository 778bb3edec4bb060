"""Earlier states of a chapter's text."""

import time
from typing import NamedTuple

import msgspec
from peewee import fn

from journal_tui.errors import Refusal
from journal_tui.storage.mapping import ENTRIES
from journal_tui.storage.models import EntryModel, RevisionModel
from journal_tui.storage.reader import Reader
from journal_tui.storage.thinning import DAY, HOUR, surplus
from journal_tui.story.rows import Entry, Shelf, encode

AT_A_PAUSE = "at a pause"
ON_LEAVING = "on leaving"

_ROUTINE = (10, ((2 * DAY, HOUR), (30 * DAY, DAY), (182 * DAY, 7 * DAY), (0, 30 * DAY)))
_DELIBERATE = (50, ((30 * DAY, HOUR), (182 * DAY, DAY), (0, 30 * DAY)))
"""Those made by hand or before something destructive are thinned apart, and more gently."""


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
        _thin(reader, chapter)


def _thin(reader: Reader, chapter: int) -> None:
    everything = listed(reader, chapter)
    for routine, (latest, tiers) in ((True, _ROUTINE), (False, _DELIBERATE)):
        group = [each for each in everything if (each.reason in (AT_A_PAUSE, ON_LEAVING)) == routine]
        for index in surplus([each.made for each in group], time.time(), latest, tiers):
            reader.store.run(RevisionModel.deleting(RevisionModel.id == group[index].id))


def forget(reader: Reader, chapter: int) -> None:
    reader.store.run(RevisionModel.deleting(RevisionModel.chapter == chapter))


def shelved_passages(reader: Reader, chapter: int) -> list[Entry]:
    model = EntryModel
    return ENTRIES.select(
        reader.store, model.chapter == chapter, model.kind == "prose", model.shelf != Shelf.LIVE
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
    if body is None:
        raise Refusal("That revision is no longer in the journal.")
    return msgspec.json.decode(body, type=list[tuple[str, str]])
