"""Soft wrapping. A row may run one cell past the width, with the space that ends it."""

import re
from functools import lru_cache

from journal_tui.prose.graphemes import graphemes

# Anything outside Latin, Greek, Cyrillic and common punctuation may not be one cell a character.
_UNEVEN = re.compile("[^ -~\xa0-\xac\xae-\u02ff\u0370-\u0482\u2010-\u2027]")
_NEVER_FIRST = "、。，．！？：；）」』】〉》ー…”’"
_NEVER_LAST = "（「『【〈《“‘"


def wrap(text: str, width: int, hang: int = 0) -> list[tuple[int, int]]:
    """The start and end of each row of a paragraph. All but the first are narrower by `hang`."""
    rows: list[tuple[int, int]] = []
    start = 0
    while True:
        if len(rows) == 1:
            width -= hang
        ahead = text[start : start + width + 1]
        if _UNEVEN.search(ahead):
            length = _uneven_row(text[start : start + width * 8], width)
        elif len(ahead) <= width:
            length = len(ahead)
        else:
            length = max(ahead.rfind(" "), ahead.rfind("—", 0, width)) + 1 or width
        rows.append((start, start + length))
        start += length
        if start == len(text):
            if _ends_past(text[rows[-1][0] :], width):
                rows.append((start, start))  # the cursor needs a cell
            return rows


def _ends_past(row: str, width: int) -> bool:
    return row.endswith(" ") and sum(cells for _, _, cells in graphemes(row)) > width


@lru_cache(maxsize=1024)
def _uneven_row(text: str, width: int) -> int:
    used = last_break = 0
    for start, end, cells in graphemes(text):
        character = text[start]
        wide = cells == 2
        if start and wide and character not in _NEVER_FIRST and text[start - 1] not in _NEVER_LAST:
            last_break = start
        used += cells
        if used > width:
            return end if character == " " else last_break or start or end
        if character in " \t—":
            last_break = end
    return len(text)
