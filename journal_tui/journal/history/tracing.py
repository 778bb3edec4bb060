"""The records behind a value on a sheet, or behind a tie."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.folding import Spot
from journal_tui.rules.interface.state import GameState
from journal_tui.story.changes import Change
from journal_tui.story.records import Record
from journal_tui.story.world import GAME, World

NOTHING = "none"


class Cause(NamedTuple):
    spot: Spot
    record: Record
    value: str
    """Just after the record."""


class Trace:
    """Filled in as `work` is stepped through.

    A record counts if it wrote the field itself, even to no effect, or if the value differed after it.
    """

    def __init__(
        self,
        campaign: Campaign,
        spot: Spot,
        read: Callable[[GameState], str],
        writes: Callable[[Change], bool],
        may_affect: Callable[[Change], bool],
    ) -> None:
        self._campaign, self._spot = campaign, spot
        self._read, self._writes, self._may_affect = read, writes, may_affect
        self._state = GameState(World(campaign.folding.starts), campaign.cast, campaign.settings)
        self.start = self.value = read(self._state) or NOTHING
        self.causes: list[Cause] = []

    def work(self) -> Iterator[None]:
        folding = self._campaign.folding
        for stop in [*reversed(list(folding.way(self._spot.chapter))), self._spot]:
            chapter = stop.chapter
            records = folding.read_records(chapter) if stop.before is None else folding.records_before(stop)
            for entry, _, record in records:
                self._state.world.apply(record)
                if any(map(self._may_affect, record.changes)):
                    value = self._read(self._state) or NOTHING
                    if value != self.value or any(map(self._writes, record.changes)):
                        self.causes.append(Cause(Spot(chapter, entry), record, value))
                    self.value = value
                    yield
            yield


def trace_field(campaign: Campaign, spot: Spot, who: str, key: str) -> Trace:
    """`key` is that of a row of the sheet, which may be worked out from several fields."""

    def read(state: GameState) -> str:
        return "; ".join(row.text for row in campaign.referee.sheet(state, who) if row.key == key)

    def writes(change: Change) -> bool:
        return change.who == who and change.key == key

    return Trace(campaign, spot, read, writes, lambda change: change.who in (who, GAME))


def trace_tie(campaign: Campaign, spot: Spot, who: str, other: str) -> Trace:
    def read(state: GameState) -> str:
        return ", ".join(row.text for row in campaign.referee.ties(state, who) if row.other == other)

    def writes(change: Change) -> bool:
        return change.who == who and change.key.startswith(f"tie/{other}/")

    def may_affect(change: Change) -> bool:
        return change.who == other or (change.who == who and other in change.key)

    return Trace(campaign, spot, read, writes, may_affect)
