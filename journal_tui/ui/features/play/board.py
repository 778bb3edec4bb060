"""A game's own picture, such as its board."""

from collections.abc import Sequence

from journal_tui.errors import Refusal
from journal_tui.journal.refereeing.referee import DATASWORN
from journal_tui.rules.catalog import system_of
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.rows import StyledRow, centered
from journal_tui.ui.features.play.moves import pick_move
from journal_tui.ui.shell.dialogs.base import Dialog


class _Picture(Dialog[str]):
    def __init__(self, desk: Desk, title: str) -> None:
        super().__init__(title, "full")
        self._desk, self._state = desk, desk.state()
        self._commands = desk.shell.keys_to("move", "view")

    def follow(self) -> None:
        self._state = self._desk.state()

    def height(self, width: int) -> int:
        return 0

    def draw(self, width: int, height: int) -> Sequence[StyledRow]:
        state = self._state
        view = self._desk.campaign.referee.game.view(state, width, height)
        rows = [[(state.fill(text), tone) for text, tone in row] for row in view.rows] if view else []
        return centered(rows, width, height)

    def hints(self) -> list[tuple[str, str]]:
        return [("enter", "play a move")]

    def key(self, key: str, character: str | None) -> bool:
        if key == "enter" or self._commands.get(key) == "move":
            self.close("move")
        elif key in self._commands:
            self.close(None)
        else:
            return False
        return True


async def show_view(desk: Desk) -> None:
    """Stays up between moves, so that a whole turn can be played from it."""
    game, size = desk.campaign.referee.game, desk.shell.size
    if system_of(game.pack) == "board":
        await desk.shell.call_handler("board.sitting:sit_down")
        return
    if system_of(game.pack) == DATASWORN:
        await desk.shell.call_handler("sworn.tracks:show_tracks")
        return
    if not game.view_name:
        raise Refusal("This game has no board or tracker.")
    played = False
    while view := game.view(desk.state(), size.width - 4, size.height - 4):
        picture = _Picture(desk, desk.state().fill(view.title))
        if not await desk.show(picture, picture.follow):
            return
        if not await pick_move(desk):
            return
        desk.reload()
        played = True
    if not played:
        raise Refusal(f"There is no {game.view_name.lower()} at this point in the story.")
