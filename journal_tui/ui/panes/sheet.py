"""The sheet of the character in play."""

from journal_tui.ui.drawing import game_rows
from journal_tui.ui.drawing.rows import StyledRow
from journal_tui.ui.panes.side_pane import SidePane


class SheetPane(SidePane):
    command = "sheet"

    def titles(self) -> tuple[str, str]:
        return self.moment.title, self.moment.when

    def rows(self, width: int) -> list[StyledRow]:
        return game_rows.sheet_lines(self.moment.state, self.moment.sheet, width)

    def hint(self) -> str:
        if self.moment.actor is None:
            return f"No one yet. {self.desk.key_for('switch_character')} makes a character."
        return f"Nothing on this sheet yet. {self.desk.key_for('sheet')} adds to it."
