"""The moves on offer, with their odds. A click plays one."""

from journal_tui.ui.drawing import game_rows
from journal_tui.ui.drawing.rows import StyledRow
from journal_tui.ui.panes.side_pane import SidePane


class MovesPane(SidePane):
    command = "move"

    def titles(self) -> tuple[str, str]:
        return "Moves", ""

    def rows(self, width: int) -> list[StyledRow]:
        return [game_rows.offer_line(self.moment.state, offer, width) for offer in self.moment.listed_offers]

    def click(self, y: int) -> None:
        offers, room = self.moment.listed_offers, self.canvas.size.height
        if y < (len(offers) if len(offers) <= room else room - 1):
            self.desk.shell.run_handler("play.moves:play_offer", offers[y])
        else:
            super().click(y)
