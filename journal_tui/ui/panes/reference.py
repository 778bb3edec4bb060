"""The reference pane: one subject that stays beside the text, and can take the keyboard from it."""

from collections.abc import Callable
from functools import partial
from weakref import WeakKeyDictionary

from textual import events
from textual.geometry import Region
from textual.widget import Widget

from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.events import CampaignChanged, CursorMoved, KeyPressed, MomentChanged
from journal_tui.ui.desk.texts import ChapterText
from journal_tui.ui.drawing.canvas import Canvas
from journal_tui.ui.editor.widget import ChapterEditor
from journal_tui.ui.panes.subject import Subject
from journal_tui.ui.panes.subject_lines import SubjectLines
from journal_tui.ui.shell.dialogs.base import Hints
from journal_tui.ui.shell.dialogs.line_edit import is_typed
from journal_tui.ui.shell.events import CommandStarted

_WHEEL_ROWS = 3
_LEAST_TEXT = 6
"""Rows that a text keeps under lines that come first, unless it is empty."""


class Reference:
    def __init__(
        self, desk: Desk, canvas: Canvas, editor: ChapterEditor, changed: Callable[[], None]
    ) -> None:
        """`changed` is told when it needs other room, or has taken or given up the keyboard."""
        self.subject: Subject | None = None
        self.has_keyboard = False
        self.subtitle = ""
        self.editor = editor
        self._desk, self._canvas, self._changed = desk, canvas, changed
        self._lines: SubjectLines | None = None
        self._visited: WeakKeyDictionary[Subject, tuple[int, int]] = WeakKeyDictionary()
        self._on_lines = False
        editor.stays_put = True
        canvas.draw = lambda width, height: self._lines.draw(width, height) if self._lines else []
        canvas.clicked = lambda _x, y: self._click(y)
        canvas.scrolled = lambda rows: self._lines.scroll(_WHEEL_ROWS * rows) if self._lines else None
        desk.events.on(KeyPressed, self._key_in_text)
        desk.events.on(CursorMoved, self._follow_cursor)
        desk.events.on(CommandStarted, self._follow_command)
        desk.events.on(CampaignChanged, self._follow_change, first=True)
        desk.events.after(MomentChanged, self._draw_again)

    @property
    def keyboard_holder(self) -> Widget | None:
        return None if self._on_lines else self.editor

    def show(self, subject: Subject | None, keyboard: bool = False) -> None:
        """Raises `StorageError`, and stays as it is, if what was typed here can't be saved."""
        desk = self._desk
        if subject is not self.subject:
            if self.subject and self.subject.text and self.subject.text.pending:
                desk.autosave.save()
            if self.subject is not None and self._lines is not None:
                self._visited[self.subject] = self._lines.place
            desk.editors.release(self.editor)
            self.subject, self._lines = subject, None
            if subject is not None:
                self._open(subject)
        self.give_keyboard(keyboard)

    def give_keyboard(self, here: bool) -> None:
        """Both sides may show one chapter, so what was typed in one is saved on the way to the other."""
        desk, before = self._desk, self.has_keyboard
        self.has_keyboard = here and self.subject is not None
        desk.editors.in_use = self.editor if self.has_keyboard and not self._on_lines else desk.editor
        if before != self.has_keyboard:
            desk.autosave.save_quietly()
        self._changed()
        self._canvas.redraw()

    def regions(self, room: Region) -> dict[Widget, Region]:
        """Also brings the frames up to date."""
        subject, lines = self.subject, self._lines
        if subject is None or lines is None:
            return {}
        above = room.height
        if subject.text is not None:
            count = lines.count(room.width)
            least = _LEAST_TEXT if subject.text.document.tape or not self._on_lines else 3
            most = room.height - least if subject.lines_first else room.height // 2
            above = min(count + 2, most) if count and most > 2 else 0
            self._on_lines = self._on_lines and above > 0
        self._canvas.set_titles(subject.title, self.subtitle if subject.text is None else "")
        self.editor.set_titles(subject.text_title if above else subject.title, self.subtitle)
        self._canvas.set_class(self.has_keyboard and self._on_lines, "in-use")
        self.editor.set_class(self.has_keyboard and not self._on_lines, "in-use")
        top, bottom = room.split_horizontal(above)
        parts: dict[Widget, Region] = {self._canvas: top, self.editor: bottom}
        return {widget: region for widget, region in parts.items() if region.height}

    def scroll(self, pages: int) -> None:
        in_lines = self._on_lines and self.subject and (self.subject.text is None or self.has_keyboard)
        if self._lines is not None and in_lines:
            self._lines.scroll(pages * max(1, self._canvas.size.height - 2))
        else:
            self.editor.scroll_rows(pages * max(1, self.editor.size.height - 2))

    def hints(self) -> Hints | None:
        if not self.has_keyboard or self.subject is None:
            return None
        line = self._lines.current if self._lines and self._on_lines else None
        other = self.subject.text_title.lower() if self._on_lines else "above" if self._canvas.display else ""
        commands = {"choose_reference": "another", "close_reference": "close", "back": "back"}
        return [
            ("escape", "to the chapter"),
            ("enter", line.verb if line and line.deed else ""),
            ("tab", other),
            *((key, word) for name, word in commands.items() if (key := self._desk.shell.key_of(name))),
        ]

    def take(self, event: events.Key | events.Paste) -> None:
        """Words typed at the lines go under the subject's text, or else to the chapter: never nowhere."""
        if not self._on_lines or self._lines is None or self.subject is None:
            self.editor.take(event)
        elif isinstance(event, events.Paste) or is_typed(event.key, event.character):
            if text := self.subject.text:
                text.document.go_to_end()
                text.document.insert("\n\n" if text.document.current_line() else "")
                self._turn(to_lines=False)
            else:
                self.give_keyboard(False)
            self._desk.editors.in_use.take(event)
        elif event.key == "escape":
            self.give_keyboard(False)
        elif event.key == "tab":
            self._turn(to_lines=self.subject.text is None)
        elif event.key == "enter":
            self._act()
        elif event.key in ("down", "pagedown") and self.subject.text and self._lines.at_last:
            self._turn(to_lines=False)
        elif self._lines.key(event.key):
            self._desk.shell.footer.redraw()

    def _open(self, subject: Subject) -> None:
        self._lines = SubjectLines(subject, self._canvas, lambda: self.has_keyboard and self._on_lines)
        subject.redraw = self._draw_again
        self._lines.place = self._visited.get(subject, (0, 0))
        self._on_lines = subject.text is None or subject.lines_first
        if (text := subject.text) is not None:
            text.catch_up()
            text.document.cards_locked = self._desk.document.cards_locked
            if isinstance(text, ChapterText):
                self.editor.face = partial(self._desk.game.face, text)
            self.editor.placeholder = subject.placeholder
            self._desk.editors.bind(self.editor, text)

    def _turn(self, to_lines: bool) -> None:
        self._on_lines = to_lines
        self.give_keyboard(True)

    def _act(self) -> None:
        if self._lines and (line := self._lines.current) and line.deed:
            self._desk.shell.run_handler("reference.opening:do", line.deed)

    def _click(self, y: int) -> None:
        """The first click picks a line, and a second acts on it."""
        if self._lines is not None and self._desk.shell.dialog is None:
            before = self._lines.index if self.has_keyboard and self._on_lines else None
            if self._lines.point_at(y) and self._lines.index == before:
                self._act()
            else:
                self._turn(to_lines=True)

    def _key_in_text(self, event: KeyPressed) -> None:
        if event.taken or self.subject is None or event.text is not self.subject.text:
            return
        if event.key == "escape":
            event.taken = True
            self.give_keyboard(False)
        elif event.key == "tab" and self._canvas.display:
            event.taken = True
            self._turn(to_lines=True)

    def _follow_cursor(self, event: CursorMoved) -> None:
        """The keyboard goes where a click or a command has put a cursor."""
        if event.text is self._desk.text:
            if self.has_keyboard:
                self.give_keyboard(False)
        elif self._on_lines or not self.has_keyboard:
            self._turn(to_lines=False)

    def _follow_command(self, event: CommandStarted) -> None:
        if self.has_keyboard and not event.command.in_reference:
            self.give_keyboard(False)

    def _follow_change(self, event: CampaignChanged) -> None:
        if (subject := self.subject) is None or event.only_typing:
            return
        if subject.exists(self._desk, subject.key):
            self._draw_again()
        elif not (subject.text and subject.text.pending):
            self.show(None)

    def _draw_again(self) -> None:
        if self._lines is not None and self.subject and self.subject.exists(self._desk, self.subject.key):
            self._lines.forget()
            self._changed()
            self._canvas.redraw()
