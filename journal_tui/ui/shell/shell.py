"""Runs commands, shows their dialogs and messages, and hands each key to whatever should get it."""

import asyncio
import os
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Protocol, TypeVar

from textual import events
from textual.app import App
from textual.geometry import Size

from journal_tui.errors import JournalError
from journal_tui.ui.drawing.rows import key_name
from journal_tui.ui.settings.preferences import Preferences
from journal_tui.ui.shell.command import Command
from journal_tui.ui.shell.dialogs.base import Dialog
from journal_tui.ui.shell.events import (
    BackInTheText,
    CommandFinished,
    CommandStarted,
    DialogsLeft,
    Events,
    LeftTheText,
    PreferencesChanged,
    ScreenResized,
)
from journal_tui.ui.shell.footer import Footer
from journal_tui.ui.shell.leader import Leader
from journal_tui.ui.shell.screen import ShellScreen
from journal_tui.ui.shell.second_keys import LEADER, kept_here

T = TypeVar("T")

_LONGEST_HOLD = 5.0
"""Seconds for which keys wait on a command that is neither asking anything nor done."""
_OVER_DIALOGS = ("quit", "help", LEADER)


class Host(Protocol):
    """What the shell asks of the app above it."""

    async def call_handler(self, handler: str, *arguments: object) -> Any: ...

    def crash(self, bug: Exception) -> None: ...


