"""A rule system's sheets, offers and ties, as rows."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from rich.cells import cell_len

from journal_tui.prose.phrases import percent
from journal_tui.rules.interface.questions import Field
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.views import Offer, SheetRow, TieRow
from journal_tui.ui.drawing.rows import (
    Styled,
    StyledRow,
    fit,
    flowed,
    meter,
    odds_bar,
    row_width,
    spread,
    with_look,
    wrapped,
)

_STROKES = " /X*#"
"""A box with no ticks, one, two, three and four."""
_STANDINGS = {"next": ("NEXT ", "bad bold"), "owed": ("OWED ", "warning bold"), "may": ("MAY ", "good bold")}


def boxes(ticks: int, count: int, wall: str = "|") -> list[Styled]:
    """A progress track. `wall` stands between two boxes."""
    drawn: list[Styled] = []
    for box in range(count):
        drawn += [(wall if box else "[", "faint"), (_STROKES[max(0, min(4, ticks - 4 * box))], "accent bold")]
    return [*drawn, ("]", "faint")]


def sheet_line(state: GameState, row: SheetRow, width: int) -> list[StyledRow]:
    """One row of a sheet: on one line if it fits."""
    label, value = state.fill(row.label), state.fill(row.value)
    if row.meter and row.ticks is not None and 2 * row.meter[1] < width:
        heading = sheet_line(state, replace(row, meter=None), width)
        return [*heading, spread([], boxes(row.ticks, row.meter[1]), width)]
    if row.meter is not None:
        cells = max(3, min(12, width - cell_len(label) - cell_len(value) - 2))
        right = [*meter(*row.meter, cells), *([(f" {value}", row.tone)] if value else [])]
        if cell_len(label) + cell_len(value) + cells + 2 <= width:
            return [spread([(label, "quiet")], right, width)]
        return [*wrapped(label, width, "quiet"), spread([], right, width)]
    if not value or not label:
        return wrapped(
            label or value, width, "title" if label and row.tone == "plain" else row.tone, indent=1
        )
    if cell_len(label) + cell_len(value) < width:
        return [spread([(label, "quiet")], [(value, row.tone)], width)]
    return [*wrapped(label, width, "quiet"), *wrapped(f" {value}", width, row.tone)]


def sheet_lines(state: GameState, rows: Sequence[SheetRow], width: int) -> list[StyledRow]:
    return [line for row in rows for line in sheet_line(state, row, width)]


def gist(state: GameState, rows: Sequence[SheetRow], width: int) -> StyledRow:
    """As much of a sheet as fits in a line: its key figures first, then its other numbers."""
    numbers = [
        row
        for row in rows
        if not row.key_figure and len(row.value) < 8 and any(map(str.isdigit, row.value))
        if not row.label.startswith(" ")  # it makes sense only under the row above
    ]
    chosen: dict[SheetRow, StyledRow] = {}
    for row in [*(row for row in rows if row.key_figure), *numbers]:
        told = "" if row.value == "yes" else state.fill(row.value)  # “Injured” says it all
        value = [(told, row.tone)] if told else meter(*row.meter, 6) if row.meter else []
        named = state.fill(row.label) + (" " if value else "")
        label = [(named, "quiet" if value else row.tone)] if row.label else []
        if sum(row_width(figure) + 2 for figure in chosen.values()) + row_width([*label, *value]) <= width:
            chosen[row] = [*label, *value]
    return next(iter(flowed((chosen.pop(row) for row in rows if row in chosen), width)), [])


def with_names(field: Field, fill: Callable[[str], str]) -> Field:
    """A form's field, with its mentions filled in."""
    options = tuple(replace(each, label=fill(each.label), detail=fill(each.detail)) for each in field.options)
    return replace(field, label=fill(field.label), hint=fill(field.hint), options=options)


def offer_label(state: GameState, offer: Offer) -> list[Styled]:
    standing = [_STANDINGS[offer.standing]] if offer.standing in _STANDINGS else []
    return [*standing, (state.fill(offer.title), "")]


def offer_figures(offer: Offer, bar: int = 0) -> list[Styled]:
    if offer.blocked:
        return [("–", "quiet")]
    if offer.chance is None:
        return [(offer.modifier, "quiet")] if offer.modifier else []
    chart = [(" ", ""), *odds_bar(offer.odds, bar)] if bar else []
    return [(offer.modifier, "accent"), *chart, (f"{percent(offer.chance):>5}", "")]


def offer_line(state: GameState, offer: Offer, width: int) -> StyledRow:
    row = spread(offer_label(state, offer), offer_figures(offer), width)
    return with_look(row, "quiet") if offer.blocked else row


def odds_text(offer: Offer) -> str:
    return " · ".join(
        f"{result} {percent(chance)}" + (f" ({chance})" if 0 < chance < 1 else "")
        for result, chance in offer.odds
    )


def ties_by_person(state: GameState, ties: Sequence[TieRow]) -> dict[str, list[Styled]]:
    """The game's ties and the writer's own to one person, side by side."""
    found: dict[str, list[Styled]] = {}
    for tie in ties:
        spans = found.setdefault(tie.other, [])
        spans += ([(", ", "quiet")] if spans else []) + [(state.fill(tie.text), tie.tone)]
    return found


def tie_lines(state: GameState, other: str, spans: list[Styled], width: int) -> list[StyledRow]:
    name, text = state.name(other), "".join(text for text, _ in spans)
    if cell_len(name) + cell_len(text) < width:
        return [spread([(name, "bold")], spans, width)]
    return [fit([(name, "bold")], width), *wrapped(f" {text}", width, spans[0][1])]
