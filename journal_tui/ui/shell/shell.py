"""Runs commands, shows their dialogs and messages, and hands each key to whatever should get it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

from journal_tui.errors import JournalError
from journal_tui.ui.drawing.rows import Row, flowed, key_hint, row_width, wrapped
from journal_tui.ui.panes.screen import MainScreen
from journal_tui.ui.shell.command import load

if TYPE_CHECKING:
    from journal_tui.ui.app import JournalApp
    from journal_tui.ui.shell.dialogs.base import Dialog

T = TypeVar("T")

_LONGEST_HOLD = 5.0
"""Seconds for which keys wait on a command that is neither asking anything nor done."""


class Shell:
    def __init__(self, app: "JournalApp", screen: MainScreen) -> None:
        self.app = app
        self.screen = screen
        self.dialogs: list[Dialog[Any]] = []
        self.message: tuple[str, str] | None = None
        self.idle_hints: Callable[[], list[tuple[str, str]]] = list
        self.has_text: Callable[[], bool] = lambda: False
        self._left: dict[Dialog[Any], None] = {}
        """The dialogs that were closed with words still in them, since the command began."""
        self._ready = asyncio.Event()
        self._ready.set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._timers: set[asyncio.TimerHandle] = set()
        self._message_timer: asyncio.TimerHandle | None = None
        self._footer_keys: list[list[tuple[int, str]]] = []
        screen.footer.draw = lambda width, _height: self._footer(width)
        screen.footer.clicked = self._footer_clicked
        screen.dialog.draw = lambda width, height: self.dialog.draw(width, height) if self.dialog else []
        screen.dialog.clicked = lambda x, y: self._to_dialog(lambda dialog: dialog.click(x, y))
        screen.dialog.scrolled = lambda rows: self._to_dialog(lambda dialog: dialog.scroll(rows))

    @property
    def dialog(self) -> "Dialog[Any] | None":
        return self.dialogs[-1] if self.dialogs else None

    # Commands

    def start(self, command: Callable[[], Awaitable[None]]) -> None:
        """Runs a command. Keys wait until it shows a dialog or ends, so none goes astray."""
        self._ready.clear()
        self.spawn(command).add_done_callback(lambda _task: self._finish())

    def spawn(self, work: Callable[[], Awaitable[None]]) -> "asyncio.Task[None]":
        """Runs something beside the writer's typing. A refusal becomes a message."""

        async def guarded() -> None:
            try:
                await work()
            except JournalError as error:
                self.say(str(error), "bad")
            except Exception as bug:
                self.app.crash(bug)

        task = asyncio.create_task(guarded())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def later(self, seconds: float, call: Callable[[], object]) -> asyncio.TimerHandle:
        def fire() -> None:
            self._timers.discard(timer)
            self.guard(call)

        timer = asyncio.get_running_loop().call_later(seconds, fire)
        self._timers = {timer, *(other for other in self._timers if not other.cancelled())}
        return timer

    def guard(self, call: Callable[[], object]) -> None:
        try:
            call()
        except JournalError as error:
            self.say(str(error), "bad")
        except Exception as bug:
            self.app.crash(bug)

    async def ready(self) -> None:
        if not self._ready.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._ready.wait(), _LONGEST_HOLD)
            self._ready.set()

    def interrupt(self) -> None:
        """Ends every command, and its dialogs with it."""
        for task in self._tasks:
            task.cancel()

    def stop(self) -> None:
        self.interrupt()
        for timer in self._timers:
            timer.cancel()

    # Dialogs

    async def show(self, dialog: "Dialog[T]") -> T | None:
        result: asyncio.Future[T | None] = asyncio.get_running_loop().create_future()

        def close(value: T | None) -> None:
            if not result.done():
                self._ready.clear()
                result.set_result(value)

        dialog.close, dialog.redraw = close, self.redraw
        dialog.beside_text = self.has_text()
        self.dialogs.append(dialog)
        self._left.pop(dialog, None)
        self._settle()
        try:
            value = await result
        finally:
            self.dialogs.remove(dialog)
        if value is None or dialog.stray_words():
            self._left[dialog] = None
        return value

    def keep_stray_words(self) -> None:
        """Only once the command has ended, since it may show a dialog again or move the cursor."""
        left, self._left = [each for each in self._left if each.for_the_text or each.unsaved_text()], {}
        if left:
            load("safety.stray_words:keep")(self.app, left)

    async def confirm(self, title: str, text: str, action: str) -> bool:
        from journal_tui.ui.shell.dialogs.reader import Reader

        question = Reader(title, text, keys={"enter": action}, width=64)
        question.cancel_hint = "cancel"
        return await self.show(question) is not None

    def dialog_key(self, key: str, character: str | None) -> bool:
        """Says whether the dialog took it."""
        dialog = self.dialogs[-1]
        taken = dialog.send_strays(key) or dialog.key(key, character)
        if not taken and key == "escape":
            dialog.close(None)
        self.clear_message()
        if self._ready.is_set():
            self.redraw()
        return taken or key == "escape"

    def dialog_paste(self, text: str) -> None:
        self._to_dialog(lambda dialog: dialog.paste(text))

    def redraw(self) -> None:
        """Puts the top dialog in its place, and brings the footer up to date."""
        screen, dialog = self.screen, self.dialog
        columns, rows = self.app.size
        screen.dialog.display = dialog is not None
        below = 0
        if dialog is not None:
            left, top, width, height = dialog.frame(columns, rows - 1 - len(self._footer(columns - 2)))
            below = height if dialog.placement == "bottom" else 0
            styles = screen.dialog.styles
            styles.width, styles.height, styles.offset = width, height, (left, top + 1)
            screen.dialog.set_titles(dialog.title)
            screen.dialog.redraw()
        screen.make_way(below, fade=dialog is not None and not below)
        focus = screen.editor if dialog is None and screen.editor.display else None
        if screen.focused is not focus:
            screen.set_focus(focus, scroll_visible=False)
        self.redraw_footer()

    def _to_dialog(self, act: Callable[["Dialog[Any]"], None]) -> None:
        if (dialog := self.dialog) is not None:
            self.guard(lambda: act(dialog))
            self.redraw()

    def _finish(self) -> None:
        if not self.dialogs:
            self.guard(self.keep_stray_words)
        self._settle()

    def _settle(self) -> None:
        self._ready.set()
        if self.app.is_running:
            self.guard(self.redraw)

    # The footer

    def say(self, text: str, look: str = "") -> None:
        """A message in the footer, for as long as it takes to read."""
        self.clear_message()
        self.message = text, look
        self._message_timer = self.later(3 + len(text) / 15, self.clear_message)
        self.redraw()

    def clear_message(self) -> None:
        if self._message_timer is not None:
            self._message_timer.cancel()
            self.message = self._message_timer = None
            self.redraw()

    def redraw_footer(self) -> None:
        self.screen.footer.set_height(len(self._footer(self.app.size.width - 2)))
        self.screen.footer.redraw()

    def _footer(self, width: int) -> list[Row]:
        dialog, rows = self.dialog, []
        if self.message is not None:
            rows = wrapped(self.message[0], width, f"{self.message[1]} bold")[:4]
        if dialog is None:
            hints = [] if rows else self.idle_hints()
        else:
            strays = dict(dialog.stray_hints())
            own = [hint for hint in dialog.hints() if hint[0] not in strays]
            hints = [*strays.items(), *own, ("escape", dialog.cancel_hint)]
        hints = [(key, action) for key, action in hints if action]
        laid_out = flowed((key_hint(*hint) for hint in hints), width)[: 3 if dialog else 1]
        self._footer_keys = [[] for _ in rows]
        keys = iter(hints)
        for row in laid_out:
            starts = [index for index, (_, look) in enumerate(row) if look == "key"]
            self._footer_keys.append([(row_width(row[:index]), next(keys)[0]) for index in starts])
        return [*rows, *laid_out] or [[]]

    def _footer_clicked(self, x: int, y: int) -> None:
        keys = [key for row in self._footer_keys[y : y + 1] for start, key in row if start <= x]
        if keys:
            self.app.simulate_key(keys[-1])
