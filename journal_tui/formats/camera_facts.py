"""Taking out of a picture's file what a camera wrote there, such as where it was. No pixel is changed.

Exif, XMP and IPTC go, with whatever follows the picture: a phone puts a film there, which has a place too.
Each function takes the Exif to leave in their stead, which may be empty.
"""

import re
from collections.abc import Callable, Iterator
from zlib import crc32

EXIF_SIGN = b"Exif\0\0"

_JPEG_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")
_JPEG_END = b"\xff\xd9"
_JPEG_NEEDED = (b"JFIF\0", b"ICC_PROFILE\0", b"Adobe")
_PNG_FACTS = re.compile(rb"eXIf|zxIf|caBX|(?:tEXt|zTXt|iTXt)(?:XML:|Raw profile|exif:|xmp:|GPS)", re.I)
_WEBP_FACTS = (b"EXIF", b"XMP ", b"C2PA")
_WEBP_HAS_EXIF, _WEBP_HAS_XMP = 8, 4
_GIF_XMP = re.compile(rb"\x21\xff\x0bXMP DataXMP.*?\x03\x02\x01\x00\x00", re.DOTALL)


def _jpeg(data: bytes, exif: bytes) -> bytes:
    kept, done, place = [], 0, 2
    while (marker := _JPEG_MARKER.search(data, place)) and marker[0] != _JPEG_END:
        start = marker.start()
        place = start + 2 + int.from_bytes(data[start + 2 : start + 4])
        if 0xE0 <= marker[0][1] <= 0xEF and not data.startswith(_JPEG_NEEDED, start + 4):
            kept.append(data[done:start])
            done = place
            if exif:
                kept.append(b"\xff\xe1" + (len(EXIF_SIGN + exif) + 2).to_bytes(2) + EXIF_SIGN + exif)
                exif = b""
    return b"".join([*kept, data[done : marker.end() if marker else None]])


def _png(data: bytes, exif: bytes) -> bytes:
    kept, place = [data[:8]], 8
    while place < len(data):
        chunk = data[place : place + 12 + int.from_bytes(data[place : place + 4])]
        place += len(chunk)
        if not _PNG_FACTS.match(chunk, 4):
            kept.append(chunk)
        if chunk[4:8] == b"IHDR" and exif:
            kept.append(len(exif).to_bytes(4) + b"eXIf" + exif + crc32(b"eXIf" + exif).to_bytes(4))
        if chunk[4:8] == b"IEND":
            break
    return b"".join(kept)


def _webp(data: bytes, exif: bytes) -> bytes:
    kept = [chunk for chunk in _riff_chunks(data) if not chunk.startswith(_WEBP_FACTS)]
    if kept[0].startswith(b"VP8X"):
        flags = kept[0][8] & ~(_WEBP_HAS_EXIF | _WEBP_HAS_XMP) | (_WEBP_HAS_EXIF if exif else 0)
        kept[0] = kept[0][:8] + bytes([flags]) + kept[0][9:]
        if exif:
            kept.append(b"EXIF" + len(exif).to_bytes(4, "little") + exif + bytes(len(exif) % 2))
    body = b"".join([b"WEBP", *kept])
    return b"RIFF" + len(body).to_bytes(4, "little") + body


def _riff_chunks(data: bytes) -> Iterator[bytes]:
    place, end = 12, min(len(data), 8 + int.from_bytes(data[4:8], "little"))
    while place < end:
        size = int.from_bytes(data[place + 4 : place + 8], "little")
        yield (chunk := data[place : place + 8 + size + size % 2])
        place += len(chunk)


def _gif(data: bytes, exif: bytes) -> bytes:
    return _GIF_XMP.sub(b"", data, count=1)


WITHOUT_FACTS: dict[str, Callable[[bytes, bytes], bytes]] = {
    "jpg": _jpeg,
    "png": _png,
    "webp": _webp,
    "gif": _gif,
}
"""By extension."""
