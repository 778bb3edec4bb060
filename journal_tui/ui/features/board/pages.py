"""A part of the month: a turn or a Month card under the map, an exam over the standings."""

import re
from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from journal_tui.prose.phrases import counted
from journal_tui.rules.plugins.board.state import Board
from journal_tui.story.records import Line
from journal_tui.ui.drawing.rows import StyledRow, bar, centered, fit, wrapped, wrapped_row
from journal_tui.ui.features.board.picture import draw_table
from journal_tui.ui.shell.dialogs.base import Dialog

_TITLES = {
    "arrivals": "A new school year",
    "opening": "A new month",
    "event": "The Month card",
    "exam": "The exam",
    "play-off": "The play-off",
    "prizes": "Top Student",
}
_RANKED = ("exam", "play-off", "prizes")
_WIDEST_TEXT = 96
_REROLLED = ", after a duel token"
_DIE = re.compile(r"(\[\d\])")


class TurnPage(Dialog[bool]):
    """Enter goes on to the rest of its text, and then closes it."""

    def __init__(self, part: str, lines: list[Line], before: Board, after: Board) -> None:
        """`part` is one of `_TITLES`, or the seat of the player whose turn it is."""
        title = _TITLES.get(part) or f"{after.state.name(after.players[int(part)])}'s turn"
        super().__init__(f"{after.book.month_name(after.month)} · {title}" if after.month else title, "full")
        self.cancel_hint, self.interrupts = "skip ahead", True
        self._part, self._before, self._board = part, before, after
        self._lines = _with_last_rerolls([line for line in lines if _is_news(part, line)])
        self._top, self._following = 0, 0

    def height(self, width: int) -> int:
        return 0

    def draw(self, width: int, height: int) -> Sequence[StyledRow]:
        above = [] if self._part in (*_RANKED, "arrivals") else draw_table(self._board, width, height)
        text = self._text(min(width, _WIDEST_TEXT))
        text += self._standings(min(width, _WIDEST_TEXT)) if self._part in _RANKED else []
        room = max(2, height - len(above))
        rest = text[self._top :]
        shown = rest if len(rest) <= room else [*rest[: room - 1], [("↓ more", "quiet")]]
        self._following = self._top + room - 1 if len(rest) > room else 0
        return centered([*above, *shown], width, 0 if above else height)

    def hints(self) -> list[tuple[str, str]]:
        return [("enter", "go on")]

    def key(self, key: str, character: str | None) -> bool:
        if key == "enter" or (key in ("down", "pagedown") and self._following):
            if self._following:
                self._top, self._following = self._following, 0
            else:
                self.close(True)
        elif key in ("up", "pageup"):
            self._top = 0
        else:
            return False
        return True

    def click(self, x: int, y: int) -> None:
        self.press("enter")

    def _text(self, width: int) -> list[StyledRow]:
        """Sentences run on, and dice and drawn cards stand between them where they fell."""
        fill, rows, ranked = self._board.state.fill, list[StyledRow](), self._part in _RANKED
        for brief, lines in groupby(self._lines, lambda line: line.level == "brief"):
            rows += [[]] if ranked and rows else []
            if brief:
                rows += wrapped(fill(" ".join(line.text for line in lines)), width)
            for line in () if brief else lines:
                row = self._dice(fill(line.text)) if line.role == "dice" else [(fill(line.text), "accent")]
                rows += [[("  ", ""), *each] for each in wrapped_row(row, width - 2)]
        return rows

    def _dice(self, text: str) -> StyledRow:
        """In a check, a success stands out."""
        success = self._board.book.rulings.success if " = " in text else 7
        return [
            (part, "good bold" if _DIE.fullmatch(part) and int(part[1]) >= success else "quiet")
            for part in _DIE.split(text)
        ]

    def _standings(self, width: int) -> list[StyledRow]:
        board, rows = self._board, list[StyledRow]([[], [("Standings", "title")]])
        column = min(20, max(len(board.state.name(who)) for who in board.players) + 2)
        for student in board.standings():
            passed = student.a_plus > self._before.student(student.who).a_plus
            won = board.over and student.who in board.leaders()
            rows.append(
                [
                    *fit([(board.state.name(student.who), "bold" if won else "")], column),
                    *bar(student.a_plus, board.months, min(2 * board.months, width // 3)),
                    (f" {student.a_plus} A+", ""),
                    ("  Top Student" if won else "  passed" if passed else "", "good"),
                ]
            )
        return rows


def _is_news(part: str, line: Line) -> bool:
    """The map and the standings show what the other lines would tell."""
    if line.level == "brief" or part in (*_RANKED, "event"):
        return True
    if part in ("arrivals", "opening"):
        return part == "arrivals" and not line.secret
    return line.role == "dice" or line.secret


def _with_last_rerolls(lines: list[Line]) -> list[Line]:
    """Of a run of rerolls, only how the dice ended."""
    kept = []
    for _, run in groupby(
        lines, lambda line: line.text.partition(" [")[0] if line.role == "dice" else id(line)
    ):
        *earlier, last = run
        if tokens := sum(_REROLLED in line.text for line in (*earlier, last)):
            told = f"{last.text.partition(_REROLLED)[0]}, after {counted(tokens, 'reroll')}"
            earlier, last = [], replace(last, text=told)
        kept += [*earlier, last]
    return kept
