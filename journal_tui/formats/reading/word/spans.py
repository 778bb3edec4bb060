"""Runs of formatted text as Markdown, spelled so that no mark is ever left showing."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from journal_tui.formats.escaping import escape
from journal_tui.formats.reading.emphasis import SIGNS, sign_fits
from journal_tui.prose.dialect import parser
from journal_tui.prose.notes import as_note, without_notes

PLAIN: frozenset[str] = frozenset()

_OUTERMOST_FIRST = ("u", "sup", "sub", "mark", "s", "em", "strong")
_MAKE_MARKUP = {"[[", "[^", "![", "^[", "](", "==", "~~", "%%"}
_ESCAPED_END = re.compile(r"(?<!\\)(?:\\\\)*\\[^%]\Z")
_ANY_SIGN = re.compile(r"[\\`*<_~&\[\]%=^]")
_BRACKET = re.compile(r"\\.|[\[\]]", re.S)
_EDGES = re.compile(r"(\s*)(.*\S|)(\s*)", re.S)


class FormattedText(NamedTuple):
    text: str
    marks: frozenset[str] = PLAIN
    address: str = ""
    kind: Literal["text", "hidden", "comment", "footnote", "picture"] = "text"
    """A footnote's or a picture's text is Markdown already."""


def words_of(spans: list[FormattedText]) -> str:
    return "".join(span.text for span in spans if span.kind == "text")


def spell(spans: list[FormattedText], bracketed: bool = False) -> str:
    """With a line for each of theirs. `bracketed` is for a place that a square bracket would end."""
    if len(spans) == 1 and spans[0][1:] == (PLAIN, "", "text") and not bracketed:
        return _escaped(spans[0].text)
    if not bracketed and (text := _spelled_simply(spans)):
        return text
    return "\n".join(_line(line, bracketed) for line in _lines(_merged(spans)))


def _spelled_simply(spans: list[FormattedText]) -> str:
    """Most paragraphs have no sign to escape, and only a few whole words in italics or bold."""
    if _ANY_SIGN.search("".join([span.text for span in spans])):
        return ""
    parts: list[str] = []
    was_marked = False
    for text, marks, address, kind in spans:
        if address or kind != "text" or not text:
            return ""
        if marks:
            sign = SIGNS.get(next(iter(marks)))
            if was_marked or not sign or len(marks) > 1 or "\n" in text or not (text[0] + text[-1]).isalnum():
                return ""
            text = f"{sign}{text}{sign}"
        parts.append(text)
        was_marked = bool(marks)
    return "".join(parts)


def _escaped(text: str) -> str:
    return escape(text) if _ANY_SIGN.search(text) else text


def _merged(spans: list[FormattedText]) -> list[FormattedText]:
    """Word cuts runs anywhere, so those that look alike are marked as one."""
    merged: list[FormattedText] = []
    for (marks, address, kind), run in groupby(map(_as_shown, spans), lambda span: span[1:]):
        if kind in ("text", "hidden"):
            merged.append(FormattedText("".join(span.text for span in run), marks, address, kind))
        else:
            merged += run
    return [span for span in merged if span.text]


def _as_shown(span: FormattedText) -> FormattedText:
    if "caps" in span.marks:
        span = span._replace(text=span.text.upper(), marks=span.marks - {"caps"})
    return span._replace(marks=span.marks - {"u"}) if span.address else span


def _lines(spans: list[FormattedText]) -> Iterator[list[FormattedText]]:
    line: list[FormattedText] = []
    for span in spans:
        first, *rest = span.text.split("\n") if span.kind == "text" else [span.text]
        line.append(span._replace(text=first) if rest else span)
        for text in rest:
            yield [each for each in line if each.text]
            line = [span._replace(text=text)]
    yield [each for each in line if each.text]


def _line(spans: list[FormattedText], bracketed: bool) -> str:
    """Asterisks mean emphasis only beside certain characters, so the parser is asked where in doubt."""
    spans = _tightened(spans)
    text = _written(spans, SIGNS, bracketed)
    return text if _is_plainly_right(spans) or _reads_as(text, spans) else _written(spans, {}, bracketed)


def _is_solid(span: FormattedText) -> bool:
    return span.kind == "text" and not span.text.isspace()


def _tightened(spans: list[FormattedText]) -> list[FormattedText]:
    """Spaces, notes and pictures have only the marks of the words on both sides of them."""
    pieces: list[FormattedText] = []
    for span in spans:
        edges = _EDGES.fullmatch(span.text) if span.kind == "text" and (span.marks or span.address) else None
        pieces += [FormattedText(text, *span[1:]) for text in edges.groups() if text] if edges else [span]
    solid = [-1, *(at for at, piece in enumerate(pieces) if _is_solid(piece)), len(pieces)]
    for before, after in pairwise(solid):
        if after - before > 1:
            one, other = (
                pieces[at] if 0 <= at < len(pieces) else FormattedText("") for at in (before, after)
            )
            shared, address = one.marks & other.marks, one.address if one.address == other.address else ""
            for at in range(before + 1, after):
                text, marks, _, kind = pieces[at]
                pieces[at] = FormattedText(text, shared & marks if kind == "text" else shared, address, kind)
    return _merged(pieces)


def _written(
    spans: list[FormattedText], signs: dict[str, str], bracketed: bool, opened: frozenset[str] = PLAIN
) -> str:
    """The mark that lasts longest goes outermost. One that `signs` can't spell is written as a tag."""
    parts, at = [], 0
    while at < len(spans):
        span, end = spans[at], at + 1
        if span.address and "a" not in opened:
            while end < len(spans) and spans[end].address == span.address:
                end += 1
            parts.append(f"[{_written(spans[at:end], signs, True, opened | {'a'})}]({span.address})")
        elif waiting := span.marks - opened:
            while end < len(spans) and waiting & spans[end].marks:
                waiting &= spans[end].marks
                end += 1
            mark = next(each for each in _OUTERMOST_FIRST if each in waiting)
            space, inner, more = _spaced(_written(spans[at:end], signs, bracketed, opened | {mark}))
            before = (space or (parts[-1] if parts else " "))[-1:]
            after = (more or (spans[end].text if end < len(spans) else " "))[0]
            signed = mark in signs and sign_fits(before, inner, after)
            opening, closing = (signs[mark], signs[mark]) if signed else (f"<{mark}>", f"</{mark}>")
            parts.append(_joined(space, opening, inner, closing, more) if inner else space)
        else:
            parts.append(_words(span, bracketed))
        at = end
    return _joined(*parts)


