"""Text to read and scroll. With `keys`, it is also how a question is confirmed."""

from collections.abc import Callable, Mapping, Sequence

from journal_tui.ui.drawing.rows import StyledRow, wrapped
from journal_tui.ui.shell.dialogs.base import Dialog, Placement
from journal_tui.ui.shell.dialogs.buttons import Buttons


class Pager(Dialog[str]):
    """Its result is the one of `keys` that was pressed."""

    def __init__(
        self,
        title: str,
        content: str | Callable[[int], Sequence[StyledRow]],
        *,
        keys: Mapping[str, str] | None = None,
        placement: Placement = "center",
        width: int = 76,
    ) -> None:
        super().__init__(title, placement, width)
        self.keys = dict(keys or {})
        self._content = content
        self._rows: dict[int, Sequence[StyledRow]] = {}
        self._top, self._page = 0, 1

    def hints(self) -> list[tuple[str, str]]:
        return list(self.keys.items())

    def height(self, width: int) -> int:
        return len(self._laid_out(width))

    def draw(self, width: int, height: int) -> list[StyledRow]:
        rows = self._laid_out(width)
        self._page = max(1, height - 2)
        self._top = max(0, min(self._top, len(rows) - height))
        shown = list(rows[self._top : self._top + height])
        if (below := len(rows) - self._top - height) > 0 and shown:
            shown[-1] = [(f"↓ {below + 1} more lines", "quiet")]
        return shown

    def key(self, key: str, character: str | None) -> bool:
        far = 1_000_000_000
        steps = {"up": -1, "down": 1, "pageup": -self._page, "pagedown": self._page, "space": self._page}
        steps |= {"home": -far, "end": far}
        if key in self.keys:
            self.close(key)
        elif key in steps:
            self._top += steps[key]
        elif key == "enter":
            self.close(None)
        else:
            return False
        return True

    def scroll(self, rows: int) -> None:
        self._top += 3 * rows

    def _laid_out(self, width: int) -> Sequence[StyledRow]:
        if width not in self._rows:
            content = self._content
            self._rows = {width: content(width) if callable(content) else wrapped(content, width)}
        return self._rows[width]


class Confirmation(Pager):
    def __init__(self, title: str, text: str, action: str) -> None:
        super().__init__(title, text, keys={"enter": action}, width=64)
        self.cancel_hint = "cancel"
        self._buttons = Buttons()

    def height(self, width: int) -> int:
        return super().height(width) + 2

    def draw(self, width: int, height: int) -> list[StyledRow]:
        rows = [*super().draw(width, max(1, height - 2)), []]
        return [*rows, self._buttons.draw([*self.hints(), ("escape", self.cancel_hint)], width, len(rows))]

    def click(self, x: int, y: int) -> None:
        if key := self._buttons.key_at(x, y):
            self.press(key)
