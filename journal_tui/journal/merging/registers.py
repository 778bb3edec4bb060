"""Multi-value registers in a Loro map: an edit supersedes the versions that it saw, and adds its own.

The versions that nothing has superseded are the heads, and several heads are merged on reading. A version is
named by its value and its parents, so the same edit made in two copies is one version.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from journal_tui.journal.merging.state import Side, digest
from journal_tui.storage.packing import pack, unpack

if TYPE_CHECKING:
    from loro import LoroMap

_WORTH_PACKING = 150
_WORTH_SPLICING = 300

Merge = Callable[[Any, list[Side]], list[Side]]
"""Given the value that several sides started from, what is left of them. UNKNOWN if they share none."""

UNKNOWN: Any = object()


class _Version(NamedTuple):
    parents: list[str]
    writer: str
    value: Any
    kept: tuple[int, int] | None = None
    """For a long text: how much of its first parent's start and end stand around `value`."""


_read_version = msgspec.json.Decoder(_Version).decode


class Register:
    def __init__(self, box: "LoroMap", name: str) -> None:
        self._box, self._name = box, name
        self._stored: dict[str, bytes | str] = {}
        self._versions: dict[str, _Version] = {}

    @property
    def heads(self) -> list[str]:
        if len(self._stored) < 2:
            return list(self._stored)
        return self._latest(self._stored)

    @property
    def superseded(self) -> list[str]:
        return sorted(self._stored.keys() - set(self.heads))

    def side(self, version: str) -> Side:
        chain = [self._version(version)]
        while chain[-1].kept and len(chain) <= len(self._stored):
            chain.append(self._version(chain[-1].parents[0]))
        value = chain[-1].value
        for link in reversed(chain[:-1]):
            start, end = link.kept or (0, 0)
            value = f"{value[:start]}{link.value}{value[len(value) - end :]}"
        return Side(value, chain[0].writer)

    def read(self, merge: Merge, heads: list[str] | None = None) -> list[Side]:
        """One side, or several that can't be merged; none if nothing was ever written."""
        heads = self.heads if heads is None else heads
        sides = [self.side(head) for head in heads]
        if len(sides) < 2:
            return sides
        merged = merge(self.shared(merge, heads), sides)
        return merged if len(merged) == 1 or len(heads) == 2 else self._in_pairs(merge, heads) or merged

    def shared(self, merge: Merge, versions: list[str]) -> Any:
        """The latest value that all these have seen."""
        bases = self.read(merge, self._latest(set.intersection(*map(self.ancestors, versions))))
        return bases[0].value if len(bases) == 1 else UNKNOWN

    def write(self, value: Any, writer: str, parents: list[str] | None = None) -> str:
        """By default it supersedes every head. Returns the version's name."""
        parents = self.heads if parents is None else parents
        name, version = digest([parents, value]), _Version(parents, writer, value)
        while name in self._stored:  # it was there once, and has been superseded
            name = digest(name)
        if parents and isinstance(value, str) and len(value) > _WORTH_SPLICING:
            version = _spliced(version, self.side(parents[0]).value)
        text = msgspec.json.encode(version if version.kept else version[:3]).decode()
        self._stored[name] = pack(text) if len(text) > _WORTH_PACKING else text
        self._box.insert(f"{self._name}/{name}", self._stored[name])
        return name

    def device(self) -> int | None:
        """The Loro peer that wrote the first head."""
        return self._box.get_last_editor(f"{self._name}/{self.heads[0]}")

    def _in_pairs(self, merge: Merge, heads: list[str]) -> list[Side] | None:
        """Two heads may share a later version than all do, and so agree where they seemed to differ."""
        merged, known = self.side(heads[0]), self.ancestors(heads[0])
        for head in heads[1:]:
            own = self.ancestors(head)
            bases = self.read(merge, self._latest(known & own))
            merged, *more = merge(bases[0].value if len(bases) == 1 else UNKNOWN, [merged, self.side(head)])
            if more:
                return None
            known |= own
        return [merged]

    def _version(self, name: str) -> _Version:
        if name not in self._versions:
            stored = self._stored[name]
            self._versions[name] = _read_version(stored if isinstance(stored, str) else unpack(stored))
        return self._versions[name]

    def _latest(self, names: Iterable[str]) -> list[str]:
        return sorted(set(names) - {parent for name in names for parent in self._version(name).parents})

    def ancestors(self, head: str) -> set[str]:
        found, waiting = set(), [head]
        while waiting:
            if (name := waiting.pop()) not in found:
                found.add(name)
                waiting += self._version(name).parents
        return found


class Registers(dict[str, Register]):
    """Those of one thing, by field."""

    def __init__(self, box: "LoroMap") -> None:
        self._box = box
        stored: Any = box.get_value()
        for key, version in sorted(stored.items()):
            field, _, name = key.rpartition("/")
            self[field]._stored[name] = version

    def __missing__(self, field: str) -> Register:
        register = self[field] = Register(self._box, field)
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
