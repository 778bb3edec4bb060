"""Dropping the result of a table or the oracle into the sentence being typed."""

from journal_tui.journal.play.playing import Move
from journal_tui.story.records import Request, fill_mentions
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.features.play.moves import play_out
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker

_ORACLE = ""
_LAST_TABLE = "local/inline-table"


async def roll_into_text(desk: Desk) -> None:
    """The card goes above the paragraph, so that the sentence and what follows it stay in one piece."""
    campaign, document = desk.campaign, desk.document
    tables = campaign.referee.toolkit.tables(desk.state())
    items = [
        *(ListItem(table, tables.title(table)) for table in tables),
        ListItem(_ORACLE, "Yes or no: ask the oracle"),
    ]
    last = campaign.settings.get(_LAST_TABLE)
    picked = await desk.show(
        Picker("Roll into the text", items, start=last, enter="roll", placement="bottom")
    )
    if picked is None or picked.value is None or desk.document is not document:
        return
    campaign.set_setting(_LAST_TABLE, picked.value)
    request = Request("oracle", desk.actor)
    if picked.value != _ORACLE:
        request = Request("table", desk.actor, settings={"table": picked.value})

    paragraph, cursor = document.current_line(), document.cursor
    column = cursor - document.line().start
    if paragraph:
        document.move(cursor - column)
    spot = desk.spot()
    if paragraph:
        document.move(cursor)
    move = Move.start(campaign, spot, request)
    finished = await play_out(desk, move)
    card = move.cards[-1] if finished else move.entry
    if card is None:
        return
    if paragraph:
        document.sync(desk.draft.blocks())  # without the empty line that a move leaves to type on
        if document.current_line() == paragraph:
            document.move(document.line().start + column)
    if finished and (roll := card.record.roll):
        before = paragraph[:column][-1:]
        space = " " if before.isalnum() or before in tuple(".,;:!?”)") else ""
        after = " " if paragraph[column : column + 1].isalnum() else ""
        document.insert(space + fill_mentions(roll.result, campaign.name_of) + after)
    desk.redraw()
