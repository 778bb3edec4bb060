"""From the document to the rows: finding what other copies' changes have touched, and writing that."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from journal_tui.errors import Refusal
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.merging import (
    conflicts,
    daily_counts,
    disputes,
    fates,
    lineages,
    news,
    outgoing,
    reading,
)
from journal_tui.journal.merging.applying import Applier, Changes
from journal_tui.journal.merging.document import WITH_TEXT, SharedDocument
from journal_tui.journal.merging.keeping import Note
from journal_tui.journal.merging.logbook import Logbook
from journal_tui.journal.merging.order import Contents
from journal_tui.journal.merging.past import past_of
from journal_tui.journal.merging.state import Key, State, batches
from journal_tui.journal.merging.twins import drop_twins
from journal_tui.journal.merging.versions import (
    Version,
    covers,
    shared_version,
)
from journal_tui.prose.phrases import listed
from journal_tui.storage import revisions
from journal_tui.storage.edit import Edit
from journal_tui.storage.packing import Garbled

_NONSENSE = (msgspec.MsgspecError, Garbled, LookupError, TypeError, ValueError, AttributeError)
"""What comes of changes that have a sound checksum, but that no version of ours wrote."""


@dataclass
class Taken:
    changes: Changes = field(default_factory=Changes)
    writers: list[str] = field(default_factory=list)
    """Whose work arrived."""
    refused: list[int] = field(default_factory=list)
    """The chunks that are damaged, or of another campaign."""
    waiting: list[int] = field(default_factory=list)
    """Those that build on changes that haven't come. They aren't kept: offer them again."""


class _Before(NamedTuple):
    """The document just before an import, when it agreed with the rows."""

    version: Version
    contents: Contents


class _Touched(NamedTuple):
    """What must be read from the document again."""

    outline: bool
    things: list[Key]
    """Settings, and cards that stand nowhere."""
    contents: Contents


def take_in(
    campaign: Campaign,
    edit: Edit,
    shared: Logbook,
    note: Note,
    chunks: Sequence[memoryview],
    progress: Callable[[int, int], None] | None,
    as_news: bool,
) -> Taken:
    contents = lineages.document(shared, note.lineage).order.chapters() if note.lineage else {}
    before, joining = _Before(shared.version, contents), not len(campaign.tree)
    taken, disputed = _import(shared, chunks), disputes.kept(campaign)
    if (now := shared.version) == before.version:
        return taken
    old_conflicts = conflicts.standing(campaign)
    try:
        changes = taken.changes = _merge(campaign, edit, shared, note, before, progress)
    except _NONSENSE as failure:
        raise Refusal(f"The changes to “{campaign.name}” make no sense to this version.") from failure
    if campaign.follow_forks(edit):
        outgoing.record_outline(campaign, shared, note)
    senders = [device for device, count in now.items() if count > before.version.get(device, 0)]
    document = lineages.document(shared, note.lineage)
    taken.writers = lineages.writers(document, senders)
    if changes or disputes.kept(campaign) != disputed:  # our own side may be the one that is shown
        changes.remarks[:0] = conflicts.note(campaign, changes, old_conflicts)
    if changes and not joining:
        for chapter in sorted(changes.chapters):
            revisions.cut(campaign.read, chapter, revisions.AS_RECEIVED, writer=listed(taken.writers))
        if as_news:
            befell = fates.find(campaign, document, before.contents, changes.former_shelves, taken.writers)
            news.note(campaign, taken.writers, changes, befell)
    return taken


def start_from(campaign: Campaign, shared: Logbook, note: Note, chunk: memoryview) -> bool:
    """The rows hold all that the changes do, but for the sides of fields in dispute."""
    taken = _import(shared, [chunk])
    if taken.refused or taken.waiting or not lineages.every(shared):
        return False
    note.lineage = lineages.every(shared)[0]
    document = lineages.document(shared, note.lineage)
    for state in _states(document, _Touched(True, document.keys("setting"), document.order.chapters())):
        disputes.take_from(state, campaign)
    conflicts.note(campaign)
    outgoing.introduce(campaign, document, note)
    return True


def _import(shared: Logbook, chunks: Sequence[memoryview]) -> Taken:
    taken, ends = Taken(), {}
    for index, chunk in enumerate(chunks):
        if (end := shared.take(chunk)) is None:
            taken.refused.append(index)
        elif end:
            ends[index] = end
    taken.waiting = [index for index, end in ends.items() if not covers(shared.version, end)]
    return taken


def _merge(
    campaign: Campaign,
    edit: Edit,
    shared: Logbook,
    note: Note,
    before: _Before,
    progress: Callable[[int, int], None] | None,
) -> Changes:
    remarks = lineages.absorb(shared)
    followed, note.lineage = note.lineage, lineages.every(shared)[0]
    document = lineages.document(shared, note.lineage)
    if not followed and len(campaign.tree):  # it has had no replica, or has lost it
        own, past = reading.read_whole(campaign), past_of(campaign, lineages.past_in(document))
        for key, fields in own.things.items():
            if campaign.writer and key.kind == "card" and "card" not in document.registers(key):
                fields.setdefault("writer", campaign.writer)
        had = shared_version(note.lost, shared.version)
        known = lineages.campaign_at(shared, had) if had else State()
        remarks += lineages.merge_into(document, own, known, past, {}, campaign.writer)
        lineages.note_work(document, campaign.writer)
    if note.writer != campaign.writer:
        outgoing.introduce(campaign, document, note)
    touched = _touched(document, before, note.lost) if followed == note.lineage else _everything(document)
    applier, done = Applier(campaign, edit, revisions.BEFORE_A_MERGE), 0
    for state in _states(document, touched):
        applier.apply(state)
        if progress and touched.contents:
            progress(done := done + len(state.texts), len(touched.contents))
    daily_counts.apply(shared, campaign)
    changes = applier.changes
    told, note.told = note.told, list(dict.fromkeys(remarks + changes.remarks))
    changes.remarks = [remark for remark in note.told if remark not in told]
    return changes


def _everything(document: SharedDocument) -> _Touched:
    document.line_up_families()
    contents = document.order.chapters()
    texts = {key.name: contents.get(key.name, []) for key in document.keys("chapter")}
    return _Touched(True, [*document.keys("setting"), *document.keys("card")], texts)


def _touched(document: SharedDocument, before: _Before, lost: Version) -> _Touched:
    slots = document.changed_slots(before.version)
    if not covers(before.version, lost):
        slots |= drop_twins(document, before.version, before.contents, lost)
    slots |= document.line_up_families(slots)
    things = [
        key for key in (*document.keys("setting"), *document.keys("card")) if document.slot(key) in slots
    ]
    now = document.order.chapters()
    contents = {
        uid: own
        for uid in now | before.contents
        if (own := now.get(uid, [])) != before.contents.get(uid) or not slots.isdisjoint(own)
    }
    # New work in a deleted chapter, or on the page of someone deleted, brings it back.
    revived = any("shelf" in document.registers(Key(kind, uid)) for uid in contents for kind in WITH_TEXT)
    return _Touched(
        revived or any(slot.startswith(document.outline_slots) for slot in slots), things, contents
    )


def _states(document: SharedDocument, touched: _Touched) -> Iterator[State]:
    """The outline and the things, and then the chapters' texts a few at a time."""
    state, contents = State(), touched.contents
    if touched.outline:
        document.read_outline(state, document.order.chapters())
    document.read_things(state, touched.things)
    yield state
    for chapters in batches(contents, lambda uid: len(contents[uid])):
        document.read_texts(state := State(), contents, chapters)
        yield state
