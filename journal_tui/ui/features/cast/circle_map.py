"""A relationship map: one person in a box, and a spoke to everyone tied to them."""

from collections.abc import Callable, Mapping

from rich.cells import cell_len

from journal_tui.journal.cast.relationships import Bond, Web
from journal_tui.ui.drawing.rows import Styled, StyledRow, fit, rule, with_look, wrapped
from journal_tui.ui.shell.dialogs.base import Dialog
from journal_tui.ui.shell.dialogs.line_edit import is_typed

FIND = "find"
"""The map's result when the writer starts to type a name."""
_FOOT = 3
"""Rows under the picture, for the highlighted ties in full."""


class TieMap(Dialog[str]):
    """It moves its own centre. Its result is the one of `keys` that was pressed."""

    def __init__(self, web: Web, centre: str, name_of: Callable[[str], str], keys: Mapping[str, str]) -> None:
        super().__init__("", "full")
        self._name_of, self._keys = name_of, keys
        self.typed = ""
        self._trail: list[str] = []
        self._top = self._page = 0
        self._bond_at: dict[int, int] = {}
        self.show(web, centre)

    @property
    def highlighted(self) -> str | None:
        return self._bonds[self._index].other if self._bonds else None

    def show(self, web: Web, centre: str, highlight: str | None = None) -> None:
        self.web, self.centre, self._bonds = web, centre, web.around(centre)
        self._index = next((index for index, bond in enumerate(self._bonds) if bond.other == highlight), 0)

    def hints(self) -> list[tuple[str, str]]:
        return [
            ("→", "their circle"),
            ("←", "back" if self._trail else ""),
            ("A-Z", "find"),
            *self._keys.items(),
        ]

    def height(self, width: int) -> int:
        return len(self._bonds) * 2 + _FOOT

    def key(self, key: str, character: str | None) -> bool:
        steps = {"up": -1, "down": 1, "pageup": -self._page, "pagedown": self._page}
        steps |= {"home": -len(self._bonds), "end": len(self._bonds)}
        if key in self._keys:
            self.close(key)
        elif key in steps:
            self._index = max(0, min(self._index + steps[key], len(self._bonds) - 1))
        elif key in ("enter", "right") and (other := self.highlighted):
            self._trail.append(self.centre)
            self.show(self.web, other, self.centre)
        elif key in ("left", "backspace") and self._trail:
            self.show(self.web, self._trail.pop(), self.centre)
        elif is_typed(key, character):
            self.paste(character or "")
        else:
            return False
        return True

    def paste(self, text: str) -> None:
        self.typed = text
        self.close(FIND)

    def click(self, x: int, y: int) -> None:
        if y in self._bond_at:
            self._index = self._bond_at[y]
            self.key("enter", None)

    def draw(self, width: int, height: int) -> list[StyledRow]:
        room, name = max(3, height - _FOOT), self._name_of(self.centre)
        two_way = sum(len(_arrows(bond)) > 1 for bond in self._bonds)
        self._page = page = max(room // 2, room - two_way)
        self._top = max(0, min(self._top, self._index, len(self._bonds) - page), self._index - page + 1)
        inner = min(cell_len(name), width // 5)
        spokes = self._spokes(range(self._top, min(len(self._bonds), self._top + page)), width - inner - 5)
        spokes = spokes or [(0, [("┄ no ties as of this chapter", "quiet")])]
        above = max(1 if len(spokes) < 3 else 0, (room - len(spokes)) // 2)
        middle = above + (len(spokes) - 1) // 2
        box: dict[int, StyledRow] = {
            middle - 1: [(f"╭{'─' * (inner + 2)}╮", "title")],
            middle: [("│ ", "title"), *fit([(name, "title")], inner), (" ├", "title"), ("─", "quiet")],
            middle + 1: [(f"╰{'─' * (inner + 2)}╯", "title")],
        }
        rows = [fit(box.get(y, []), inner + 5) for y in range(room)]
        self._bond_at = {}
        for y, (index, spoke) in enumerate(spokes[: room - above], above):
            rows[y] += [(self._joint(y - above, len(spokes), y == middle), "quiet"), *spoke]
            self._bond_at[y] = index
        return [*rows, *self._foot(width)]

    def _joint(self, row: int, rows: int, at_box: bool) -> str:
        up = row > 0 or self._top > 0
        down = row < rows - 1 or self._top + self._page < len(self._bonds)
        return ("─┬┴┼" if at_box else "─╭╰├")[2 * up + down]

    def _spokes(self, shown: range, width: int) -> list[tuple[int, StyledRow]]:
        bonds = [self._bonds[index] for index in shown]
        longest = max((cell_len(text) for bond in bonds for text in (bond.outward, bond.inward)), default=0)
        reach = min(longest, width // 2 - 4)
        return [
            (index, with_look(row, "selected") if index == self._index else row)
            for index, bond in zip(shown, bonds, strict=True)
            for row in self._spoke(bond, reach, width - 1, index == self._index)
        ]

    def _spoke(self, bond: Bond, reach: int, width: int, current: bool) -> list[StyledRow]:
        arrows = [_arrow(text, reach, ends) for text, ends in _arrows(bond)]
        beyond = sorted(self._name_of(who) for who in self.web.neighbours[bond.other] if who != self.centre)
        name: StyledRow = [
            (" › " if current else "   ", "key"),
            (self._name_of(bond.other), "key" if current else "bold"),
        ]
        onward = [(f" ┄ {len(beyond)} more: {', '.join(beyond[:6])}", "quiet")] if beyond else []
        return [
            fit([*arrows[0], *name, *onward], width),
            *(fit([*arrow, ("───╯", "quiet")], width) for arrow in arrows[1:]),
        ]

    def _foot(self, width: int) -> list[StyledRow]:
        if not self._bonds:
            return [rule(width), [("Find someone else, or add a tie from their page.", "quiet")]]
        bond, centre = self._bonds[self._index], self._name_of(self.centre)
        other, place = self._name_of(bond.other), f" {self._index + 1} of {len(self._bonds)} "
        told = [f"{centre} → {other}: {bond.outward}"] if bond.outward else []
        told += [f"{other} → {centre}: {bond.inward}"] if bond.inward else []
        told = [f"{centre} ↔ {other}: {bond.outward}"] if bond.mutual else told
        lines = wrapped("\n".join(told), width)
        lines = lines if len(lines) < _FOOT else wrapped(" · ".join(told), width)
        return [[*rule(width - len(place)), (place, "quiet")], *lines]


def _arrows(bond: Bond) -> list[tuple[str, str]]:
    """The label and the two ends of each."""
    if bond.mutual:
        return [(bond.outward, "◀▶")]
    return [(text, ends) for text, ends in ((bond.outward, "─▶"), (bond.inward, "◀─")) if text]


def _arrow(text: str, reach: int, ends: str) -> list[Styled]:
    length = min(reach, cell_len(text))
    return [
        (f"{ends[0]}─ ", "quiet"),
        *fit([(text, "")], length),
        (f" {'─' * (reach - length + 1)}{ends[1]}", "quiet"),
    ]
