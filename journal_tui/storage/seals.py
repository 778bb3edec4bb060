"""Checksums on what is stored. SQLite has none, so it would hand back a flipped bit without a word."""

from collections.abc import Sequence
from typing import Any
from zlib import crc32

_POLYNOMIAL = 0xEDB88320
_LONGEST_MENDED = 1_000_000
"""Bytes. Past it the search takes seconds, and other damage too often looks like one bit."""


def seal(values: Sequence[Any]) -> int:
    """Of a row's columns, as SQLite holds them."""
    return crc32(b"\0".join(map(_as_bytes, values)))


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
    parts = [_as_bytes(value) for value in values]
    data = mend_bytes(b"\0".join(parts), checksum) if isinstance(checksum, int) else None
    if data is None:
        return _mend_number(values, checksum)
    mended: list[Any] = []
    start = 0
    for value, part in zip(values, parts, strict=True):
        right, start = data[start : start + len(part)], start + len(part) + 1
        if isinstance(value, bytes):
            mended.append(right[1:])
        else:
            mended.append(right.decode(errors="replace") if isinstance(value, str) else value)
    return mended if seal(mended) == crc32(data) else _mend_number(values, checksum)


def _mend_number(values: Sequence[Any], checksum: object) -> list[Any] | None:
    for index, value in enumerate(values):
        for bit in range(32) if isinstance(value, int) else ():
            trial = [*values[:index], value ^ 1 << bit, *values[index + 1 :]]
            if seal(trial) == checksum:
                return trial
    return None


def _as_bytes(value: object) -> bytes:
    if isinstance(value, str):
        return value.encode(errors="surrogateescape")
    return b"b" + value if isinstance(value, bytes) else b"" if value is None else b"%a" % value
