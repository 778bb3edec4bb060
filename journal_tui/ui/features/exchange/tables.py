"""The campaign's own random tables: looking through them, adding and removing."""

from functools import partial
from pathlib import Path

from journal_tui.dice.tables import RandomTable, TableSet
from journal_tui.formats.tables.reader import Ambiguous, TableReading, other_reading, read_tables
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.play import tables
from journal_tui.prose.phrases import counted
from journal_tui.ui.drawing.rows import StyledRow, fit
from journal_tui.ui.shell.dialogs.form import Form
from journal_tui.ui.shell.dialogs.path_form import PATH, PathForm, path_field, read_path
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker
from journal_tui.ui.shell.shell import Shell

_PREVIEW_ROWS = 5
_Readings = tuple[list[TableReading], str]
"""The likelier first, and what is wrong with one that is missing."""


async def show_tables(campaign: Campaign, shell: Shell) -> None:
    while True:
        own = tables.own_tables(campaign)
        picker = Picker(
            "Your tables",
            [ListItem(name, name, tables.shape(own[name])) for name in own],
            enter="open" if own else "",
            keys={"ctrl+n": "add"} | ({"delete": "remove"} if own else {}),
            header=f"To roll on one, {shell.key_for('move')} and “Roll on a Table”.",
            preview=partial(_preview, own) if own else None,
            preview_rows=_PREVIEW_ROWS,
            empty="Nothing matches." if own else "None yet. ^N adds those of a file.",
        )
        picked = await shell.show(picker)
        if picked is None:
            return
        if picked.key == "ctrl+n":
            await add_tables(campaign, shell)
        elif picked.value and picked.key == "delete":
            tables.remove(campaign, picked.value)
            shell.say(f"Removed “{picked.value}”. {shell.key_for('undo_play')} undoes it.")
        elif picked.value:
            await shell.perform("choose_reference", "table", picked.value, True)
            return


async def add_tables(campaign: Campaign, shell: Shell) -> None:
    hint = "A plain list, CSV or TSV, Markdown dice tables or Foundry JSON."
    form: Form[_Readings] = PathForm(
        "Add tables", [path_field("File", hint=hint)], lambda form: _read(read_path(form[PATH])), enter="add"
    )
    if (found := await shell.show(form)) is None or (read := await _choose(shell, *found)) is None:
        return
    told = tables.add(campaign, read.tables)
    count = len(read.tables)
    remarks = [*told[count:], *([f"Read as {read.encoding}, a guess."] if read.encoding else [])]
    added = told[0] if count == 1 else f"Added {counted(count, 'table')}."
    shell.say(" ".join([added, *remarks]), "warning" if remarks else "good")


def _read(path: Path) -> _Readings:
    try:
        first = read_tables(path)
    except Ambiguous as gap:
        return [read_tables(path, numbers="text")], f"They can't be the rolls. {gap}"
    other = other_reading(path, first)
    return [first, other] if other else [first], ""


async def _choose(shell: Shell, readings: list[TableReading], problem: str) -> TableReading | None:
    if len(readings) == 1 and not problem:
        return readings[0]
    items = [
        ListItem(
            read,
            f"{'The rolls' if read.numbers == 'rolls' else 'Part of the results'}: "
            + tables.example(read.tables, other.tables),
        )
        for read, other in zip(readings, readings[::-1], strict=True)
    ]
    picker = Picker("What are the numbers in this list?", items, search=None, enter="add", header=problem)
    picker.cancel_hint = "cancel"
    picked = await shell.show(picker)
    return picked.value if picked else None


def _lines(table: RandomTable) -> list[str]:
    rows = table.ranged_rows()
    ranges = [str(row.low) if row.low == row.top else f"{row.low}–{row.top}" for row in rows]
    width = max(map(len, ranges))
    return [
        f"{faces:>{width}}  {' '.join(row.text.split())}" for faces, row in zip(ranges, rows, strict=True)
    ]


def _preview(own: TableSet, name: str, width: int) -> list[StyledRow]:
    return [fit([(line, "")], width) for line in _lines(own[name])[:_PREVIEW_ROWS]]
