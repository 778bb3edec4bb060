"""Shows what happens at the table a part at a time, so that the month's end isn't passed over."""

from weakref import WeakKeyDictionary

from journal_tui.rules.interface.play import Play
from journal_tui.rules.interface.questions import Choose
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.plugins.board.state import Board
from journal_tui.rules.plugins.board.system import BoardSystem
from journal_tui.story.records import Line, Record, Request
from journal_tui.story.world import GAME, World
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.features.board.pages import TurnPage

_paces: "WeakKeyDictionary[Desk, Pace]" = WeakKeyDictionary()


class _Part:
    """Neighbouring records of one group, with the world on either side of them."""

    def __init__(self, group: str, play: Play, before: World) -> None:
        self.group, self.name = group, group.rpartition("/")[2]
        self.cast, self.before, self.after = play.scene.cast, before, before
        self.lines: list[Line] = []


def pace_of(desk: Desk) -> "Pace":
    if desk not in _paces:
        _paces[desk] = Pace()
    return _paces[desk]


class Pace:
    def __init__(self) -> None:
        self._told: WeakKeyDictionary[Play, set[tuple[int, str]]] = WeakKeyDictionary()
        """The lines of each action that have been taken in, by the place of their record."""
        self._skipping = False

    def _note(self, play: Play, parts: list[_Part]) -> None:
        """Takes in what has happened since it last saw this action."""
        system, actor = play.actions, play.request.actor
        if not isinstance(system, BoardSystem):
            return
        own = actor is None or not system.is_computer(play.state, actor)
        if own and play not in self._told:
            self._skipping = False
        told, world = self._told.setdefault(play, set()), play.state.world.fork()
        records = [part for part in play.scene.output if isinstance(part, Record)]
        # A roll is shown whole, once its last die has fallen.
        rolling = play.question is not None and type(play.question) is not Choose
        for index, record in enumerate(records[:-1] if rolling else records):
            before = world.fork()
            world.apply(record)
            lines = [
                line
                for line in record.lines
                if line.role in ("text", "dice") and (index, line.text) not in told
            ]
            told.update((index, line.text) for line in lines)
            if not (lines and record.group) or (own and index == 0 and _needs_no_page(play, system, lines)):
                continue
            if not parts or parts[-1].group != record.group:
                parts.append(_Part(record.group, play, before))
            parts[-1].lines += lines
            parts[-1].after = world.fork()

    async def show(self, desk: Desk, plays: list[Play]) -> None:
        """What is new in these actions, of which the last may be waiting for an answer."""
        system, audience = desk.campaign.referee.game, desk.campaign.audience
        assert isinstance(system, BoardSystem)
        parts: list[_Part] = []
        for play in plays:
            self._note(play, parts)
        for part in parts:
            before, after = (
                Board(system.book, GameState(world, part.cast)) for world in (part.before, part.after)
            )
            player = after.players[int(part.name)] if part.name.isdecimal() else None
            if player != audience.seat:  # everyone may be watching
                desk.game.seat(None)
            if part.name != "opening":
                part.after.enter(GAME).update({"turn": player, "weeks-spent": after.book.rulings.weeks})
            lines = audience.record(Record(Request(""), part.lines)).lines
            if not self._skipping:
                self._skipping = not await desk.show(TurnPage(part.name, lines, before, after))
        if (question := plays[-1].question) and question.player not in (None, audience.seat):
            desk.game.seat(None)


def _needs_no_page(play: Play, system: BoardSystem, lines: list[Line]) -> bool:
    """A player's own week is in the text and under the board. Dice, or a last draw, get a page too."""
    goes_on = len(play.scene.output) == 1 and play.question is None
    goes_on = goes_on and system.whose_turn(play.scene) == system.whose_turn(play.state)
    return not any(line.role == "dice" or (line.secret and not goes_on) for line in lines)
