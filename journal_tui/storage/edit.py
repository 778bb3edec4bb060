"""The writes of one user action. Every change to a campaign's rows passes through here."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from journal_tui.storage.mapping import CAMPAIGNS, ROW_MAPS, R
from journal_tui.storage.reader import Reader
from journal_tui.story.rows import CampaignRow, Entry, Row


class RowChange(Struct, array_like=True):
    """What undo needs to know about one write. `before` is None for a new row."""

    table: str
    id: int
    before: dict[str, Any] | None
    after: dict[str, Any]


Watcher = Callable[[Row | None, Row], None]
"""Told of each row as it was and as it is, so that caches can follow."""


class Edit:
    def __init__(self, reader: Reader, clock: int, watcher: Watcher) -> None:
        self.reader = reader
        self.store = reader.store
        self.clock = clock
        self.label = ""
        """What undo calls this action. Without a label it isn't put on the undo stack."""
        self.chapter: int | None = None
        """Where it happened."""
        self.open_move: int | None = None
        self.log: list[RowChange] = []
        self.wrote = False
        self._watcher = watcher
        self._words: Counter[int] = Counter()

    def insert(self, row: R, undoable: bool = True) -> R:
        row_map = ROW_MAPS[type(row)]
        stored: R = row_map.insert(
            self.store, replace(row, version=self.clock), campaign=self.reader.campaign
        )
        self._written(None, stored)
        if undoable:
            self.claim(stored)
        return stored

    def claim(self, row: Row) -> None:
        """Makes undoing this action take the row away, as if the action had made it."""
        self.log.append(RowChange(ROW_MAPS[type(row)].name, row.id, None, {}))

    def update(self, row: R, undoable: bool = True, **values: Any) -> R:
        """Compares with the row as stored now, so a stale copy overwrites only the given fields."""
        row_map = ROW_MAPS[type(row)]
        old = self.reader.get(type(row), row.id)
        values = {name: value for name, value in values.items() if getattr(old, name) != value}
        if not values:
            return old
        if (row_map.name, row.id) in self.store.flaws:
            old = self._mended(old)
        row_map.update(self.store, row.id, values | {"version": self.clock})
        new = replace(old, version=self.clock, **values)
        self._written(old, new)
        if undoable:
            self.log.append(
                RowChange(row_map.name, row.id, {name: getattr(old, name) for name in values}, values)
            )
        return new

    def finish(self, play_changed: bool) -> CampaignRow:
        """Brings the word counts and the campaign's clock up to date."""
        for chapter, more in self._words.items():
            if more:
                self.store.run("UPDATE chapter SET words = words + ? WHERE id = ?", (more, chapter))
        if self.wrote:
            clocks = ("version", "play_version") if play_changed else ("version",)
            CAMPAIGNS.update(self.store, self.reader.campaign, dict.fromkeys(clocks, self.clock))
        return self.reader.get(CampaignRow, self.reader.campaign)

    def _mended(self, seeming: R) -> R:
        """A write seals a row afresh, and after that no repair could tell which backup has it."""
        from journal_tui.storage import backups, flaws

        flaw = ROW_MAPS[type(seeming)].name, seeming.id
        flaws.mend(self.store, flaw, [backup.path for backup in backups.listed(self.store.path)])
        self.store.flaws.add(flaw)  # the writer must still hear that the file has been damaged
        row = self.reader.get(type(seeming), seeming.id)
        self._written(seeming, row)
        return row

    def _written(self, old: Row | None, new: Row) -> None:
        self.wrote = True
        for row, sign in ((old, -1), (new, 1)):
            if isinstance(row, Entry) and not row.shelf:
                self._words[row.chapter] += sign * row.words
        self._watcher(old, new)