def _spaced(text: str) -> tuple[str, str, str]:
    inner = text.strip()
    before, _, after = text.partition(inner) if inner else (text, "", "")
    return before, inner, after


def _words(span: FormattedText, bracketed: bool) -> str:
    if span.kind != "text":
        return as_note(span.text) if span.kind in ("hidden", "comment") else span.text
    if not bracketed:
        return _escaped(span.text)
    return _BRACKET.sub(lambda sign: sign[0] if len(sign[0]) > 1 else f"\\{sign[0]}", _escaped(span.text))


def _joined(*parts: str) -> str:
    """Each is escaped already, but two signs that meet at a joint could still make markup."""
    joined: list[str] = []
    for part in filter(None, parts):
        last = joined[-1] if joined else ""
        if last[-1:] + part[0] in _MAKE_MARKUP and not _ESCAPED_END.search(last[-40:]):
            if last.endswith("%") and part.startswith("%%") and not last.endswith("%%"):
                joined[-1] = f"{last[:-1]}&#37;"  # a note's marks heed no backslash
            elif last[-1] in "[!^" or (last[-1] in "=~" and not last.endswith(("==", "~~"))):
                joined[-1] = f"{last[:-1]}\\{last[-1]}"
            elif not part.startswith(("==", "~~", "%%")):
                part = f"\\{part}"
        joined.append(part)
    return "".join(joined)


def _is_plainly_right(spans: list[FormattedText]) -> bool:
    """Most emphasis is of whole words, among plain ones."""
    for before, span, after in zip(
        [FormattedText(" "), *spans], spans, [*spans[1:], FormattedText(" ")], strict=False
    ):
        if span.marks and not (
            span.kind == before.kind == after.kind == "text"
            and len(span.marks) == 1
            and not (before.marks or after.marks or before.address or after.address)
            and (before.text[-1].isspace() or span.text[0].isalnum())
            and (after.text[0].isspace() or span.text[-1].isalnum())
        ):
            return False
    return True


def _reads_as(markdown: str, spans: list[FormattedText]) -> bool:
    """Both in the editor, and once its notes have been cut out for publishing."""
    wanted = [
        (sign, span.marks) for span in spans if span.kind == "text" for sign in "".join(span.text.split())
    ]
    return all(list(_read_back(text)) == wanted for text in {markdown, without_notes(markdown)})


def _read_back(markdown: str) -> Iterator[tuple[str, frozenset[str]]]:
    opened: list[str] = []
    markdown = re.sub(
        r"(?<!\\)\[\^\d+\]", "^[…]", markdown
    )  # a label is a footnote only beside its definition
    for token in parser().parseInline(markdown)[0].children or ():
        if token.nesting > 0:
            opened.append(token.tag)
        elif token.nesting < 0:
            opened.pop()
        elif token.type == "text":
            marks = frozenset(opened) - {"a"}
            yield from ((sign, marks) for sign in "".join(token.content.split()))
