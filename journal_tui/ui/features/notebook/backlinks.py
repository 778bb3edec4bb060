"""What links to a page or a chapter, and going there."""

from functools import partial
from itertools import islice

from journal_tui.journal.folding import Spot
from journal_tui.journal.notebook.links import Backlink, Links, are_quick_to_find
from journal_tui.prose.links import find_links
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.rows import StyledRow, wrapped_row
from journal_tui.ui.features.cast.field_lines import PageField
from journal_tui.ui.panes.subject import Subject, SubjectLine
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker

_NAMED = 20
_AROUND = 120


class LinkedFrom:
    """That line of a subject. In a large campaign it comes a moment later, so that it holds nothing up."""

    def __init__(self, subject: Subject, kind: str) -> None:
        self._subject, self._kind = subject, kind
        self._field: PageField | None = None
        self._clock: int | None = None
        self._due = False

    def lines(self, width: int) -> list[SubjectLine]:
        desk = self._subject.desk
        if self._clock != desk.campaign.row.version and not self._due:
            if are_quick_to_find(desk.campaign):
                self._find()
            else:
                self._due = True
                desk.shell.after_painting(self._find_and_show)
        return as_lines(self._subject, [self._field] if self._field else [], width)

    def _find(self) -> None:
        desk = self._subject.desk
        self._clock, self._field = desk.campaign.row.version, linked_from(desk, self._kind, self._subject.key)

    def _find_and_show(self) -> None:
        self._due = False
        if not self._subject.desk.closed:
            self._find()
            self._subject.redraw()


def as_lines(subject: Subject, fields: list[PageField], width: int) -> list[SubjectLine]:
    """Of those that hold something."""
    return [
        SubjectLine(row, partial(field.act, subject.desk, subject.key), field.verb)
        for field in fields
        if field.text
        for row in field.rows(width, 3)
    ]


def linked_from(desk: Desk, kind: str, key: str) -> PageField:
    links, clock = Links(desk.campaign), desk.campaign.row.version
    found = links.to(kind, key)

    async def show(desk: Desk, key: str) -> bool:
        now = links if clock == desk.campaign.row.version else Links(desk.campaign)
        return await _show(desk, kind, key, now, found if now is links else now.to(kind, key))

    titles = ", ".join(dict.fromkeys(each.source.title for each in found[:_NAMED]))
    text = f"({len(found):,}) {titles}" if len(found) > 3 else titles
    return PageField(show, "Linked from", text, "nothing yet", "list them")


async def _show(desk: Desk, kind: str, key: str, links: Links, found: list[Backlink]) -> bool:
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
        [ListItem(each, each.source.title, each.source.kind) for each in found],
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
