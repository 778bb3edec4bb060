"""Passes over the records, which are usually instant but take seconds in a long campaign."""

import time
from collections.abc import Iterator

from journal_tui.errors import Refusal
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.shell.working import in_steps


def undisturbed(desk: Desk, steps: Iterator[object]) -> Iterator[object]:
    """The same steps, which are refused once the records have changed under them."""
    generation = desk.campaign.folding.generation
    for step in steps:
        yield step
        if generation != desk.campaign.folding.generation:
            raise Refusal("The story was changed in another window meanwhile; try again.")


async def work_through(desk: Desk, title: str, steps: Iterator[object]) -> bool:
    """False if the writer stops it."""
    started = time.perf_counter()

    def status() -> str:
        return f"Reading the records… {time.perf_counter() - started:.1f} s"

    return await in_steps(desk.shell, title, undisturbed(desk, steps), status)
