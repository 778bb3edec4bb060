"""Keeping the search index up to date, in slices too short to hold up a key."""

import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

from journal_tui.errors import StorageError
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.events import CampaignChanged, CursorMoved

if TYPE_CHECKING:
    from journal_tui.journal.writing.searching import Searcher

IDLE = 3.0
"""Seconds without a key before indexing starts."""
_AT_A_TIME = 20_000
"""Characters: a few milliseconds' work."""
_SILENT_WAIT = 0.15


class _Indexer:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._last_key = time.monotonic()
        self._waiting = False

    def note_key(self) -> None:
        self._last_key = time.monotonic()

    def wake(self, soon: bool = False) -> None:
        if not self._waiting:
            self._waiting = True
            self._desk.shell.later(0.02 if soon else IDLE, self._work)

    def _work(self) -> None:
        self._waiting = False
        if self._desk.closed:
            return
        if time.monotonic() - self._last_key < IDLE:
            self.wake()
            return
        from journal_tui.journal.writing import indexing

        try:
            if indexing.advance(self._desk.campaign, _AT_A_TIME):
                self.wake(soon=True)
        except StorageError:
            return  # it is tried again after the next save, and search works without it


def index_when_idle(desk: Desk) -> None:
    indexer = _Indexer(desk)
    desk.events.after(CursorMoved, indexer.note_key)
    desk.events.after(CampaignChanged, indexer.wake)
    indexer.wake()


def advance_briefly(searcher: "Searcher", seconds: float = _SILENT_WAIT) -> bool:
    """Says whether there is more that can be indexed. Until there isn't, searches cover only the index."""
    deadline = time.monotonic() + seconds
    try:
        while (more := searcher.index.advance(4 * _AT_A_TIME)) and time.monotonic() < deadline:
            pass
    except StorageError:
        more = False
    searcher.thorough = not more
    return more


async def ready_searcher(desk: Desk) -> "Searcher":
    """One whose index has caught up. After a large import that takes a while, and Esc cuts it short."""
    from journal_tui.journal.writing.searching import Searcher
    from journal_tui.ui.shell.working import in_steps

    searcher = Searcher(desk.campaign)
    total = searcher.index.behind()
    await in_steps(
        desk.shell,
        "Indexing",
        catching_up(searcher),
        lambda: f"Reading the new text, just this once: {progress(searcher, total)}",
    )
    return searcher


def catching_up(searcher: "Searcher") -> Iterator[None]:
    while advance_briefly(searcher, 0):
        yield


def progress(searcher: "Searcher", total: int) -> str:
    return f"{max(0, 100 - 100 * searcher.index.behind() // max(1, total))}%"


async def rebuild_index(desk: Desk) -> None:
    from journal_tui.journal.writing import indexing

    indexing.discard(desk.campaign)
    await ready_searcher(desk)
    desk.say("The search index was made afresh.")
