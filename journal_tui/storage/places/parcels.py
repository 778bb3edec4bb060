"""The files that devices leave at a place. Each is written once, by one device, and vouches for itself.

A parcel is a line that names the format, a line of JSON (its label), the changes, and a SHA-256 of all that.
"""

import re
from hashlib import sha256
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

LARGEST = 1_000_000_000
LONGEST_LABEL = 1_000_000

_FORMAT = b"journal-tui changes "
_FIRST_LINE = _FORMAT + b"1\n"
_DIGEST = 32

Version = dict[Annotated[str, Meta(pattern=r"^[0-9a-f]{16}\Z")], Annotated[int, Meta(ge=0, lt=2**31)]]
"""How many changes of each device."""


class Label(Struct, frozen=True):
    campaign: Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")]
    name: str
    writer: str
    made: float
    since: Version
    """What its changes build on."""
    until: Version
    """What they bring that up to."""


def folder_of(campaign: str) -> str:
    return f"campaign-{campaign}"


def wrap(device: str, label: Label, changes: bytes) -> tuple[str, bytes]:
    """Its path at the place, and its bytes."""
    data = b"".join((_FIRST_LINE, msgspec.json.encode(label), b"\n", changes))
    digest = sha256(data).digest()
    return f"{folder_of(label.campaign)}/{device}-{digest.hex()[:16]}.changes", data + digest


def label_of(start: bytes) -> Label | None:
    """From a parcel's first bytes, whether or not the rest is there."""
    if not start.startswith(_FIRST_LINE):
        return None
    try:
        return msgspec.json.decode(start[len(_FIRST_LINE) : _label_end(start)], type=Label)
    except (msgspec.DecodeError, ValueError):
        return None


def is_whole(data: bytes) -> bool:
    return sha256(memoryview(data)[:-_DIGEST]).digest() == data[-_DIGEST:]


def is_newer(data: bytes) -> bool:
    return data.startswith(_FORMAT) and not data.startswith(_FIRST_LINE) and is_whole(data)


def looks_like_one(start: bytes) -> bool:
    return start.startswith(_FORMAT)


def changes_in(data: bytes) -> bytes:
    return data[_label_end(data) + 1 : -_DIGEST]


def is_from(device: str, path: str) -> bool:
    """Its drafts too, and copies that a sync service has renamed."""
    return path.rpartition("/")[2].lstrip(".").startswith(f"{device}-")


def first_name(path: str) -> str:
    """What it was written as, before any sync service renamed it."""
    found = re.search(r"[0-9a-f]{16}-[0-9a-f]{16}", path.rpartition("/")[2])
    return found[0] if found else path


def _label_end(data: bytes) -> int:
    return data.index(b"\n", len(_FIRST_LINE), LONGEST_LABEL)
