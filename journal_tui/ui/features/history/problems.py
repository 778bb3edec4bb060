"""Finding continuity problems between keys, and stepping through them."""

import time
from collections.abc import Callable, Iterator, Sequence
from weakref import WeakKeyDictionary

from journal_tui.journal.folding import Spot
from journal_tui.journal.history import continuity
from journal_tui.journal.history.continuity import Problem
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.looking_back import work_through
from journal_tui.ui.features.merging.settling import settle
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker
from journal_tui.ui.shell.slicing import between_keys

_NONE = "No continuity problems: every record holds, on every branch."
_BETWEEN_REDRAWS = 0.3


class ProblemScan:
    """One pass over a campaign, which can be left and taken up again."""

    def __init__(self, desk: Desk) -> None:
        self.generation = desk.campaign.folding.generation
        self.found: list[Problem] = []
        self.steps = self._steps(continuity.scan(desk.campaign))

    async def follow(self, tell: Callable[[Sequence[Problem]], None]) -> None:
        """Finishes the pass in the background, telling of what has been found as it goes."""
        told = time.perf_counter()

        def tell_now_and_then() -> None:
            nonlocal told
            if time.perf_counter() - told > _BETWEEN_REDRAWS:
                tell(self.found)
                told = time.perf_counter()

        await between_keys(self.steps, tell_now_and_then)
        tell(self.found)

    def _steps(self, scan: Iterator[Problem | None]) -> Iterator[None]:
        for problem in scan:
            if problem is not None:
                self.found.append(problem)
            yield


_surveys: WeakKeyDictionary[Desk, ProblemScan] = WeakKeyDictionary()


def survey(desk: Desk) -> ProblemScan:
    if desk not in _surveys or _surveys[desk].generation != desk.campaign.folding.generation:
        _surveys[desk] = ProblemScan(desk)
    return _surveys[desk]


async def next_problem(desk: Desk) -> None:
    """The first one after the cursor, going round to the start. Conflicts come before any."""
    if await settle(desk) or not (problems := await _all_problems(desk)):
        return
    order = desk.campaign.tree.reading_order()
    spot = desk.spot()
    passed = {placed.entry for placed in desk.campaign.folding.records_before(spot)}
    ahead = (
        index
        for index, problem in enumerate(problems)
        if order[problem.chapter] >= order[spot.chapter] and problem.entry not in passed
    )
    _go_to(desk, problems, next(ahead, 0))


async def list_problems(desk: Desk) -> None:
    if not (problems := await _all_problems(desk)):
        return
    lines = [problem.describe(desk.campaign) for problem in problems]
    items = [ListItem(index, line, detail=line) for index, line in enumerate(lines)]
    picked = await desk.show(Picker("Continuity problems", items, enter="go there", preview_rows=4, width=96))
    if picked and picked.value is not None:
        _go_to(desk, problems, picked.value)


async def _all_problems(desk: Desk) -> list[Problem]:
    current = survey(desk)
    if not await work_through(desk, "Checking continuity", current.steps):
        return []
    if not current.found:
        desk.say(_NONE, "good")
    return continuity.in_reading_order(desk.campaign, current.found)


def _go_to(desk: Desk, problems: list[Problem], index: int) -> None:
    desk.go_to(Spot(problems[index].chapter, problems[index].entry))
    menu = desk.key_for("card_menu")
    desk.say(f"Problem {index + 1:,} of {len(problems):,}. {menu} mends or accepts it.", "warning")
