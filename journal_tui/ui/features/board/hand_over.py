"""The screen between two people's turns. No hand is shown until its owner has taken the keyboard."""

from collections.abc import Sequence

from journal_tui.journal.play.sheets import live_spot, state_at
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.rows import StyledRow, centered, wrapped
from journal_tui.ui.shell.dialogs.base import Dialog

_TAKE = "tab"
"""Not Enter, which turns the pages before this one: one press too many would show the hand."""


class _HandOver(Dialog[bool]):
    def __init__(self, name: str, status: str) -> None:
        super().__init__("Next player", "full")
        self.cancel_hint, self.interrupts = "back to the text", True
        self._name, self._status = name, status

    def height(self, width: int) -> int:
        return 0

    def draw(self, width: int, height: int) -> Sequence[StyledRow]:
        rows = [
            *wrapped(f"Pass the keyboard to {self._name}", width, "title"),
            [],
            *wrapped(self._status, width),
            [],
            *wrapped(f"Everyone else, look away. Tab shows {self._name}'s cards.", width, "quiet"),
        ]
        return centered(rows, width, height)

    def hints(self) -> list[tuple[str, str]]:
        return [(_TAKE, f"I am {self._name}")]

    def key(self, key: str, character: str | None) -> bool:
        if key == _TAKE:
            self.close(True)
        return key == _TAKE


async def hand_over(desk: Desk) -> bool:
    """Says whether the player whose turn it is has the keyboard, if that matters."""
    campaign, game = desk.campaign, desk.campaign.referee.game
    state = state_at(campaign, live_spot(campaign, desk.spot()))
    who = game.whose_turn(state)
    if (
        who is None
        or who == campaign.audience.seat
        or not game.hides_secrets(state)
        or game.is_computer(state, who)
    ):
        return True
    desk.game.seat(None)
    if not await desk.show(_HandOver(state.name(who), state.fill(game.status(state)))):
        return False
    desk.game.seat(who)
    return True
