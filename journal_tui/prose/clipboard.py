"""Cut, copy and paste among chapters."""

from journal_tui.prose import tape as tapes
from journal_tui.prose.document import Document
from journal_tui.prose.text import clean_text


class Clipboard:
    """One for all documents. Cut cards go along with a paste, unless they already stand somewhere."""

    def __init__(self) -> None:
        self.text = ""
        self._piece = ""
        self._holder: Document | None = None  # where the cut cards last stood

    def copy(self, document: Document) -> bool:
        if document.selection() is None:
            return False
        self.text, self._piece, self._holder = document.selected_text(), document.selected_tape(), None
        return True

    def cut(self, document: Document) -> bool:
        if not self.copy(document):
            return False
        self._holder = document
        document.put("")
        return True

    def paste(self, document: Document, outside: str = "") -> None:
        """Paste what we hold, or `outside`, the system's clipboard, if that is something else."""
        outside = clean_text(outside)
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
