"""A subject's lines in a frame: scrolling them, and picking one."""

from collections.abc import Callable, Sequence

from journal_tui.ui.drawing.canvas import Canvas
from journal_tui.ui.drawing.rows import StyledRow, fit, with_look
from journal_tui.ui.panes.subject import Subject, SubjectLine

_MARGIN = 2
"""Columns for the mark before each line."""
_FRAME = 4


class SubjectLines:
    def __init__(self, subject: Subject, canvas: Canvas, has_keyboard: Callable[[], bool]) -> None:
        self.index = 0
        self._subject, self._canvas, self._has_keyboard = subject, canvas, has_keyboard
        self._top = 0
        self._laid_out: dict[int, Sequence[SubjectLine]] = {}

    @property
    def current(self) -> SubjectLine | None:
        lines = self._lines(self._canvas.size.width)
        return lines[self.index] if self.index < len(lines) else None

    @property
    def at_last(self) -> bool:
        return self.index >= len(self._lines(self._canvas.size.width)) - 1

    @property
    def place(self) -> tuple[int, int]:
        return self._top, self.index

    @place.setter
    def place(self, place: tuple[int, int]) -> None:
        self._top, self.index = place

    def forget(self) -> None:
        self._laid_out = {}

    def count(self, outer_width: int) -> int:
        return len(self._lines(outer_width - _FRAME))

    def key(self, key: str) -> bool:
        page, count = max(1, self._canvas.size.height - 1), len(self._lines(self._canvas.size.width))
        steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "home": -count, "end": count}
        if (step := steps.get(key.removeprefix("ctrl+"))) is None:
            return False
        self.index = max(0, min(self.index + step, count - 1))
        self._top = max(min(self._top, self.index), self.index - page)
        self._canvas.redraw()
        return True

    def scroll(self, rows: int) -> None:
        self._top += rows
        self._canvas.redraw()

    def point_at(self, y: int) -> bool:
        """Says whether there is a line there."""
        found = self._top + y < len(self._lines(self._canvas.size.width))
        self.index = self._top + y if found else self.index
        return found

    def draw(self, width: int, height: int) -> list[StyledRow]:
        lines = self._lines(width)
        self._top = max(0, min(self._top, len(lines) - height))
        shown = range(self._top, min(len(lines), self._top + height))
        self.index = max(self._top, min(self.index, shown.stop - 1))
        rows: list[StyledRow] = []
        for index in shown:
            above, below = index == shown[0] > 0, index == shown[-1] < len(lines) - 1
            if index == self.index and self._has_keyboard():
                rows.append(with_look(fit([("› ", "key"), *lines[index].row], width), "selected"))
            else:
                rows.append([("↑ " if above else "↓ " if below else "  ", "quiet"), *lines[index].row])
        return rows

    def _lines(self, width: int) -> Sequence[SubjectLine]:
        if width <= 0:  # not yet on screen at its new size
            return next(iter(self._laid_out.values()), ())
        if width not in self._laid_out:
            self._laid_out = {width: self._subject.lines(max(2, width - _MARGIN))}
        return self._laid_out[width]
