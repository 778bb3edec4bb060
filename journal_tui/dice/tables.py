"""Random tables, as packs, data/tables/ and the writer's library hold them.

    [tables.weather]
    title = "Weather"
    rows = ["Rain", "Fog", "Sun"]                 # equally likely

    [tables.omens]
    title = "Omens"
    dice = "2d6"                                  # without it, one die as large as the last row
    rows = [
        { low = 2, high = 6, text = "[[weather]] for [[1d4]] days" },
        { low = 7, text = "Nothing" },
        { low = 8, high = 12, text = "[[omens]], then [[omens]]" },
    ]

`[[name]]` in a row rolls on the table with that id or title, and `[[2d6]]` rolls dice. `[[id|words]]` reads
as those words if there is no such table.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

import msgspec
from msgspec import Struct

from journal_tui.dice.terms import as_single_dice
from journal_tui.errors import Refusal, suggestion

LINK = re.compile(r"\[\[([^\[\]|]+)(?:\|([^\[\]]*))?\]\]")


class TableRow(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    low: int
    text: str
    high: int | None = None

    @property
    def top(self) -> int:
        return self.low if self.high is None else self.high


class RandomTable(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    rows: list[str | TableRow]
    title: str = ""
    dice: str = ""
    about: str = ""
    aliases: list[str] = []

    def ranged_rows(self) -> list[TableRow]:
        """A plain row takes the number after the row before it."""
        ranged: list[TableRow] = []
        for row in self.rows:
            ranged.append(
                row if isinstance(row, TableRow) else TableRow(ranged[-1].top + 1 if ranged else 1, row)
            )
        return ranged

    def expression(self) -> str:
        if self.dice:
            return self.dice
        rows = self.ranged_rows()
        offset = min(row.low for row in rows) - 1
        sides = max(row.top for row in rows) - offset
        die = as_single_dice(f"1d{sides}")
        return f"{die}{offset:+}" if offset else die

    def text_at(self, total: int) -> str | None:
        return next((row.text for row in self.ranged_rows() if row.low <= total <= row.top), None)


def read_table(table_id: str, data: Any) -> RandomTable:
    """From plain data, such as `msgspec.to_builtins` makes of one."""
    try:
        table = msgspec.convert(data, RandomTable)
    except msgspec.ValidationError as error:
        raise Refusal(f"The table “{table_id}” can't be read: {error}.") from None
    if not table.rows:
        raise Refusal(f"The table “{table_id}” has no rows.")
    return table


class TableSet(Mapping[str, RandomTable]):
    """Tables by id, from layers of plain data, of which later ones win. Each is read when it is asked for."""

    def __init__(self, *layers: Mapping[str, Any]) -> None:
        self._data: dict[str, Any] = {}
        self._layers: list[list[str]] = []
        for layer in reversed(layers):
            taken = set(map(_plain, self._data))
            self._layers.append([table_id for table_id in layer if _plain(table_id) not in taken])
            self._data |= {table_id: layer[table_id] for table_id in self._layers[-1]}

    def __getitem__(self, table_id: str) -> RandomTable:
        return read_table(table_id, self._data[table_id])

    def __iter__(self) -> Iterator[str]:
        return iter(self._data)

    def __len__(self) -> int:
        return len(self._data)

    def title(self, table_id: str) -> str:
        data = self._data[table_id]
        return str(data.get("title") or table_id) if isinstance(data, dict) else table_id

    def find(self, name: str) -> str | None:
        """A table's id, from its id, its title or the last part of its id, in any letter case."""
        return self._ids.get(_plain(name))

    def require(self, name: str) -> str:
        """As `find`, but the start of a name will do where only one table has it."""
        if found := self.find(name):
            return found
        wanted = _plain(name)
        begun = {table_id for known, table_id in self._ids.items() if known.startswith(wanted)}
        if len(begun) == 1:
            return begun.pop()
        raise Refusal(f"There is no table called “{name}”.{suggestion(name, map(self.title, self))}")

    @cached_property
    def _ids(self) -> dict[str, str]:
        """A later layer's titles come before an earlier layer's ids."""
        ids: dict[str, str] = {}
        for layer in self._layers:
            for table_id in layer:
                ids.setdefault(_plain(table_id), table_id)
            for table_id in layer:
                data = self._data[table_id]
                for name in (
                    self.title(table_id),
                    *(data.get("aliases", ()) if isinstance(data, dict) else ()),
                ):
                    ids.setdefault(_plain(str(name)), table_id)
        for table_id in self:
            ids.setdefault(_plain(table_id.rpartition("/")[2]), table_id)
        return ids


def _plain(name: str) -> str:
    return " ".join(name.casefold().replace("_", " ").replace("-", " ").split())
