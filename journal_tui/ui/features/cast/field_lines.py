"""A page's fields as labelled lines, each with what Enter does there."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.rows import StyledRow, fit, wrapped

Act = Callable[[Desk, str], Awaitable[bool | None]]
"""Given the desk and the page's key. True means that it has gone somewhere, so any list closes."""

_LABEL = 12


class PageField(NamedTuple):
    act: Act
    label: str
    text: str
    blank: str = "…"
    verb: str = "edit"

    def rows(self, width: int, most: int) -> list[StyledRow]:
        rows = [row for row in wrapped(self.text[:1000], max(2, width - _LABEL - 3)) if row[0][0]]
        if len(rows) > most:
            rows[most - 1 :] = [[*rows[most - 1], (" …", "quiet")]]
        return [
            [*fit([("" if y else self.label, "quiet")], _LABEL), (" ", ""), *row]
            for y, row in enumerate(rows or [[(self.blank, "faint")]])
        ]
