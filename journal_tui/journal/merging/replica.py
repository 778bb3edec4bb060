"""A campaign as one of several copies: its changes as bytes, and other copies' changes taken in.

The rows stay the truth that the app reads. What has been done to them is found and recorded only when
somebody asks for changes, so a campaign that is never shared has no replica at all.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import msgspec

from journal_tui.errors import Refusal, StorageError
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.journal import Journal
from journal_tui.journal.merging import (
    conflicts,
    devices,
    disputes,
    incoming,
    keeping,
    lineages,
    news,
    outgoing,
)
from journal_tui.journal.merging.applying import Changes
from journal_tui.journal.merging.incoming import Progress
from journal_tui.journal.merging.state import State
from journal_tui.journal.merging.versions import Version, from_vector, version_of
from journal_tui.journal.merging.versions import covers as covers
from journal_tui.journal.merging.versions import joined_version as joined_version
from journal_tui.journal.merging.writers import set_writer
from journal_tui.prose.phrases import listed
from journal_tui.storage import revisions, whole
from journal_tui.storage.edit import Edit
from journal_tui.storage.packing import Garbled

if TYPE_CHECKING:
    from loro import LoroDoc


_UID = 16
"""Bytes of the campaign's uid, with which a chunk of changes starts."""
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

    @property
    def changed(self) -> bool:
        return bool(self.changes)

    @property
    def summary(self) -> str:
        return str(self.changes) if self.changes else ""

    @property
    def remarks(self) -> list[str]:
        return self.changes.remarks


class Replica:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._loaded: LoroDoc | None = None

    @property
    def device(self) -> str:
        return keeping.read_note(self._campaign).device

    @property
    def version(self) -> Version:
        return keeping.read_note(self._campaign).version

    def record(self) -> bool:
        """Takes local edits into the replica, and begins it if need be. Says whether there were any."""
        campaign, before = self._campaign, self.version
        while not keeping.read_note(campaign).lineage:
            self._begin()
        with campaign.store.reading():
            campaign.refresh()
            note = keeping.read_note(campaign)
            if not outgoing.is_behind(campaign, note) and note.token == devices.token(campaign):
                return note.version != before
            self._load(note)  # before the lock, which the app's saves wait for
        with self._editing() as (_, shared, note):
            outgoing.record(campaign, shared, note)
        return note.version != before

    def _begin(self) -> None:
        """That takes seconds in a long campaign, so it reads the rows without holding up the app's saves."""
        campaign = self._campaign
        with campaign.store.reading():
            campaign.refresh()
            note = keeping.read_note(campaign)
            shared = keeping.load(campaign, note)
            note.device = devices.new_device()
            shared.peer_id = int(note.device, 16)
            outgoing.begin(campaign, shared, note)
            _require_no_flaws(campaign)
        pieces = keeping.pieces(shared, note)
        with campaign.edit():
            # Another process may have begun it meanwhile, or restored a backup.
            if not keeping.read_note(campaign).lineage and campaign.row.version >= note.clock:
                keeping.save(campaign, pieces, note)
                self._loaded = shared

    def changes_since(self, version: Version, compact: bool = False) -> bytes:
        """As far as recorded. `compact` changes take half the room, and longer to take in."""
        with self._campaign.store.reading():
            note = keeping.read_note(self._campaign)
            if covers(version, note.version):
                return b""
            shared = self._load(note)
        known = {device: min(count, note.version.get(device, 0)) for device, count in version.items()}
        return bytes.fromhex(self._campaign.row.uid) + keeping.export(shared, known, not compact)

    def take_in(
        self, chunks: Iterable[bytes], progress: Progress | None = None, reported: bool = False
    ) -> Taken:
        """In any order, and repeats do no harm. What is `reported` at once isn't kept as news."""
        chunks, taken, campaign = list(chunks), Taken(), self._campaign
        if not chunks:
            return taken
        with campaign.store.reading():
            self._load(keeping.read_note(campaign))
        with self._editing() as (edit, shared, note):
            if note.lineage:
                outgoing.record(campaign, shared, note)
            before = incoming.Before(shared, note)
            _import(shared, campaign.row.uid, chunks, taken)
            if (now := version_of(shared)) == before.version:
                return taken
            joining = not len(campaign.tree)
            try:
                taken.changes = incoming.merge(campaign, edit, shared, note, before, progress)
            except _NONSENSE as failure:
                raise Refusal(f"The changes to “{campaign.name}” make no sense to this version.") from failure
            if campaign.follow_forks(edit):
                outgoing.record_outline(campaign, shared, note)
            senders = [device for device, count in now.items() if count > before.version.get(device, 0)]
            taken.writers = lineages.writers(lineages.document(shared, note.lineage), senders)
            for chapter in () if joining else taken.changes.chapters:
                revisions.cut(campaign.read, chapter, revisions.AS_RECEIVED, writer=listed(taken.writers))
            if taken.changes:
                taken.changes.remarks[:0] = conflicts.note(campaign, taken.changes)
            if taken.changes and not (joining or reported):
                news.note(campaign, taken.writers, taken.changes)
        return taken

    def start_from(self, chunk: bytes, edited: bool) -> bool:
        """For a campaign just restored from the rows that go with this chunk. False if that is damaged."""
        campaign, taken = self._campaign, Taken()
        with self._editing() as (_, shared, note):
            _import(shared, campaign.row.uid, [chunk], taken)
            if taken.refused or taken.waiting or not lineages.every(shared):
                self._loaded = None
                return False
            note.lineage = lineages.every(shared)[0]
            document = lineages.document(shared, note.lineage)
            for state in incoming.states(document, document.keys("setting"), document.order.chapters()):
                disputes.take_from(state, campaign)
            conflicts.note(campaign)
            outgoing.introduce(campaign, document, note)
            if edited:
                outgoing.record(campaign, shared, note)
        return True

    @contextmanager
    def _editing(self) -> Iterator[tuple[Edit, "LoroDoc", keeping.Note]]:
        """At its end, the rows and the document must agree."""
        campaign = self._campaign
        try:
            with campaign.edit() as edit:
                note = keeping.read_note(campaign)
                shared = self._load(note)
                if not note.token or note.token != devices.token(campaign):
                    note.device, note.token = devices.new_device(), devices.new_token(campaign)
                shared.peer_id = int(note.device, 16)
                yield edit, shared, note
                _require_no_flaws(campaign)
                if note.lineage:
                    note.clock = edit.clock if edit.wrote else edit.clock - 1
                    note.sizes = whole.sizes(campaign.read)
                    keeping.save(campaign, keeping.pieces(shared, note), note)
        except BaseException:
            self._loaded = None
            raise

    def _load(self, note: keeping.Note) -> "LoroDoc":
        if self._loaded is None or version_of(self._loaded) != note.version:
            self._loaded = keeping.load(self._campaign, note)
        return self._loaded


