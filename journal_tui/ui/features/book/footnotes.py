"""Starting a footnote, and going between a mark and its text."""

from journal_tui.errors import Refusal
from journal_tui.prose.footnotes import other_end
from journal_tui.prose.tape import OPEN
from journal_tui.ui.desk.desk import Desk


async def insert(desk: Desk) -> None:
    """A selection within one paragraph becomes the footnote."""
    text = desk.editors.text_in_use
    document, inside = text.document, text.document.selected_tape()
    if OPEN in inside or "\n" in inside:
        document.move(document.cursor)
        inside = ""
    document.put(f"^[{inside}]")
    if not inside:
        document.move(document.cursor - 1)
    desk.editors.follow_edit(text)


def follow(desk: Desk) -> bool:
    """Says whether the cursor was on a footnote's label."""
    text = desk.editors.text_in_use
    found = other_end(text.document.tape, text.document.cursor)
    if isinstance(found, str):
        raise Refusal(
            f"Nothing here pairs with [^{found}]. Its text goes on a line that starts “[^{found}]:”."
        )
    if found is not None:
        text.document.move(found)
        desk.editors.follow_edit(text)
    return found is not None
