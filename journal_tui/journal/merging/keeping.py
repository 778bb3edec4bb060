"""A campaign's Loro document in its journal: a base, the changes since, and a note of how they stand."""

from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct

from journal_tui.errors import Damaged
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.merging import devices
from journal_tui.journal.merging.versions import Version, as_vector, joined_version, version_of
from journal_tui.storage import replicas
from journal_tui.storage.packing import Garbled, pack, unpack

if TYPE_CHECKING:
    from loro import LoroDoc

_LONGEST_TAIL = 200_000
SNAPSHOT_FROM = 40_000
"""Operations from which the base is a snapshot, which loads at once but takes twice the room."""


class Note(Struct):
    lineage: str = ""
    """The one that the rows follow; empty if the replica hasn't begun."""
    version: Version = {}
    base: Version = {}
    device: str = ""
    token: str = ""
    writer: str | None = None
    clock: int = -1
    """The campaign's, when the document last agreed with the rows."""
    sizes: dict[int, int] = {}
    """The entries in each chapter then. Only this shows that one has moved out."""
    told: list[str] = []
    """The last merge's remarks, which are derived again until the writer has done something."""
    lost: Version = {}
    """That of a replica which was discarded. The rows have had all those changes."""


def read_note(campaign: Campaign) -> Note:
    stored = replicas.load(campaign.read, "note")
    try:
        return msgspec.json.decode(unpack(stored), type=Note) if stored else Note()
    except (Garbled, msgspec.DecodeError):
        raise _damaged(campaign) from None


def load(campaign: Campaign, note: Note) -> "LoroDoc":
    from loro import LoroDoc

    shared = LoroDoc()
    for kind in ("base", "tail"):
        if (stored := replicas.load(campaign.read, kind)) and not take(shared, stored):
            raise _damaged(campaign)
    if version_of(shared) != note.version:
        raise _damaged(campaign)
    return shared


def take(shared: "LoroDoc", data: bytes) -> Any:
    """Loro's account of the import, or None if it refuses the bytes."""
    try:
        return shared.import_(data)
    except (KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException:  # it has no narrower class
        return None


def export(shared: "LoroDoc", since: Version, for_loading: bool = True) -> bytes:
    from loro import ExportMode

    if for_loading and not since and shared.len_ops >= SNAPSHOT_FROM:
        return shared.export(ExportMode.Snapshot())
    return shared.export(ExportMode.Updates(as_vector(since)))


def pieces(shared: "LoroDoc", note: Note) -> dict[str, bytes]:
    """Those that must be stored anew, by kind. The note is brought up to date."""
    if (version := version_of(shared)) == note.version:
        return {}
    note.version = version
    if note.base and len(tail := export(shared, note.base)) <= _LONGEST_TAIL:
        return {"tail": tail}
    note.base = version
    return {"base": export(shared, {}), "tail": b""}


def save(campaign: Campaign, pieces: dict[str, bytes], note: Note) -> None:
    for kind, body in pieces.items():
        replicas.save(campaign.read, kind, body)
    if pieces:
        note.token = devices.new_token(campaign)
    _save_note(campaign, note)


def discard(campaign: Campaign) -> None:
    """For one that is damaged. The next merge finds what the copies share."""
    try:
        note = read_note(campaign)
    except Damaged:
        note = Note()
    replicas.forget(campaign.read)
    _save_note(campaign, Note(lost=joined_version(note.lost, note.version)))


def _save_note(campaign: Campaign, note: Note) -> None:
    replicas.save(campaign.read, "note", pack(msgspec.json.encode(note).decode()))


def _damaged(campaign: Campaign) -> Damaged:
    return Damaged(
        f"What “{campaign.name}” keeps for merging with its other copies is damaged. The story itself is not;"
        " “journal-tui check --repair” mends that."
    )
