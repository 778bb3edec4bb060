"""Moving and deleting by character, word and paragraph. Rows of the screen are the viewport's."""

from collections.abc import Callable
from unicodedata import category

from journal_tui.prose import tape as tapes
from journal_tui.prose.document import Document
from journal_tui.prose.graphemes import backspace_boundary, next_boundary, previous_boundary

Stride = Callable[[str, int, bool], int]
"""From a place in a paragraph, forward or not, to another place in it."""


def by_character(text: str, place: int, forward: bool) -> int:
    return next_boundary(text, place) if forward else previous_boundary(text, place)


def by_backspace(text: str, place: int, forward: bool) -> int:
    return backspace_boundary(text, place)


def by_word(text: str, place: int, forward: bool) -> int:
    """Over any spaces and punctuation, then over one word."""
    seen_word = False
    while place != (len(text) if forward else 0):
        beyond = by_character(text, place, forward)
        in_word = _in_word(text, min(place, beyond))
        if seen_word and not in_word:
            break
        seen_word, place = in_word, beyond
    return place


def to_edge(text: str, _place: int, forward: bool) -> int:
    return len(text) if forward else 0


def _in_word(text: str, place: int) -> bool:
    if text[place] in "'’":
        return text[place - 1 : place].isalpha() and text[place + 1 : place + 2].isalpha()
    return category(text[place])[0] in "LNM"


def word_at(document: Document) -> tuple[int, int]:
    """The start and end of the word that the cursor touches; both are the cursor if none."""
    origin, text = document.line().start, document.current_line()
    start = end = document.cursor - origin
    while start and _in_word(text, start - 1):
        start -= 1
    while end < len(text) and _in_word(text, end):
        end += 1
    return origin + start, origin + end


def _target(document: Document, stride: Stride, forward: bool) -> tuple[int, bool]:
    """Where one step lands, and whether that is on a card."""
    line = document.line()
    edge = line.end if forward else line.start
    if document.on_card:
        return edge, False
    if document.cursor != edge:
        return line.start + stride(document.current_line(), document.cursor - line.start, forward), False
    beside = (tapes.line_after if forward else tapes.line_before)(document.tape, line)
    if beside is None:
        return edge, False
    if beside.card is not None:
        return beside.start, True
    return beside.start if forward else beside.end, False


def step(document: Document, stride: Stride, forward: bool, select: bool = False) -> None:
    selection = document.selection()
    if selection and not select and stride is by_character:
        document.move(selection[forward])
        return
    place, on_card = _target(document, stride, forward)
    if select and on_card:
        place, on_card = document.tape.index(tapes.CLOSE, place) + 1 if forward else place, False
    document.move(place, select=select, on_card=on_card)


def step_paragraph(document: Document, forward: bool, select: bool = False) -> None:
    """To the start of the next paragraph or card, or back to the start of this or the last one."""
    line = document.line()
    if not forward and document.cursor > line.start:
        document.move(line.start, select=select)
        return
    neighbour = tapes.line_after if forward else tapes.line_before
    beside = neighbour(document.tape, line)
    while beside and not document.tape[beside.start : beside.end].strip():
        beside = neighbour(document.tape, beside)
    if beside is None:
        document.move(len(document.tape) if forward else 0, select=select)
    elif select and forward and beside.card is not None:
        document.move(beside.end, select=True)
    else:
        document.move(beside.start, select=select, on_card=beside.card is not None and not select)


def erase(document: Document, stride: Stride, forward: bool) -> None:
    """Delete the selection, or one step. A card is stepped onto, never deleted."""
    if document.selection():
        document.put("")
        return
    place, on_card = _target(document, stride, forward)
    if on_card or document.on_card:
        document.move(place, on_card=on_card)
        return
    start, end = sorted((place, document.cursor))
    if document.tape[start:end].isspace():
        document.history.end_streak()
    document.replace(start, end, streak="erasing" if stride is by_character else "")


def erase_paragraph(document: Document) -> None:
    if document.on_card:
        return
    start, end, _ = document.line()
    if document.tape.startswith("\n", end):
        end += 1
    elif document.tape.endswith("\n", 0, start):
        start -= 1
    document.replace(start, end)


def select_word(document: Document) -> None:
    if not document.on_card:
        document.select(*word_at(document))
