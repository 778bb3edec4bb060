"""What the panes that show the game at the cursor have in common."""

from abc import ABC, abstractmethod

from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.moment import Moment
from journal_tui.ui.drawing.canvas import Canvas
from journal_tui.ui.drawing.rows import StyledRow, wrapped


class SidePane(ABC):
    command: str
    """It shows the whole of what the pane has room for a part of. A click runs it."""

    def __init__(self, desk: Desk, canvas: Canvas, moment: Moment) -> None:
        self.desk, self.canvas, self.moment = desk, canvas, moment
        canvas.draw = self._draw
        canvas.clicked = lambda _x, y: self.click(y)

    def show(self, moment: Moment) -> None:
        self.moment = moment
        self.canvas.set_titles(*self.titles())
        self.canvas.redraw()

    @abstractmethod
    def titles(self) -> tuple[str, str]:
        """For the top and the bottom of its frame."""

    @abstractmethod
    def rows(self, width: int) -> list[StyledRow]:
        """None if it has nothing to show."""

    def hint(self) -> str:
        """What stands in it then."""
        return ""

    def click(self, y: int) -> None:
        self.desk.shell.run(self.command)

    def _draw(self, width: int, height: int) -> list[StyledRow]:
        rows = self.rows(width) or wrapped(self.hint(), width, "quiet")
        if len(rows) > height:
            return [*rows[: height - 1], [(f"… {self.desk.key_for(self.command)} shows all", "quiet")]]
        return rows