class Shell:
    preferences: Preferences
    keys: dict[str, str]
    """Each key, and the command that it runs."""

    def __init__(
        self,
        app: App[None],
        host: Host,
        screen: ShellScreen,
        commands: Mapping[str, Command],
        in_footer: Sequence[str],
    ) -> None:
        """Call `set_preferences` before the first key."""
        self.app, self.commands = app, commands
        self.events = Events()
        self.dialogs: list[Dialog[Any]] = []
        self.leader = Leader(kept_here(os.environ))
        self.footer = Footer(screen.footer, lambda: self.dialog, app.simulate_key, self.leader.as_pressed)
        self.beside_text = False
        """A chapter is open, so stray words can be sent to it."""
        self._host, self._screen, self._in_footer = host, screen, in_footer
        self._behind: Dialog[Any] | None = None
        self._left: dict[Dialog[Any], None] = {}
        self._answered: dict[Dialog[Any], None] = {}
        self._ready = asyncio.Event()
        self._ready.set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._timers: set[asyncio.TimerHandle] = set()
        self._message_timer: asyncio.TimerHandle | None = None
        screen.resized = self._resized
        screen.dialog.draw = lambda width, height: self.dialog.draw(width, height) if self.dialog else []
        screen.dialog.clicked = lambda x, y: self._to_dialog(lambda dialog: dialog.click(x, y))
        screen.dialog.scrolled = lambda rows: self._to_dialog(lambda dialog: dialog.scroll(rows))

    @property
    def dialog(self) -> Dialog[Any] | None:
        return self.dialogs[-1] if self.dialogs else None

    @property
    def size(self) -> Size:
        return self.app.size

    # Keys

    def set_preferences(self, preferences: Preferences) -> None:
        self.preferences, self.keys = preferences, preferences.app_keys()
        keys = {name: key for key, name in self.keys.items()}
        self.leader.keys = preferences.keys_of(LEADER)
        self.footer.usual = [
            (keys[name], self.commands[name].footer) for name in self._in_footer if name in keys
        ]
        self.events.send(PreferencesChanged())

    def key_of(self, command: str) -> str | None:
        return next((key for key, name in self.keys.items() if name == command), None)

    def keys_to(self, *commands: str) -> dict[str, str]:
        """Each key of these commands, with its command: for a dialog in which they work too."""
        return {key: name for key, name in self.keys.items() if name in commands}

    @property
    def undo_keys(self) -> dict[str, str]:
        """With their commands, for a list that changes the campaign and stays open."""
        return self.keys_to("undo_play", "redo_play")

    def name_key(self, key: str) -> str:
        """As it is pressed in this terminal."""
        return key_name(self.leader.as_pressed(key))

    def key_for(self, command: str) -> str:
        """How to reach a command, in a few characters."""
        key = self.key_of(command)
        return self.name_key(key) if key else f"“{self.commands[command].title}” in the palette"

    async def take(self, event: events.Key | events.Paste) -> None:
        """Returns when the next key may come."""
        await self.ready()
        self.guard(lambda: self._hear(event))
        await self.ready()

    async def ready(self) -> None:
        if not self._ready.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._ready.wait(), _LONGEST_HOLD)
            self._ready.set()

    def _hear(self, event: events.Key | events.Paste) -> None:
        meant = self.leader.translate(event)
        if self.footer.after_leader != (hints := self.leader.hints()):
            self.footer.after_leader = hints
            self.clear_message()
            self.redraw()
        if meant is not None:
            self._route(meant)

    def _route(self, event: events.Key | events.Paste) -> None:
        command = self.keys.get(event.key) if isinstance(event, events.Key) else None
        if self.dialog is None and command is None:
            self._screen.take(event)
        elif isinstance(event, events.Paste):
            self._to_dialog(lambda dialog: dialog.paste(event.text))
        elif not (self.dialog and self._dialog_key(self.dialog, event.key, event.character)) and command:
            self.clear_message()
            self.run(command)

    # Commands

    def run(self, command: str) -> None:
        """As its key would."""
        if self.dialog is None or command in _OVER_DIALOGS:
            self.start(lambda: self.perform(command))

    def run_handler(self, handler: str, *arguments: object) -> None:
        """Starts a function under `ui.features` as if it were a command."""
        if self.dialog is None:
            self.start(lambda: self.call_handler(handler, *arguments))

    async def perform(self, command: str, *arguments: object) -> Any:
        """Runs a command to its end, from inside another. It is how one area reaches another's screens."""
        self.events.send(CommandStarted(self.commands[command]))
        result = await self.call_handler(self.commands[command].handler, *arguments)
        self.events.send(CommandFinished(command))
        return result

    async def call_handler(self, handler: str, *arguments: object) -> Any:
        return await self._host.call_handler(handler, *arguments)

    def start(self, command: Callable[[], Awaitable[object]]) -> None:
        """Keys wait until it shows a dialog or ends, so none goes astray."""

        async def keeping_answers() -> None:
            try:
                await command()
            except JournalError:
                self._left |= self._answered  # what was typed for it has gone nowhere
                raise

        self._ready.clear()
        if not self.dialogs:
            self.guard(lambda: self.events.send(LeftTheText()))
        self.spawn(keeping_answers).add_done_callback(lambda _task: self._finish())

    def spawn(self, work: Callable[[], Awaitable[object]]) -> "asyncio.Task[None]":
        """Runs something beside the writer's typing. A refusal becomes a message."""

        async def guarded() -> None:
            try:
                await work()
            except JournalError as error:
                self.say(str(error), "bad")
            except Exception as bug:
                self._host.crash(bug)

        task = asyncio.create_task(guarded())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    @contextmanager
    def meanwhile(self, work: Callable[[], Awaitable[object]]) -> Iterator[None]:
        """Spawns work that is only wanted for so long, as while a dialog is open."""
        task = self.spawn(work)
        try:
            yield
        finally:
            task.cancel()

    def later(self, seconds: float, call: Callable[[], object]) -> asyncio.TimerHandle:
        def fire() -> None:
            self._timers.discard(timer)
            self.guard(call)

        timer = asyncio.get_running_loop().call_later(seconds, fire)
        self._timers = {timer, *(other for other in self._timers if not other.cancelled())}
        return timer

    def after_painting(self, call: Callable[[], object]) -> None:
        self.app.call_after_refresh(self.guard, call)

    def guard(self, call: Callable[[], object]) -> None:
        try:
            call()
        except JournalError as error:
            self.say(str(error), "bad")
        except Exception as bug:
            self._host.crash(bug)

    def crash(self, bug: Exception) -> None:
        self._host.crash(bug)

    def interrupt(self) -> None:
        """Ends every command, and its dialogs with it."""
        for task in self._tasks:
            task.cancel()

    def stop(self) -> None:
        self.interrupt()
        for timer in self._timers:
            timer.cancel()

    def _finish(self) -> None:
        if not self.dialogs:
            self._behind = None
            self.guard(self.report_left_dialogs)
            self.guard(lambda: self.events.send(BackInTheText()))
        self._settle()

    def _settle(self) -> None:
        self._ready.set()
        if self.app.is_running:
            self.guard(self.redraw)

    # Dialogs

    async def show(self, dialog: Dialog[T]) -> T | None:
        result: asyncio.Future[T | None] = asyncio.get_running_loop().create_future()

        def close(value: T | None) -> None:
            if not result.done():
                self._ready.clear()
                result.set_result(value)

        dialog.close, dialog.redraw, dialog.beside_text = close, self.redraw, self.beside_text
        if dialog.placement != "center":
            self._behind = None
        self.dialogs.append(dialog)
        self._left.pop(dialog, None)
        self._settle()
        try:
            value = await result
        finally:
            self.dialogs.remove(dialog)
        if dialog.placement == "full" and value is not None:
            self._leave_behind(dialog)
        if value is None or dialog.stray_words():
            self._left[dialog] = None
        else:
            self._answered[dialog] = None
        return value

    async def confirm(self, title: str, text: str, action: str) -> bool:
        from journal_tui.ui.shell.dialogs.pager import Confirmation

        return await self.show(Confirmation(title, text, action)) is not None

    def report_left_dialogs(self) -> None:
        """Only once the command has ended, since it may show a dialog again or move the cursor."""
        left, self._left = [each for each in self._left if each.for_the_text or each.unsaved_text()], {}
        self._answered = {}
        if left:
            self.events.send(DialogsLeft(left))

    def redraw(self) -> None:
        """Puts the top dialog in its place, and brings the footer up to date."""
        screen, dialog = self._screen, self.dialog
        columns, rows = self.size
        screen.dialog.display = dialog is not None
        below, footer = 0, len(self.footer.rows(columns - 2))
        behind = self._behind if dialog else None
        screen.backdrop.display = behind is not None
        for canvas, shown in ((screen.backdrop, behind), (screen.dialog, dialog)):
            if shown is not None:
                left, top, width, height = shown.frame(columns, rows - 1 - footer)
                below = height if shown.placement == "bottom" else 0
                canvas.styles.width, canvas.styles.height, canvas.styles.offset = (
                    width,
                    height,
                    (left, top + 1),
                )
                canvas.set_titles(shown.title)
                canvas.redraw()
        screen.make_way(footer + below, fade=dialog is not None and not below)
        focus = screen.keyboard_holder if dialog is None else None
        if screen.focused is not focus:
            screen.set_focus(focus, scroll_visible=False)
        self.footer.redraw()

    def clear_backdrop(self) -> None:
        """For a command that has finished with a full dialog, and goes on to others."""
        self._behind = None

    def _leave_behind(self, dialog: Dialog[Any]) -> None:
        """As last drawn, since what it shows may be about to change."""
        rows, self._behind = self._screen.dialog.rows, dialog
        self._screen.backdrop.draw = lambda _width, _height: rows

    def _resized(self) -> None:
        self.events.send(ScreenResized())
        self.redraw()

    def _dialog_key(self, dialog: Dialog[Any], key: str, character: str | None) -> bool:
        """Says whether it took the key."""
        taken = dialog.press(key, character)
        self.clear_message()
        if self._ready.is_set():
            self.redraw()
        return taken

    def _to_dialog(self, act: Callable[[Dialog[Any]], None]) -> None:
        if (dialog := self.dialog) is not None:
            self.guard(lambda: act(dialog))
            self.redraw()

    # Messages

    def say(self, text: str, look: str = "") -> None:
        """A message in the footer, for as long as it takes to read."""
        self.clear_message()
        self.footer.message = text, look
        self._message_timer = self.later(3 + len(text) / 15, self.clear_message)
        self.redraw()

    def clear_message(self) -> None:
        if self._message_timer is not None:
            self._message_timer.cancel()
            self.footer.message = self._message_timer = None
            self.redraw()
