"""The one screen: a header, the panes and the text, inside the shell's footer and dialogs."""

from textual import events
from textual.app import ComposeResult
from textual.widget import Widget

from journal_tui.prose.blocks import CardFace
from journal_tui.prose.clipboard import Clipboard
from journal_tui.prose.document import Document
from journal_tui.ui.drawing.canvas import Canvas
from journal_tui.ui.editor.widget import ChapterEditor
from journal_tui.ui.shell.screen import ShellScreen

THREE_COLUMNS_FROM = 100
"""Narrower than this, the side panes fold away into a line above the text."""
WIDEST_TEXT = 88
_SIDE_WIDTHS = ((180, (40, 44)), (150, (30, 38)), (116, (26, 32)), (0, (24, 28)))
"""From each width of the screen on, the widths of the sheet and of the right-hand panes."""


class Column(Widget):
    """Holds the two right-hand panes."""


class MainScreen(ShellScreen):
    DEFAULT_CSS = """
    MainScreen { layout: horizontal; layers: base dialog; overflow: hidden; background: $background; }
    #header, #banner { dock: top; height: 1; padding: 0 1; }
    #header { background: $surface; }
    #banner { margin-top: 1; }
    #footer { dock: bottom; height: 1; padding: 0 1; background: $surface; }
    #sheet, #moves, #ties, ChapterEditor, #dialog {
        border: round $foreground 30%; border-title-color: $foreground 70%; border-subtitle-color: $warning;
        padding: 0 1;
    }
    #sheet { width: 26; height: 100%; border-title-color: $primary; border-title-style: bold; }
    Column { width: 32; height: 100%; }
    #moves { height: 3fr; }
    #ties { height: 2fr; }
    ChapterEditor { padding: 0 0 0 1; }
    MainScreen.focus-mode ChapterEditor { border: none; }
    MainScreen.focus-mode #header, MainScreen.focus-mode #footer { background: $background; }
    #dialog {
        display: none; border: round $primary; border-title-color: $primary; border-title-style: bold;
        background: $surface; layer: dialog; position: absolute;
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self.editor = ChapterEditor(Document(), lambda _card: CardFace(()), Clipboard())
        self.header, self.banner = Canvas("header"), Canvas("banner")
        self.sheet, self.moves, self.ties = Canvas("sheet"), Canvas("moves"), Canvas("ties")
        self.column = Column(self.moves, self.ties)

    def compose(self) -> ComposeResult:
        yield from (self.header, self.banner, self.sheet, self.editor, self.column, self.footer, self.dialog)

    def keyboard_holder(self) -> Widget | None:
        return self.editor if self.editor.display else None

    def take(self, event: events.Key | events.Paste) -> None:
        if self.editor.display:
            self.editor.take(event)

    def stand_empty(self) -> None:
        """With no campaign open."""
        self.arrange_panes(0, writing=False, side_panes=False)
        self.banner.display = False
        for canvas in (self.header, self.banner, self.sheet, self.moves, self.ties):
            canvas.clear()
        self.header.draw = lambda _width, _height: [[("journal-tui", "title")]]
        self.header.redraw()

    def arrange_panes(self, width: int, writing: bool, side_panes: bool, focus_width: int = 0) -> None:
        """With a `focus_width`, the text stands alone in a column that wide."""
        self.set_class(focus_width > 0, "focus-mode")
        self.editor.display = writing
        self.sheet.display = self.column.display = writing and side_panes
        sides = next(widths for least, widths in _SIDE_WIDTHS if width >= least)
        self.sheet.styles.width, self.column.styles.width = sides
        spare = max(0, width - sum(sides) * side_panes - WIDEST_TEXT - 5) // 2
        if focus_width:
            spare = max(0, width - focus_width - 3) // 2
        self.editor.styles.padding = (0, spare, 0, spare + 1)

    def make_way(self, rows: int, fade: bool) -> None:
        """Keeps the card being played above a dialog at the bottom, and fades what is behind any other."""
        for behind in (self.sheet, self.editor, self.moves, self.ties):
            behind.styles.text_opacity = 0.35 if fade else 1.0
        for pane in (self.sheet, self.editor, self.column):
            pane.styles.margin = (0, 0, rows, 0)
