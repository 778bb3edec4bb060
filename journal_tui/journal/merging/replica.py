"""A campaign as one of several copies: its changes as bytes, and other copies' changes taken in.

The rows stay the truth that the app reads. What has been done to them is found and recorded only when
somebody asks for changes, so a campaign that is never shared has no replica at all.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from journal_tui.errors import Refusal, StorageError
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.journal import Journal
from journal_tui.journal.merging import devices, keeping, lineages, outgoing
from journal_tui.journal.merging.logbook import Logbook
from journal_tui.journal.merging.state import State
from journal_tui.journal.merging.versions import Version, covers, shared_version
from journal_tui.journal.merging.writers import set_writer
from journal_tui.journal.progress import Progress
from journal_tui.storage import replicas, whole
from journal_tui.storage.edit import Edit

if TYPE_CHECKING:
    from journal_tui.journal.merging.incoming import Taken


_UID = 16
"""Bytes of the campaign's uid, with which a chunk of changes starts."""


class Replica:
    def __init__(self, campaign: Campaign, for_archive: bool = False) -> None:
        """An archive's changes are compact, are reported at once and not as news, and may be kept aside."""
        self._campaign, self._for_archive = campaign, for_archive
        self._stays_aside = for_archive
        self._loaded: Logbook | None = None

    @property
    def device(self) -> str:
        return keeping.read_note(self._campaign).device

    @property
    def version(self) -> Version:
        return keeping.read_note(self._campaign).version

    def record(self) -> None:
        """Takes local edits into the replica, and begins it if need be."""
        campaign = self._campaign
        self._fetch_if_aside()
        while not keeping.read_note(campaign).lineage:
            self._begin()
        with campaign.store.reading():
            campaign.refresh()
            note = keeping.read_note(campaign)
            in_place = note.token == devices.token(campaign) and (self._stays_aside or not note.aside)
            if in_place and not outgoing.is_behind(campaign, note):
                return
            self._load(note)  # before the lock, which the app's saves wait for
        with self._editing() as (_, shared, note):
            outgoing.record(campaign, shared, note)

    def changes_since(self, version: Version) -> bytes:
        """As far as recorded."""
        with self._campaign.store.reading():
            note = keeping.read_note(self._campaign)
            if covers(version, note.version):
                return b""
            shared = self._load(note)
        known = shared_version(version, note.version)
        return bytes.fromhex(self._campaign.row.uid) + shared.export(known, self._for_archive)

    def take_in(self, chunks: Iterable[bytes], progress: Progress | None = None) -> "Taken":
        """In any order, and repeats do no harm."""
        from journal_tui.journal.merging import incoming

        campaign, changes = self._campaign, [self._changes_in(chunk) for chunk in chunks]
        if not changes:
            return incoming.Taken()
        self._fetch_if_aside(changes)
        with campaign.store.reading():
            self._load(keeping.read_note(campaign))
        with self._editing() as (edit, shared, note):
            if note.lineage:
                outgoing.record(campaign, shared, note)
            before = shared.version
            taken = incoming.take_in(campaign, edit, shared, note, changes, progress, not self._for_archive)
            self._stays_aside = self._stays_aside and shared.version == before
        return taken

    def start_from(self, chunk: bytes, edited: bool) -> bool:
        """For a campaign just restored from the rows that go with this chunk. False if that is damaged."""
        from journal_tui.journal.merging import incoming

        with self._editing() as (_, shared, note):
            if not incoming.start_from(self._campaign, shared, note, self._changes_in(chunk)):
                self._loaded = None
                return False
            if edited:
                outgoing.record(self._campaign, shared, note)
        return True

    def _changes_in(self, chunk: bytes) -> memoryview:
        """Empty if they are another campaign's."""
        return memoryview(chunk if chunk[:_UID].hex() == self._campaign.row.uid else b"")[_UID:]

    def _begin(self) -> None:
        """That takes seconds in a long campaign, so it reads the rows without holding up the app's saves."""
        campaign = self._campaign
        with campaign.store.reading():
            campaign.refresh()
            note = keeping.read_note(campaign)
            shared = keeping.load(campaign, note)
            note.device = devices.new_device()
            shared.loro.peer_id = int(note.device, 16)
            outgoing.begin(campaign, shared, note)
            _require_no_flaws(campaign)
        pieces = keeping.pieces(campaign, shared, note, self._stays_aside)
        with campaign.edit():
            # Another process may have begun it meanwhile, or restored a backup.
            if not keeping.read_note(campaign).lineage and campaign.row.version >= note.clock:
                keeping.save(campaign, pieces, note)
                self._loaded = shared

    def _fetch_if_aside(self, changes: Iterable[memoryview] = ()) -> None:
        """Its file doesn't go with a copy of the journal. It is cleared away once the journal has it."""
        campaign, note = self._campaign, keeping.read_note(self._campaign)
        if note.base:
            replicas.drop_aside(campaign.read, campaign.row.uid)
        elif note.aside and not self._has_loaded(note):
            self._loaded = keeping.find_aside(campaign, note, changes)
            if self._loaded is None:
                with campaign.edit():
                    keeping.discard(campaign)

    @contextmanager
    def _editing(self) -> Iterator[tuple[Edit, Logbook, keeping.Note]]:
        """At its end, the rows and the document must agree."""
        campaign = self._campaign
        try:
            with campaign.edit() as edit:
                note = keeping.read_note(campaign)
                shared = self._load(note)
                if not note.token or note.token != devices.token(campaign):
                    note.device, note.token = devices.new_device(), devices.new_token(campaign)
                shared.loro.peer_id = int(note.device, 16)
                yield edit, shared, note
                _require_no_flaws(campaign)
                if note.lineage:
                    note.clock = edit.clock if edit.wrote else edit.clock - 1
                    note.sizes = whole.sizes(campaign.read)
                    keeping.save(campaign, keeping.pieces(campaign, shared, note, self._stays_aside), note)
        except BaseException:
            self._loaded = None
            raise

    def _has_loaded(self, note: keeping.Note) -> bool:
        return self._loaded is not None and self._loaded.version == note.version

    def _load(self, note: keeping.Note) -> Logbook:
        if self._loaded is None or not self._has_loaded(note):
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
    (shared := Logbook()).take(chunk[_UID:])
    return lineages.campaign_in(shared)


def _require_no_flaws(campaign: Campaign) -> None:
    """Damage must not travel."""
    if campaign.store.flaws:
        raise StorageError(campaign.store.flaw_warning())
