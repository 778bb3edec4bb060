"""Odds as a few lines of text."""

from fractions import Fraction
from itertools import accumulate

from journal_tui.dice.odds import Odds

_EIGHTHS = " ▏▎▍▌▋▊▉"
_THIN_TAIL = 0.001


def percent(chance: Fraction | float) -> str:
    """Never rounds the possible to 0% or the uncertain to 100%."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 else f"{float(chance):.1%}"


def summary(odds: Odds) -> str:
    mean = sum(total * float(chance) for total, chance in odds.items())
    return f"{min(odds)} to {max(odds)}, average {round(mean, 2) + 0:.10g}"


def bar(share: float, width: int) -> str:
    whole, part = divmod(round(share * width * 8), 8)
    return ("█" * whole + _EIGHTHS[part].strip()).ljust(width)


def histogram(odds: Odds, rows: int = 12, width: int = 16) -> list[str]:
    """At most `rows` lines. Where there are more totals, neighbours share a line."""
    groups = _grouped(odds, rows)
    labels = [_span(group[0], group[-1]) for group in groups]
    chances = [sum(float(odds[total]) for total in group) for group in groups]
    label_width, tallest = max(map(len, labels)), max(chances)
    return [
        f"{label:>{label_width}} {bar(chance / tallest, width)} {percent(max(chance, 1e-9)):>6}"
        for label, chance in zip(labels, chances, strict=True)
    ]


def exact_table(odds: Odds, width: int = 24) -> list[str]:
    """A line for every total, under a heading, with the chance of rolling at least that."""
    label_width, tallest = max(5, *(len(str(total)) for total in odds)), max(odds.values())
    lines = [f"{'total':>{label_width}} {'':{width}} chance or more  exactly"]
    at_least = Fraction(1)
    for total, chance in odds.items():
        drawn = bar(float(chance / tallest), width)
        lines.append(f"{total:>{label_width}} {drawn} {percent(chance):>6}  {percent(at_least):>6}  {chance}")
        at_least -= chance
    return lines


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}" if low < 0 else f"{low}–{high}"


def _grouped(odds: Odds, rows: int) -> list[list[int]]:
    """Runs of equal length, with each thin tail as one more."""
    totals = list(odds)
    if len(totals) <= rows:
        return [[total] for total in totals]
    chances = [float(chance) for chance in odds.values()]
    start, end = _tail(chances), len(totals) - _tail(chances[::-1])
    step = -((start - end) // (rows - (start > 0) - (end < len(totals))))
    middle = [totals[index : min(index + step, end)] for index in range(start, end, step)]
    return [group for group in (totals[:start], *middle, totals[end:]) if group]


def _tail(chances: list[float]) -> int:
    """How many totals at the start are rare enough to be lumped together."""
    rare = max(chances) / 20
    return sum(
        so_far < _THIN_TAIL and chance < rare
        for chance, so_far in zip(chances, accumulate(chances), strict=True)
    )
