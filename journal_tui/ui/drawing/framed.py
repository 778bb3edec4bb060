"""A widget with a frame, whose titles are never read as markup."""

from textual.content import Content
from textual.widget import Widget

from journal_tui.prose.text import printable


class Framed(Widget):
    _titles = "", ""

    def set_titles(self, title: str, subtitle: str = "") -> None:
        if (title, subtitle) != self._titles:
            self._titles = title, subtitle
            self.border_title = Content(printable(title))
            self.border_subtitle = Content(printable(subtitle))
