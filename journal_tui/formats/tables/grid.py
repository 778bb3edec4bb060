"""Finds the table in rows of cells, which come from a spreadsheet or from Markdown."""

import re
from itertools import accumulate
from typing import NamedTuple

from journal_tui.errors import Refusal
from journal_tui.formats.tables.drafts import FoundRow, UncheckedTable, plain_draft, ranged_draft
from journal_tui.formats.tables.ranges import dice_named, looks_like_date, read_spans

_ROLL = {"roll", "rolls", "range", "die", "dice", "#", "no", "number", "n"}
_LOW, _HIGH = {"low", "min", "from", "start"}, {"high", "max", "to", "end"}
_WEIGHT = {"weight", "weights", "chance", "frequency", "odds"}
_RESULT = {"result", "results", "text", "entry", "outcome", "name", "item", "description", "value"}
_TOTAL = {"total", "sum"}
_MOST_CELLS = 10_000_000
_HEADINGS = _ROLL | _LOW | _HIGH | _WEIGHT | _RESULT


class Cells(NamedTuple):
    number: int
    cells: list[str]


def filled_rows(rows: list[Cells]) -> list[Cells]:
    """Without empty rows and empty columns, and all of one width."""
    used = sorted({index for row in rows for index, cell in enumerate(row.cells) if cell})
    if len(used) * sum(any(row.cells) for row in rows) > _MOST_CELLS:
        raise Refusal(f"its rows times its columns come to more than the limit of {_MOST_CELLS:,} cells.")
    return [
        Cells(number, [cells[index] if index < len(cells) else "" for index in used])
        for number, cells in rows
        if any(cells)
    ]


def is_roll(cell: str) -> bool:
    return read_spans(cell) is not None or looks_like_date(cell)


def is_heading(cell: str) -> bool:
    dice = dice_named(cell)
    return _word(cell) in _HEADINGS or (
        bool(dice) and _word(re.sub(r"\S*\d\S*|d%", "", cell.casefold())) in {"", *_ROLL}
    )


def _word(cell: str) -> str:
    return cell.casefold().strip(" .:()*_")


def grid_draft(header: list[str], rows: list[Cells], title: str = "", dice: str = "") -> UncheckedTable:
    """`header` is as wide as the rows, or is empty."""
    if not rows:
        return plain_draft([])
    width = len(rows[0].cells)
    words = [_word(cell) for cell in header] or [""] * width
    numeric = [
        column
        for column in range(width)
        if 2 * sum(is_roll(row.cells[column]) for row in rows) > sum(bool(row.cells[column]) for row in rows)
    ]
    named = [
        column for column in numeric if words[column] in _ROLL or (header and dice_named(header[column]))
    ]
    dice = next(filter(None, (dice_named(header[column]) for column in named)), dice)
    low, high, weight = (
        next((column for column in numeric if words[column] in kind), None) for kind in (_LOW, _HIGH, _WEIGHT)
    )
    if not header and numeric[:2] == [0, 1] and width > 2 and _are_bounds(rows):
        low, high = 0, 1
    if "weight" in words and not numeric:
        weight = words.index("weight")
    if named and width == 1:
        raise Refusal("it has a column of rolls, but none of results.")
    if width == 1 or (not numeric and weight is None):
        return plain_draft([_joined(row.cells) for row in rows], title)
    if low is not None and high is not None:
        rolls = ["-".join(filter(None, (row.cells[low], row.cells[high]))) for row in rows]
        return ranged_draft(_found(rows, rolls, {low, high, weight}), title, dice)
    if weight is not None and not named:
        rows = rows[:-1] if _TOTAL & set(map(_word, rows[-1].cells)) and len(rows) > 1 else rows
        return ranged_draft(_found(rows, _weighted(rows, weight), {weight}), title)
    if len(named) > 1 and len({words[column] for column in named}) == 1:
        return ranged_draft(_side_by_side(rows, named), title, dice)
    column = (named or numeric)[0]
    if not named and column > 0 and not any(re.search(r"\d\s*[-–—]\s*\d", row.cells[column]) for row in rows):
        return plain_draft([_joined(row.cells) for row in rows], title)
    return ranged_draft(_found(rows, [row.cells[column] for row in rows], {column, weight}), title, dice)


def _joined(cells: list[str]) -> str:
    return ", ".join(filter(None, cells))


def _found(rows: list[Cells], rolls: list[str], not_text: set[int | None]) -> list[FoundRow]:
    return [
        FoundRow(number, roll, _joined([cell for column, cell in enumerate(cells) if column not in not_text]))
        for (number, cells), roll in zip(rows, rolls, strict=True)
    ]


def _are_bounds(rows: list[Cells]) -> bool:
    """Whether the first two columns rise together, as a low and a high do."""
    if not all(cell.isdecimal() and len(cell) < 8 for row in rows for cell in row.cells[:2]):
        return False
    highs = [int(row.cells[1]) for row in rows]
    return highs == sorted(highs) and all(int(row.cells[0]) <= int(row.cells[1]) for row in rows)


def _weighted(rows: list[Cells], column: int) -> list[str]:
    weights = []
    for row in rows:
        weight = re.fullmatch(r"(\d{1,6})([.,]0{1,2})?%?", row.cells[column] or "1")
        if weight is None or not int(weight[1]):
            raise Refusal(
                f"row {row.number} has the weight “{row.cells[column]}”, not a whole number from 1."
            )
        weights.append(int(weight[1]))
    return [f"{top - weight + 1}-{top}" for weight, top in zip(weights, accumulate(weights), strict=True)]


def _side_by_side(rows: list[Cells], starts: list[int]) -> list[FoundRow]:
    """A long table folded into several pairs of columns."""
    return [
        FoundRow(number, cells[start], _joined(cells[start + 1 : end]))
        for start, end in zip(starts, [*starts[1:], None], strict=True)
        for number, cells in rows
        if any(cells[start:end])
    ]
