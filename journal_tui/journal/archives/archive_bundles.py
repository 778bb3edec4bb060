"""The bulk of an archive: each chapter's cards and revisions, compressed together."""

import zlib
from collections.abc import Iterable, Iterator
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from journal_tui.errors import Refusal
from journal_tui.storage import deltas
from journal_tui.storage.revisions import Kept, Passages
from journal_tui.story.rows import encode

SWELLS_AT_MOST = 40
"""Times its own size that a bundle may unpack to."""
MOST_REVISIONS = 5000
"""Of one chapter. Thinning leaves about a quarter of that."""


class BundledRevision(Struct, omit_defaults=True):
    made: Annotated[float, Meta(ge=0, le=1e11)]
    reason: str
    words: Annotated[int, Meta(ge=-(2**40), le=2**40)]
    delta: deltas.Delta
    """From the revision before, with each one's passages as compact JSON."""
    writer: str = ""


class Bundle(Struct, omit_defaults=True):
    cards: dict[str, dict[str, Any]] = {}
    revisions: Annotated[list[BundledRevision], Meta(max_length=MOST_REVISIONS)] = []


def shrunk(kept: Iterable[Kept]) -> list[BundledRevision]:
    """Takes them oldest first."""
    revisions, before = [], ""
    for each in kept:
        text = encode(each.passages)
        revisions.append(
            BundledRevision(each.made, each.reason, each.words, deltas.between(before, text), each.writer)
        )
        before = text
    return (
        revisions if len(revisions) <= MOST_REVISIONS else shrunk(list(expanded(revisions))[-MOST_REVISIONS:])
    )


def expanded(revisions: Iterable[BundledRevision]) -> Iterator[Kept]:
    """One at a time, since together they may be a thousand times the size of their chapter."""
    text = ""
    for each in revisions:
        try:
            if sum(abs(part[1]) for part in each.delta if not isinstance(part, str)) > len(text):
                raise ValueError
            text = deltas.applied(text, each.delta)
            passages = msgspec.json.decode(text, type=Passages)
        except (ValueError, msgspec.DecodeError):
            raise Refusal("This archive is damaged: a revision can't be read.") from None
        yield Kept(each.made, each.reason, each.words, passages, each.writer)


def compressed(bundle: Bundle) -> bytes:
    return deflated(msgspec.json.encode(bundle))


def uncompressed(data: bytes) -> Bundle:
    """Raises `ValueError` or `msgspec.DecodeError`."""
    return msgspec.json.decode(inflated(data), type=Bundle)


def deflated(whole: bytes) -> bytes:
    data = zlib.compress(whole)
    if len(whole) > SWELLS_AT_MOST * len(data):  # whatever we write, we must be able to read
        packer = zlib.compressobj(strategy=zlib.Z_HUFFMAN_ONLY)
        return packer.compress(whole) + packer.flush()
    return data


def inflated(data: bytes) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        whole = unpacker.decompress(data, SWELLS_AT_MOST * len(data) + 1)
    except zlib.error:
        raise ValueError("a chapter's cards and revisions can't be unpacked") from None
    if not unpacker.eof:
        raise ValueError(f"a bundle is cut short, or unpacks to more than {SWELLS_AT_MOST} times its size")
    return whole
