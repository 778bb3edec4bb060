"""Sharing out the screen among the text and its panes. It is only arithmetic."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec

SIDE_PANES = ("plan", "sheet", "moves", "ties")
WIDEST_TEXT = 88
NARROWEST_PANE = 18
SIDE_PANES_FROM = 100
BESIDE_FROM = 96
"""Below these the side panes fold into a strip above the text, and the reference takes turns with it."""

_SIDE_WIDTHS = ((180, (40, 44)), (150, (30, 38)), (116, (26, 32)), (0, (24, 28)))
"""From each width of the screen on, the usual widths of the sheet and of the right-hand column."""
_NARROWEST_TEXT = 40
_TEXT_BESIDE_REFERENCE = 64
"""The side panes give way before the text gets narrower than this."""
_SHORTEST_PANE = 3


class Wishes(msgspec.Struct, omit_defaults=True):
    """The layout as the writer left it."""

    hidden: set[str] = set()
    widths: dict[str, int] = {}
    """Of "sheet", "column" and "reference", where they were resized."""
    reference: tuple[str, str] | None = None
    """Its kind and key."""
    following: bool = False
    one_column: bool = False
    """The side panes all fit above one another. It is kept so that the first paint has them in place."""
    with_ties: bool = False
    """There have been ties, so their line above the text stays, or the text would shift with the cursor."""

    @classmethod
    def read(cls, stored: Any) -> "Wishes":
        try:
            return msgspec.convert(stored or {}, cls)
        except msgspec.ValidationError:
            return cls()


class Columns(NamedTuple):
    """Widths from left to right, frames included. Nothing is there if it is 0."""

    sheet: int = 0
    text: int = 0
    reference: int = 0
    column: int = 0
    stacked: tuple[str, ...] = ()
    """The panes in the right-hand column."""


def columns(
    width: int, wishes: Wishes, with_reference: bool, in_reference: bool, with_plan: bool = False
) -> Columns:
    if with_reference and width < BESIDE_FROM:
        return Columns(reference=width) if in_reference else Columns(text=width)
    sheet, column = _wished(wishes, "sheet", _usual_widths(width)[0]), column_width(width, wishes)
    reference = _wished(wishes, "reference", min(72, width * 36 // 100)) if with_reference else 0
    shown = side_panes(wishes, with_plan) if width >= SIDE_PANES_FROM else ()
    others = tuple(name for name in shown if name != "sheet")
    apart = Columns(sheet if "sheet" in shown else 0, 0, reference, column if others else 0, others)
    together = Columns(0, 0, reference, column if shown else 0, shown)
    roomy = width - apart.sheet - apart.reference - apart.column >= WIDEST_TEXT + 4
    for plan in (together, apart) if wishes.one_column and others and not roomy else (apart, together):
        text = width - plan.sheet - plan.reference - plan.column
        if shown and text >= (_TEXT_BESIDE_REFERENCE if with_reference else _NARROWEST_TEXT):
            return plan._replace(text=text)
    if with_reference:
        reference = min(_wished(wishes, "reference", width * 45 // 100), width - _NARROWEST_TEXT)
    return Columns(text=width - reference, reference=reference)


def side_panes(wishes: Wishes, with_plan: bool) -> tuple[str, ...]:
    return tuple(name for name in SIDE_PANES if name not in wishes.hidden and (with_plan or name != "plan"))


def column_width(width: int, wishes: Wishes) -> int:
    return _wished(wishes, "column", _usual_widths(width)[1])


def resized(width: int, now: Columns, name: str, wanted: int) -> int:
    """The nearest to `wanted` that leaves every pane in view."""
    crowded = now.reference and (now.sheet or now.column) and name != "reference"
    spare = now.text - (_TEXT_BESIDE_REFERENCE if crowded else _NARROWEST_TEXT)
    if name == "reference":
        spare = width - now.reference - _NARROWEST_TEXT
    current: int = getattr(now, name)
    return max(NARROWEST_PANE, min(wanted, current + spare))


def heights(room: int, needs: Mapping[str, int]) -> dict[str, int]:
    """Each gets what it needs, or a fair share of what the modest ones leave. The last takes the rest."""
    given: dict[str, int] = {}
    for name in sorted(needs, key=needs.__getitem__):
        share = (room - sum(given.values())) // (len(needs) - len(given))
        given[name] = min(max(needs[name], _SHORTEST_PANE), share)
    if given:
        given[[*needs][-1]] += room - sum(given.values())
    return {name: given[name] for name in needs}


def _usual_widths(width: int) -> tuple[int, int]:
    return next(widths for least, widths in _SIDE_WIDTHS if width >= least)


def _wished(wishes: Wishes, name: str, usual: int) -> int:
    return max(NARROWEST_PANE, wishes.widths.get(name, usual))
