"""The footer: a message, or the keys that matter just now. A click on one presses it."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from journal_tui.ui.drawing.canvas import Canvas
from journal_tui.ui.drawing.rows import StyledRow, at_most, flowed, key_hint, row_width, wrapped
from journal_tui.ui.shell.dialogs.base import Dialog, Hints

_ALWAYS_SHOWN = 2
"""Of the usual keys, the last two: help and the palette."""


class Footer:
    def __init__(
        self,
        canvas: Canvas,
        dialog: Callable[[], Dialog[Any] | None],
        press: Callable[[str], None],
        as_pressed: Callable[[str], str],
    ) -> None:
        self.message: tuple[str, str] | None = None
        self.usual: Sequence[tuple[str, str]] = ()
        """In order of need: those that don't fit are left out."""
        self.borrowers: list[Callable[[], Hints | None]] = []
        """The last that gives any hints, even an empty list, has them shown in place of the usual."""
        self.after_leader: Hints = []
        """Shown in place of all others, while a second key is awaited."""
        self._canvas, self._dialog, self._press, self._as_pressed = canvas, dialog, press, as_pressed
        self._keys: list[list[tuple[int, str]]] = []
        canvas.draw = lambda width, _height: self.rows(width)
        canvas.clicked = self._clicked

    def redraw(self) -> None:
        self._canvas.set_height(len(self.rows(self._canvas.app.size.width - 2)))
        self._canvas.redraw()

    def rows(self, width: int) -> list[StyledRow]:
        dialog, rows = self._dialog(), []
        if self.message is not None:
            rows = at_most(wrapped(self.message[0], width, f"{self.message[1]} bold"), 4, width)
        if self.after_leader:
            hints = self.after_leader
        elif dialog is None:
            hints = [] if rows else self._idle_hints(width)
        else:
            strays = dict(dialog.stray_hints())
            own = [hint for hint in dialog.hints() if hint[0] not in strays]
            hints = [*strays.items(), *own, ("escape", dialog.cancel_hint)]
        hints = [(key, action) for key, action in hints if action]
        laid_out = flowed((key_hint(self._as_pressed(key), action) for key, action in hints), width)
        del laid_out[3 if dialog else 1 :]
        self._keys = [[] for _ in rows]
        keys = iter(hints)
        for row in laid_out:
            starts = [index for index, (_, look) in enumerate(row) if look == "key"]
            self._keys.append([(row_width(row[:index]), next(keys)[0]) for index in starts])
        return [*rows, *laid_out] or [[]]

    def _idle_hints(self, width: int) -> Hints:
        for borrower in reversed(self.borrowers):
            if (hints := borrower()) is not None:
                return hints
        return _fitting(tuple(self.usual), tuple(self._as_pressed(key) for key, _ in self.usual), width)

    def _clicked(self, x: int, y: int) -> None:
        keys = [key for row in self._keys[y : y + 1] for start, key in row if start <= x]
        if keys:
            self._press(keys[-1])


@lru_cache(maxsize=4)
def _fitting(usual: tuple[tuple[str, str], ...], shown: tuple[str, ...], width: int) -> Hints:
    hints = list(usual)
    widths = [row_width(key_hint(key, action)) + 2 for key, (_, action) in zip(shown, usual, strict=True)]
    while len(hints) > _ALWAYS_SHOWN and sum(widths) > width + 2:
        del hints[-_ALWAYS_SHOWN - 1], widths[-_ALWAYS_SHOWN - 1]
    return hints
