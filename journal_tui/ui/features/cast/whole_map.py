"""The whole cast as boxes, one for each group. The highlighted person's ties show beside the others."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from rich.cells import cell_len

from journal_tui.journal.cast.groupings import Grouping
from journal_tui.journal.cast.relationships import Web
from journal_tui.prose.terms import folded
from journal_tui.ui.drawing.rows import Styled, StyledRow, fit, rule, spread, with_look, wrapped
from journal_tui.ui.shell.dialogs.base import Dialog, Hints
from journal_tui.ui.shell.dialogs.line_edit import LineEdit
from journal_tui.ui.shell.dialogs.stray_words import is_prose

_NARROWEST_BOX = 24
_WIDEST_BOX = 44
_HEAD, _FOOT = 1, 3
"""Rows for the query, and for the highlighted person's ties in full."""


class _Cell(NamedTuple):
    """A row of a box: its top, a member, or with neither its bottom."""

    top: str = ""
    who: str = ""


class CastMap(Dialog[str]):
    """Its result is the key that was pressed: Enter, or one of `keys`."""

    def __init__(self, name_of: Callable[[str], str], keys: Mapping[str, str], start: str | None) -> None:
        super().__init__("", "full")
        self.who = start or ""
        self._name_of, self._keys = name_of, keys
        self._query = LineEdit()
        self._columns: list[list[_Cell]] = []
        self._at = 0, 0
        self._top, self._page, self._room, self._box = 0, 1, 76, _NARROWEST_BOX

    def show(self, web: Web, grouping: Grouping) -> None:
        self._web, self._grouping = web, grouping
        self._lay_out()

    def hints(self) -> Hints:
        return [("enter", "their circle" if self._columns else ""), *self._keys.items()]

    def stray_words(self) -> str:
        return "" if self._columns else self._query.text

    def unsaved_text(self) -> str:
        return self.stray_words() if is_prose(self.stray_words()) else ""

    def height(self, width: int) -> int:
        return _HEAD + max(map(len, self._columns), default=1) + _FOOT

    def key(self, key: str, character: str | None) -> bool:
        far = max(map(len, self._columns), default=0)
        steps = {
            "up": (0, -1),
            "down": (0, 1),
            "left": (-1, 0),
            "right": (1, 0),
            "home": (0, -far),
            "end": (0, far),
        }
        steps |= {"pageup": (0, -self._page), "pagedown": (0, self._page)}
        if key in self._keys or key == "enter":
            if self._columns:
                self.close(key)
        elif key in steps:
            self._step(*steps[key])
        elif self._query.key(key, character):
            self._lay_out()
        else:
            return False
        return True

    def paste(self, text: str) -> None:
        self._query.insert(text)
        self._lay_out()

    def click(self, x: int, y: int) -> None:
        """The first click highlights someone, and a second opens their circle."""
        across, down = x // (self._box + 1), self._top + y - _HEAD
        inside = across < len(self._columns) and 0 <= y - _HEAD < self._page
        if inside and down < len(self._columns[across]) and self._columns[across][down].who:
            if (across, down) == self._at:
                self.close("enter")
            self._go(across, down)

    def draw(self, width: int, height: int) -> list[StyledRow]:
        if width != self._room:
            self._room = width
            self._lay_out()
        self._page = page = max(1, height - _HEAD - _FOOT)
        longest, down = max(map(len, self._columns), default=0), self._at[1]
        self._top = top = max(0, min(self._top, down - 1, longest - page), min(down + 2, longest) - page)
        by = [(f" by {self._grouping.label}", "accent"), (" ↓" if top + page < longest else "", "quiet")]
        head = spread(
            [
                ("> ", "key"),
                *self._query.draw(width - 2 - cell_len(by[0][0]) - 3, placeholder="A name or a group"),
            ],
            by,
            width,
        )
        rows: list[StyledRow] = [
            [part for across in range(len(self._columns)) for part in ((" ", ""), *self._cell(across, y))][1:]
            for y in range(top, top + page)
        ]
        if not self._columns:
            rows[0] = [("No one matches.", "quiet")]
        return [head, *rows, rule(width), *(self._foot(width) if self._columns else [])]

    def _lay_out(self) -> None:
        """Each box goes under the shortest column so far."""
        words = folded(self._query.text).split()

        def wanted(group: str, who: str) -> bool:
            return not words or all(
                f" {word}" in f" {folded(f'{self._name_of(who)} {group}')}" for word in words
            )

        boxes = {
            group: shown
            for group, members in self._grouping.groups.items()
            if (shown := [who for who in members if wanted(group, who)])
        }
        count = max(1, min(len(boxes), (self._room + 1) // (_NARROWEST_BOX + 1)))
        self._box = max(6, min(_WIDEST_BOX, (self._room + 1) // count - 1))
        self._columns = [[] for _ in range(count)] if boxes else []
        for group, members in boxes.items():
            cells = (_Cell(who=who) for who in members)
            min(self._columns, key=len).extend([_Cell(f"{group} · {len(members)}"), *cells, _Cell()])
        places = [
            (x, y) for x, column in enumerate(self._columns) for y, cell in enumerate(column) if cell.who
        ]
        if places:
            self._go(*next(((x, y) for x, y in places if self._columns[x][y].who == self.who), places[0]))

    def _step(self, right: int, down: int) -> None:
        if not self._columns:
            return
        x, y = (self._at[0] + right) % len(self._columns), self._at[1]
        rows = [
            row
            for row, cell in enumerate(self._columns[x])
            if cell.who and (not down or (row - y) * down > 0)
        ]
        if rows:
            self._go(x, min(rows, key=lambda row: abs(row - y - down)))

    def _go(self, x: int, y: int) -> None:
        self._at, self.who = (x, y), self._columns[x][y].who

    def _cell(self, x: int, y: int) -> list[Styled]:
        column, inner = self._columns[x], self._box - 2
        if y >= len(column):
            return [(" " * self._box, "")]
        top, who = column[y]
        if top:
            title = fit([(f" {top} ", "title")], min(inner - 1, cell_len(top) + 2))
            return [("╭─", "faint"), *title, ("─" * (inner - 3 - cell_len(top)) + "╮", "faint")]
        if not who:
            return [(f"╰{'─' * inner}╯", "faint")]
        name, here = self._name_of(who), (x, y) == self._at
        tie = self._tie_to(who)
        look = "key" if who == self.who else "bold" if tie else "quiet"
        room = min(cell_len(tie), max(inner // 3, inner - cell_len(name) - 4))
        row = spread(
            [("›" if here else " ", "key"), (name, look)], [*fit([(tie, "accent")], room), (" ", "")], inner
        )
        return [("│", "faint"), *(with_look(row, "selected") if here else row), ("│", "faint")]

    def _tie_to(self, other: str) -> str:
        """An arrow runs from whoever holds the tie."""
        outward, inward = self._web.ties.get((self.who, other)), self._web.ties.get((other, self.who))
        if outward and inward:
            return f"◀▶ {outward}" if outward == inward else f"◀▶ {outward} / {inward}"
        return f"▶ {outward}" if outward else f"◀ {inward}" if inward else ""

    def _foot(self, width: int) -> list[StyledRow]:
        name, bonds = self._name_of(self.who), self._web.around(self.who)
        told = " · ".join(f"{self._name_of(bond.other)} {self._tie_to(bond.other)}" for bond in bonds[:40])
        first, *rest = wrapped(f"{name}: {told or 'no ties as of this chapter'}", width)
        return [first, fit([part for row in rest for part in (*row, (" ", ""))], width)]
