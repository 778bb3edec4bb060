"""Multi-value registers in a Loro map: an edit supersedes the versions that it saw, and adds its own.

The versions that nothing has superseded are the heads, and several heads are merged on reading. A version is
named by its value and its parents, so the same edit made in two copies is one version.
"""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from journal_tui.journal.merging.logbook import Logbook
from journal_tui.journal.merging.state import Side, digest
from journal_tui.storage.packing import pack, unpack

if TYPE_CHECKING:
    from loro import LoroMap

_WORTH_PACKING = 150
_WORTH_SPLICING = 300

Merge = Callable[[Any, list[Side]], list[Side]]
"""Given the value that several sides started from, what is left of them."""

UNKNOWN: Any = object()
"""In place of that value, if they share none."""
DISPUTED: Any = object()
"""And if what they started from was a conflict."""


class Context(NamedTuple):
    """What a version of a paragraph has to do with other paragraphs: see `families`."""

    seen: list[str]
    """The edits that its writer had seen, beyond its parents."""
    sources: Sequence[str] = ()
    """For a regrouping: the paragraphs that held its words before, in order."""
    heirs: Sequence[str] = ()
    """And those that hold them after."""
    was: str = ""
    """For a side of a conflict that was written again: the digest of the side as it first stood."""


class _Version(NamedTuple):
    parents: list[str]
    writer: str
    value: Any
    kept: tuple[int, int] | None = None
    """For a long text: how much of its first parent's start and end stand around `value`."""
    context: Context | None = None


_read_version = msgspec.json.Decoder(_Version).decode


class Versions(ABC):
    """The values that one thing has had, and which superseded which."""

    @property
    @abstractmethod
    def names(self) -> Collection[str]: ...

    @abstractmethod
    def parents(self, version: str) -> Collection[str]: ...

    @abstractmethod
    def side(self, version: str) -> Side: ...

    @property
    def heads(self) -> list[str]:
        return self._latest(self.names) if len(self.names) > 1 else list(self.names)

    def read(self, merge: Merge, heads: list[str] | None = None) -> list[Side]:
        """One side, or several that can't be merged; none if nothing was ever written."""
        heads = self.heads if heads is None else heads
        sides = [self.side(head) for head in heads]
        if len(sides) < 2:
            return sides
        shared = set.intersection(*map(self.ancestors, heads))
        if shared and len(sides) > 2 and (merged := self._in_pairs(merge, heads)):
            return merged
        return merge(self._base(merge, shared), sides)

    def start(self, merge: Merge) -> Any:
        """What its heads came from."""
        return self._base(merge, set.intersection(*map(self.ancestors, self.heads)))

    def ancestors(self, version: str) -> set[str]:
        """Itself too."""
        found, waiting = set(), [version]
        while waiting:
            if (name := waiting.pop()) not in found:
                found.add(name)
                waiting += self.parents(name)
        return found

    def _base(self, merge: Merge, shared: set[str]) -> Any:
        bases = self.read(merge, self._latest(shared))
        return UNKNOWN if not bases else bases[0].value if len(bases) == 1 else DISPUTED

    def _in_pairs(self, merge: Merge, heads: list[str]) -> list[Side] | None:
        """Two heads may share a later version than all do, and what came before that is neither's change."""
        merged, known = self.side(heads[0]), self.ancestors(heads[0])
        for head in heads[1:]:
            own = self.ancestors(head)
            merged, *more = merge(self._base(merge, known & own), [merged, self.side(head)])
            if more:
                return None
            known |= own
        return [merged]

    def _latest(self, names: Iterable[str]) -> list[str]:
        return sorted(set(names) - {parent for name in names for parent in self.parents(name)})


