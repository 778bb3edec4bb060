"""Zstandard for large Loro exports. A snapshot holds each value twice, too far apart for zlib to notice."""

import sys

_FROM = 50_000
_SWELLS_AT_MOST = 40
_MAGIC = b"\x28\xb5\x2f\xfd"
_WINDOW_BITS = 27

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd


def squeezed(data: bytes) -> bytes:
    """A little is left as it is."""
    if len(data) < _FROM:
        return data
    names = zstd.CompressionParameter
    options: dict[int, int] = {
        names.compression_level: 6,
        names.enable_long_distance_matching: 1,
        names.ldm_min_match: 32,
        names.window_log: _WINDOW_BITS,
    }
    small = zstd.compress(data, options=options)
    return small if len(data) < _SWELLS_AT_MOST * len(small) else data


def unsqueezed(data: bytes) -> bytes:
    """Empty if it is damaged, or would swell past any that we make."""
    if not data.startswith(_MAGIC):
        return data
    try:
        size = zstd.get_frame_info(data).decompressed_size or 0
        return zstd.ZstdDecompressor().decompress(data, size) if size < _SWELLS_AT_MOST * len(data) else b""
    except zstd.ZstdError:
        return b""
