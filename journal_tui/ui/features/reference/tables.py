"""A random table as the reference, to read, roll on and reword."""

from collections.abc import Iterator
from functools import partial

from journal_tui.dice.tables import RandomTable, TableSet
from journal_tui.journal.play import table_editing
from journal_tui.story.records import Request
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.rows import wrapped
from journal_tui.ui.panes.subject import Listing, Subject, SubjectLine
from journal_tui.ui.shell.dialogs.form import text_prompt


class TableSubject(Subject):
    kind = "table"

    def __init__(self, desk: Desk, key: str) -> None:
        super().__init__(desk, key)
        self._title = _tables(desk).title(key)

    @classmethod
    def listed(cls, desk: Desk) -> Iterator[Listing]:
        tables = _tables(desk)
        return (Listing(key, tables.title(key), "table") for key in tables)

    @classmethod
    def exists(cls, desk: Desk, key: str) -> bool:
        return key in list(_tables(desk))

    @property
    def title(self) -> str:
        return self._title

    def lines(self, width: int) -> list[SubjectLine]:
        table = _tables(self.desk)[self.key]
        rows = table.ranged_rows()
        faces = [str(row.low) if row.low == row.top else f"{row.low}–{row.top}" for row in rows]
        column = max(map(len, faces))
        lines = [SubjectLine([(f"Roll {table.expression()} on it", "accent")], self._roll, "roll")]
        for index, row in enumerate(rows):
            edit = partial(self._edit, table, index)
            for nth, part in enumerate(wrapped(" ".join(row.text.split()), width - column - 2)):
                lines.append(
                    SubjectLine([(f"{'' if nth else faces[index]:>{column}}  ", "quiet"), *part], edit)
                )
        if table_editing.can_grow(table):
            lines.append(
                SubjectLine([("+ Add a row", "accent")], partial(self._edit, table, len(rows)), "add")
            )
        return lines

    async def _roll(self) -> bool:
        from journal_tui.journal.play.playing import Move
        from journal_tui.ui.features.play.moves import play_out

        desk = self.desk
        await desk.shell.perform("reference")
        request = Request("table", desk.actor, settings={"table": self.key})
        await play_out(desk, Move.start(desk.campaign, desk.spot(), request))
        return True

    async def _edit(self, table: RandomTable, index: int) -> None:
        rows = table.ranged_rows()
        removable = index < len(rows) and table_editing.can_grow(table)
        form = text_prompt(
            self._title,
            "Result",
            partial(table_editing.set_row, self.desk.campaign, self.key, table, index),
            rows[index].text if index < len(rows) else "",
            f"{'Empty it to remove the row. ' if removable else ''}Only this campaign's table changes.",
        )
        await self.desk.show(form)


def _tables(desk: Desk) -> TableSet:
    return desk.campaign.referee.toolkit.tables(desk.state())
