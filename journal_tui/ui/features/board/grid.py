"""A grid of terminal cells to draw boxes and text on."""

from itertools import groupby

from rich.cells import cell_len

from journal_tui.ui.drawing.rows import Styled, StyledRow, fit, row_width


class Grid:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self._cells: list[list[Styled]] = [[(" ", "")] * width for _ in range(height)]

    def write(self, x: int, y: int, row: StyledRow, width: int | None = None) -> None:
        room = self.width - x if width is None else width
        cells: list[Styled] = []
        for text, look in fit(row, room) if row_width(row) > room else row:
            for character in text:
                if size := cell_len(character):
                    cells += [(character, look), ("", look)][:size]
                elif cells:
                    cells[-1] = cells[-1][0] + character, look
        self._cells[y][x : x + len(cells)] = cells

    def box(self, x: int, y: int, width: int, height: int, look: str) -> None:
        self.write(x, y, [(f"┌{'─' * (width - 2)}┐", look)])
        for row in range(y + 1, y + height - 1):
            self.write(x, row, [(f"│{' ' * (width - 2)}│", look)])
        self.write(x, y + height - 1, [(f"└{'─' * (width - 2)}┘", look)])

    def rows(self) -> list[StyledRow]:
        return [
            [("".join(text for text, _ in run), look) for look, run in groupby(row, key=lambda cell: cell[1])]
            for row in self._cells
        ]
