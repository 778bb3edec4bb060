"""Python's full search for garbage takes several frames, so it waits until the keys rest."""

import asyncio
import gc
import time

_LOOK_EVERY = 2.0
_YOUNG, _MIDDLE, _NEVER = 2000, 10, 1_000_000_000
_SEARCHES_DUE = 10
"""Of the middle generation. It is when Python itself would search the oldest."""


class Collector:
    def __init__(self) -> None:
        self._last_key = 0.0
        self._started = False

    def start(self) -> None:
        """After the first paint: what has been imported by then is never garbage."""
        if not self._started:
            self._started = True
            gc.freeze()
            gc.set_threshold(_YOUNG, _MIDDLE, _NEVER)
            self._look()

    def note_key(self) -> None:
        self._last_key = time.monotonic()

    def _look(self) -> None:
        due = gc.get_count()[2] // _SEARCHES_DUE
        # A writer who never rests must not fill the memory.
        if due >= 10 or (due and time.monotonic() - self._last_key > _LOOK_EVERY):
            gc.collect()
        asyncio.get_running_loop().call_later(_LOOK_EVERY, self._look)
