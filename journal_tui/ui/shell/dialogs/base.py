"""What every dialog is. Keys reach it one at a time and in order, however fast they are typed."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Generic, Literal, TypeVar

from journal_tui.ui.drawing.rows import StyledRow
from journal_tui.ui.shell.dialogs.stray_words import INTO_TEXT, is_prose

T = TypeVar("T")

Hints = list[tuple[str, str]]
"""Keys, and what each does."""

Placement = Literal["center", "bottom", "full"]
"""At the bottom, the text above stays in view. A full one takes the screen, up to `_LARGEST`."""

_LARGEST = 140, 40
"""Columns and rows. In a bigger frame, the eye has too far to go from a label to its figures."""


class Dialog(ABC, Generic[T]):
    """Shown with `await desk.show(dialog)`, which gives its result, or None after Esc.

    It keeps its state, so it can be shown again as it was left.
    """

    def __init__(self, title: str, placement: Placement = "center", width: int = 72) -> None:
        self.title = title
        self.placement = placement
        self.width = width
        self.cancel_hint = "close"
        self.interrupts = False
        """It came up by itself, so the writer may go on with the story without noticing it."""
        self.beside_text = False
        """There is a chapter to send stray words to."""
        self.for_the_text = ""
        """Stray words that it has closed to send there."""
        self._unheard = ""
        """What was typed at it that it took no notice of, as a box that only asks yes or no doesn't."""
        self._still_typing = False
        self.close: Callable[[T | None], None] = lambda _result: None
        self.redraw: Callable[[], None] = lambda: None
        """For changes that don't come from a key, such as progress."""

    def frame(self, columns: int, rows: int) -> tuple[int, int, int, int]:
        """Its left, top, width and height in that much room, border included."""
        if self.placement == "bottom":
            height = max(0, min(self.height(columns - 4) + 2, self.tallest_at_bottom(rows), rows))
            return 0, rows - height, columns, height
        width = min(_LARGEST[0] if self.placement == "full" else self.width + 4, columns)
        height = max(0, min(_LARGEST[1] if self.placement == "full" else self.height(width - 4) + 2, rows))
        return (columns - width) // 2, (rows - height) // 3, width, height

    def tallest_at_bottom(self, rows: int) -> int:
        return max(rows // 2, 14)

    @abstractmethod
    def height(self, width: int) -> int:
        """The rows that it would like. It gets fewer on a small screen."""

    @abstractmethod
    def draw(self, width: int, height: int) -> Sequence[StyledRow]: ...

    @abstractmethod
    def hints(self) -> Hints:
        """Keys and what they do, most useful first. They are shown in the footer."""

    @abstractmethod
    def key(self, key: str, character: str | None) -> bool:
        """Says whether it took the key. An Esc that it doesn't take closes it."""

    def unsaved_text(self) -> str:
        """Words typed into it. They go to the trash after Esc, and are rescued if the app has to end."""
        return self._unheard if is_prose(self._unheard) else ""

    def stray_words(self) -> str:
        """What has been typed that it has no use for."""
        return self._unheard if is_prose(self._unheard) else ""

    def stray_hints(self) -> Hints:
        if not (self.beside_text and (words := self.stray_words())):
            return []
        return [("enter" if self.interrupts and is_prose(words) else INTO_TEXT, "put it in the text")]

    def send_strays(self, key: str) -> bool:
        """Closes as Esc would, if this is a key that sends stray words to the chapter."""
        if key not in (INTO_TEXT, "enter", "escape") or not self.beside_text:
            return False
        words = self.stray_words()
        if not words or not (key == INTO_TEXT or (self.interrupts and is_prose(words))):
            return False
        self.for_the_text = words + "\n" if key == "enter" else words
        self.close(None)
        return True

    def press(self, key: str, character: str | None = None) -> bool:
        """A key from the keyboard or a button. Says whether it did anything."""
        if self.send_strays(key):
            return True
        if key == "enter" and self._still_typing and is_prose(self._unheard):
            self._still_typing = False
            self.close(None)  # the Enter that ends a paragraph isn't a yes
            return True
        taken = self.key(key, character)
        if character and character.isprintable() and (not taken or (character == " " and self._still_typing)):
            self._hear(character)
        if not taken and key == "escape":
            self.close(None)
        return taken or key == "escape"

    def paste(self, text: str) -> None:
        self._hear(text)

    def _hear(self, text: str) -> None:
        self._unheard += text
        self._still_typing = True

    def click(self, x: int, y: int) -> None:
        return

    def scroll(self, rows: int) -> None:
        self.key("down" if rows > 0 else "up", None)
