"""Earlier states of a chapter's text. Each is stored as its difference from the one before."""

import heapq
import time
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple
from zlib import crc32

import msgspec
from peewee import fn

from journal_tui.errors import Refusal, StorageError
from journal_tui.storage import deltas
from journal_tui.storage.mapping import ENTRIES
from journal_tui.storage.models import EntryModel, RevisionModel
from journal_tui.storage.packing import pack
from journal_tui.storage.reader import Reader
from journal_tui.storage.thinning import DAY, HOUR, surplus
from journal_tui.story.rows import WRITER, Chapter, Entry, Shelf, encode

AT_A_PAUSE = "at a pause"
ON_LEAVING = "on leaving"
BEFORE_A_SMALL_DELETION = "before a small deletion"
BEFORE_A_MERGE = "before changes from elsewhere"
AS_RECEIVED = "with changes from elsewhere"

_ROUTINE = (10, ((2 * DAY, HOUR), (30 * DAY, DAY), (182 * DAY, 7 * DAY), (0, 30 * DAY)))
_DELIBERATE = (50, ((30 * DAY, HOUR), (182 * DAY, DAY), (0, 30 * DAY)))
"""Those made by hand or before something destructive are thinned apart, and more gently."""
_GROUPS = (_ROUTINE, (50, _ROUTINE[1]), _DELIBERATE)
_GROUP_OF = {AT_A_PAUSE: 0, ON_LEAVING: 0, AS_RECEIVED: 0, BEFORE_A_SMALL_DELETION: 1, BEFORE_A_MERGE: 1}
"""Small deletions are many, and must not push out the others."""

Passages = list[tuple[str, str]]
"""Each passage's uid and text, in order."""

_read_body = msgspec.json.Decoder(tuple[int, deltas.Delta]).decode


class Revision(NamedTuple):
    id: int
    made: float
    reason: str
    words: int
    writer: str


class Kept(NamedTuple):
    """A revision with its text."""

    made: float
    reason: str
    words: int
    passages: Passages
    writer: str = ""


class _Link(NamedTuple):
    """A revision's passages as JSON, rebuilt from all those before it."""

    id: int
    text: str
    checksum: int | None

    @property
    def whole(self) -> bool:
        return crc32(self.text.encode()) == self.checksum

    @property
    def base(self) -> str:
        """What the next one can safely be stored against."""
        return self.text if self.whole else ""


def stored_body(before: str, text: str) -> bytes:
    return pack(encode((crc32(text.encode()), deltas.between(before, text))))


def cut(
    reader: Reader, chapter: int, reason: str, entries: list[Entry] | None = None, writer: str | None = None
) -> None:
    """Keeps the chapter's prose as it stands, unless the latest revision has it already.

    It bears the name of whoever writes in this copy, unless another is given.
    """
    entries = reader.entries(chapter) if entries is None else entries
    prose = [entry for entry in entries if entry.kind == "prose"]
    text = encode([(entry.uid, entry.body) for entry in prose])
    latest = _Link(0, "", None)
    for latest in _chain(reader, chapter):  # noqa: B007
        pass
    if prose and text != latest.text:
        words = sum(entry.words for entry in prose)
        if writer is None:
            named = reader.setting(WRITER)
            writer = str(msgspec.json.decode(named.value)) if named else ""
        _insert(reader, chapter, Kept(time.time(), reason, words, [], writer), stored_body(latest.base, text))
        _thin(reader, chapter)
    elif prose and _group(reason) > _group(listed(reader, chapter)[0].reason):  # or it would go too soon
        reader.store.run("UPDATE revision SET reason = ? WHERE id = ?", (reason, latest.id))


def forget(reader: Reader, chapter: int) -> None:
    reader.store.run(RevisionModel.deleting(RevisionModel.chapter == chapter))


