"""The fold inside one chapter, kept so that a move or a step of the cursor redoes only a little of it."""

from bisect import bisect_left
from collections.abc import Iterable

from journal_tui.story.rows import Entry, decode_effects
from journal_tui.story.world import World

_STRIDE = 100
"""Records between the worlds that are kept."""

Key = tuple[str, int]
"""An entry's position and id, by which entries are ordered."""


class ChapterFold:
    def __init__(self, bodies: Iterable[tuple[int, str, bytes]]) -> None:
        """Takes each record's id, position and JSON, in order."""
        rows = list(bodies)
        self._keys: list[Key] = [(position, entry) for entry, position, _ in rows]
        self._effects = [decode_effects(body) for _, _, body in rows]
        self._worlds: list[World] = []

    def world(self, opening: World, before: Key | None) -> World:
        """The world just before an entry, or at the end. `opening` is left as it is."""
        if not self._worlds or self._worlds[0] is not opening:
            self._worlds = [opening]
        stop = len(self._keys) if before is None else bisect_left(self._keys, before)
        start = min(stop // _STRIDE, len(self._worlds) - 1)
        world = self._worlds[start].fork()
        for index in range(start * _STRIDE, stop):
            world.apply(self._effects[index])
            if index + 1 == len(self._worlds) * _STRIDE:
                self._worlds.append(world.fork())
        return world

    def add(self, entry: Entry) -> None:
        index = self._forget_from(entry)
        self._keys.insert(index, (entry.position, entry.id))
        self._effects.insert(index, decode_effects(entry.body))

    def remove(self, entry: Entry) -> None:
        index = self._forget_from(entry)
        del self._keys[index], self._effects[index]

    def _forget_from(self, entry: Entry) -> int:
        index = bisect_left(self._keys, (entry.position, entry.id))
        del self._worlds[index // _STRIDE + 1 :]
        return index
