"""The board on the whole screen. It stays up between moves, so that a whole year can be played from it."""

from collections.abc import Sequence

from journal_tui.journal.folding import Spot
from journal_tui.journal.play.playing import open_entry
from journal_tui.rules.plugins.board.state import Board
from journal_tui.rules.plugins.board.system import BoardSystem
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.board_rows import holder
from journal_tui.ui.drawing.rows import StyledRow, centered
from journal_tui.ui.features.board import learning
from journal_tui.ui.features.board.following import go_to_latest_turn, is_at_latest_turn, latest_state
from journal_tui.ui.features.board.picture import draw_board
from journal_tui.ui.shell.dialogs.base import Dialog

_HAND, _LEARN, _CHANGED = "tab", "f1", "changed"
_FROM_THE_BOARD = ("move", "view", "undo_play", "redo_play")


class _BoardScreen(Dialog[str]):
    def __init__(self, desk: Desk, system: BoardSystem) -> None:
        self.board = board = system.board(desk.state())
        super().__init__(f"Board · {board.book.month_name(board.month)}" if board.month else "Board", "full")
        audience, self.latest = desk.campaign.audience, is_at_latest_turn(desk)
        hands = (holder(board), audience.own if audience.own in board.playing() else None)
        self.holder = next((who for who in hands if who and audience.sees_secrets_of(who)), None)
        if audience.own and board.current and self.latest:
            name = board.state.name(board.current)
            if board.current == audience.own:
                self.title += " · your turn"
            elif board.current == audience.seat:
                self.title += f" · {name}'s turn"
            else:
                self.title += f" · waiting for {name}"
        self._status, self._news = system.status(board.state), _news(desk, board, self.holder)
        self._commands = desk.shell.keys_to(*_FROM_THE_BOARD)

    def height(self, width: int) -> int:
        return 0

    def draw(self, width: int, height: int) -> Sequence[StyledRow]:
        if not self.board.month:
            return centered([[(self._status, "quiet")]], width, height)
        return centered(draw_board(self.board, width, height, self.holder, self._news), width, 0)

    def hints(self) -> list[tuple[str, str]]:
        hand = [(_HAND, "your cards")] if self.holder else []
        return [("enter", "play a move"), *hand, (_LEARN, "how to play")]

    def key(self, key: str, character: str | None) -> bool:
        command = "move" if key == "enter" else self._commands.get(key)
        if command or key == _LEARN or (key == _HAND and self.holder):
            self.close(None if command == "view" else command or key)
            return True
        return False


def _news(desk: Desk, board: Board, who: str | None) -> str:
    """What came of the player's last action this turn: the cards that it brought, or else its sentence."""
    played = desk.campaign.folding.records_before(Spot(desk.chapter.id, desk.document.next_card()))
    if not (who and played) or played[-1].record.group.rpartition("/")[2] != str(board.players.index(who)):
        return ""
    lines = desk.campaign.audience.record(played[-1].record).lines
    told = [line for line in lines if line.secret] or [line for line in lines if line.level == "brief"]
    return board.state.fill(" ".join(line.text for line in told))


async def sit_down(desk: Desk) -> None:
    system = desk.campaign.referee.game
    assert isinstance(system, BoardSystem)
    while wanted := await desk.show(screen := _BoardScreen(desk, system), lambda: screen.close(_CHANGED)):
        if wanted == _CHANGED:
            if screen.latest:
                go_to_latest_turn(desk)
        elif wanted == _LEARN:
            await learning.learn(desk)
        elif wanted == _HAND and screen.holder:
            await learning.show_hand(desk, screen.board, screen.holder)
        elif wanted == "move" and _awaits_a_player(desk, system):
            if not await desk.shell.perform("computer_turns"):
                return
        elif await desk.shell.perform(wanted) is False:
            return


def _awaits_a_player(desk: Desk, system: BoardSystem) -> bool:
    """Then the board is shown again after the hand-over, before any list of moves covers it."""
    campaign, audience = desk.campaign, desk.campaign.audience
    turn = system.whose_turn(latest_state(desk))
    return audience.rivals and audience.seat != turn and open_entry(campaign) is None
