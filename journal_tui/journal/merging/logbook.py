"""A Loro document, and beside it the long values of its operations.

Loro holds a value twice in a snapshot, and copies it several times in loading one. So it has only a ticket
for each long one: the device and the number of the operation that wrote it. Both travel together, always.

Changes as bytes are a CRC-32 of the rest, and then in MessagePack Loro's export and the values' pages.
"""

import zlib
from struct import Struct
from typing import TYPE_CHECKING

import msgspec

from journal_tui.journal.merging.long_values import LongValues, Pages
from journal_tui.journal.merging.versions import Version, as_vector, covers, from_vector

if TYPE_CHECKING:
    from loro import LoroDoc

SNAPSHOT_FROM = 40_000
"""Operations from which the whole is exported as a snapshot, which loads at once but takes more room."""

_TICKET = Struct(">QI")
_CRC = 4

_read_changes = msgspec.msgpack.Decoder(tuple[memoryview, Pages]).decode


class Logbook:
    def __init__(self, loro: "LoroDoc | None" = None, pages: Pages | None = None) -> None:
        from loro import LoroDoc

        self.loro, self._values = LoroDoc() if loro is None else loro, LongValues(pages)

    @property
    def version(self) -> Version:
        self.loro.commit()
        return from_vector(self.loro.oplog_vv)

    def ticket_for(self, value: bytes) -> bytes:
        """The very next operation must write it."""
        peer = self.loro.peer_id
        last = self.loro.oplog_vv.get_last(peer)
        counter = 0 if last is None else last + 1
        self._values.put(peer, counter, value)
        return _TICKET.pack(peer, counter)

    def value(self, ticket: bytes) -> bytes:
        return self._values.get(*_TICKET.unpack(ticket))

    def fork(self) -> "Logbook":
        return self._forked(self.loro.fork())

    def merge(self, other: "Logbook") -> None:
        from loro import ExportMode

        self._values.add(other._values.between(self.version, other.version), self.version)
        self.loro.import_(other.loro.export(ExportMode.Updates(self.loro.oplog_vv)))

    def as_it_was(self, version: Version) -> "Logbook":
        return self._forked(self.loro.fork_at(self.loro.vv_to_frontiers(as_vector(version))))

    def goes_on_from(self, version: Version) -> bool:
        """Whether every later operation was made by a device that had all of that version."""
        from loro import ID, Frontiers

        firsts = [
            ID(int(device, 16), known)
            for device, count in self.version.items()
            if (known := version.get(device, 0)) < count
        ]
        seen = (self.loro.frontiers_to_vv(Frontiers.from_id(first)) for first in firsts)
        return all(each is not None and covers(from_vector(each), version) for each in seen)

    def export(self, since: Version, for_archive: bool = False) -> bytes:
        """An archive compresses it in its own way, and would rather be small than quick to load."""
        rest = msgspec.msgpack.encode(
            (self._operations(since, for_archive), self._values.between(since, self.version))
        )
        return zlib.crc32(rest).to_bytes(_CRC) + rest

    def take(self, changes: bytes | memoryview) -> Version | None:
        """None if they are damaged. If they wait for others, the version that they end at; else empty."""
        from journal_tui.storage.squeezing import unsqueezed

        if zlib.crc32(rest := memoryview(changes)[_CRC:]).to_bytes(_CRC) != changes[:_CRC]:
            return None
        try:
            squeezed, pages = _read_changes(rest)
            self._values.add(pages, self.version)  # first, since Loro may keep some of what it refuses
            if not self.loro.import_(operations := unsqueezed(squeezed)).pending:
                return {}
            return from_vector(self.loro.decode_import_blob_meta(operations, False).partial_end_vv)
        except (KeyboardInterrupt, SystemExit, MemoryError):
            raise
        except BaseException:  # Loro has no narrower class
            return None

    def _operations(self, since: Version, for_archive: bool) -> bytes:
        from loro import ExportMode

        from journal_tui.storage.squeezing import squeezed

        snapshot = not (for_archive or since) and self.loro.len_ops >= SNAPSHOT_FROM
        data = self.loro.export(ExportMode.Snapshot() if snapshot else ExportMode.Updates(as_vector(since)))
        return data if for_archive else squeezed(data)

    def _forked(self, loro: "LoroDoc") -> "Logbook":
        return Logbook(loro, self._values.between({}, from_vector(loro.oplog_vv)))
