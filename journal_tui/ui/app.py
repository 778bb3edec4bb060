"""The app: one screen, one desk at a time, and keys taken strictly in the order typed."""

import gc
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.filter import LineFilter

from journal_tui.errors import JournalError, StorageError
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.journal import Journal
from journal_tui.prose.text import printable
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.rows import key_hint, key_name, row_width
from journal_tui.ui.drawing.themes import DEFAULT_THEME, filters_for, load_theme
from journal_tui.ui.features.table import COMMANDS, FOOTER
from journal_tui.ui.panes.screen import MainScreen
from journal_tui.ui.settings.preferences import load_preferences
from journal_tui.ui.shell.command import load
from journal_tui.ui.shell.shell import Shell
from journal_tui.ui.terminal.lifeline import Lifeline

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
        self.notes = ""
        """The same, for what is no failure."""
        self._wound_up = self._crashed = False
        self._line_filters: Sequence[LineFilter] = ()
        self._dress(campaign)
        self._first = campaign, chapter

    def get_default_screen(self) -> MainScreen:
        self.main = MainScreen(self.arrange_screen)
        self.shell = Shell(self, self.main)
        self.shell.idle_hints = self._footer_hints
        self.shell.has_text = lambda: self.desk is not None
        campaign, chapter = self._first
        if campaign is not None:
            self.desk = Desk(self, campaign, chapter)
        self._set_up_editor()
        self._arrange_panes()
        return self.main

    def _build_driver(
        self, headless: bool, inline: bool, mouse: bool, size: tuple[int, int] | None
    ) -> Driver:
        driver = super()._build_driver(headless, inline, mouse, size)
        if not headless:
            self._lifeline = Lifeline(self, driver)
        return driver

    def on_mount(self) -> None:
        if self.desk is None:
            self.run_command("campaigns")
        else:
            self.main.set_focus(self.main.editor, scroll_visible=False)
            self.call_after_refresh(self._after_first_paint)

    def on_unmount(self) -> None:
        self.wind_up()

    def wind_up(self) -> None:
        """Whatever the app is ending for, the text is saved or rescued. It may be called twice."""
        self.shell.guard(self.shell.keep_stray_words)
        self._tell(self.drop_campaign())
        if self.shell.dialogs and not self._wound_up:
            self.notes = load("safety.leaving:keep_dialog_text")(self)
        self._wound_up = True
        self.shell.stop()

    def _tell(self, trouble: str) -> None:
        self.trouble = f"{self.trouble}\n{trouble}".strip()

    def _after_first_paint(self) -> None:
        if self.desk is not None:
            self.shell.guard(self.desk.start)
        if not self.is_headless:
            gc.freeze()  # else a full collection now and then stalls a key
            gc.set_threshold(2000)

    # Campaigns

    def open_campaign(self, campaign: Campaign, chapter: int | None = None) -> None:
        self.close_campaign()
        self._dress(campaign)
        self.desk = Desk(self, campaign, chapter)
        self._set_up_editor()
        self._arrange_panes()
        self.desk.panes.refresh()
        self._after_first_paint()

    def close_campaign(self) -> None:
        if self.desk is not None:
            self.desk.close()
            self.desk = None

    def apply_preferences(self) -> None:
        """After `preferences` has been read again, or focus mode has changed."""
        self.keys = self.preferences.app_keys()
        self._dress(self.desk.campaign if self.desk else None)
        self._set_up_editor()
        self.arrange_screen()
        for hook in self.desk.preference_hooks if self.desk else ():
            hook()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return self._line_filters

    def _dress(self, campaign: Campaign | None) -> None:
        """Puts on the theme, and fits it to what the terminal can show."""
        try:
            theme = load_theme(self.preferences.theme, campaign.row.rules if campaign else "")
        except JournalError as mistake:
            self.preferences.mistakes.append(str(mistake))
            theme = load_theme(DEFAULT_THEME)
        filters = filters_for(theme, self.console, self.no_color, self.preferences.ascii)
        changed = [type(each) for each in filters] != [type(each) for each in self._line_filters]
        self._line_filters = filters
        self.register_theme(theme)
        self.theme = theme.name
        if changed and self.is_running:
            self.refresh_css()

    def _set_up_editor(self) -> None:
        preferences, editor = self.preferences, self.main.editor
        focus = self.desk is not None and self.desk.panes.hidden
        editor.keys = preferences.editor_keys()
        editor.smart_punctuation = preferences.smart_punctuation
        editor.typewriter = focus or preferences.typewriter
        editor.card_mode = preferences.focus_cards if focus else preferences.cards

    def drop_campaign(self) -> str:
        """Closes it come what may. If the text could not be saved, says why and where it is."""
        desk, self.desk = self.desk, None
        if desk is None:
            return ""
        unsaved = desk.autosave.save_at_last()
        try:
            desk.close()
        except Exception as bug:
            desk.closed = True
            if not isinstance(bug, JournalError):
                self.crash(bug)
        return unsaved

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
        for hook in self.desk.command_hooks if self.desk else ():
            hook(name)

    async def _at_desk(self, handler: str, *arguments: object) -> None:
        """The text is saved before a command, and the screen catches up after it."""
        desk = self.desk
        if desk is None:
            return
        desk.reload()
        if desk.panes.moment is None:  # typed ahead of the panes, which settle who is in play
            desk.panes.refresh()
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
            self._tell(self.desk.autosave.save_at_last())
        message = report(error)
        if not self._crashed:
            self._crashed = True
            self._tell(message)
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        self._close_messages_no_wait()

    def panic(self, *renderables: Any) -> None:
        self._close_messages_no_wait()


def run(journal: Journal, campaign: Campaign | None = None, chapter: int | None = None) -> str:
    """Runs the app until the writer leaves, and returns what went wrong, if anything did."""
    app = JournalApp(journal, campaign, chapter)
    try:
        app.run()
    finally:
        if hasattr(app, "shell"):
            app.wind_up()
    if app.notes:
        with suppress(OSError):
            print(*map(printable, app.notes.split("\n")), sep="\n", file=sys.stderr)
    return app.trouble
