"""One line of typed text."""

from rich.cells import cell_len

from journal_tui.prose.graphemes import backspace_boundary, next_boundary, offset_at, previous_boundary
from journal_tui.prose.text import clean_text
from journal_tui.ui.drawing.rows import Styled, fit


class LineEdit:
    def __init__(self, text: str = "", replaceable: bool = True) -> None:
        self.text = text
        self.cursor = len(text)
        self.selected = replaceable and bool(text)
        """A suggested text is replaced by the first key typed, unless the cursor is moved first."""
        self._scrolled = 0

    def click(self, x: int) -> None:
        """`x` counts cells from where it was last drawn."""
        self.cursor = self._scrolled + offset_at(self.text[self._scrolled :], max(0, x))
        self.selected = False

    def insert(self, text: str) -> None:
        self._replace(self.cursor, self.cursor, clean_text(text).replace("\n", " ").replace("\t", " "))

    def key(self, key: str, character: str | None) -> bool:
        text, cursor = self.text, self.cursor
        left = previous_boundary(text, cursor) if cursor else 0
        right = next_boundary(text, cursor) if cursor < len(text) else cursor
        word_left = text[:cursor].rstrip().rfind(" ") + 1
        word_right = len(text) - len(text[cursor:].lstrip().partition(" ")[2])
        moves = {"left": left, "right": right, "home": 0, "end": len(text)}
        moves |= {"ctrl+left": word_left, "ctrl+right": word_right}
        deletions = {
            "backspace": backspace_boundary(text, cursor),
            "delete": right,
            "ctrl+u": 0,
            "ctrl+k": len(text),
        }
        deletions |= {"ctrl+w": word_left, "ctrl+backspace": word_left}
        if key in moves:
            self.cursor, self.selected = moves[key], False
        elif key in deletions:
            self._replace(min(cursor, deletions[key]), max(cursor, deletions[key]))
        elif key == "ctrl+a":
            self.selected = bool(text)
        elif is_typed(key, character):
            self.insert(character or "")
        else:
            return False
        return True

    def draw(self, width: int, focused: bool = True, placeholder: str = "") -> list[Styled]:
        if not (self.text and focused) or cell_len(self.text) < width:
            self._scrolled = 0
        if not self.text:
            return fit(([(" ", "cursor")] if focused else []) + [(placeholder, "quiet italic")], width)
        if not focused:
            return fit([(self.text, "")], width)
        start = max(min(self._scrolled, max(0, self.cursor - 1)), self.cursor - width)
        while start < self.cursor and cell_len(self.text[start : self.cursor]) >= width - 1:
            start += 1
        self._scrolled = start
        end = next_boundary(self.text, self.cursor) if self.cursor < len(self.text) else self.cursor
        look = "selected underline" if self.selected else ""
        before, under = self.text[start : self.cursor], self.text[self.cursor : end] or " "
        return fit([(before, look), (under, "cursor"), (self.text[end:], look)], width)

    def _replace(self, start: int, end: int, piece: str = "") -> None:
        if self.selected:
            start, end, self.selected = 0, len(self.text), False
        self.text, self.cursor = self.text[:start] + piece + self.text[end:], start + len(piece)


def is_typed(key: str, character: str | None) -> bool:
    return character is not None and character >= " " and character != "\x7f" and "+" not in key[1:]