def add(reader: Reader, chapter: int, more: Iterable[Kept]) -> None:
    """Takes them oldest first, and passes over those that are there. All are stored afresh, in order."""
    if _awaits_repair(reader, chapter):
        title = reader.get(Chapter, chapter).title
        raise StorageError(f"A revision of “{title}” is damaged. Run “journal-tui check --repair” first.")
    own = listed(reader, chapter)
    times, before = {each.made for each in own}, ""
    new = (each for each in more if each.made not in times)
    for each in heapq.merge(with_text(reader, chapter), new, key=attrgetter("made")):
        text = encode(each.passages)
        _insert(reader, chapter, each, stored_body(before, text))
        before = text
    if own:
        reader.store.run(
            RevisionModel.deleting(RevisionModel.chapter == chapter, RevisionModel.id <= own[0].id)
        )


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
    query = model.select(model.id, model.made, model.reason, model.words, model.writer).where(
        model.chapter == chapter
    )
    return list(map(Revision._make, reader.store.rows(query.order_by(model.id.desc()))))


def throughout(reader: Reader) -> list[tuple[int, str, float, str]]:
    """Of every revision in the campaign: its chapter's id and uid, when it was made, and why."""
    return reader.store.rows(
        "SELECT chapter.id, uid, made, reason FROM revision JOIN chapter ON chapter.id = revision.chapter"
        " WHERE campaign = ?",
        (reader.campaign,),
    )


def is_routine(reason: str) -> bool:
    return reason in _GROUP_OF


def chapter_of(reader: Reader, revision: int) -> int:
    query = RevisionModel.select(RevisionModel.chapter).where(RevisionModel.id == revision)
    return reader.store.value(query) or 0


def passages(reader: Reader, revision: int) -> Passages:
    chapter = chapter_of(reader, revision)
    link = next((link for link in _chain(reader, chapter) if link.id == revision), None)
    if link is None:
        raise Refusal("That revision is no longer in the journal.")
    if not link.whole:
        raise Refusal("That revision is damaged; a backup may have it.")
    return msgspec.json.decode(link.text, type=Passages)


def with_text(reader: Reader, chapter: int) -> Iterator[Kept]:
    """Oldest first, without those that are damaged."""
    facts = {each.id: each for each in listed(reader, chapter)}
    for link in _chain(reader, chapter):
        if link.whole:
            _, made, reason, words, writer = facts[link.id]
            yield Kept(made, reason, words, msgspec.json.decode(link.text, type=Passages), writer)


def _chain(reader: Reader, chapter: int) -> Iterator[_Link]:
    text = ""
    for revision, packed in reader.store.rows(
        "SELECT id, body FROM revision WHERE chapter = ? ORDER BY id", (chapter,)
    ):
        body = reader.store.unpacked("revision", revision, packed)
        checksum, delta = (None, []) if body is None else _read_body(body)
        text = deltas.applied(text, delta)
        yield _Link(revision, text, checksum)


def _awaits_repair(reader: Reader, chapter: int) -> bool:
    """Whether one can't be read. Those after it rest on it, so all must stay just as they are stored."""
    rows = reader.store.rows("SELECT id, body FROM revision WHERE chapter = ?", (chapter,))
    return any(reader.store.unpacked("revision", revision, packed) is None for revision, packed in rows)


def _insert(reader: Reader, chapter: int, kept: Kept, body: bytes) -> None:
    reader.store.run(
        "INSERT INTO revision (chapter, made, reason, words, writer, body) VALUES (?, ?, ?, ?, ?, ?)",
        (chapter, kept.made, kept.reason, kept.words, kept.writer, body),
    )


def _group(reason: str) -> int:
    return _GROUP_OF.get(reason, len(_GROUPS) - 1)


def _thin(reader: Reader, chapter: int) -> None:
    everything, unwanted = listed(reader, chapter), set()
    for number, (latest, tiers) in enumerate(_GROUPS):
        group = [each for each in everything if _group(each.reason) == number]
        unwanted |= {group[n].id for n in surplus([each.made for each in group], time.time(), latest, tiers)}
    if not unwanted or _awaits_repair(reader, chapter):
        return
    before, gap = _Link(0, "", None), False
    for link in _chain(reader, chapter):
        if link.id in unwanted:
            reader.store.run(RevisionModel.deleting(RevisionModel.id == link.id))
            gap = True
            continue
        if gap and link.whole:
            body = stored_body(before.base, link.text)
            reader.store.run("UPDATE revision SET body = ? WHERE id = ?", (body, link.id))
        before, gap = link, False
