"""Which lines make a paragraph, and which are verse. The editor and the exports share these rules."""

import re
from collections.abc import Iterable
from itertools import groupby, pairwise

from journal_tui.prose.notes import without_notes

INDENT = "\xa0"
"""What the indent of a line of verse is made of once it is read, since no format swallows these."""
TAB = 4

_LONGEST_VERSE = 120
_ITEM = re.compile(r"[-+*][ \t]")
_HELD = re.compile(r"(?:(?<!\\)(?:\\\\)*\\|<br ?/?>[ \t]*)\Z")
_FENCE = re.compile(r"[ \t]*(`{3,})([^`]*)")
_NOT_PROSE = re.compile(r"[\s#>|`]|[-+*][ \t]|[-*_ ]+$|\[\^|!\[|\d+[.)] ")
_SENTENCE_END = re.compile(r"[.!?…。！？—][\"'”’“»«」』)*_\s]*\Z")
_RUN_ON = re.compile(r"^(?![-+*] |#|\[\^|`)[^\n]*[^\s\\] ?\n[ \t]*(?![-+*] |#|`)\S|^(?: {4}|\t)\S", re.M)
_PROSE_LINE = 100
_ENOUGH_SIGNS = 3


def is_indented(line: str) -> bool:
    """One space is a slip of the thumb."""
    return line.startswith(("  ", "\t", " \t", INDENT, "&nbsp;")) and not line.isspace()


def could_be_verse(lines: Iterable[str]) -> bool:
    """Longer lines than these are paragraphs, indented as on a typewriter."""
    return all(len(line.strip()) <= _LONGEST_VERSE for line in lines)


def starts_paragraph(above: str, line: str, below: str) -> bool:
    """Where one Enter starts a paragraph: whether it does so before `line`."""
    if not above.strip() or _HELD.search(above[-40:]):
        return False
    if is_indented(line):  # one such line belongs to the line above, and several are a stanza
        return is_indented(below) and not (is_indented(above) or _ITEM.match(above) or above.startswith("[^"))
    if line.startswith(">"):
        return not above.startswith(">")
    return not (_ITEM.match(line) and (_ITEM.match(above) or is_indented(above)))


def spaced(text: str) -> str:
    """Text in which one Enter starts a paragraph, with a blank line at each such place."""
    lines, fence = text.split("\n"), ""
    typewritten = _typewritten(lines)
    for number, (above, line, below) in enumerate(
        zip(["", *lines], [*lines], [*lines[1:], ""], strict=False)
    ):
        parts = starts_paragraph(above, line, below) or (number in typewritten and above.strip())
        if parts and line.strip() and not fence:
            lines[number] = f"\n{line}"
        if found := _FENCE.fullmatch(line):
            closes = len(found[1]) >= len(fence) and not found[2].strip()
            fence = found[1] if not fence else "" if closes else fence
    return "\n".join(lines)


def _typewritten(lines: list[str]) -> set[int]:
    numbers: set[int] = set()
    for indented, group in groupby(range(len(lines)), lambda number: is_indented(lines[number])):
        run = list(group)
        if indented and not could_be_verse(lines[number] for number in run):
            numbers.update(run)
    return numbers


def needs_portable(text: str) -> bool:
    """Whether other programs would run some of its lines together, or show its verse as code."""
    return any(_RUN_ON.finditer(without_notes(text)))


def looks_one_enter(texts: Iterable[str]) -> bool:
    """Whether whole paragraphs, which verse and wrapped lines are not, mostly stand one Enter apart."""
    close = apart = long = 0
    for text in texts:
        lines = without_notes(text).strip().split("\n")
        for line, below in pairwise(lines):
            if _NOT_PROSE.match(line.lstrip()) or not _SENTENCE_END.search(line[-12:]):
                close -= bool(line.strip() and below[:1].islower())  # a sentence runs over the line's end
            elif not below.strip():
                apart += 1
            elif not (is_indented(line) and could_be_verse([line])):
                close += 1
                long += len(line) > _PROSE_LINE
    return close >= _ENOUGH_SIGNS and close > apart and (long > 0 or close >= 3 * _ENOUGH_SIGNS)
