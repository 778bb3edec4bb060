"""The numbers beside a row, and the dice above them, as people write them."""

import re
import unicodedata
from itertools import product

from journal_tui.errors import Refusal

FaceRange = tuple[int, int]
OPEN = 10**9
"""Stands for the missing end of “11+” or “3 or less”."""

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−~", "-") | {"≤": "<=", "≥": ">="})
_NUMBER = r"([-+]?[0-9]{1,7})(?:\.0*)?"
_SPAN = re.compile(rf"{_NUMBER}(?:\s*(?:--?|to|\.\.\.?)\s*{_NUMBER})?")
_OR_MORE = re.compile(rf"{_NUMBER}\s*(?:\+|or (?:more|higher|above))|>=\s*{_NUMBER}")
_OR_LESS = re.compile(rf"{_NUMBER}\s*or (?:less|lower|below|fewer)|<=\s*{_NUMBER}")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    rf"\d+[- .]+{_MONTH}([- ]\d+)?|{_MONTH}[- ]\d+|\d+[-/.]\d+[-/.]\d+( [\d:]+)?", re.IGNORECASE
)
_DIE = r"[0-9]*\s?d(?:[0-9]+|%|f)"
_DICE = re.compile(rf"(?<!\w){_DIE}(?:\s*(?:;\s*{_DIE}|[-+*]\s*(?:{_DIE}|[0-9]+))|k[hl][0-9]*)*(?!\w)")
_MOST_COMBINATIONS = 10_000


def _tidy(cell: str) -> str:
    """Spreadsheets keep a range from becoming a date with '1-2 or ="1-2"."""
    return unicodedata.normalize("NFKC", cell).translate(_DASHES).casefold().strip(" '\"=*`():")


def looks_like_date(cell: str) -> bool:
    return _DATE.fullmatch(cell.strip()) is not None


def read_spans(cell: str) -> list[list[FaceRange]] | None:
    """The spans for each die of “1;3-6”, or for the whole roll; None if the cell is anything else."""
    dice = [
        [_read_span(part.strip()) for part in re.split(",|/| or (?=[0-9])", die)]
        for die in _tidy(cell).split(";")
    ]
    if looks_like_date(cell) or any(None in spans for spans in dice):
        return None
    return [[span for span in spans if span] for spans in dice]


def _read_span(text: str) -> FaceRange | None:
    if found := _SPAN.fullmatch(text):
        low, high = int(found[1]), int(found[2] or found[1])
        return low, 10 ** len(str(low)) if high == 0 and low > 0 else high
    if found := _OR_MORE.fullmatch(text):
        return int(found[1] or found[2]), OPEN
    if found := _OR_LESS.fullmatch(text):
        return -OPEN, int(found[1] or found[2])
    return None


def dice_named(text: str) -> str:
    """The dice in a heading such as “Roll (2d6)” or “dice: 1d6;1d6”, if it has any."""
    found = _DICE.search(_tidy(text))
    return "".join(found[0].split()) if found else ""


def digit_dice(sides: list[int]) -> str:
    """Dice that are read side by side, like digits, as one expression."""
    if sides in ([6, 6], [6, 6, 6]):
        return "d" + "6" * len(sides)
    base = _base(sides)
    places = [f"1d({die})*{base**place}" for place, die in enumerate(sides[::-1])]
    return "+".join(places[::-1]).removesuffix("*1")


def digit_spans(dice: list[list[FaceRange]], sides: list[int]) -> list[FaceRange]:
    """The totals of `digit_dice` that a row such as “3-6;1-2” covers."""
    if len(dice) != len(sides):
        raise Refusal(f"it needs numbers for {len(sides)} dice, with “;” between them")
    leading: list[list[int]] = []
    combinations = 1
    for spans, die in zip(dice, sides, strict=True):
        if any(not 1 <= low <= high <= die for low, high in spans):
            raise Refusal(f"it has numbers that a d{die} can't roll")
        combinations *= sum(high - low + 1 for low, high in spans)
        if combinations > _MOST_COMBINATIONS:
            raise Refusal("it covers too many combinations of dice")
        leading.append([face for low, high in spans for face in range(low, high + 1)])
    base = _base(sides)
    starts = [
        sum(face * base**place for place, face in enumerate(faces[::-1], 1))
        for faces in product(*leading[:-1])
    ]
    return [(start + low, start + high) for start in starts for low, high in dice[-1]]


def _base(sides: list[int]) -> int:
    return int(10 ** len(str(max(sides))))
