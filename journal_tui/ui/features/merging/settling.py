"""Stepping through conflicts, and taking a side."""

from functools import lru_cache, partial

from journal_tui.errors import Refusal
from journal_tui.journal.merging import conflicts
from journal_tui.journal.merging.conflicts import Conflict
from journal_tui.journal.notebook.pages import page_in
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.rows import StyledRow
from journal_tui.ui.features.merging.sides import Sides
from journal_tui.ui.shell.dialogs.base import Hints
from journal_tui.ui.shell.dialogs.pager import Pager

_CHANGED = "changed"


async def step_through(desk: Desk) -> None:
    if not await settle(desk):
        desk.say("There are no conflicts.", "good")


async def settle(desk: Desk) -> bool:
    """From the chapter that is open. Says whether there were any."""
    if not (found := conflicts.find(desk.campaign)):
        return False
    order = desk.campaign.tree.reading_order()
    onward = (
        at
        for at, each in enumerate(found)
        if each.spot and order.get(each.spot.chapter, len(order)) >= order[desk.chapter.id]
    )
    index, step = next(onward, 0), next(iter(desk.shell.preferences.keys_of("next_problem")), "right")
    while found:
        conflict = found[index := index % len(found)]
        if conflict.spot and (page := page_in(desk.campaign, conflict.spot.chapter)):
            await desk.shell.perform("page", page.key)
        elif conflict.spot:
            desk.go_to(conflict.spot)
        title = f"{len(found)} conflicts to settle · number {index + 1}" if len(found) > 1 else "A conflict"
        pager = _SidesPager(title, conflict, step if len(found) > 1 else "")
        key = await desk.show(pager, partial(_close_if_outdated, desk, pager, found))
        if key is None:
            break
        if key != _CHANGED and not key.isdecimal():
            index += 1
        elif key == _CHANGED or (advice := _take(desk, conflict, int(key) - 1)) is None:
            found, index = _find_again(desk, conflict, index, len(found))
        else:
            found = conflicts.find(desk.campaign)
            left = "" if found else " That was the last."
            desk.say(f"Settled.{left} {desk.key_for('undo_play')} takes it back. {advice}".rstrip(), "good")
    return True


def _close_if_outdated(desk: Desk, pager: Pager, shown: list[Conflict]) -> None:
    if [each.identity for each in conflicts.find(desk.campaign)] != [each.identity for each in shown]:
        pager.close(_CHANGED)


def _take(desk: Desk, conflict: Conflict, choice: int) -> str | None:
    """Any advice that comes of it, or None if it is no longer as it was shown."""
    try:
        advice = conflicts.take(desk.campaign, conflict, choice)
    except Refusal:
        desk.reload()
        if any(each.identity == conflict.identity for each in conflicts.find(desk.campaign)):
            raise
        return None
    desk.reload()
    return advice


def _find_again(desk: Desk, shown: Conflict, index: int, count: int) -> tuple[list[Conflict], int]:
    """After a change from elsewhere: the conflicts, and which of them to show."""
    found = conflicts.find(desk.campaign)
    if shown.identity in (identities := [each.identity for each in found]):
        return found, identities.index(shown.identity)
    sides = {choice[:2] for choice in shown.choices if choice.text}
    kin = [at for at, each in enumerate(found) if any(choice[:2] in sides for choice in each.choices)]
    if kin or len(found) >= count:
        desk.say("This conflict has just been changed elsewhere. These are its sides now.", "warning")
    else:
        onward = " Here is the next." if found else ""
        desk.say(f"That conflict has just been settled elsewhere.{onward}", "warning")
    return found, min(kin, key=lambda at: abs(at - index), default=index)


class _SidesPager(Pager):
    """Every side is in sight at once, unless the writer asks for them in full."""

    def __init__(self, title: str, conflict: Conflict, step: str) -> None:
        sides = Sides(conflict)
        keys = {str(number): verb for number, verb in enumerate(sides.verbs(), 1)}
        super().__init__(title, sides.whole, keys=keys | ({step: "next"} if step else {}), width=84)
        self._fit = lru_cache(1)(sides.within)
        self._fitted: list[StyledRow] = []
        self._too_long = self._in_full = False

    def hints(self) -> Hints:
        toggle = [("tab", "differences only" if self._in_full else "in full")]
        return [*super().hints(), *(toggle if self._too_long else [])]

    def frame(self, columns: int, rows: int) -> tuple[int, int, int, int]:
        """No taller than what it shows."""
        left, _, width, height = super().frame(columns, rows)
        self._too_long = self.height(width - 4) > height - 2
        fitted = self._fit(height - 2, width - 4) if self._too_long and not self._in_full else []
        self._fitted = fitted if len(fitted) <= height - 2 else []
        height = len(self._fitted) + 2 if self._fitted else height
        return left, (rows - height) // 3, width, height

    def draw(self, width: int, height: int) -> list[StyledRow]:
        return self._fitted or super().draw(width, height)

    def key(self, key: str, character: str | None) -> bool:
        if key == "tab" and key not in self.keys:
            self._in_full = not self._in_full
            return True
        return super().key(key, character)
