"""Typing, with the marks that a writer adds by key: emphasis, scene breaks, quotes and dashes."""

import re

from journal_tui.prose.document import Document
from journal_tui.prose.motions import word_at
from journal_tui.prose.splices import Splice, Splices, moved
from journal_tui.prose.tape import CLOSE, OPEN, line_at
from journal_tui.prose.text import clean_text

BOLD, ITALIC = "**", "*"
_STRETCH = re.compile(f"{OPEN}[^{CLOSE}]*{CLOSE}|([^\\s*{OPEN}](?:[^\n{OPEN}]*[^\\s*{OPEN}])?)")


def type_character(document: Document, character: str, language: str = "") -> None:
    """Type one character. A word and the spaces after it undo together.

    With a `language`, quotes and dashes are set as it prints them.
    """
    character = clean_text(character)
    start = (document.selection() or (document.cursor,))[0]
    last = document.tape[max(0, start - 1) : start]
    if (last.isspace() and not character.isspace()) or last in ("。", "、", "，"):
        document.history.end_streak()
    document.put(character, "typing")
    if language and character:
        _typeset(document, language)


def _typeset(document: Document, language: str) -> None:
    from journal_tui.prose.typography import after_key

    cursor = document.cursor
    origin = line_at(document.tape, cursor - 1).start
    line = document.tape[origin:cursor]
    if line.startswith("/") or CLOSE in line:  # a move being typed, with names to match
        return
    change = [Splice(origin + start, origin + end, text) for start, end, text in after_key(line, language)]
    if change:
        is_dash = "-" in document.tape[change[-1].start : change[-1].end]  # Ctrl+Z brings the hyphens back
        document.edit(change, moved(cursor, change, after=True), "" if is_dash else "typing")


def toggle_emphasis(document: Document, mark: str) -> None:
    """Add or remove `mark` around the selection or the word; with neither, open a pair to type in."""
    if document.on_card:
        document.put("")
    tape, cursor, selection = document.tape, document.cursor, document.selection()
    if not selection and tape.startswith(mark, cursor) and tape[max(0, cursor - 1) : cursor].strip("* \t\n"):
        document.move(cursor + len(mark))  # the end of an emphasis being typed: step out of it
        return
    start, end = selection or word_at(document)
    stretches = [found.span() for found in _STRETCH.finditer(tape, start, end) if found[1]]
    if selection and not stretches:
        return
    stretches = stretches or [(cursor, cursor)]
    plain = [stretch for stretch in stretches if not _has_mark(tape, *stretch, mark)]
    change: Splices = []
    for low, high in plain:
        change += [Splice(low, low, mark), Splice(high, high, mark)]
    for low, high in () if plain else stretches:
        change += [Splice(low - len(mark), low), Splice(high, high + len(mark))]
    if selection:
        document.edit(change, cursor)
        document.select(moved(stretches[0][0], change, after=True), moved(stretches[-1][1], change))
    else:
        document.edit(change, cursor + (len(mark) if plain else -len(mark)))


def _has_mark(tape: str, start: int, end: int, mark: str) -> bool:
    before, after = tape[max(0, start - 3) : start], tape[end : end + 3]
    stars = min(len(before) - len(before.rstrip("*")), len(after) - len(after.lstrip("*")))
    return stars >= 2 if mark == BOLD else stars % 2 == 1


def insert_scene_break(document: Document) -> None:
    from journal_tui.prose.scene_marks import SCENE_BREAK

    insert_paragraph(document, SCENE_BREAK)


def insert_paragraph(document: Document, paragraph: str) -> None:
    """At the cursor, with an empty line on either side."""
    if selection := document.selection():
        document.move(selection[1])
    lead = ""
    if not document.on_card:
        before = document.tape[max(0, document.cursor - 2) : document.cursor].rpartition(CLOSE)[2]
        text = before.rstrip("\n")
        lead = "\n" * (2 - (len(before) - len(text))) if text else ""
    document.put(f"{lead}{paragraph}\n\n")
