"""A widget that shows rows, and the looks that their spans can name."""

from collections.abc import Callable, Sequence

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.color import Color
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.theme import Theme

from journal_tui.prose.text import printable
from journal_tui.ui.drawing.framed import Framed
from journal_tui.ui.drawing.ink import quiet_ink
from journal_tui.ui.drawing.rows import StyledRow, fit


def looks(theme: Theme) -> dict[str, Style]:
    paper, ink = Color.parse(theme.background or "black"), Color.parse(theme.foreground or "white")
    primary, accent, good, bad, warning = (
        Color.parse(color or theme.primary)
        for color in (theme.primary, theme.accent, theme.success, theme.error, theme.warning)
    )
    return {
        "bold": Style(bold=True),
        "italic": Style(italic=True),
        "underline": Style(underline=True),
        "struck": Style(strike=True),
        "cursor": Style(reverse=True),
        "title": Style(color=primary.rich_color, bold=True),
        "key": Style(color=accent.rich_color, bold=True),
        "accent": Style(color=accent.rich_color),
        "good": Style(color=good.rich_color),
        "bad": Style(color=bad.rich_color),
        "warning": Style(color=warning.rich_color),
        "quiet": Style(color=quiet_ink(paper.hex, ink.hex).rich_color),
        "faint": Style(color=paper.blend(ink, 0.3).rich_color),
        "selected": Style(bgcolor=paper.blend(primary, 0.17).rich_color),
    }


class Canvas(Framed):
    """Asks `draw(width, height)` for its rows, and repaints only those that have changed."""

    ALLOW_SELECT = False

    def __init__(self, id: str, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.auto_links = False
        self.draw: Callable[[int, int], Sequence[StyledRow]] = lambda _width, _height: []
        self.clicked: Callable[[int, int], None] = lambda _x, _y: None
        self.scrolled: Callable[[int], None] = lambda _rows: None
        self.rows: Sequence[StyledRow] = []
        self._drawn_for = Size(0, 0)
        self._looks: dict[str, Style] = {}
        self._known: dict[str, Style] = {}

    def clear(self) -> None:
        self.draw, self.clicked = lambda _width, _height: [], lambda _x, _y: None
        self.set_titles("")
        self.redraw()

    def redraw(self) -> None:
        before, size = self.rows, self.size
        if not size.area:
            self._drawn_for = size
            return
        self.rows, self._drawn_for = self.draw(*size), size
        changed = [y for y in range(size.height) if before[y : y + 1] != self.rows[y : y + 1]]
        if changed:
            self.refresh(*(Region(0, y, size.width, 1) for y in changed))

    def set_height(self, height: int) -> None:
        if self.styles.height is None or self.styles.height.value != height:
            self.styles.height = height

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.size != self._drawn_for:
            self.rows, self._drawn_for = self.draw(*self.size), self.size
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        row = [(_one_line(text), look) for text, look in self.rows[y]] if y < len(self.rows) else []
        return Strip([Segment(text, self._look(look)) for text, look in fit(row, self.size.width)])

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._looks, self._known = {}, {}

    def on_click(self, event: events.Click) -> None:
        if event.button == 1 and (offset := event.get_content_offset(self)) is not None:
            self.clicked(*offset)

    def on_mouse_scroll_down(self) -> None:
        self.scrolled(1)

    def on_mouse_scroll_up(self) -> None:
        self.scrolled(-1)

    def _look(self, names: str) -> Style:
        if names not in self._looks:
            known = self._known = self._known or looks(self.app.current_theme)
            self._looks[names] = Style.chain(
                self.rich_style, *(known.get(name, Style()) for name in names.split())
            )
        return self._looks[names]


def _one_line(text: str) -> str:
    return text if text.isprintable() else printable(text).replace("\n", " ").replace("\t", " ")
