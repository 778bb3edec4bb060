"""Zip files, honest and otherwise, and a way to see what reading one costs."""

import io
import struct
import tracemalloc
import zipfile
from contextlib import contextmanager


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return packed.getvalue()


def stating_size(data, size):
    """The same zip, whose directory gives this as the unpacked size of its last part."""
    at = data.rindex(b"PK\x01\x02") + 24
    return data[:at] + struct.pack("<I", size) + data[at + 4 :]


@contextmanager
def memory_under(megabytes):
    tracemalloc.start()
    try:
        yield
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < megabytes * 10**6
