"""The part of the screen that is the shell's own: the footer, and the frame in which dialogs appear."""

from collections.abc import Callable

from textual import events
from textual.screen import Screen
from textual.widget import Widget

from journal_tui.ui.drawing.canvas import Canvas


class ShellScreen(Screen[None], inherit_css=False):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.footer, self.dialog = Canvas("footer"), Canvas("dialog")
        self.backdrop = Canvas("backdrop")
        """A list that fills the screen stays in sight, faded, behind what is asked about one of its rows."""
        self.resized: Callable[[], None] = lambda: None
        self.keyboard_holder: Widget | None = None
        """What shows the cursor while no dialog is open."""
        self.take: Callable[[events.Key | events.Paste], None] = lambda _event: None
        """Gets each paste, and each key that is no command's."""

    def on_resize(self) -> None:
        self.resized()

    def make_way(self, rows: int, fade: bool) -> None:
        """Leaves that many rows at the bottom, and fades what is behind a dialog elsewhere."""
        raise NotImplementedError