def join(
    journal: Journal,
    name: str,
    uid: str,
    chunks: Sequence[bytes],
    writer: str = "",
    progress: Progress | None = None,
) -> Campaign:
    """A new campaign from another copy's changes. Chunks that are damaged or too early are passed over."""
    with journal.store.writing():
        campaign = journal.create(name, "freeform", None, uid)
        if writer:
            set_writer(campaign, writer)
        Replica(campaign).take_in(chunks, progress)
        if not len(campaign.tree):
            raise Refusal(
                f"The beginning of “{name}” is missing or damaged; try again when all its files have arrived."
            )
        line, sizes = campaign.tree.line(), whole.sizes(campaign.read)
        campaign.work_on(next((chapter for chapter in reversed(line) if sizes[chapter]), line[0]))
    return campaign


def state_in(chunk: bytes) -> State:
    """The campaign as a copy's changes, from their very beginning, have it."""
    from loro import LoroDoc

    keeping.take(shared := LoroDoc(), chunk[_UID:])
    return lineages.document(shared, lineages.every(shared)[0]).whole()


def _require_no_flaws(campaign: Campaign) -> None:
    """Damage must not travel."""
    if campaign.store.flaws:
        raise StorageError(campaign.store.flaw_warning())


def _import(shared: "LoroDoc", uid: str, chunks: Sequence[bytes], taken: Taken) -> None:
    early = []
    for index, chunk in enumerate(chunks):
        status = keeping.take(shared, chunk[_UID:]) if chunk[:_UID].hex() == uid else None
        if status is None:
            taken.refused.append(index)
        elif status.pending:
            early.append(index)
    version = version_of(shared)
    ends = (
        (index, shared.decode_import_blob_meta(chunks[index][_UID:], False).partial_end_vv) for index in early
    )
    taken.waiting = [index for index, end in ends if not covers(version, from_vector(end))]
