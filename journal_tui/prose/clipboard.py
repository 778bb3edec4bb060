"""Cut, copy and paste among chapters."""

import time

from journal_tui.prose import tape as tapes
from journal_tui.prose.document import Document
from journal_tui.prose.text import clean_text


class Clipboard:
    """One for all documents. Cut cards go along with a paste, unless they already stand somewhere."""

    def __init__(self) -> None:
        self.text = ""
        self._piece = ""
        self._holder: Document | None = None  # where the cut cards last stood
        self._cut_at: float | None = None

    def copy(self, document: Document) -> bool:
        if document.selection() is None:
            return False
        self.text, self._piece, self._holder = document.selected_text(), document.selected_tape(), None
        self._cut_at = None
        return True

    def cut(self, document: Document) -> bool:
        if not self.copy(document):
            return False
        self._holder, self._cut_at = document, time.monotonic()
        document.put("")
        return True

    def in_hand_since(self) -> float | None:
        """When what we hold was cut, unless it has been pasted or the cut undone."""
        undone = self._cut_at is not None and self._holder is not None and self._piece in self._holder.tape
        return None if undone else self._cut_at

    def paste(self, document: Document, outside: str = "") -> None:
        """Paste what we hold, or `outside`, the system's clipboard, if that is something else."""
        outside, self._cut_at = clean_text(outside), None
        if outside and outside.rstrip("\n") != self.text.rstrip("\n"):
            document.put(outside)
            return
        carried: set[int] = set()
        if self._holder is not None and document.takes_cards and not document.cards_locked:
            carried = self._holder.hand_over(tapes.cards_in(self._piece), document)
        blocks = [block for block in tapes.decode(self._piece) if isinstance(block, str) or block in carried]
        piece = tapes.encode(blocks)
        if carried:
            self._holder, self._piece = document, piece
        if piece or outside:
            document.put(piece or outside)
