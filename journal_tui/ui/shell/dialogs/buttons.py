"""A row of buttons for the mouse. Each stands for a key, and the keyboard never has to visit them."""

from journal_tui.prose.phrases import capital
from journal_tui.ui.drawing.rows import Styled, StyledRow, row_width
from journal_tui.ui.shell.dialogs.base import Hints

_GAP = "  "


class Buttons:
    def __init__(self) -> None:
        self._placed: dict[str, tuple[int, range]] = {}

    def draw(self, hints: Hints, width: int, y: int) -> StyledRow:
        """The first is the usual one and the last is the way out. Others are left off if they don't fit."""
        faces = {key: f"[ {capital(action)} ]" for key, action in hints if action}
        while len(faces) > 2 and row_width([(_GAP.join(["", *faces.values()]), "")]) > width:
            del faces[list(faces)[-2]]
        row: list[Styled] = []
        self._placed = {}
        for key, face in faces.items():
            start = row_width(row) + len(_GAP)
            row += [(_GAP, ""), (face, "quiet" if row else "key")]
            self._placed[key] = y, range(start, row_width(row))
        return row

    def hide(self) -> None:
        self._placed = {}

    def key_at(self, x: int, y: int) -> str | None:
        return next((key for key, (row, cells) in self._placed.items() if row == y and x in cells), None)
