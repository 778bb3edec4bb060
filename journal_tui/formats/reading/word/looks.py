"""What writers do by hand instead of with styles: big titles, inset verse, and gaps between scenes."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby, pairwise
from typing import NamedTuple

from journal_tui.formats.reading.chapter_names import is_title_line
from journal_tui.formats.reading.intake import FileIntake
from journal_tui.formats.reading.ornaments import is_ornament, is_rule
from journal_tui.formats.reading.word.paragraph import Paragraph

_LONGEST_TITLE = _LONGEST_VERSE = 70
_LARGER = 4
"""Half points."""
_INSET = 280
_BLANK_LINE = 220
"""These two are in twentieths of a point."""
_SENTENCE_END = re.compile(r"[.!?…:—–。！？][\W_]*$|[\"”’»」』)]$")


class _Gap(NamedTuple):
    above: int
    below: int
    blanks: int
    space: int


def mark_titles(paragraphs: list[Paragraph], file: FileIntake) -> None:
    """In a document with no headings, short lines that stand out. “Chapter 2” needs no looks to be found."""
    shown = [each for each in paragraphs if each.words]
    if (
        any(each.role == "heading" for each in shown[1:])
        or sum(is_title_line(each.words) for each in shown) > 1
    ):
        return
    usual = _usual((each.size, len(each.words)) for each in shown)
    titles, fresh_page = [], True
    for paragraph in paragraphs:
        fresh_page |= paragraph.on_new_page
        if paragraph.words:
            titles += [paragraph] if _stands_out(paragraph, usual, fresh_page) else []
            fresh_page = False
    if len(titles) > 1 and file.guess("chapter-lines", 2 * len(titles) <= len(shown) + 1, titles[-1].words):
        size = _usual((each.size, 1) for each in titles[1:])
        for title in titles:
            title.role, title.level = "heading", 0 if title.size > size else 1 if title.size == size else 2


def _stands_out(paragraph: Paragraph, usual_size: int, fresh_page: bool) -> bool:
    words = paragraph.words
    if paragraph.role != "body" or paragraph.set_apart or len(words) > _LONGEST_TITLE:
        return False
    if paragraph.left >= _INSET and not paragraph.centered:
        return False
    if words.endswith((".", ",", ":", "”", '"')) or not any(map(str.isalnum, words)) or is_ornament(words):
        return False
    bold = all(
        "strong" in span.marks for span in paragraph.spans if span.kind == "text" and span.text.strip()
    )
    larger = paragraph.size >= usual_size + _LARGER
    return bold + larger + paragraph.centered + fresh_page >= 2 and words.casefold() != "the end"


def mark_insets(paragraphs: list[Paragraph]) -> None:
    """Set in from the margin: verse if its lines are short, or else a quotation."""
    body = [each for each in paragraphs if each.role == "body" and each.words and not each.label]
    left = _usual((each.left, len(each.words)) for each in body)

    def is_inset(each: Paragraph) -> bool:
        plain = each.role == "body" and not (each.label or each.set_apart or each.centered)
        return plain and bool(each.words) and each.left >= left + _INSET

    in_a_list = False
    for inset, group in groupby(paragraphs, is_inset):
        run = list(group)
        if inset and not in_a_list:
            short = len(run) > 1 and all(len(each.words) <= _LONGEST_VERSE for each in run)
            is_verse = short and not all(_SENTENCE_END.search(each.words) for each in run)
            for each in run:
                each.role = "verse" if is_verse else "quote" if each.left >= left + 2 * _INSET else "body"
        in_a_list = run[-1].label is not None


def mark_breaks(paragraphs: list[Paragraph], file: FileIntake) -> list[Paragraph]:
    """With a paragraph for each scene break, and without the empty ones that say nothing."""
    for paragraph in paragraphs:
        if _is_break(paragraph, file):
            paragraph.role = "break"
    gaps = _gaps(paragraphs)
    blanks, space = _usual((gap.blanks, 1) for gap in gaps), _usual((gap.space, 1) for gap in gaps)
    wide = [gap for gap in gaps if gap.blanks > blanks or gap.space >= space + _BLANK_LINE]
    doubtful = wide or [gap for gap in gaps if gap.blanks]
    # Among many paragraphs, scenes are long. And a writer who marks breaks has no need of gaps.
    few = len(wide) * (3 if len(gaps) > 20 else 2) <= len(gaps)
    marked = sum(each.role == "break" for each in paragraphs)
    likely = bool(wide) and few and marked < max(3, len(wide))
    taken = doubtful and file.guess("gap-breaks", likely, paragraphs[doubtful[0].below].words)
    starts = {gap.below for gap in doubtful} if taken else set()
    kept: list[Paragraph] = []
    for at, paragraph in enumerate(paragraphs):
        kept += [Paragraph(spans=[], role="break")] if at in starts else []
        if paragraph.role == "body" and _is_empty(paragraph) and kept and kept[-1].role == "verse":
            paragraph.role = "verse"  # between two stanzas
        if not _is_empty(paragraph) or paragraph.role in ("break", "verse", "code"):
            kept.append(paragraph)
    return kept


def _is_empty(paragraph: Paragraph) -> bool:
    numbered = paragraph.role == "heading" and paragraph.label is not None
    return not (paragraph.words or numbered or any(span.kind != "text" for span in paragraph.spans))


def _is_break(paragraph: Paragraph, file: FileIntake) -> bool:
    words = paragraph.words
    if paragraph.label or len(words) > 2 * _LONGEST_TITLE or paragraph.role == "code":
        return False
    if paragraph.role == "break":
        paragraph.role = "body"
        return is_ornament(words) or not any(map(str.isalnum, words))
    if not words:
        return paragraph.ruled and not paragraph.set_apart
    return is_rule(words) or (is_ornament(words) and file.guess("ornaments", True, words))


def _gaps(paragraphs: list[Paragraph]) -> list[_Gap]:
    """Those between two paragraphs of the story on one page, where a scene could end."""
    shown = [at for at, each in enumerate(paragraphs) if not _is_empty(each) or each.role == "break"]
    prose = {at for at in shown if _is_prose(paragraphs[at])}
    return [
        _Gap(above, below, below - above - 1, paragraphs[above].gap_to(paragraphs[below]))
        for above, below in pairwise(shown)
        if above in prose and below in prose and paragraphs[above].words[-1] != ":"
        if not any(each.on_new_page for each in paragraphs[above + 1 : below + 1])
    ]


def _is_prose(paragraph: Paragraph) -> bool:
    """Not a title, an address, or a line of a song."""
    if paragraph.role != "body" or paragraph.label or paragraph.set_apart or paragraph.centered:
        return False
    words = paragraph.words
    if len(words) > 2 * _LONGEST_TITLE:
        return "\n" not in words
    return _SENTENCE_END.search(words) is not None and "\n" not in words and not is_title_line(words)


def _usual(weighed: Iterable[tuple[int, int]]) -> int:
    """The commonest value, and of two as common the lower."""
    totals: Counter[int] = Counter()
    for value, weight in weighed:
        totals[value] += weight
    return min(totals, key=lambda value: (-totals[value], value), default=0)
