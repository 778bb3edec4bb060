"""A reference that turns to the page of whichever name the cursor rests on."""

from weakref import WeakSet

from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.events import ChapterOpened, CursorMoved
from journal_tui.ui.drawing.rows import wrapped
from journal_tui.ui.features.notebook.opening import target_at_cursor
from journal_tui.ui.features.reference.kinds import subject_at
from journal_tui.ui.features.reference.opening import stop_following
from journal_tui.ui.panes.panes import Panes
from journal_tui.ui.panes.reference import Reference
from journal_tui.ui.panes.subject import Subject, SubjectLine

_LOOK_AFTER, _WHILE_TYPING = 0.15, 0.5
_followed: WeakSet[Desk] = WeakSet()


class _NoNameYet(Subject):
    kind = "no one"
    remembered = False

    @classmethod
    def exists(cls, desk: Desk, key: str) -> bool:
        return True

    @property
    def title(self) -> str:
        return "Reference"

    def lines(self, width: int) -> list[SubjectLine]:
        text = "Put the cursor on a [[link]] or a name from the cast, or type one, and its page shows here."
        return [SubjectLine(row) for row in wrapped(text, width, "quiet")]


async def restore(desk: Desk, panes: Panes) -> None:
    address = panes.wishes.reference
    reference = await panes.open_reference()
    if reference.subject is None and not desk.closed:
        reference.show(subject_at(desk, *address) if address else None)
        if panes.wishes.following:
            _follow(desk, panes, reference)


async def toggle(desk: Desk, panes: Panes) -> None:
    reference = await panes.open_reference()
    if not panes.wishes.following:
        _follow(desk, panes, reference)
        return
    stop_following(panes)
    reference.show(None if isinstance(reference.subject, _NoNameYet) else reference.subject)
    desk.say("The reference no longer follows the cursor.")


def _follow(desk: Desk, panes: Panes, reference: Reference) -> None:
    due, edits = False, desk.document.edits

    def look_soon() -> None:
        nonlocal due
        if panes.wishes.following and not due:
            due = True
            desk.shell.later(_LOOK_AFTER if edits == desk.document.edits else _WHILE_TYPING, look)

    def look() -> None:
        nonlocal due, edits
        typed = max(0, desk.document.edits - edits)  # a quick typist is past the name by now
        due, edits = False, desk.document.edits
        if desk.closed or reference.has_keyboard or not panes.wishes.following or desk.shell.dialog:
            return
        here, shown = target_at_cursor(desk, typed), reference.subject
        if here and not (shown and shown.address == here[:2]) and (page := subject_at(desk, *here[:2])):
            reference.show(page)

    panes.wishes.following, reference.subtitle = True, "follows the cursor"
    reference.show(reference.subject or _NoNameYet(desk, ""))
    look()
    if desk not in _followed:
        _followed.add(desk)
        desk.events.after((CursorMoved, ChapterOpened), look_soon)
