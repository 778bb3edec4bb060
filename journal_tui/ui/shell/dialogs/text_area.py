"""Several paragraphs to edit, with the chapter editor's own keys, selection and undo."""

from collections.abc import Callable, Mapping

from journal_tui.prose.blocks import CardFace
from journal_tui.prose.clipboard import Clipboard
from journal_tui.prose.document import Document
from journal_tui.prose.viewport import Viewport
from journal_tui.prose.writing import type_character
from journal_tui.ui.drawing.rows import StyledRow
from journal_tui.ui.editor.commands import ACTIONS
from journal_tui.ui.editor.frame import Painter
from journal_tui.ui.shell.dialogs.base import Dialog
from journal_tui.ui.shell.dialogs.line_edit import is_typed

_LOOKS = {"cursor": "cursor", "selection": "selected underline", "note": "quiet italic"}
_ROWS = 14


class TextArea(Dialog[bool]):
    """It has no way to discard: `changed` is told of every edit, and Esc just closes it."""

    def __init__(
        self,
        title: str,
        document: Document,
        keys: Mapping[str, str],
        clipboard: Clipboard,
        changed: Callable[[], None],
    ) -> None:
        super().__init__(title, width=76)
        self.cancel_hint = "save and close"
        self.document = document
        self._keys, self._clipboard, self._changed = keys, clipboard, changed
        self._view = Viewport(self.document, lambda _card: CardFace(()))
        self._painter = Painter()

    def hints(self) -> list[tuple[str, str]]:
        return [(key, "undo") for key, command in self._keys.items() if command == "undo"][:1]

    def height(self, width: int) -> int:
        return _ROWS

    def draw(self, width: int, height: int) -> list[StyledRow]:
        view = self._view
        view.width, view.height = max(2, width - 1), max(1, min(height, _ROWS))
        pictures = self._painter.pictures(view, view.follow_cursor(), view.cursor_spot()[0])
        return [
            [(text, " ".join(_LOOKS.get(kind, "") for kind in kinds)) for text, kinds in picture.pieces()]
            for picture in pictures
        ]

    def key(self, key: str, character: str | None) -> bool:
        command = self._keys.get(key, "")
        if command == "paste":
            self.document.insert(self._clipboard.text)  # as text: cards stay in their chapters
        elif command in ("copy", "cut"):
            (self._clipboard.cut if command == "cut" else self._clipboard.copy)(self.document)
        elif command in ACTIONS:
            ACTIONS[command](self._view)
        elif is_typed(key, character):
            type_character(self.document, character or "")
        else:
            return False
        self._changed()
        return True

    def paste(self, text: str) -> None:
        self.document.insert(text)
        self._changed()

    def click(self, x: int, y: int) -> None:
        self._view.move_to_cell(x, y)
