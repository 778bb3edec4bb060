"""Zstandard for large Loro exports. A snapshot holds each name twice, too far apart for zlib to notice."""

import zstandard

_FROM = 50_000
_SWELLS_AT_MOST = 40
_WINDOW_BITS = 27


def squeezed(data: bytes) -> bytes:
    """A little is left as it is."""
    if len(data) < _FROM:
        return data
    far_reaching = zstandard.ZstdCompressionParameters(
        compression_level=3, min_match=7, enable_ldm=True, ldm_min_match=32, window_log=_WINDOW_BITS
    )
    small = zstandard.ZstdCompressor(compression_params=far_reaching).compress(data)
    return small if len(data) < _SWELLS_AT_MOST * len(small) else data


def unsqueezed(data: memoryview) -> bytes:
    """Empty if it is damaged, or would swell past any that we make."""
    if data[: len(zstandard.FRAME_HEADER)] != zstandard.FRAME_HEADER:
        return bytes(data)
    try:
        fits = 0 <= zstandard.frame_content_size(data) < _SWELLS_AT_MOST * len(data)
        return zstandard.decompress(data) if fits else b""
    except zstandard.ZstdError:
        return b""
