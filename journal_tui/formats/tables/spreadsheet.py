"""CSV and TSV, as spreadsheets save them."""

import csv
import io
import re
from collections import Counter

from journal_tui.errors import Refusal
from journal_tui.formats.tables.drafts import UncheckedTable, plain_draft
from journal_tui.formats.tables.grid import Cells, filled_rows, grid_draft, is_heading, is_roll
from journal_tui.formats.tables.ranges import dice_named

_DELIMITERS = "\t;,|"
_DECLARED = re.compile(r'"?sep=(.)"?[ \t]*\n', re.IGNORECASE)
_SAMPLE = 20_000
_MOST_TITLE_ROWS = 10


def read_spreadsheet(text: str, file_name: str) -> UncheckedTable:
    declared = _DECLARED.match(text)
    if declared:
        text = text[declared.end() - 1 :]
    try:
        rows = filled_rows(_split(text, declared[1] if declared else _delimiter(text[:_SAMPLE])))
    except csv.Error:
        raise Refusal("a quotation mark is opened and never closed.") from None
    rows = [row for row in rows if not row.cells[0].startswith("# ")]
    if not rows:
        return plain_draft([])
    start = _first_result(rows, file_name)
    above, rows = rows[:start], rows[start:]
    header = above[-1].cells if above else []
    rows = filled_rows([Cells(0, header), *(row for row in rows if row.cells != header)])
    if header:
        header = rows.pop(0).cells
    dice = next(filter(None, (dice_named(row.cells[0]) for row in above)), "")
    return grid_draft(header, rows, dice=dice)


def _split(text: str, delimiter: str) -> list[Cells]:
    """A last line of our own shows whether the file ended inside a quotation."""
    rows = list(csv.reader(io.StringIO(f"{text}\n."), delimiter=delimiter, skipinitialspace=True))
    if rows.pop() != ["."] and len(text) != _SAMPLE:
        raise csv.Error
    return [Cells(number, [" ".join(cell.split()) for cell in cells]) for number, cells in enumerate(rows, 1)]


def _delimiter(sample: str) -> str:
    """The one that sets off a column of rolls; failing that, the one that splits most rows alike."""

    def merit(delimiter: str) -> tuple[int, int]:
        try:
            rows = [row.cells for row in _split(sample, delimiter) if any(row.cells)]
        except csv.Error:
            return 0, 0
        widths = Counter(len(cells) for cells in rows if len(cells) > 1)
        alike = max(widths.values(), default=0)
        rolls = sum(len(cells) > 1 and is_roll(cells[0]) and not is_roll(cells[1]) for cells in rows)
        return (rolls if 2 * rolls > len(rows) else 0), (alike if 2 * alike > len(rows) else 0)

    best = max(_DELIMITERS, key=merit)
    return best if any(merit(best)) else ","


def _first_result(rows: list[Cells], file_name: str) -> int:
    """Skips a title and a header, where the file has them."""
    top = [row.cells for row in rows[:_MOST_TITLE_ROWS]]
    has_roll = [any(map(is_roll, cells)) and sum(map(bool, cells)) > 1 for cells in top]
    for index, cells in enumerate(top):
        if has_roll[index] and not (index == 0 and cells[0].casefold() == file_name.casefold()):
            break
        filled = list(filter(None, cells))
        if any(map(is_heading, filled)) and (len(filled) > 1 or len(cells) == 1):
            return index + 1
    if 2 * sum(any(map(is_roll, row.cells)) for row in rows) >= len(rows) and any(has_roll):
        return has_roll.index(True)
    return int(top[0][0].casefold().removesuffix("s") == file_name.casefold().removesuffix("s"))
