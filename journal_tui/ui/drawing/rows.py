"""Rows of styled text. Everything but the editor is drawn from these, so no text is ever read as markup."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate

from rich.cells import cell_len, set_cell_size

from journal_tui.prose.wrapping import wrap

Styled = tuple[str, str]
"""Text, and the names of its looks parted by spaces: see `looks.py`."""
StyledRow = Sequence[Styled]

_SHORT_KEYS = {
    "escape": "Esc",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "delete": "Del",
    "underscore": "_",
    "backslash": "\\",
    "right_square_bracket": "]",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
}


def row_width(row: StyledRow) -> int:
    return sum(cell_len(text) for text, _ in row)


def fit(row: StyledRow, width: int) -> list[Styled]:
    """Exactly `width` cells: padded, or cut with an ellipsis."""
    spare = width - row_width(row)
    if spare >= 0:
        return [*row, (" " * spare, "")]
    cut: list[Styled] = []
    for text, look in row if width > 0 else ():
        if cell_len(text) >= width:
            return [*cut, (set_cell_size(text, width - 1) + "…", look)]
        cut.append((text, look))
        width -= cell_len(text)
    return cut


def spread(left: StyledRow, right: StyledRow, width: int) -> list[Styled]:
    """One part at each edge. The left one is cut first."""
    room = width - row_width(right) - 1
    return fit([*fit(left, room), (" ", ""), *right] if right else left, width)


def with_look(row: StyledRow, look: str) -> list[Styled]:
    return [(text, f"{own} {look}") for text, own in row]


def wrapped(text: str, width: int, look: str = "", indent: int = 0) -> list[StyledRow]:
    """Paragraphs as rows. The rest of a paragraph hangs under its first word, `indent` further in."""
    rows: list[StyledRow] = []
    for paragraph in text.expandtabs(4).split("\n"):
        body = paragraph.lstrip(" ")
        margin = min(len(paragraph) - len(body), width // 2)
        for index, (start, end) in enumerate(wrap(body, max(2, width - margin - indent))):
            if start < end or not index:
                rows.append([(" " * (margin + indent if index else margin) + body[start:end].rstrip(), look)])
    return rows


def wrapped_row(row: StyledRow, width: int) -> list[StyledRow]:
    """One paragraph of several looks, as rows."""
    text, ends = "".join(part for part, _ in row), list(accumulate(len(part) for part, _ in row))
    lines = [(low, low + len(text[low:high].rstrip())) for low, high in wrap(text, max(2, width))]
    return [
        [
            (text[max(low, end - len(part)) : min(high, end)], look)
            for (part, look), end in zip(row, ends, strict=True)
            if end > low and end - len(part) < high
        ]
        for low, high in lines
    ]


def at_most(rows: Sequence[StyledRow], count: int, width: int) -> list[StyledRow]:
    """The first rows, with an ellipsis if there were more."""
    if len(rows) <= count or count <= 0:
        return list(rows[: max(0, count)])
    return [*rows[: count - 1], fit([*rows[count - 1], (" …", "quiet")], width)]


def flowed(parts: Iterable[StyledRow], width: int, gap: str = "  ") -> list[StyledRow]:
    """As many whole parts to a row as fit."""
    rows: list[list[Styled]] = []
    used = 0
    for part in parts:
        used += cell_len(gap) + (wide := row_width(part))
        if rows and used <= width:
            rows[-1] += [(gap, "quiet"), *part]
        else:
            rows.append(list(part))
            used = wide
    return list(rows)


def side_by_side(
    left: Sequence[StyledRow], right: Sequence[StyledRow], left_width: int, height: int
) -> list[StyledRow]:
    padded = [[*rows, *[[]] * height] for rows in (left, right)]
    return [[*fit(padded[0][y], left_width), (" │ ", "faint"), *padded[1][y]] for y in range(height)]


def centered(rows: Sequence[StyledRow], width: int, height: int) -> list[StyledRow]:
    """As one block, a little above the middle."""
    margin = " " * ((width - max(map(row_width, rows), default=0)) // 2)
    return [*[[]] * ((height - len(rows)) // 3), *([(margin, ""), *row] for row in rows)]


def chapter_number(number: int, title: str) -> str:
    """What goes before a title, unless that is only “Chapter 3” and says it already."""
    return "" if title == f"Chapter {number}" else f"{number}. "


def rule(width: int) -> StyledRow:
    return [("─" * width, "faint")]


def bar(filled: float, total: float, cells: int, look: str = "accent") -> list[Styled]:
    """Never empty while there is something, nor full while something is missing."""
    count = round(cells * filled / total) if total > 0 else 0
    count = max(filled > 0, min(count, cells - (filled < total)))
    return [("█" * count, look), ("░" * (cells - count), "faint")]


def meter(filled: int, total: int, cells: int) -> list[Styled]:
    """Pips where there is room to count them, and otherwise a bar."""
    if total > cells:
        return bar(filled, total, cells)
    filled = max(0, min(filled, total))
    return [("●" * filled, "accent"), ("○" * (total - filled), "quiet")]


def odds_bar(odds: Sequence[tuple[str, Fraction]], cells: int) -> list[Styled]:
    """The best result is solid, the middling ones shaded and the worst dotted."""
    best = round(odds[0][1] * cells)
    success = max(best, round((1 - odds[-1][1]) * cells))
    return [("█" * best, "good"), ("▒" * (success - best), "good"), ("·" * (cells - success), "quiet")]


def key_name(key: str) -> str:
    """As the footer shows it: ^R, F9, Shift+Tab, or ^] p for one press after another."""
    if " " in key:
        presses = key.split()
        return " ".join(each if len(each) == 1 else key_name(each) for each in presses)
    *modifiers, name = key.split("+")
    name = _SHORT_KEYS.get(name, name)
    if modifiers == ["ctrl"] and len(name) == 1 and name.isascii():
        return f"^{name.upper()}"
    return "+".join(part[:1].upper() + part[1:] for part in (*modifiers, name))


def key_hint(key: str, action: str) -> StyledRow:
    return [(key_name(key), "key"), (f" {action}", "quiet")]
