"""Rolls on a random table, and on the tables and dice that its row names."""

from dataclasses import dataclass, field

from journal_tui.dice.notation import parse
from journal_tui.dice.rolling import Rolled, Rolling, roll
from journal_tui.dice.tables import LINK, TableSet
from journal_tui.dice.terms import pools
from journal_tui.errors import Refusal

MOST_ROLLS = 40
DEEPEST = 8


@dataclass
class Drawn:
    text: str = ""
    rolls: list[tuple[str, Rolled]] = field(default_factory=list)
    """Each roll in order, with the title of its table, or its dice."""
    cut_short: bool = False
    """The tables kept rolling on one another, so some links were left as they are written."""


def draw(tables: TableSet, table_id: str, total: int | None = None) -> Rolling[Drawn]:
    """With a total, its row is looked up: the first or the last, if the table doesn't reach so far."""
    drawn = Drawn()
    if total is not None:
        rows = tables[table_id].ranged_rows()
        total = max(min(row.low for row in rows), min(total, max(row.top for row in rows)))
    drawn.text = yield from _draw(tables, table_id, drawn, 0, total)
    return drawn


def _draw(
    tables: TableSet, table_id: str, drawn: Drawn, depth: int, total: int | None = None
) -> Rolling[str]:
    table, title = tables[table_id], tables.title(table_id)
    expression = table.expression()
    total = 1 if expression == "1d1" else total
    rolled = Rolled(total=total) if total is not None else (yield from roll(parse(expression).term))
    drawn.rolls.append((title, rolled))
    row = table.text_at(rolled.total)
    if row is None:
        return f"(no row for {rolled.total})"  # published tables have gaps, and the roll was made
    text, end = "", 0
    for link in LINK.finditer(row):
        rolled_text = yield from _follow(tables, link[1].strip(), drawn, depth + 1)
        text += row[end : link.start()] + (link[2] or link[1] if rolled_text is None else rolled_text)
        end = link.end()
    return text + row[end:]


def _follow(tables: TableSet, name: str, drawn: Drawn, depth: int) -> Rolling[str | None]:
    """None where the name is neither a table nor dice."""
    if depth > DEEPEST or len(drawn.rolls) >= MOST_ROLLS:
        drawn.cut_short = True
        return f"[[{name}]]"
    if table_id := tables.find(name):
        return (yield from _draw(tables, table_id, drawn, depth))
    try:
        term = parse(name).term
    except Refusal:
        return None
    if not pools(term):
        return None
    rolled = yield from roll(term)
    drawn.rolls.append((name, rolled))
    return str(rolled.total)
