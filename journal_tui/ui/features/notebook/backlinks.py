"""What links to a page or a chapter, and going there."""

from functools import partial
from itertools import islice

from journal_tui.journal.folding import Spot
from journal_tui.journal.notebook.links import Backlink, Links
from journal_tui.prose.links import find_links
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.rows import StyledRow, wrapped_row
from journal_tui.ui.features.cast.field_lines import PageField
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker

_NAMED = 20
_AROUND = 120


def linked_from(desk: Desk, kind: str, key: str) -> PageField:
    found = Links(desk.campaign).to(kind, key)
    titles = ", ".join(dict.fromkeys(each.source.title for each in found[:_NAMED]))
    text = f"({len(found):,}) {titles}" if len(found) > 3 else titles
    return PageField(partial(_show, kind=kind), "Linked from", text, "nothing yet", "list them")


async def _show(desk: Desk, key: str, kind: str) -> bool:
    links = Links(desk.campaign)

    def preview(backlink: Backlink, width: int) -> list[StyledRow]:
        rows: list[StyledRow] = []
        for entry, start, end in islice(links.places(backlink, kind, key), 5):
            before = entry.body[max(0, start - _AROUND) : start].rpartition("\n")[2]
            after = entry.body[end : end + _AROUND].partition("\n")[0]
            rows += wrapped_row([(before, ""), (entry.body[start:end], "key"), (after, "")], width)
        return rows

    def first_link(text: str) -> int | None:
        return next((link.start for link in find_links(text) if links.leads_to(link.target, kind, key)), None)

    picker = Picker(
        "Linked from",
        [ListItem(each, each.source.title, each.source.kind) for each in links.to(kind, key)],
        enter="go there",
        preview=preview,
        preview_rows=6,
        empty="Nothing here. In any chapter or page, [[ starts a link.",
        width=110,
    )
    if (picked := await desk.show(picker)) is None or (backlink := picked.value) is None:
        return False
    if backlink.source.kind != "chapter":
        return bool(await desk.shell.perform("page", backlink.source.key, backlink.source.kind, first_link))
    spots = (Spot(entry.chapter, entry.id, start) for entry, start, _ in links.places(backlink, kind, key))
    desk.go_to(next(spots, Spot(int(backlink.source.key))))
    return True
