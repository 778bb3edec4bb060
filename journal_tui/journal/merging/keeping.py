"""A campaign's document in its journal: a base, the changes since, and a note of how they stand.

Most archives are only backups, so until a campaign syncs or takes in changes, its document is kept aside in
a file, where it swells neither the journal nor each backup. Any later version of it will do in its place.
"""

from collections.abc import Iterable
from contextlib import suppress
from itertools import chain

import msgspec
from msgspec import Struct

from journal_tui.errors import Damaged, Refusal, StorageError
from journal_tui.files import write_atomically
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.merging import devices
from journal_tui.journal.merging.logbook import Logbook
from journal_tui.journal.merging.versions import (
    Version,
    covers,
    joined_version,
)
from journal_tui.storage import replicas
from journal_tui.storage.packing import Garbled, pack, unpack

_LONGEST_TAIL = 200_000
_LONGEST_CROSSING = 5_000
"""For a tail with work done in ignorance of the base, which makes Loro go through the whole order's history.

Writers who are at work together may well cross the next base too, so it isn't made at once.
"""


class Note(Struct):
    lineage: str = ""
    """The one that the rows follow; empty if the replica hasn't begun."""
    version: Version = {}
    base: Version = {}
    """Empty while the document is kept aside."""
    device: str = ""
    token: str = ""
    """See `devices`."""
    writer: str | None = None
    """Whose daily counts the journal's are."""
    clock: int = -1
    """The campaign's, when the document last agreed with the rows."""
    sizes: dict[int, int] = {}
    """The entries in each chapter then. Only this shows that one has moved out."""
    told: list[str] = []
    """The last merge's remarks, which are derived again until the writer has done something."""
    lost: Version = {}
    """That of a replica which was discarded. The rows have had all those changes."""

    @property
    def aside(self) -> bool:
        return bool(self.lineage and not self.base)


def read_note(campaign: Campaign) -> Note:
    stored = replicas.load(campaign.read, "note")
    try:
        return msgspec.json.decode(unpack(stored), type=Note) if stored else Note()
    except (Garbled, msgspec.DecodeError):
        raise _damaged(campaign) from None


def load(campaign: Campaign, note: Note) -> Logbook:
    if note.aside:
        if (found := find_aside(campaign, note)) is None:
            raise _damaged(campaign)
        return found
    shared = Logbook()
    for kind in ("base", "tail"):
        if (stored := replicas.load(campaign.read, kind)) and shared.take(stored) is None:
            raise _damaged(campaign)
    if shared.version != note.version:
        raise _damaged(campaign)
    return shared


def find_aside(campaign: Campaign, note: Note, others: Iterable[memoryview] = ()) -> Logbook | None:
    """In its file, or else in other copies' changes."""
    own = b""
    with suppress(OSError):
        own = replicas.file_aside(campaign.read, campaign.row.uid).read_bytes()
    shared = Logbook()
    for data in chain([memoryview(own)], others):
        if shared.take(data) is not None and covers(version := shared.version, note.version):
            return shared if version == note.version else shared.as_it_was(note.version)
    return None


def pieces(campaign: Campaign, shared: Logbook, note: Note, aside: bool) -> dict[str, bytes]:
    """Those that the journal must store anew, by kind. One that is in the journal is never put `aside`."""
    version, was = shared.version, note.version
    note.version = version
    if aside and not note.base:
        if version != was or not replicas.file_aside(campaign.read, campaign.row.uid).exists():
            _write_aside(campaign, shared)
        return {"tail": b""} if version != was else {}
    if note.base and version == was:
        return {}
    if note.base:
        size = len(tail := shared.export(note.base))
        if size <= _LONGEST_TAIL and (size <= _LONGEST_CROSSING or shared.goes_on_from(note.base)):
            return {"tail": tail}
    note.base = version
    return {"base": shared.export({}), "tail": b""}


def save(campaign: Campaign, pieces: dict[str, bytes], note: Note) -> None:
    for kind, body in pieces.items():
        replicas.save(campaign.read, kind, body)
    if pieces:
        note.token = devices.new_token(campaign)
    replicas.save(campaign.read, "note", pack(msgspec.json.encode(note).decode()))


def discard(campaign: Campaign) -> None:
    """For one that is damaged or missing. The next merge finds what the copies share."""
    try:
        note = read_note(campaign)
    except Damaged:
        note = Note()
    replicas.forget(campaign.read)
    save(campaign, {}, Note(lost=joined_version(note.lost, note.version)))


def _write_aside(campaign: Campaign, shared: Logbook) -> None:
    path = replicas.file_aside(campaign.read, campaign.row.uid)
    try:
        path.parent.mkdir(exist_ok=True, mode=0o700)
        write_atomically(path, shared.export({}), private=True)
    except (OSError, Refusal) as error:
        raise StorageError(f"Could not write in {path.parent}.") from error


def _damaged(campaign: Campaign) -> Damaged:
    return Damaged(
        f"What “{campaign.name}” keeps for merging with its other copies is damaged. The story itself is not;"
        " “journal-tui check --repair” mends that."
    )
