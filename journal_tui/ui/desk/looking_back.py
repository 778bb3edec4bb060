"""Work that is usually instant, but takes seconds in a long campaign."""

import asyncio
import time
from collections.abc import Iterator

from journal_tui.errors import Refusal
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.rows import StyledRow
from journal_tui.ui.shell.dialogs.base import Dialog
from journal_tui.ui.shell.slicing import SLICE, work_for

_UNNOTICED = 0.1


class _Working(Dialog[bool]):
    def __init__(self, title: str) -> None:
        super().__init__(title, width=44)
        self.cancel_hint = "cancel"
        self._started = time.perf_counter()

    def height(self, width: int) -> int:
        return 1

    def draw(self, width: int, height: int) -> list[StyledRow]:
        return [[(f"Reading the records… {time.perf_counter() - self._started:.1f} s", "quiet")]]

    def hints(self) -> list[tuple[str, str]]:
        return []

    def key(self, key: str, character: str | None) -> bool:
        return False


async def work_through(desk: Desk, title: str, steps: Iterator[object]) -> bool:
    """Takes every step, behind a dialog if that is slow. False if the writer cancels."""
    if work_for(_UNNOTICED, steps):
        return True
    dialog, generation = _Working(title), desk.campaign.folding.generation

    async def work() -> None:
        try:
            while not work_for(5 * SLICE, steps):
                dialog.redraw()
                await asyncio.sleep(0.001)
                if generation != desk.campaign.folding.generation:
                    raise Refusal("The story was changed in another window meanwhile; try again.")
            dialog.close(True)
        finally:
            dialog.close(False)

    task = desk.shell.spawn(work)
    try:
        return bool(await desk.show(dialog))
    finally:
        task.cancel()
