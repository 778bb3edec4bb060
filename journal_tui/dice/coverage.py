"""Checks that a table has exactly one row for each total of its dice."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from journal_tui.dice.distribution import totals_of
from journal_tui.dice.notation import parse
from journal_tui.dice.tables import RandomTable, TableRow
from journal_tui.errors import Refusal


def table_problems(table: RandomTable, numbers: Sequence[int] = (), spare_rows: bool = False) -> list[str]:
    """Gaps, overlaps and, unless `spare_rows` allows them, rows that can't be rolled, each as a clause.

    `numbers` are the rows' numbers in their file, where those aren't 1, 2, 3 and so on.
    """
    rows = list(zip(table.ranged_rows(), numbers or range(1, len(table.rows) + 1), strict=True))
    if backwards := [f"{_named(*row)} runs backwards" for row in rows if row[0].top < row[0].low]:
        return backwards
    try:
        totals = totals_of(parse(table.expression()).term)
    except Refusal as refusal:
        return [f"its dice can't be rolled: {str(refusal).rstrip('.')}"]
    rows.sort(key=lambda row: (row[0].low, row[0].top))
    return list(dict.fromkeys(_problems(rows, totals, table.expression(), spare_rows)))


def _problems(
    rows: list[tuple[TableRow, int]], totals: list[int], dice: str, spare_rows: bool
) -> Iterator[str]:
    covered, furthest = 0, ""
    for row, number in rows:
        start, end = bisect_left(totals, row.low), bisect_right(totals, row.top)
        name = _named(row, number)
        if start == end and not spare_rows:
            yield f"{name} can't be rolled on {dice}"
        if start > covered:
            where = f"between {furthest} and {name}" if furthest else f"before {name}"
            yield f"there is a gap at {_span(totals[covered], totals[start - 1])}, {where}"
        elif start < min(covered, end):
            yield f"{furthest} and {name} overlap at {_span(totals[start], totals[min(covered, end) - 1])}"
        if end > covered:
            covered, furthest = end, name
    if covered < len(totals):
        where = f", after {furthest}" if furthest else ""
        yield f"there is a gap at {_span(totals[covered], totals[-1])}{where}"


def _named(row: TableRow, number: int) -> str:
    text = row.text if len(row.text) <= 24 else row.text[:23] + "…"
    return f"row {number} ({_span(row.low, row.top)}, “{text}”)"


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}-{high}"
