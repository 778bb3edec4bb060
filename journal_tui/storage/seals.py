"""Checksums on what is stored. SQLite has none, so it would hand back a flipped bit without a word."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from zlib import crc32

import msgspec

_encode = msgspec.msgpack.Encoder().encode
_POLYNOMIAL = 0xEDB88320
_LONGEST_MENDED = 1_000_000
"""Bytes. Past it the search takes seconds, and other damage too often looks like one bit."""


def seal(values: Sequence[Any]) -> int:
    """Of a row's columns as SQLite holds them, in MessagePack."""
    return crc32(_as_bytes(values))


def mend_bytes(data: bytes, checksum: int) -> bytes | None:
    """The data as it was, if a single bit of it or of its checksum has flipped: a CRC tells which."""
    difference = crc32(data) ^ checksum
    if difference.bit_count() <= 1:
        return data
    trace = 1
    for back in range(8 * len(data) if len(data) <= _LONGEST_MENDED else 0):
        trace = (trace >> 1) ^ _POLYNOMIAL if trace & 1 else trace >> 1
        if trace == difference:
            mended = bytearray(data)
            mended[-1 - back // 8] ^= 0x80 >> back % 8
            return bytes(mended)
    return None


def mend(values: Sequence[Any], checksum: object) -> list[Any] | None:
    """The same for a row."""
    if isinstance(checksum, int) and (data := mend_bytes(_as_bytes(values), checksum)):
        with suppress(ValueError, msgspec.DecodeError):
            mended: list[Any] = msgspec.msgpack.decode(data, type=list)
            if len(mended) == len(values):
                return mended
    return _mend_number(values, checksum)


def _mend_number(values: Sequence[Any], checksum: object) -> list[Any] | None:
    """A number's length may have changed with its bit."""
    for index, value in enumerate(values):
        for bit in range(32) if isinstance(value, int) else ():
            trial = [*values[:index], value ^ 1 << bit, *values[index + 1 :]]
            if seal(trial) == checksum:
                return trial
    return None


def _as_bytes(values: Sequence[Any]) -> bytes:
    try:
        return _encode(values)
    except UnicodeEncodeError:
        return _encode([_as_stored(value) if isinstance(value, str) else value for value in values])


def _as_stored(text: str) -> msgspec.Raw:
    """Damaged text has surrogates in place of the bytes that aren't UTF-8."""
    data = text.encode(errors="surrogateescape")
    return msgspec.Raw(_encode(" " * len(data)).removesuffix(b" " * len(data)) + data)
