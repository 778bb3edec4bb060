"""Reads rows straight from a damaged file's pages, with no need of its header, schema or indexes.

The layout is that of https://www.sqlite.org/fileformat2.html.
"""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from journal_tui.storage import format_1
from journal_tui.storage.models import ChapterModel, RowModel
from journal_tui.storage.opening import beside
from journal_tui.storage.packing import unpack_mended

_PAGE = 4096
_TABLE_LEAF = 13
_LOG_HEADER, _FRAME_HEADER = 32, 24
_INTEGER_SIZES = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0)
_TYPES: dict[str, Any] = {"TEXT": (str, bytes), "INT": int}

Found = dict[str, Any]


class Wreck:
    def __init__(self, path: Path) -> None:
        data = memoryview(path.read_bytes())
        self._pages = {at // _PAGE + 1: data[at : at + _PAGE] for at in range(0, len(data), _PAGE)}
        with suppress(OSError):
            self._take_log(memoryview(beside(path, "-wal").read_bytes()))
        self._records = [record for page in self._pages.values() for record in self._read_page(page)]

    def rows(self, model: type[RowModel]) -> dict[int, Found]:
        """By id, the latest version of each record that has this table's shape, in any format."""
        known = {"notes": ChapterModel.notes} | model._meta.fields  # in format 1, people had notes too
        older = [known[name] for name in format_1.COLUMNS[model._meta.table_name]]
        found: dict[int, Found] = {}
        for fields in (older, model._meta.sorted_fields):
            for row_id, values in self._records:
                if len(values) == len(fields) and all(map(_fits, fields, values)):
                    row = {field.name: _unpacked(value) for field, value in zip(fields, values, strict=True)}
                    if row_id not in found or found[row_id]["version"] <= row["version"]:
                        found[row_id] = row
        return found

    def _take_log(self, log: memoryview) -> None:
        for start in range(_LOG_HEADER, len(log), _FRAME_HEADER + _PAGE):
            frame = log[start : start + _FRAME_HEADER + _PAGE]
            if frame[8:16] == log[16:24]:  # frames with other salts are left from an earlier round
                self._pages[int.from_bytes(frame[:4])] = frame[_FRAME_HEADER:]

    def _read_page(self, page: memoryview) -> Iterator[tuple[int, list[Any]]]:
        cells = int.from_bytes(page[3:5]) if page and page[0] == _TABLE_LEAF else 0
        for pointer in range(8, min(8 + 2 * cells, len(page)), 2):
            with suppress(IndexError):
                size, at = _varint(page, int.from_bytes(page[pointer : pointer + 2]))
                row_id, at = _varint(page, at)
                yield row_id, _values(self._payload(page, at, size))

    def _payload(self, page: memoryview, at: int, size: int) -> memoryview:
        """As much of it as is left."""
        most, least = _PAGE - 35, (_PAGE - 12) * 32 // 255 - 23
        if size <= most:
            return page[at : at + size]
        local = least + (size - least) % (_PAGE - 4)
        local = local if local <= most else least
        payload, following = bytearray(page[at : at + local]), int.from_bytes(page[at + local :][:4])
        seen = set()
        while len(payload) < size and following in self._pages and following not in seen:
            seen.add(following)
            payload += self._pages[following][4:]
            following = int.from_bytes(self._pages[following][:4])
        return memoryview(payload)[:size]


def _unpacked(value: object) -> object:
    return (unpack_mended(value) or b"").decode(errors="replace") if isinstance(value, bytes) else value


def _fits(field: Any, value: object) -> bool:
    if value is None:
        return bool(field.null or field.primary_key)
    return not field.primary_key and isinstance(value, _TYPES.get(field.field_type, int))


def _values(payload: memoryview) -> list[Any]:
    """Floats come out as meaningless integers: no text is stored in one."""
    body, at = _varint(payload, 0)
    header_end = body
    values: list[Any] = []
    while at < header_end and len(values) < 64:
        kind, at = _varint(payload, at)
        size = _INTEGER_SIZES[kind] if kind < 12 else (kind - 12) // 2
        raw = payload[body : body + size]
        body += size
        if kind > 12 and kind % 2:
            values.append(str(raw, "utf-8", "replace"))
        elif kind >= 12:
            values.append(bytes(raw))
        else:
            values.append(None if kind == 0 else 1 if kind == 9 else int.from_bytes(raw[:8], signed=True))
    return values


def _varint(data: memoryview, at: int) -> tuple[int, int]:
    value = 0
    for index in range(at, at + 8):
        value = value << 7 | data[index] & 0x7F
        if data[index] < 0x80:
            return value, index + 1
    return value << 8 | data[at + 8], at + 9
