"""Work that may take long. If it does, a dialog says how it is going, and Esc stops it."""

import asyncio
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from journal_tui.errors import Refusal
from journal_tui.journal.journal import Journal
from journal_tui.ui.drawing.rows import StyledRow, bar
from journal_tui.ui.shell.dialogs.base import Dialog
from journal_tui.ui.shell.shell import Shell
from journal_tui.ui.shell.slicing import SLICE, between_keys, work_for

T = TypeVar("T")

_UNNOTICED = 0.1
_UNSEEN = 0.25
"""Seconds within which work ends without showing a dialog: in steps, and in a thread."""
_FRAME = 0.1


class _Waiting(Dialog[bool]):
    def __init__(self, title: str, status: Callable[[int], StyledRow]) -> None:
        super().__init__(title, width=50)
        self.cancel_hint, self._status = "stop", status

    def height(self, width: int) -> int:
        return 1

    def draw(self, width: int, height: int) -> list[StyledRow]:
        return [self._status(width)]

    def hints(self) -> list[tuple[str, str]]:
        return []

    def key(self, key: str, character: str | None) -> bool:
        return False


class _WaitingForThread(_Waiting):
    """It stays open until the work has seen that it must stop."""

    def __init__(self, title: str) -> None:
        super().__init__(title, self._bar)
        self._done, self._total, self._stopping = 0, 1, False

    def report(self, done: int, total: int) -> None:
        """Called by the work, which is stopped from here."""
        if self._stopping and done < total:
            raise Refusal("Stopped. Nothing has changed.")
        self._done, self._total = done, total

    def key(self, key: str, character: str | None) -> bool:
        self._stopping = self._stopping or key == "escape"
        return key == "escape"

    def _bar(self, width: int) -> StyledRow:
        label = "stopping" if self._stopping else f"{100 * self._done // max(1, self._total)}%"
        return [*bar(self._done, self._total, width - 9), (f"{label:>9}", "")]


async def in_steps(shell: Shell, title: str, steps: Iterator[object], status: Callable[[], str]) -> bool:
    """Takes every step, unless the writer stops it. Says whether it did."""
    if work_for(_UNNOTICED, steps):
        return True
    dialog = _Waiting(title, lambda _width: [(status(), "quiet")])

    async def work() -> None:
        try:
            await between_keys(steps, dialog.redraw, 5 * SLICE)
            dialog.close(True)
        finally:
            dialog.close(False)

    with shell.meanwhile(work):
        return bool(await shell.show(dialog))


async def with_progress(
    shell: Shell, path: Path, title: str, work: Callable[[Journal, Callable[[int, int], None]], T]
) -> T:
    """Runs `work` in a thread, on a connection of its own to the journal at `path`."""
    dialog = _WaitingForThread(title)

    def run() -> T:
        with Journal(path) as journal:
            return work(journal, dialog.report)

    return await _in_thread(shell, dialog, run)


async def to_the_end(shell: Shell, title: str, work: Callable[[], T]) -> T:
    """In a thread, for work that can't say how far it is and must not be left half done."""
    dialog = _Waiting(title, lambda _width: [("One moment…", "quiet")])
    dialog.cancel_hint = ""
    return await _in_thread(shell, dialog, work)


async def _in_thread(shell: Shell, dialog: _Waiting, work: Callable[[], T]) -> T:
    async def keep_drawing() -> None:
        while True:
            await asyncio.sleep(_FRAME)
            dialog.redraw()

    job = asyncio.ensure_future(asyncio.to_thread(work))
    await asyncio.wait([job], timeout=_UNSEEN)
    job.add_done_callback(lambda _job: dialog.close(None))
    with shell.meanwhile(keep_drawing):
        while not job.done():
            await shell.show(dialog)
    return job.result()