class Register(Versions):
    def __init__(self, shared: Logbook, box: "LoroMap", field: str) -> None:
        self._shared, self._box, self._field = shared, box, field
        self._stored: dict[str, bytes | str] = {}
        """JSON, or a ticket for it."""
        self._versions: dict[str, _Version] = {}
        self._texts: dict[str, str] = {}
        """Those of spliced versions, once worked out."""

    @property
    def names(self) -> Collection[str]:
        return self._stored.keys()

    @property
    def superseded(self) -> list[str]:
        return sorted(self._stored.keys() - set(self.heads))

    def parents(self, version: str) -> list[str]:
        return self._version(version).parents

    def context(self, version: str) -> Context | None:
        return self._version(version).context

    def is_contested(self, version: str) -> bool:
        """Whether another version was written with neither knowing of the other."""
        others = set(self.names) - self.ancestors(version)
        return any(others.isdisjoint(seen) and version not in seen for seen in map(self._seen_by, others))

    def side(self, version: str) -> Side:
        chain, name = list[str](), version
        while (
            name not in self._texts and (link := self._version(name)).kept and len(chain) <= len(self._stored)
        ):
            chain.append(name)
            name = link.parents[0]
        value = self._texts.get(name, self._version(name).value)
        for name in reversed(chain):
            start, end = (link := self._version(name)).kept or (0, 0)
            value = self._texts[name] = f"{value[:start]}{link.value}{value[len(value) - end :]}"
        return Side(value, self._version(version).writer)

    def write(
        self,
        value: Any,
        writer: str,
        parents: list[str] | None = None,
        context: Context | None = None,
        name: str = "",
    ) -> None:
        """By default it supersedes every head."""
        parents = self.heads if parents is None else parents
        version = _Version(parents, writer, value, None, context)
        name = name or digest([parents, value, context] if context else [parents, value])
        while name in self._stored:  # it was there once, and has been superseded
            name = digest(name)
        if parents and isinstance(value, str) and len(value) > _WORTH_SPLICING:
            version = _spliced(version, self.side(parents[0]).value)
        text = msgspec.json.encode(version if version.kept or context else version[:3]).decode()
        self._stored[name] = self._shared.ticket_for(pack(text)) if len(text) > _WORTH_PACKING else text
        self._box.insert(f"{self._field}/{name}", self._stored[name])

    def keep_in_conflict(
        self, rivals: list[Side], writer: str, context: Context | None = None, shown: Sequence[str] = ()
    ) -> None:
        """A side that is new or edited has no parent, so that it stays a rival of the others.

        `shown` has each of them as it read before.
        """
        heads = {head: self.side(head) for head in self.heads}
        firsts = {side.value: own.was for head, side in heads.items() if (own := self.context(head))}
        if dropped := [head for head, side in heads.items() if side.value is not None and side not in rivals]:
            self.write(None, writer, dropped)
        for side, old in zip_longest(rivals, shown):
            if side not in heads.values():
                own = context._replace(was=firsts.get(old) or digest(old)) if context and old else context
                self.write(side.value, side.writer, [], own)

    @property
    def standing(self) -> list[str]:
        """Its heads, but for what is settled if one writer took a side while another edited that side.

        Then the edited side stands for the one that was taken, and those left as they were are gone.
        """
        heads = self.heads
        firsts = {
            head: own.was for head in heads if len(heads) > 1 and (own := self.context(head)) and own.was
        }
        texts = {head: digest(self.side(head).value) for head in heads} if firsts else {}
        taken = [head for head in texts if len(self.parents(head)) > 1 and texts[head] in firsts.values()]
        untouched = [head for head in firsts if firsts[head] == texts[head]]
        edited = {firsts[head] for head in firsts if head not in untouched}
        gone = [*untouched, *(head for head in taken if texts[head] in edited)] if taken else []
        return [head for head in heads if head not in gone]

    def device(self) -> int | None:
        """The Loro peer that wrote the first head."""
        return self._box.get_last_editor(f"{self._field}/{self.heads[0]}")

    def _seen_by(self, version: str) -> list[str]:
        """An edited side of a conflict has no parents, but it knows what came before."""
        edits = context.seen if (context := self.context(version)) else []
        return [*self.parents(version), *(edit.rpartition("/")[2] for edit in edits)]

    def _version(self, name: str) -> _Version:
        if name not in self._versions:
            stored = self._stored[name]
            text = stored if isinstance(stored, str) else unpack(self._shared.value(stored))
            self._versions[name] = _read_version(text)
        return self._versions[name]


class Registers(dict[str, Register]):
    """Those of one thing, by field."""

    def __init__(self, shared: Logbook, box: "LoroMap") -> None:
        self._shared, self._box = shared, box
        stored: Any = box.get_value()
        for key, version in sorted(stored.items()):
            field, _, name = key.rpartition("/")
            self[field]._stored[name] = version

    def __missing__(self, field: str) -> Register:
        register = self[field] = Register(self._shared, self._box, field)
        return register


def _spliced(version: _Version, old: Any) -> _Version:
    if not isinstance(old, str):
        return version
    new = version.value
    start = _shared_start(old, new)
    end = _shared_start(old[start:][::-1], new[start:][::-1])
    return version._replace(value=new[start : len(new) - end], kept=(start, end))


def _shared_start(one: str, other: str) -> int:
    return bisect_left(range(1, len(one) + 1), True, key=lambda size: not other.startswith(one[:size]))
