"""Reading someone else's zip file, in bounded time and memory whatever it says about itself."""

import io
import stat
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress

from journal_tui.errors import Refusal

MOST_PARTS = 20_000
_PIECE = 1 << 16
_DIRECTORY_ENTRY = b"PK\x01\x02"
_DIRECTORY_END = b"PK\x05\x06"
_TOO_MANY_TO_STATE = 0xFFFF
_ENCRYPTED = 1
_DAMAGE = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, ValueError, OverflowError, RuntimeError)


class DamagedZip(Refusal):
    """Not a zip file, or not a whole one."""


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


class Zip:
    """All that is read from it may come to `limit` bytes. Parts that are never read don't count.

    The names of its parts are the sender's, and may hold `..`: never make a path of one.
    """

    def __init__(self, data: bytes, name: str, limit: int) -> None:
        self._name, self._limit, self._left = name, limit, limit
        # Counted first, since zipfile builds an object for each entry, whatever total the file states.
        if data.count(_DIRECTORY_ENTRY) > MOST_PARTS:
            raise Refusal(f"“{name}” holds too many files: the limit is {MOST_PARTS:,}.")
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE:
            raise DamagedZip(f"“{name}” is not a zip file that can be read.") from None
        end = data.rfind(_DIRECTORY_END)
        self._stated_count = int.from_bytes(data[end + 10 : end + 12], "little")
        entries = {entry.filename.replace("\\", "/"): entry for entry in self._archive.infolist()}
        self._parts = {part: entry for part, entry in entries.items() if part and not part.endswith("/")}

    @property
    def names(self) -> list[str]:
        """Files only, with `/` between folders."""
        return list(self._parts)

    def check_names(self) -> None:
        """For a reader that takes whatever parts it finds, and would never miss one hidden by damage."""
        entries = self._archive.infolist()
        try:
            if self._stated_count not in (len(entries), _TOO_MANY_TO_STATE):
                raise zipfile.BadZipFile
            for entry in entries:
                with suppress(RuntimeError):  # a password or an unusual method matters only if it is read
                    self._archive.open(entry).close()  # compares the name with the part's own header
        except _DAMAGE:
            raise DamagedZip(f"“{self._name}” is damaged: its list of files is wrong.") from None

    def is_link(self, part: str) -> bool:
        return stat.S_ISLNK(self._parts[part].external_attr >> 16)

    def read(self, part: str) -> bytes:
        return b"".join(self.pieces(part))

    def pieces(self, part: str) -> Iterator[bytes]:
        """A part, a little at a time. Its checksum is known to be right only after the last piece."""
        entry = self._parts.get(part)
        if entry is None:
            raise DamagedZip(f"“{self._name}” has no “{part}”.")
        if entry.flag_bits & _ENCRYPTED:
            raise Refusal(f"“{self._name}” is locked with a password; save it without one.")
        # zipfile unpacks the other methods with no bound on the result.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refusal(f"“{self._name}” is packed in an unusual way; zip it again, with Deflate.")
        # zipfile stops at the stated size, so a part that understates it fails its checksum there.
        # Entries can share their packed bytes, so those count too, at half as deflating can add a few.
        self._left -= max(entry.file_size, entry.compress_size // 2)
        if self._left < 0:
            raise Refusal(f"“{self._name}” unpacks to more than the limit of {self._limit / 10**6:g} MB.")
        try:
            with self._archive.open(entry) as stream:
                while piece := stream.read(_PIECE):
                    yield piece
        except _DAMAGE:
            raise DamagedZip(f"“{self._name}” is damaged: “{part}” in it can't be read.") from None
