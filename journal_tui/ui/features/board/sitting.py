"""The board on the whole screen. It stays up between moves, so that a whole year can be played from it."""

from collections.abc import Sequence

from journal_tui.rules.plugins.board.state import Board
from journal_tui.rules.plugins.board.system import BoardSystem
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.rows import StyledRow, centered
from journal_tui.ui.features.board.picture import draw_board
from journal_tui.ui.features.play.moves import pick_move
from journal_tui.ui.shell.dialogs.base import Dialog


class _BoardScreen(Dialog[str]):
    def __init__(self, desk: Desk, system: BoardSystem) -> None:
        self._board = board = system.board(desk.table())
        super().__init__(f"Board · {board.book.month_name(board.month)}" if board.month else "Board", "full")
        self._status = system.status(board.table)
        self._keys = {name: key for key, name in desk.shell.keys.items() if name in ("move", "view")}

    def height(self, width: int) -> int:
        return 0

    def draw(self, width: int, height: int) -> Sequence[StyledRow]:
        board: Board = self._board
        rows = draw_board(board, width, height) if board.month else [[(self._status, "quiet")]]
        return centered(rows, width, height)

    def hints(self) -> list[tuple[str, str]]:
        return [("enter", "play a move")]

    def key(self, key: str, character: str | None) -> bool:
        if key in ("enter", self._keys.get("move")):
            self.close("move")
        elif key == self._keys.get("view"):
            self.close(None)
        else:
            return False
        return True


async def sit_down(desk: Desk) -> None:
    system = desk.campaign.referee.game
    assert isinstance(system, BoardSystem)
    while await desk.show(_BoardScreen(desk, system)) and await pick_move(desk):
        desk.reload()
