"""Foundry VTT's RollTable JSON: one table, a list of them, or one on each line of a compendium."""

import html
import json
import re
from itertools import accumulate
from typing import Any

import msgspec
from msgspec import Struct

from journal_tui.dice.tables import RandomTable, TableRow
from journal_tui.dice.terms import as_single_dice
from journal_tui.errors import Refusal
from journal_tui.formats.tables.drafts import UncheckedTable
from journal_tui.prose.text import clean_line

_BREAK = re.compile(r"</?(?:p|br|div|li|ul|ol|h\d|tr|td|hr)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_DOCUMENT_LINK = re.compile(r"@(\w+\[[^\[\]]*)\](?:\{([^{}]*)\})?")
_INLINE_ROLL = re.compile(r"\[\[(?:/[a-z]+\s+)?([^\[\]#]+)(?:#[^\[\]]*)?\]\](?:\{[^{}]*\})?")


class _Result(Struct, rename="camel"):
    """Up to version 12 its words are in `text`; from 13, in `name` and `description`."""

    range: list[int | None] | None = None
    weight: int | None = None
    text: str | None = None
    name: str | None = None
    description: str | None = None
    collection: str | None = None
    document_collection: str | None = None
    document_uuid: str | None = None


class _RollTable(Struct):
    results: list[_Result]
    name: str | None = None
    formula: str | None = None
    description: str | None = None


def read_foundry(text: str) -> list[UncheckedTable]:
    documents = _documents(text)
    if documents and all(isinstance(document, str) for document in documents):
        return [UncheckedTable(RandomTable([*filter(None, map(clean_line, documents))]))]
    tables = [document for document in documents if isinstance(document, dict) and "results" in document]
    if not tables:
        raise Refusal("it is JSON, but not a Foundry RollTable, which has “results”.")
    try:
        return [_draft(msgspec.convert(table, _RollTable, strict=False)) for table in tables]
    except msgspec.ValidationError as error:
        raise Refusal(f"it isn't a whole Foundry RollTable ({error}).") from None


def _documents(text: str) -> list[Any]:
    documents: list[Any] = []
    decoder, blank, position = json.JSONDecoder(strict=False), re.compile(r"\s*"), 0
    try:
        while (gap := blank.match(text, position)) and gap.end() < len(text):
            document, position = decoder.raw_decode(text, gap.end())
            documents += document if isinstance(document, list) else [document]
    except json.JSONDecodeError as error:
        raise Refusal(f"its JSON is broken at line {error.lineno}, column {error.colno}.") from None
    except (RecursionError, ValueError):
        raise Refusal("its JSON is nested too deeply, or holds too long a number.") from None
    return documents


def _draft(table: _RollTable) -> UncheckedTable:
    """Foundry draws every result whose range holds the roll, so those with one range are one row."""
    shared: dict[tuple[int, int], list[tuple[int, str]]] = {}
    for number, (result, span) in enumerate(zip(table.results, _spans(table.results), strict=True), 1):
        shared.setdefault(span, []).append((number, _result_text(result)))
    rows: list[str | TableRow] = [
        TableRow(low, ", ".join(text for _, text in results if text) or "Nothing", high)
        for (low, high), results in shared.items()
    ]
    dice = as_single_dice((table.formula or "").strip())
    drafted = RandomTable(rows, _plain(table.name), dice, _plain(table.description))
    return UncheckedTable(drafted, [results[0][0] for results in shared.values()], spare_rows=True)


def _spans(results: list[_Result]) -> list[tuple[int, int]]:
    """A table that was never normalised has only weights."""
    ranges = [[end for end in result.range or () if end is not None] for result in results]
    if not any(ranges):
        weights = [max(result.weight or 1, 1) for result in results]
        return [(top - weight + 1, top) for weight, top in zip(weights, accumulate(weights), strict=True)]
    if [] in ranges:
        raise Refusal(f"row {ranges.index([]) + 1} has no range.")
    return [(ends[0], ends[-1]) for ends in ranges]


def _result_text(result: _Result) -> str:
    name, description = _plain(result.name), _plain(result.description) or _plain(result.text)
    if "RollTable" in f"{result.collection} {result.document_collection} {result.document_uuid}":
        return f"[[{name or description}]]"
    return f"{name}: {description}" if name and description and name != description else name or description


def _plain(markup: str | None) -> str:
    text = html.unescape(_TAG.sub("", _BREAK.sub(" ", markup or "")))
    text = _DOCUMENT_LINK.sub(_link_text, _INLINE_ROLL.sub(r"[[\1]]", text))
    return clean_line(text.replace("\xa0", " "))


def _link_text(link: re.Match[str]) -> str:
    label = link[2] or re.split(r"[.\[]", link[1])[-1]
    return f"[[{label}]]" if "RollTable" in link[1] else label
