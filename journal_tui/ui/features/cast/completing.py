"""Completing what is typed after a sign. Keys are typed as ever, and the footer shows what Tab would do."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar

from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.events import CursorMoved, KeyPressed
from journal_tui.ui.desk.texts import OpenText
from journal_tui.ui.shell.dialogs.base import Hints

MOST_CHOICES = 8


class Completion(ABC):
    """One sign being completed, from `start`."""

    sign: ClassVar[str]
    longest: ClassVar[int]
    invitation: ClassVar[str]
    """What the footer says while there is nothing to choose."""

    def __init__(self, desk: Desk, text: OpenText, start: int) -> None:
        self.within, self.over = text, False
        self._desk, self._document, self._start = desk, text.document, start
        self._typed: str | None = None
        self._choices: list[str] = []
        self._stranger = ""
        """The choice that is what was typed, and names nothing yet."""
        desk.shell.footer.borrowers.append(self._hints)
        desk.shell.clear_message()

    def end(self) -> None:
        if not self.over:
            self.over = True
            self._desk.shell.footer.borrowers.remove(self._hints)
            self._desk.shell.footer.redraw()

    def follow(self) -> None:
        typed = self._text()
        if typed is None:
            self.end()
        elif typed != self._typed:
            self._typed = typed
            self._offer(typed)
            self._desk.shell.footer.redraw()

    def key(self, key: str) -> bool:
        if self._text() is None:
            self.end()
            return False
        choice = self._choices[0] if self._choices else ""
        known = bool(choice) and choice != self._stranger
        if key == "escape":
            self.end()
        elif key in ("up", "down") and len(self._choices) > 1:
            turn = 1 if key == "down" else -1
            self._choices = self._choices[turn:] + self._choices[:turn]
            self._desk.shell.footer.redraw()
        elif (key == "tab" and choice) or (key == "enter" and known and (self._typed or "").strip()):
            self.end()
            self._take(choice, known)
        else:
            return False
        return True

    @abstractmethod
    def _offer(self, typed: str) -> None:
        """Sets the choices, or ends."""

    @abstractmethod
    def _take(self, choice: str, known: bool) -> None: ...

    @abstractmethod
    def _as_new(self, name: str) -> str: ...

    def _put(self, text: str, past_cursor: int = 0) -> None:
        self._document.replace(self._start, self._document.cursor + past_cursor, text)
        self._desk.editors.follow_edit(self.within)

    def _text(self) -> str | None:
        """What follows the sign, while the cursor is still there."""
        document = self._document
        text = document.tape[self._start : min(document.cursor, self._start + self.longest)]
        here = (
            self.within is self._desk.editors.text_in_use
            and not document.on_card
            and not document.selection()
        )
        typed = text.removeprefix(self.sign)
        return typed if here and typed != text and len(text) < self.longest and typed[:1] != " " else None

    def _hints(self) -> Hints | None:
        if self._text() is None:
            return None
        labels = [self._as_new(name) if name == self._stranger else name for name in self._choices]
        first = labels[0] if labels else self.invitation
        room = self._desk.shell.size.width - len(first) - 30
        others = " · ".join(labels[1:])
        others = others if len(others) <= room else f"{others[: max(0, room)]}…"
        return [("tab", first), ("↓", others), ("escape", "leave it")]


def complete_after(desk: Desk, character: str, begin: Callable[[KeyPressed], Completion | None]) -> None:
    """`begin` is asked each time that character is about to be typed, in any editor."""
    current: Completion | None = None

    def key(event: KeyPressed) -> None:
        nonlocal current
        if current is not None and (current.within is not event.text or event.character == character):
            current.end()
        if event.character == character:
            current = None if event.text.document.on_card else begin(event)
        elif current is not None and not current.over and not event.taken:
            event.taken = current.key(event.key)

    def follow() -> None:
        if current is not None and not current.over:
            current.follow()

    desk.events.on(KeyPressed, key, first=True)
    desk.events.after(CursorMoved, follow)
