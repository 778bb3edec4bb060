"""Changing a row of any random table. A table of the rules becomes the campaign's own, in its place."""

import msgspec
from msgspec.structs import replace

from journal_tui.dice.tables import RandomTable
from journal_tui.errors import Refusal
from journal_tui.journal.campaign import Campaign
from journal_tui.prose.text import clean_line
from journal_tui.rules.interface.supplies import TABLE_PREFIX


def can_grow(table: RandomTable) -> bool:
    """Its rows are equally likely, so its die can follow their number."""
    return not table.dice and all(isinstance(row, str) for row in table.rows)


def set_row(campaign: Campaign, table_id: str, table: RandomTable, index: int, text: str) -> RandomTable:
    """An index past the end adds a row, and no text removes one."""
    rows, text = list(table.rows), clean_line(text)
    if (not text or index >= len(rows)) and not can_grow(table):
        raise Refusal("Each roll of this table's dice needs its row, so a row can only be reworded.")
    old = rows[index] if index < len(rows) else ""
    rows[index : index + 1] = [text if isinstance(old, str) else replace(old, text=text)] if text else []
    if not rows:
        raise Refusal("A table needs a row.")
    changed = replace(table, rows=rows)
    if changed != table:
        with campaign.edit(f"the edit to the table “{table.title or table_id}”"):
            campaign.set_setting(TABLE_PREFIX + table_id, msgspec.to_builtins(changed))
    return changed
