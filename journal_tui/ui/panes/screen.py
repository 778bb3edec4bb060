"""The one screen: a header, the panes and the text, inside the shell's footer and dialogs."""

from collections.abc import Callable, Mapping

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.widget import Widget

from journal_tui.prose.blocks import CardFace
from journal_tui.prose.clipboard import Clipboard
from journal_tui.prose.document import Document
from journal_tui.ui.drawing.canvas import Canvas
from journal_tui.ui.editor.widget import ChapterEditor
from journal_tui.ui.shell.screen import ShellScreen


class MainScreen(ShellScreen):
    """It holds the widgets, and puts them where a desk's `Panes` say."""

    DEFAULT_CSS = """
    MainScreen { layers: base panes backdrop dialog; overflow: hidden; background: $background; }
    #header, #banner { dock: top; height: 1; padding: 0 1; }
    #header { background: $surface; }
    #banner { margin-top: 1; }
    #footer { dock: bottom; height: 1; padding: 0 1; background: $surface; }
    MainScreen .pane, #backdrop, #dialog {
        border: round $foreground 30%; border-title-color: $foreground 70%; border-subtitle-color: $warning;
        padding: 0 1; position: absolute; layer: panes; display: none;
    }
    #sheet, #reference, #reference-text { border-title-color: $primary; border-title-style: bold; }
    #text, #reference, #reference-text { border-subtitle-color: $foreground 70%; }
    #reference-text { padding: 0 0 0 1; }
    #reference.in-use, #reference-text.in-use { border: heavy $primary; }
    MainScreen.focus-mode #text { border: none; }
    MainScreen.focus-mode #header, MainScreen.focus-mode #footer { background: $background; }
    #backdrop { background: $surface; layer: backdrop; text-opacity: 35%; }
    #dialog {
        border: round $primary; border-title-color: $primary; border-title-style: bold;
        background: $surface; layer: dialog;
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self.editor = _editor("text", Clipboard())
        self.header, self.banner = Canvas("header"), Canvas("banner")
        self.sides = {name: Canvas(name, "pane") for name in ("plan", "sheet", "moves", "ties")}
        self.rows_below = 1
        """Taken by the footer, and by a dialog at the bottom."""
        self._panes: list[Widget] = [self.editor, *self.sides.values()]
        self._reference: tuple[Canvas, ChapterEditor] | None = None
        self._placed: dict[Widget, Region] = {}
        self._faded = False
        self._dragged: Callable[[int], None] | None = None
        self._forget_desk()

    def compose(self) -> ComposeResult:
        yield from (self.header, self.banner, *self._panes, self.footer, self.backdrop, self.dialog)

    async def reference_widgets(self) -> tuple[Canvas, ChapterEditor]:
        """They are made when first wanted, so that they cost nothing at start-up."""
        if self._reference is None:
            self._reference = Canvas("reference", "pane"), _editor("reference-text", self.editor.clipboard)
            self._panes += self._reference
            await self.mount(*self._reference)
        return self._reference

    def place(self, regions: Mapping[Widget, Region]) -> None:
        """Any other pane is hidden."""
        for pane in self._panes:
            region = regions.get(pane)
            if region != self._placed.get(pane):
                pane.display = region is not None
                if region is not None:
                    pane.styles.offset, (pane.styles.width, pane.styles.height) = region.offset, region.size
        self._placed = {pane: regions[pane] for pane in self._panes if pane in regions}

    def stand_empty(self) -> None:
        """With no campaign open."""
        self._forget_desk()
        self.place({})
        self.remove_class("focus-mode")
        self.banner.display = False
        for canvas in (self.header, self.banner, *self.sides.values()):
            canvas.clear()
        self.header.draw = lambda _width, _height: [[("journal-tui", "title")]]
        self.header.redraw()

    def make_way(self, rows: int, fade: bool) -> None:
        if fade != self._faded:
            self._faded = fade
            for pane in self._panes:
                pane.styles.text_opacity = 0.35 if fade else 1.0
        if rows != self.rows_below:
            self.rows_below = rows
            self.room_changed()

    def _forget_desk(self) -> None:
        self.keyboard_holder = None
        self.take = lambda _event: None
        self.room_changed: Callable[[], None] = lambda: None
        self.edge_at: Callable[[int], Callable[[int], None] | None] = lambda _x: None
        """If a pane can be resized by its edge in that column: what to tell where the edge is dragged."""

    def on_mouse_down(self, event: events.MouseDown) -> None:
        among_panes = any(region.contains(*event.screen_offset) for region in self._placed.values())
        if event.button == 1 and among_panes and not self.dialog.display:
            self._dragged = self.edge_at(event.screen_offset.x)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._dragged is not None and event.button == 1:
            self._dragged(event.screen_offset.x)

    def on_mouse_up(self) -> None:
        self._dragged = None


def _editor(name: str, clipboard: Clipboard) -> ChapterEditor:
    return ChapterEditor(Document(), lambda _card: CardFace(()), clipboard, id=name, classes="pane")
