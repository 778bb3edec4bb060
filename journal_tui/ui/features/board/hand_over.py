"""The screen between two people's turns. No hand is shown until its owner has taken the keyboard."""

from collections.abc import Sequence

from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.rows import StyledRow, centered, wrapped
from journal_tui.ui.features.board.following import go_to_latest_turn, latest_state
from journal_tui.ui.shell.dialogs.base import Dialog

_TAKE = "tab"
"""Not Enter, which turns the pages before this one: one press too many would show the hand."""


class _HandOver(Dialog[bool]):
    def __init__(self, name: str, status: str, elsewhere: bool) -> None:
        """`elsewhere`: they are taken to play on another computer."""
        super().__init__("Next player", "full")
        self.cancel_hint, self.interrupts = "back to the text", True
        self._name, self._status, self._elsewhere = name, status, elsewhere

    def height(self, width: int) -> int:
        return 0

    def draw(self, width: int, height: int) -> Sequence[StyledRow]:
        name = self._name
        title, advice = f"Pass the keyboard to {name}", f"Everyone else, look away. Tab shows {name}'s cards."
        if self._elsewhere:
            title, advice = (
                f"Waiting for {name}",
                f"Tab shows {name}'s cards, to play that turn here instead.",
            )
        rows = [
            *wrapped(title, width, "title"),
            [],
            *wrapped(self._status, width),
            [],
            *wrapped(advice, width, "quiet"),
        ]
        return centered(rows, width, height)

    def hints(self) -> list[tuple[str, str]]:
        return [(_TAKE, f"play for {self._name}" if self._elsewhere else f"I am {self._name}")]

    def key(self, key: str, character: str | None) -> bool:
        if key == _TAKE:
            self.close(True)
        return key == _TAKE


async def hand_over(desk: Desk) -> bool:
    """Says whether the player whose turn it is has the keyboard, if that matters."""
    audience, game = desk.campaign.audience, desk.campaign.referee.game

    def follow() -> None:
        turn = game.whose_turn(now := latest_state(desk))
        if turn is not None and game.is_computer(now, turn):
            return  # the copy that played the turn before is about to play this one
        if (turn, game.status(now)) != (who, game.status(state)):
            screen.close(False)

    while True:
        desk.game.refresh()
        who = game.whose_turn(state := latest_state(desk))
        if (
            who is None
            or who == audience.seat
            or not game.hides_secrets(state)
            or game.is_computer(state, who)
        ):
            return True
        desk.game.seat(None)
        elsewhere = audience.own not in (None, who)
        screen = _HandOver(state.name(who), state.fill(game.status(state)), elsewhere)
        if (taken := await desk.show(screen, follow)) is None:
            return False
        if taken:
            desk.game.seat(who)
            return True
        go_to_latest_turn(desk)
