"""A grid of terminal cells to draw boxes and text on."""

from itertools import groupby

from journal_tui.rules.interface.cells import cells, fit
from journal_tui.rules.interface.views import Span, Tone


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.grid: list[list[Span]] = [[(" ", "plain")] * width for _ in range(height)]

    def write(self, x: int, y: int, text: str, tone: Tone = "plain", width: int | None = None) -> int:
        """Returns the column after the text."""
        columns = cells(fit(text, self.width - x if width is None else width))
        if 0 <= y < len(self.grid):
            self.grid[y][x : x + len(columns)] = [(column, tone) for column in columns]
        return x + len(columns)

    def box(self, x: int, y: int, width: int, height: int, tone: Tone) -> None:
        self.write(x, y, f"┌{'─' * (width - 2)}┐", tone)
        for row in range(y + 1, y + height - 1):
            self.write(x, row, f"│{' ' * (width - 2)}│", tone)
        self.write(x, y + height - 1, f"└{'─' * (width - 2)}┘", tone)

    def passage(self, x: int, top: int, bottom: int) -> None:
        """A door or corridor between the wall in row `top` and the one in row `bottom`."""
        for row in range(top, bottom + 1):
            self.write(x, row, "╥" if row == top else "╨" if row == bottom else "║", "quiet")

    def rows(self) -> list[list[Span]]:
        return [
            [("".join(text for text, _ in run), tone) for tone, run in groupby(row, key=lambda cell: cell[1])]
            for row in self.grid
        ]
