"""Charts, as rows."""

from collections.abc import Sequence

from journal_tui.ui.drawing.rows import Styled, StyledRow, fit

_RISING = " ▁▂▃▄▅▆▇█"
SHADES = "·░▒▓█"


def columns(values: Sequence[int], height: int, cell: int, goal: int = 0) -> list[StyledRow]:
    """Upright bars, each `cell` wide with its gap, beside a scale. A goal is a dotted line."""
    top = max(*values, goal, 1)
    goal_row = round(goal * height / top) - 1 if goal else -2
    rows: list[StyledRow] = []
    for level in reversed(range(height)):
        label = goal if level == max(goal_row, 0) and goal else top if level == height - 1 else None
        row: list[Styled] = [(f"{label:>6,} ┤" if label else "       │", "quiet")]
        line = "┄" if goal and level == max(goal_row, 0) else " "
        for value in values:
            eighths = max(value > 0, round(value * height * 8 / top)) - level * 8
            block = _RISING[max(0, min(8, eighths))]
            look = "good" if goal and value >= goal else "accent"
            row += [
                (line * (cell - 1), "faint") if block == " " else (block * (cell - 1), look),
                (line, "faint"),
            ]
        rows.append(row)
    return [*rows, [(f"     0 └{'─' * cell * len(values)}", "quiet")]]


def lying_bar(value: float, top: float, cells: int, expected: float | None = None) -> list[Styled]:
    """With `expected`, an upright stroke marks where the bar should end."""
    length = max(value > 0, round(cells * value / top)) if top else 0
    if expected is None:
        return fit([("▇" * length, "accent")], cells)
    mark = max(0, min(cells - 1, round(cells * expected / top) - 1))
    before, after = min(length, mark), max(0, length - mark - 1)
    return fit(
        [("▇" * before + " " * (mark - before), "accent"), ("│", "bold"), ("▇" * after, "accent")], cells
    )


def shade(value: int, top: int) -> str:
    """The lightest is for nothing at all."""
    return SHADES[-(-value * (len(SHADES) - 1) // top) if top else 0]
