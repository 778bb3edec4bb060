"""Taking an archive off the disk. Ours may be of any size, but no other file is read in past the limit."""

import codecs
import mmap
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from journal_tui.errors import Refusal
from journal_tui.files import reason
from journal_tui.formats.sources import read_bytes

ANY_FILE = 100_000_000
_MARK = b'"journal-tui archive"'


class _Row(Struct, gc=False):
    """An object, of which nothing is kept."""


class _Revision(Struct, gc=False):
    chapter: str
    made: float


class _Outline(Struct, forbid_unknown_fields=True):
    format: Literal["journal-tui archive"]
    version: int
    name: str
    uid: str
    bookmarks: dict[str, _Row]
    settings: dict[str, _Row]
    people: dict[str, _Row]
    chapters: dict[str, _Row]
    entries: dict[str, _Row]
    tallies: dict[str, _Row]
    revisions: list[_Revision] = []
    bundles: dict[str, str] = {}
    pictures: list[str] = []
    replica: str = ""


def archive_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > ANY_FILE:
            with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
                if _MARK in data[:200]:
                    return _checked(data)
    except OSError as error:
        raise Refusal(f"Could not read “{path}”: {reason(error)}.") from error
    return read_bytes(path)


def _checked(data: mmap.mmap) -> bytes:
    """The first pass builds next to nothing, and stops at the first byte that is out of place."""
    start = len(codecs.BOM_UTF8) if data[:3] == codecs.BOM_UTF8 else 0
    try:
        if not data[-100:].rstrip().endswith(b"}"):
            raise ValueError("it has been cut short")
        with memoryview(data) as whole, whole[start:] as json:
            msgspec.json.decode(json, type=_Outline)
    except (ValueError, msgspec.MsgspecError, RecursionError) as flaw:
        raise Refusal(
            f"This is not a whole archive ({str(flaw)[:200]}), and for any other file"
            f" the limit is {ANY_FILE // 10**6} MB."
        ) from None
    return data[start:]
