"""The app: one screen, one desk at a time, and keys taken strictly in the order typed."""

import asyncio
import gc
import signal
from contextlib import suppress
from typing import Any

from textual import events
from textual.app import App

from journal_tui.errors import JournalError, StorageError
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.journal import Journal
from journal_tui.ui.commands.command import load
from journal_tui.ui.commands.table import COMMANDS, FOOTER
from journal_tui.ui.desk import Desk
from journal_tui.ui.layout import MainScreen
from journal_tui.ui.preferences import load_preferences
from journal_tui.ui.rows import key_hint, key_name, row_width
from journal_tui.ui.shell import Shell
from journal_tui.ui.themes import DEFAULT_THEME, load_theme

_OVER_DIALOGS = ("quit", "help")


class JournalApp(App[None], inherit_bindings=False):
    TITLE = "journal-tui"
    ENABLE_COMMAND_PALETTE = False  # ours is a dialog like any other, so typed-ahead keys reach it
    AUTO_FOCUS = None

    def __init__(
        self, journal: Journal, campaign: Campaign | None = None, chapter: int | None = None
    ) -> None:
        super().__init__()
        self.journal = journal
        self.desk: Desk | None = None
        self.preferences = load_preferences()
        self.keys = self.preferences.app_keys()
        self.trouble = ""
        """What to tell the writer once the terminal is theirs again."""
        self.register_theme(load_theme(DEFAULT_THEME))
        self.theme = DEFAULT_THEME
        self._first = campaign, chapter

    def get_default_screen(self) -> MainScreen:
        self.main = MainScreen(self.arrange_screen)
        self.shell = Shell(self, self.main)
        self.shell.idle_hints = self._footer_hints
        campaign, chapter = self._first
        if campaign is not None:
            self.desk = Desk(self, campaign, chapter)
        self._set_up_editor()
        self._arrange_panes()
        return self.main

    def on_mount(self) -> None:
        for name in () if self.is_headless else ("SIGTERM", "SIGHUP", "SIGINT"):
            with suppress(AttributeError, NotImplementedError):  # Windows has neither
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), self.exit)
        if self.desk is None:
            self.run_command("campaigns")
        else:
            self.main.set_focus(self.main.editor, scroll_visible=False)
            self.call_after_refresh(self._after_first_paint)

    def on_unmount(self) -> None:
        self.shell.stop()
        try:
            self.close_campaign()
        except JournalError as error:
            self.trouble = f"Your last changes could not be saved: {error} {self.trouble}"

    def _after_first_paint(self) -> None:
        if self.desk is not None:
            self.shell.guard(self.desk.start)
        if not self.is_headless:
            gc.freeze()  # else a full collection now and then stalls a key
            gc.enable()

    # Campaigns

    def open_campaign(self, campaign: Campaign, chapter: int | None = None) -> None:
        self.close_campaign()
        self.desk = Desk(self, campaign, chapter)
        self._set_up_editor()
        self._arrange_panes()
        self._after_first_paint()

    def close_campaign(self) -> None:
        if self.desk is not None:
            self.desk.close()
            self.desk = None

    def apply_preferences(self) -> None:
        """After `preferences` has been read again, or focus mode has changed."""
        self.keys = self.preferences.app_keys()
        self._set_up_editor()
        self.arrange_screen()
        for hook in self.desk.preference_hooks if self.desk else ():
            hook()

    def _set_up_editor(self) -> None:
        preferences, editor = self.preferences, self.main.editor
        focus = self.desk is not None and self.desk.panes.hidden
        editor.keys = preferences.editor_keys()
        editor.smart_punctuation = preferences.smart_punctuation
        editor.typewriter = focus or preferences.typewriter
        editor.card_mode = preferences.focus_cards if focus else preferences.cards

    def arrange_screen(self) -> None:
        self._arrange_panes()
        self.shell.redraw()

    def _arrange_panes(self) -> None:
        if self.desk is not None:
            self.desk.panes.arrange()
            return
        self.main.arrange_panes(self.size.width, writing=False, side_panes=False)
        self.main.banner.display = False
        self.main.header.draw = lambda _width, _height: [[("journal-tui", "title")]]
        self.main.header.redraw()

    # Commands and keys

    def key_for(self, command: str) -> str:
        """How to reach a command, in a few characters."""
        key = next((key for key, name in self.keys.items() if name == command), None)
        return key_name(key) if key else f"“{COMMANDS[command].title}” in the palette"

    def run_command(self, name: str) -> None:
        if name in COMMANDS and (self.shell.dialog is None or name in _OVER_DIALOGS):
            self.shell.start(lambda: self.perform(name))

    def run_handler(self, handler: str, *arguments: object) -> None:
        """Starts a function under `ui.features` as if it were a command."""
        if self.shell.dialog is None:
            self.shell.start(lambda: self._at_desk(handler, *arguments))

    async def perform(self, name: str) -> None:
        """Runs a command to its end, from inside another."""
        command = COMMANDS[name]
        await (load(command.handler)(self) if command.anywhere else self._at_desk(command.handler))

    async def _at_desk(self, handler: str, *arguments: object) -> None:
        """The text is saved before a command, and the screen catches up after it."""
        desk = self.desk
        if desk is None:
            return
        desk.reload()
        try:
            await load(handler)(desk, *arguments)
        finally:
            if not desk.closed and self.is_running:
                with suppress(StorageError):
                    desk.reload()

    async def on_event(self, event: events.Event) -> None:
        # Textual passes a key through several queues, where one that opens a dialog can be overtaken.
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            await self.shell.ready()
            self.app_focus = True
            self.shell.guard(lambda: self._take(event))
            await self.shell.ready()
        else:
            await super().on_event(event)

    def _take(self, event: events.Key | events.Paste) -> None:
        shell, editor = self.shell, self.main.editor
        if isinstance(event, events.Paste):
            if shell.dialog is not None:
                shell.dialog_paste(event.text)
            elif self.desk is not None:
                editor.on_paste(event)
        elif shell.dialog is not None:
            if not shell.dialog_key(event.key, event.character) and event.key in self.keys:
                self.run_command(self.keys[event.key])
        elif event.key in self.keys:
            shell.clear_message()
            self.run_command(self.keys[event.key])
        elif self.desk is not None:
            editor.on_key(event)

    def _footer_hints(self) -> list[tuple[str, str]]:
        if self.desk is not None and (self.desk.panes.hints or self.desk.panes.hidden):
            return self.desk.panes.hints
        keys = {name: key for key, name in self.keys.items()}
        wanted = [
            (keys[name], COMMANDS[name].footer) for name in (*FOOTER, "help", "palette") if name in keys
        ]
        while len(wanted) > 2 and sum(row_width(key_hint(*hint)) + 2 for hint in wanted) > self.size.width:
            del wanted[-3]
        return wanted

    # Bugs

    def crash(self, bug: Exception) -> None:
        self._handle_exception(bug)

    def _handle_exception(self, error: Exception) -> None:
        """The text is saved first. Then the terminal is restored, and the traceback goes to a log."""
        from journal_tui.crashes import report

        if self.desk is not None:
            with suppress(Exception):
                self.desk.draft.save(self.desk.document.blocks())
        self.trouble = self.trouble or report(error)
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        self._close_messages_no_wait()

    def panic(self, *renderables: Any) -> None:
        self._close_messages_no_wait()


def run(journal: Journal, campaign: Campaign | None = None, chapter: int | None = None) -> str:
    """Runs the app until the writer leaves, and returns what went wrong, if anything did."""
    app = JournalApp(journal, campaign, chapter)
    app.run()
    return app.trouble
