"""Where the writer has been, for the back and forward keys."""

from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from journal_tui.prose.document import Bookmark
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.events import KeyPressed
from journal_tui.ui.shell.events import BackInTheText, LeftTheText

if TYPE_CHECKING:
    from journal_tui.ui.panes.reference import Reference
    from journal_tui.ui.panes.subject import Subject

_STOPS_KEPT = 50
_FAR = 1000
"""Characters. A command that changes the text moves the cursor a little, and that is no jump."""
_LEAPS = ("chapter_start", "chapter_end")


class Stop(NamedTuple):
    chapter: int
    bookmark: Bookmark
    actor: str | None
    subject: "Subject | None"
    in_reference: bool


class Trail:
    """It compares the place before and after each command, so that no command has to report its jumps."""

    def __init__(self, desk: Desk, reference: "Callable[[], Reference | None]") -> None:
        self._desk, self._reference = desk, reference
        self._behind: deque[Stop] = deque(maxlen=_STOPS_KEPT)
        self._ahead: deque[Stop] = deque(maxlen=_STOPS_KEPT)
        self._start: tuple[Stop, str] | None = None
        desk.events.after(LeftTheText, self._note_start)
        desk.events.after(BackInTheText, self._note_end)
        desk.events.on(KeyPressed, self._note_leap)

    def retrace(self, forward: bool) -> bool:
        """Says whether there was anywhere to go. Places that are gone are passed over."""
        source, target = (self._ahead, self._behind) if forward else (self._behind, self._ahead)
        desk, here, self._start = self._desk, self._here(), None
        while source and (source[-1].chapter not in desk.campaign.tree or not _differ(source[-1], here)):
            source.pop()
        if not source:
            return False
        stop = source.pop()
        target.append(here)
        desk.open_chapter(stop.chapter)
        desk.document.go_to_bookmark(stop.bookmark)
        desk.actor = stop.actor  # the chapter in between may have handed play to its own point of view
        desk.redraw()
        desk.game.refresh()
        if (reference := self._reference()) is not None:
            subject = stop.subject
            reference.show(
                subject if subject and subject.exists(desk, subject.key) else None, stop.in_reference
            )
        return True

    def _here(self) -> Stop:
        desk, reference = self._desk, self._reference()
        beside = (reference.subject, reference.has_keyboard) if reference else (None, False)
        return Stop(desk.chapter.id, Bookmark(desk.document), desk.actor, *beside)

    def _note_start(self) -> None:
        self._start = self._here(), self._desk.document.tape

    def _note_end(self) -> None:
        if self._start is None:
            return
        (start, tape), here, self._start = self._start, self._here(), None
        edited = tape != self._desk.document.tape
        if _differ(start, here, _FAR if edited else 0):
            self._leave(start)

    def _note_leap(self, event: KeyPressed) -> None:
        if event.text is self._desk.text and self._desk.editor.keys.get(event.key) in _LEAPS:
            self._leave(self._here())

    def _leave(self, stop: Stop) -> None:
        self._behind.append(stop)
        self._ahead.clear()


def _differ(one: Stop, other: Stop, slack: int = 0) -> bool:
    moved = abs(one.bookmark.place - other.bookmark.place) > slack
    return moved or one.chapter != other.chapter or one.subject is not other.subject
