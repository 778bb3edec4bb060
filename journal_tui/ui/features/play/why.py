"""“Why is this 4?”: the records behind a field or a tie, to read and to jump to."""

from functools import cache

from journal_tui.journal.folding import Spot
from journal_tui.journal.history.tracing import Trace, trace_field, trace_tie
from journal_tui.story.records import fill_mentions
from journal_tui.story.world import GAME
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.looking_back import work_through
from journal_tui.ui.drawing.rows import StyledRow, fit, row_width, wrapped
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker

_START = -1
_WIDEST_VALUE = 30


async def explain_field(desk: Desk, who: str, key: str) -> bool:
    """Says whether the writer jumped to a record."""
    trace = trace_field(desk.campaign, _cursor(desk), who, key)
    return await _explain(desk, "The campaign" if who == GAME else desk.campaign.name_of(who), trace)


async def explain_tie(desk: Desk, who: str, other: str) -> bool:
    """Says whether the writer jumped to a record."""
    name_of = desk.campaign.name_of
    trace = trace_tie(desk.campaign, _cursor(desk), who, other)
    return await _explain(desk, f"{name_of(who)} and {name_of(other)}", trace)


def _cursor(desk: Desk) -> Spot:
    return Spot(desk.chapter.id, desk.document.next_card())


async def _explain(desk: Desk, subject: str, trace: Trace) -> bool:
    if not await work_through(desk, "Looking back", trace.work()):
        return False
    chapter, audience = cache(desk.campaign.chapter), desk.campaign.audience
    causes = [cause._replace(record=audience.record(cause.record)) for cause in trace.causes]
    causes = [cause for cause in causes if cause.record.lines or not audience.restricted]

    def fill(text: str) -> str:
        return fill_mentions(text, desk.campaign.name_of)

    def item(index: int, title: str, value: str) -> ListItem[int]:
        shown = [(fill(value), "accent")]
        return ListItem(index, fill(title), fit(shown, min(row_width(shown), _WIDEST_VALUE)))

    def preview(index: int, width: int) -> list[StyledRow]:
        if index == _START:
            untouched = "" if causes else " No record has changed it."
            return wrapped(f"The story began with: {fill(trace.start)}.{untouched}", width)
        spot, record, value = causes[index]
        rows = wrapped(f"In “{chapter(spot.chapter).title}”. After it: {fill(value)}", width, "accent")
        told = [line.text for line in record.lines[1:] if line.role != "prompt"]
        return rows + wrapped(fill(" · ".join(told)), width)

    items = [item(_START, "At the start", trace.start)]
    items += [item(index, cause.record.title, cause.value) for index, cause in enumerate(causes)]
    picker = Picker(
        f"Why? {subject} · {fill(trace.value)}",
        items,
        start=items[-1].value,
        enter="go there",
        preview=preview,
        preview_rows=4,
        width=96,
    )
    picked = await desk.show(picker)
    if picked is None or picked.value is None or picked.value == _START:
        return False
    desk.go_to(causes[picked.value].spot)
    return True
