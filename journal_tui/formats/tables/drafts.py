"""Turns the rows that a reader found into a table, and works out its dice where the file names none."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from journal_tui.dice.tables import RandomTable, TableRow
from journal_tui.errors import Refusal
from journal_tui.formats.tables.ranges import (
    OPEN,
    FaceRange,
    digit_dice,
    digit_spans,
    looks_like_date,
    read_spans,
)

_MOST_REPEATS, _MOST_REPEATED = 100_000, 20_000_000
_ONE_DIE = re.compile(r"1?d([0-9]{1,7}|%)")
_DICE_BY_ENDS = {(2, 12): "2d6", (3, 18): "3d6", (11, 66): "d66", (111, 666): "d666"}


Numbers = Literal["rolls", "text"]
"""What the numbers that start a list's lines are."""


class FoundRow(NamedTuple):
    number: int
    """The row's number in its file."""
    roll: str
    text: str


class UncheckedTable(NamedTuple):
    """A table that hasn't been checked for gaps and overlaps yet."""

    table: RandomTable
    numbers: Sequence[int] = ()
    spare_rows: bool = False
    guess: Numbers | None = None
    """How its numbers were read, if the other way is as good."""


def plain_draft(texts: list[str], title: str = "") -> UncheckedTable:
    return UncheckedTable(RandomTable(list(texts), title))


def ranged_draft(found: list[FoundRow], title: str = "", dice: str = "") -> UncheckedTable:
    read = [(row, _spans(row)) for row in found]
    if sides := _digit_sides(dice, [spans for _, spans in read]):
        dice = digit_dice(sides)
    spanned: list[tuple[FoundRow, FaceRange]] = []
    repeats = repeated = 0
    for row, spans in read:
        try:
            own = digit_spans(spans, sides) if sides else spans[0]
        except Refusal as refusal:
            raise Refusal(f"row {row.number} has “{row.roll}”, but {refusal}.") from None
        repeats += len(own) - 1
        repeated += (len(own) - 1) * len(row.text)
        if repeats > _MOST_REPEATS or repeated > _MOST_REPEATED:
            limit = f"{_MOST_REPEATS:,} more rows or {_MOST_REPEATED:,} more characters"
            raise Refusal(f"with a row for each range, it passes the limit of {limit} at row {row.number}.")
        spanned += [(row, span) for span in own]
    ends = [end for _, span in spanned for end in span if abs(end) != OPEN]
    dice = _settled_dice(dice, min(ends), max(ends))
    numbered = [
        (row.number, TableRow(low, row.text, None if high == low else high))
        for row, span in spanned
        for low, high in _on_the_die(span, dice)
    ]
    return UncheckedTable(
        RandomTable([row for _, row in numbered], title, dice), [number for number, _ in numbered]
    )


def _spans(row: FoundRow) -> list[list[FaceRange]]:
    spans = read_spans(row.roll)
    if looks_like_date(row.roll):
        raise Refusal(
            f"row {row.number} has “{row.roll}”, a range that a spreadsheet turned into a date; "
            "format that column as text and type it again."
        )
    if spans is None:
        found = f"“{row.roll[:40]}”" if row.roll else "nothing"
        raise Refusal(f"row {row.number} has {found} where a number or a range such as 1-2 belongs.")
    if not row.text:
        raise Refusal(f"row {row.number} ({row.roll}) has no result.")
    return spans


def _sides(dice: str) -> int | None:
    found = _ONE_DIE.fullmatch(dice)
    return None if found is None else 100 if found[1] in ("%", "00") else int(found[1])


def _digit_sides(dice: str, rows: list[list[list[FaceRange]]]) -> list[int]:
    """The sides of each die of “1d6;1d6”; nothing for an ordinary roll."""
    if ";" in dice:
        sides = [_sides(die) or 0 for die in dice.split(";")]
        if not all(sides):
            raise Refusal(f"each part of “{dice}” must be a single die.")
        return sides
    count = max(map(len, rows))
    if count == 1:
        return []
    return [max(high for row in rows if len(row) == count for _, high in row[die]) for die in range(count)]


def _settled_dice(dice: str, lowest: int, highest: int) -> str:
    sides = _sides(dice)
    if not dice and (lowest, highest) in _DICE_BY_ENDS:
        return _DICE_BY_ENDS[lowest, highest]
    if not dice and lowest == 0 and highest in (9, 99, 999):
        return f"1d{highest + 1}"
    if not dice and lowest < 1:
        return f"1d({highest - lowest + 1}){lowest - 1}"
    if sides in (44, 88) and lowest == 11:
        return digit_dice([sides // 11] * 2)
    if (sides or highest) in (66, 666) and lowest < 11 and (sides or not dice):
        return f"1d({sides or highest})"
    return dice or f"1d{highest}"


def _on_the_die(span: FaceRange, dice: str) -> list[FaceRange]:
    """The 0 on a d10, and the 00 on a d100, is its highest face."""
    low, high = span
    sides = _sides(dice)
    if low != 0 or sides not in (10, 100, 1000):
        return [span]
    return [(1, high), (sides, sides)] if high else [(sides, sides)]
