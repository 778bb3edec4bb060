"""Playing from the text itself: Enter on a `/move` line or an open card, and a right click on a card."""

from journal_tui.prose.document import Document
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.events import CursorMoved, KeyPressed, RightClicked
from journal_tui.ui.shell.dialogs.base import Hints

_HINT_DELAY = 0.03


def typed_move(document: Document) -> str:
    """The words of a `/move` line, if the cursor is at the end of one."""
    line = document.current_line()
    at_end = line[:1] == "/" and line[1:2].isalnum() and document.cursor == document.line().end
    return line[1:] if at_end else ""


class Listener:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._hints: Hints = []
        self._due = False
        desk.events.on(KeyPressed, self._key)
        desk.events.on(RightClicked, self._menu)
        desk.events.after(CursorMoved, self._hint_soon)
        desk.shell.footer.borrowers.append(lambda: self._hints or None)

    def _key(self, event: KeyPressed) -> None:
        desk = self._desk
        if event.key != "enter" or event.taken or event.text is not desk.text:
            return
        card = desk.text.card_at_cursor()
        if card is not None and card.kind == "open":
            event.taken = True
            desk.shell.run("move")
        elif typed_move(desk.document):
            event.taken = True
            desk.shell.run_handler("play.moves:play_typed_line")

    def _menu(self, event: RightClicked) -> None:
        if event.text is self._desk.text and event.text.document.on_card:
            self._desk.shell.run("card_menu")

    def _hint_soon(self) -> None:
        if not self._due and (self._hints or typed_move(self._desk.document)):
            self._due = True
            self._desk.shell.later(_HINT_DELAY, self._hint)

    def _hint(self) -> None:
        from journal_tui.ui.features.play.move_hints import hints_for

        desk, self._due = self._desk, False
        if not desk.closed:
            self._hints = hints_for(desk, typed_move(desk.document))
            if self._hints:
                desk.shell.clear_message()
            desk.shell.footer.redraw()
