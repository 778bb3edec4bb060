"""The order of a campaign's paragraphs and cards: one Loro list, with a mark where each chapter starts.

So a split only adds a mark, and what another copy writes in the second half goes with it. Nothing is ever
taken out: a deleted paragraph keeps its place, in case somebody is writing in it.
"""

from collections import Counter
from collections.abc import Container
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from journal_tui.prose.matching import longest_rise

if TYPE_CHECKING:
    from loro import LoroMovableList

Contents = dict[str, list[str]]
"""The slots in each chapter, by its uid. A slot names a paragraph or a card."""

_MARK = "#"
_SPACER = ""
"""Ends a chapter, so that what is added to it and a chapter added after it never compete for one place."""
_SEAM, _JOINED = "=", "+"
"""What a spacer and the next mark become when two chapters are joined. If another copy has begun a chapter
between the two, the join is void, or the second one's words would fall into that."""


class Order:
    def __init__(self, shared: "LoroMovableList") -> None:
        self._shared = shared
        slots: Any = shared.to_vec()
        self._slots: list[str] = slots
        self._present = set(slots)
        if _SEAM in self._present:
            self._read_joins()
        self._last = 0
        if len(self._present) - (_SPACER in self._present) < len(slots) - slots.count(_SPACER):
            self._blank_repeats()

    def chapters(self) -> Contents:
        """The ids in each chapter, the deleted included."""
        slots, found = self._slots, Contents()
        marks = self._places_of(_MARK)
        for mark, end in pairwise([*marks, len(slots)]):
            found.setdefault(slots[mark][1:], []).extend(filter(None, slots[mark + 1 : end]))
        if found:
            next(iter(found.values()))[:0] = filter(None, slots[: marks[0]])
        return found

    def has(self, chapter: str) -> bool:
        return _MARK + chapter in self._present

    def has_slot(self, slot: str) -> bool:
        return slot in self._present

    def begin(self, chapter: str, after: str | None) -> None:
        """An empty chapter."""
        at = self._end(self._find(_MARK + after)) if after and self.has(after) else len(self._slots)
        self._insert(at, _MARK + chapter, _SPACER)

    def begin_apart(self, chapter: str) -> None:
        """An empty page or branch. It goes first, where it is least likely to spoil another copy's join."""
        self._insert(0, _MARK + chapter, _SPACER)

    def split(self, chapter: str, first: str) -> None:
        self._insert(self._find(first), _SPACER, _MARK + chapter)

    def join(self, chapter: str) -> None:
        """What is in it becomes the end of the chapter before it in the list."""
        at = self._find(_MARK + chapter)
        if self._slots[at - 1] != _SPACER:
            self._insert(at, _SPACER)
            at += 1
        self._shared.set(at - 1, _SEAM)
        self._shared.set(at, _JOINED + chapter)
        self._slots[at] = _SPACER
        self._present.remove(_MARK + chapter)

    def arrange(self, chapter: str, ids: list[str], passing: Container[str]) -> None:
        """Makes these the order of a chapter, with few moves. What is new goes after any in `passing`."""
        slots, at = self._slots, self._find(_MARK + chapter)
        places = {slot: place for place, slot in enumerate(slots[at : self._end(at)])}
        here = [each for each in ids if each in places]
        staying = {here[index] for index in longest_rise([places[each] for each in here])}
        for each in ids:
            if each in staying:
                at = slots.index(each, at)
            elif each in self._present:
                at = self.move_behind(slots.index(each), at)
            else:
                while at + 1 < len(slots) and slots[at + 1] in passing:
                    at += 1
                self._insert(at := at + 1, each)

    def place(self, slot: str) -> int:
        return self._slots.index(slot)

    def put_in_order(self, slots: list[str]) -> None:
        """One that stands above the one before it moves to just below that."""
        for upper, lower in pairwise(slots):
            if (source := self.place(lower)) < (at := self.place(upper)):
                self.move_behind(source, at)

    def move_behind(self, source: int, at: int) -> int:
        """By their places. Returns its new one."""
        at += source > at
        self._shared.mov(source, at)
        self._slots.insert(at, self._slots.pop(source))
        return at

    def _insert(self, at: int, *slots: str) -> None:
        for place, slot in enumerate(slots, at):
            self._shared.insert(place, slot)
        self._slots[at:at] = slots
        self._present.update(slots)

    def _find(self, slot: str) -> int:
        """Chapters tend to be asked for in order."""
        try:
            self._last = self._slots.index(slot, self._last)
        except ValueError:
            self._last = self._slots.index(slot)
        return self._last

    def _end(self, mark: int) -> int:
        places = range(mark + 1, len(self._slots))
        return next((at for at in places if self._slots[at].startswith(_MARK)), len(self._slots))

    def _places_of(self, *signs: str) -> list[int]:
        """Nearly every slot starts with a letter, and comparing is quicker than slicing."""
        return [at for at, slot in enumerate(self._slots) if slot < "A" and slot[:1] in signs]

    def _read_joins(self) -> None:
        """Leaves only marks and spacers."""
        slots = self._slots
        for at in reversed(self._places_of(_SEAM, _JOINED)):
            self._present.discard(slot := slots[at])
            slots[at] = _SPACER if _SEAM in (slot, slots[at - 1]) else _MARK + slot[1:]
            self._present.add(slots[at])

    def _blank_repeats(self) -> None:
        """Two copies added the same thing. Its place is the one that the lower peer gave it.

        A repeated mark stays, or what follows it would fall into the chapter before it.
        That is how two copies begin the page of one person.
        """
        counts = Counter(self._slots)
        repeated = {slot for slot, count in counts.items() if count > 1 and slot[:1] not in (_SPACER, _MARK)}
        places = [at for at, slot in enumerate(self._slots) if slot in repeated]
        for at in sorted(places, key=lambda at: self._shared.get_creator_at(at) or 0):
            if self._slots[at] in repeated:
                repeated.remove(self._slots[at])
            else:
                self._slots[at] = _SPACER
