"""Long work, done a little at a time so that keys never wait for it."""

import time
from collections.abc import Iterator

SLICE = 0.004
"""Seconds of work between chances for a key."""

PAUSE = object()
"""A step that ends its slice, however much time is left."""


def work_for(seconds: float, steps: Iterator[object]) -> bool:
    """Says whether the steps ran out."""
    deadline = time.perf_counter() + seconds
    return all(step is not PAUSE and time.perf_counter() < deadline for step in steps)
