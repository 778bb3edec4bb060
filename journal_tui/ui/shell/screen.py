"""The part of the screen that is the shell's own: the footer, and the frame in which dialogs appear."""

from collections.abc import Callable

from textual import events
from textual.screen import Screen
from textual.widget import Widget

from journal_tui.ui.drawing.canvas import Canvas


class ShellScreen(Screen[None]):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.footer, self.dialog = Canvas("footer"), Canvas("dialog")
        self.resized: Callable[[], None] = lambda: None

    def on_resize(self) -> None:
        self.resized()

    def keyboard_holder(self) -> Widget | None:
        """What has the keyboard while no dialog is open."""
        raise NotImplementedError

    def take(self, event: events.Key | events.Paste) -> None:
        """Hands it a key that is no command's, or a paste."""
        raise NotImplementedError

    def make_way(self, rows: int, fade: bool) -> None:
        """Leaves that many rows for a dialog at the bottom, or fades behind any other."""
        raise NotImplementedError
