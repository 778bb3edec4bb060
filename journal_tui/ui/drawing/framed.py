"""A widget with a frame. Its titles are never read as markup, and it is drawn again only when it changes."""

from typing import Any, Self

from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from journal_tui.prose.text import printable


class Framed(Widget):
    _titles = "", ""
    _painted: dict[tuple[Region, Size], list[Strip]] | None = None

    def render_lines(self, crop: Region) -> list[Strip]:
        """A key changes the header and a row of text, and Textual then redraws every pane between them."""
        painted = self._painted = self._painted or {}
        if (key := (crop, self.size)) not in painted:
            painted[key] = super().render_lines(crop)
        return painted[key]

    def refresh(self, *regions: Region, **what: Any) -> Self:
        self._painted = None
        return super().refresh(*regions, **what)

    def notify_style_update(self) -> None:
        self._painted = None
        super().notify_style_update()

    def set_titles(self, title: str, subtitle: str = "") -> None:
        if (title, subtitle) != self._titles:
            self._titles = title, subtitle
            self.border_title = Content(printable(title))
            self.border_subtitle = Content(printable(subtitle))
