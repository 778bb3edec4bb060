"""Turns the story's plain rows into table rows and back."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

import msgspec

from journal_tui.storage.models import (
    CampaignModel,
    ChapterModel,
    EntryModel,
    PersonModel,
    RowModel,
    SettingModel,
)
from journal_tui.storage.store import Store
from journal_tui.story.rows import CampaignRow, Chapter, Entry, Person, Row, Setting, encode

R = TypeVar("R", bound=Row)

_words = msgspec.json.Decoder(tuple[str, ...]).decode
_object = msgspec.json.Decoder(dict[str, Any]).decode


class RowMap(Generic[R]):
    """Reads raw tuples rather than model instances, which cost five times as much."""

    def __init__(self, row: type[R], model: type[RowModel], **readers: Callable[[Any], Any]) -> None:
        self.row = row
        self.model = model
        self.name: str = model._meta.table_name
        self._names = row.__struct_fields__
        self._readers = readers

    def select(
        self, store: Store, *conditions: Any, order: tuple[Any, ...] = (), limit: int | None = None
    ) -> list[R]:
        query = self.model.select(*(getattr(self.model, name) for name in self._names))
        query = query.where(*conditions) if conditions else query
        return [
            self._read(values) for values in store.rows(query.order_by(*order, self.model.id).limit(limit))
        ]

    def get(self, store: Store, row_id: int) -> R | None:
        found = store.rows(f"SELECT {_quoted(self._names)} FROM {self.name} WHERE id = ?", (row_id,))
        return self._read(found[0]) if found else None

    def insert(self, store: Store, row: R, **owner: int) -> R:
        values = {name: getattr(row, name) for name in self._names if name != "id"} | owner
        marks = ", ".join("?" * len(values))
        cursor = store.run(f"INSERT INTO {self.name} ({_quoted(values)}) VALUES ({marks})", _stored(values))
        return msgspec.structs.replace(row, id=cursor.lastrowid)

    def update(self, store: Store, row_id: int, values: Mapping[str, Any]) -> None:
        columns = ", ".join(f'"{name}" = ?' for name in values)
        store.run(f"UPDATE {self.name} SET {columns} WHERE id = ?", [*_stored(values), row_id])

    def _read(self, values: tuple[Any, ...]) -> R:
        fields = dict(zip(self._names, values, strict=True))
        for name, read in self._readers.items():
            fields[name] = read(fields[name])
        return self.row(**fields)


def _quoted(names: Any) -> str:
    return ", ".join(f'"{name}"' for name in names)


def _stored(values: Mapping[str, Any]) -> list[Any]:
    return [encode(value) if isinstance(value, tuple | list | dict) else value for value in values.values()]


CAMPAIGNS = RowMap(CampaignRow, CampaignModel)
CHAPTERS = RowMap(Chapter, ChapterModel, pov=_words, meta=_object)
ENTRIES = RowMap(Entry, EntryModel)
PEOPLE = RowMap(Person, PersonModel, sheet=_object, retired=bool, aliases=_words, tags=_words, facts=_object)
SETTINGS = RowMap(Setting, SettingModel)

ROW_MAPS: dict[type[Row], RowMap[Any]] = {
    each.row: each for each in (CAMPAIGNS, CHAPTERS, ENTRIES, PEOPLE, SETTINGS)
}
