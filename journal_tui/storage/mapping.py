"""Turns the story's plain rows into table rows and back: sealed, and with records packed."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, Generic, TypeVar

import msgspec

from journal_tui.storage import seals
from journal_tui.storage.connection import Connection
from journal_tui.storage.models import (
    CampaignModel,
    ChapterModel,
    EntryModel,
    PersonModel,
    RowModel,
    SettingModel,
)
from journal_tui.storage.packing import pack, unpack
from journal_tui.story.records import Line, Record, Request
from journal_tui.story.rows import CampaignRow, Chapter, Entry, Person, Row, Setting, encode

R = TypeVar("R", bound=Row)

LOST_CARD = encode(
    Record(Request("lost"), [Line("A card that could not be read", "brief", "title")], fixed=True)
)
"""Stands in for a card that is damaged past mending."""

_UNSEALED = ("id", "version", "words", "acted", "opened", "play_version")
"""Clocks and caches, which change by themselves."""

_words = msgspec.json.Decoder(tuple[str, ...]).decode
_object = msgspec.json.Decoder(dict[str, Any]).decode


class RowMap(Generic[R]):
    """Reads raw tuples rather than model instances, which cost five times as much.

    A damaged row is read as well as it can be, and noted among the store's `flaws`.
    """

    def __init__(self, row: type[R], model: type[RowModel], **readers: Callable[[Any], Any]) -> None:
        self.row = row
        self.model = model
        self.name: str = model._meta.table_name
        self._readers = readers
        self._sealed = tuple(name for name in row.__struct_fields__ if name not in _UNSEALED)
        self._names = (*self._sealed, *(name for name in row.__struct_fields__ if name in _UNSEALED))
        self._id = self._names.index("id")
        self.query = f"SELECT {_quoted(self._names)}, seal FROM {self.name}"
        """Gives what `is_sound` and `read` take."""

    def select(
        self, store: Connection, *conditions: Any, order: tuple[Any, ...] = (), limit: int | None = None
    ) -> list[R]:
        query = self.model.select(*(getattr(self.model, name) for name in self._names), self.model.seal)
        query = query.where(*conditions) if conditions else query
        rows = store.rows(query.order_by(*order, self.model.id).limit(limit), errors="surrogateescape")
        return [self._noting_flaws(store, values) for values in rows]

    def where(self, store: Connection, clause: str, *values: Any) -> list[R]:
        """For a query that is run often: building one costs more than reading a short chapter."""
        rows = store.rows(f"{self.query} WHERE {clause}", values, errors="surrogateescape")
        return [self._noting_flaws(store, each) for each in rows]

    def get(self, store: Connection, row_id: int) -> R | None:
        found = self._stored(store, row_id)
        return None if found is None else self._noting_flaws(store, found)

    def insert(self, store: Connection, row: R, **owner: int) -> R:
        values = self.columns(row) | {"id": None} | owner
        cursor = store.run(_insertion(self.name, *values), [*values.values()])
        return msgspec.structs.replace(row, id=cursor.lastrowid)

    def update(self, store: Connection, row_id: int, values: Mapping[str, Any]) -> None:
        changed = {name: _plain(value) for name, value in values.items()}
        if not changed.keys() <= set(_UNSEALED) and (stored := self._stored(store, row_id)):
            if not self.is_sound(stored):
                self.overwrite(store, msgspec.structs.replace(self.read(stored), **values))
                return
            columns = dict(zip(self._names, stored, strict=False))
            changed = self._packed(changed, columns | changed)
            changed["seal"] = seals.seal([changed.get(name, columns[name]) for name in self._sealed])
        self._set(store, row_id, changed)

    def overwrite(self, store: Connection, row: R) -> None:
        self._set(store, row.id, self.columns(row))

    def columns(self, row: R) -> dict[str, Any]:
        values = {name: _plain(getattr(row, name)) for name in self._names}
        values = self._packed(values, values)
        return values | {"seal": seals.seal([values[name] for name in self._sealed])}

    def is_sound(self, values: Sequence[Any]) -> bool:
        return bool(seals.seal(values[: len(self._sealed)]) == values[-1])

    def id_in(self, values: Sequence[Any]) -> int:
        return int(values[self._id])

    def with_clocks(self, values: Sequence[Any], source: Sequence[Any]) -> list[Any]:
        """The same sealed values, with the unsealed ones of `source`."""
        return [*values[: len(self._sealed)], *source[len(self._sealed) : -1], values[-1]]

    def mended(self, values: Sequence[Any]) -> list[Any] | None:
        """The stored values as they were, if that can be worked out."""
        count = len(self._sealed)
        sealed = seals.mend(values[:count], values[-1])
        return None if sealed is None else [*sealed, *values[count:-1], seals.seal(sealed)]

    def read(self, values: Sequence[Any]) -> R:
        if not self.is_sound(values):
            if (mended := self.mended(values)) is None:
                return self.guess(dict(zip(self._names, values, strict=False)))
            values = mended
        return self._decoded(values)

    def guess(self, columns: Mapping[str, Any]) -> R:
        """What can be made of columns that no seal vouches for."""
        fields = {}
        for name in columns.keys() & set(self._names):
            value = columns[name]
            if isinstance(value, str):
                value = value.encode(errors="surrogateescape").decode(errors="replace")
            with suppress(ValueError, TypeError, msgspec.MsgspecError):
                fields[name] = self._readers[name](value) if name in self._readers else value
        return self.row(**self._legible(fields))

    def _noting_flaws(self, store: Connection, values: Sequence[Any]) -> R:
        if self.is_sound(values):
            return self._decoded(values)
        store.flaws.add((self.name, self.id_in(values)))
        return self.read(values)

    def _set(self, store: Connection, row_id: int, columns: Mapping[str, Any]) -> None:
        assignments = ", ".join(f'"{name}" = ?' for name in columns)
        store.run(f"UPDATE {self.name} SET {assignments} WHERE id = ?", [*columns.values(), row_id])

    def _stored(self, store: Connection, row_id: int) -> Sequence[Any] | None:
        found = store.rows(f"{self.query} WHERE id = ?", (row_id,), errors="surrogateescape")
        return found[0] if found else None

    def _decoded(self, values: Sequence[Any]) -> R:
        fields = dict(zip(self._names, values, strict=False))
        for name, read in self._readers.items():
            fields[name] = read(fields[name])
        return self.row(**fields)

    def _packed(self, changed: dict[str, Any], row: Mapping[str, Any]) -> dict[str, Any]:
        return changed

    def _legible(self, fields: dict[str, Any]) -> dict[str, Any]:
        return fields


class _EntryMap(RowMap[Entry]):
    """Prose stays plain text, so that any tool can find it in a wrecked file."""

    def _packed(self, changed: dict[str, Any], row: Mapping[str, Any]) -> dict[str, Any]:
        return (
            changed | {"body": pack(changed["body"])}
            if "body" in changed and row["kind"] != "prose"
            else changed
        )

    def _legible(self, fields: dict[str, Any]) -> dict[str, Any]:
        if fields["kind"] not in ("prose", "record", "open"):
            fields["kind"] = "record" if _is_record(fields.get("body", "")) else "prose"
        if fields["kind"] != "prose" and not _is_record(fields.get("body", "")):
            return fields | {"kind": "record", "body": LOST_CARD}
        return {"body": ""} | fields


class _SettingMap(RowMap[Setting]):
    def _legible(self, fields: dict[str, Any]) -> dict[str, Any]:
        try:
            msgspec.json.decode(fields["value"])
        except (msgspec.DecodeError, TypeError):
            return fields | {"value": "null"}
        return fields


def _is_record(body: str) -> bool:
    try:
        msgspec.json.decode(body, type=Record)
    except (msgspec.DecodeError, TypeError):
        return False
    return True


def _body(stored: str | bytes) -> str:
    return stored if isinstance(stored, str) else unpack(stored).decode()


def _quoted(names: Any) -> str:
    return ", ".join(f'"{name}"' for name in names)


@cache
def _insertion(table: str, *columns: str) -> str:
    return f"INSERT INTO {table} ({_quoted(columns)}) VALUES ({', '.join('?' * len(columns))})"


def _plain(value: Any) -> Any:
    """As SQLite will hand it back."""
    if isinstance(value, (tuple, list, dict)):
        return encode(value)
    return int(value) if isinstance(value, int) else value


CAMPAIGNS = RowMap(CampaignRow, CampaignModel)
CHAPTERS = RowMap(
    Chapter, ChapterModel, pov=_words, meta=_object, tags=_words, planned=bool, pov_follows=bool, acted=str
)
ENTRIES = _EntryMap(Entry, EntryModel, body=_body)
PEOPLE = RowMap(Person, PersonModel, sheet=_object, retired=bool, aliases=_words, tags=_words, facts=_object)
SETTINGS = _SettingMap(Setting, SettingModel)

ROW_MAPS: dict[type[Row], RowMap[Any]] = {
    each.row: each for each in (CAMPAIGNS, CHAPTERS, ENTRIES, PEOPLE, SETTINGS)
}
