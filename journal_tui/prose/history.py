"""The undo and redo of typing."""

from journal_tui.prose.splices import Splice, Splices, rebased


class History:
    """Two stacks of changes. The top of each applies to the text as it stands."""

    def __init__(self) -> None:
        self.undos: list[Splices] = []
        self.redos: list[Splices] = []
        self._streak = ""

    def record(self, inverse: Splices, streak: str = "") -> None:
        """Remember how to take an edit back. Touching edits of one `streak` undo together."""
        self.redos.clear()
        if len(inverse) > 1:
            streak = ""
        joined = _joined(self.undos[-1][0], inverse[0]) if streak and streak == self._streak else None
        if joined:
            self.undos[-1] = [joined]
        else:
            self.undos.append(inverse)
        self._streak = streak

    def end_streak(self) -> None:
        self._streak = ""

    def make_way_for(self, outside: Splices) -> None:
        """Keep every step true to a text that something other than typing has changed."""
        self.end_streak()
        for stack in (self.undos, self.redos):
            change, steps = outside, []
            for step in reversed(stack):
                steps.append(rebased(step, change, after=False))
                change = rebased(change, step, after=True)
            stack[:] = [step for step in reversed(steps) if step]


def _joined(earlier: Splice, later: Splice) -> Splice | None:
    """One splice that undoes both edits, if they touch."""
    edit_end = later.start + len(later.text)
    if later.start > earlier.end or edit_end < earlier.start:
        return None
    before = later.text[: max(0, earlier.start - later.start)]
    after = later.text[earlier.end - later.start :]
    end = later.end + max(0, earlier.end - edit_end)
    return Splice(min(earlier.start, later.start), end, before + earlier.text + after)
