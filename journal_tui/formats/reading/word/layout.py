"""Paragraphs as Markdown, by what their styles, numbers and spacing make of them."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise, takewhile

from journal_tui.formats.escaping import escape, fenced, heading_line, quoted
from journal_tui.formats.reading.dashes import SPEECH_DASH, DashRun, speeches, surely_lists
from journal_tui.formats.reading.intake import FileIntake
from journal_tui.formats.reading.word.looks import mark_breaks, mark_insets, mark_titles
from journal_tui.formats.reading.word.numbering import ListLabel
from journal_tui.formats.reading.word.paragraph import Paragraph
from journal_tui.formats.reading.word.spans import PLAIN, FormattedText, spell
from journal_tui.prose.pictures import find_pictures, spell_picture
from journal_tui.prose.scene_marks import SCENE_BREAK
from journal_tui.prose.text import clean_line

_BLOCK_START = re.compile(r"^([ \t]*)(?=>|#+(?:\s|$)|[-+](?:\s|$)|-[- \t]+$)", re.M)
_TYPED_DASH = re.compile(r"\s*-[ \t\xa0]+")
_DASHES = ("-", "‐", "‑", "−", "–", "—", "―")
_OUR_TITLE_PAGE = {"figure", "word count", "title", "subtitle", "byline", "dedication"}
_STYLED_FACTS = {"subtitle": "subtitle", "author": "author", "byline": "author", "dedication": "dedication"}
_INDENT_STEP = 90
"""The width of a space, in twentieths of a point."""
_DEEPEST_INDENT = 24


def markdown(paragraphs: list[Paragraph], file: FileIntake) -> str:
    if any(each.role == "generated" and each.style != "word count" and each.words for each in paragraphs):
        file.remark("the table of contents was left out")
    front = list(takewhile(lambda each: each.role != "heading" or each.style == "title", paragraphs))
    file.styled_as = {
        clean_line(line): _STYLED_FACTS[each.style]
        for each in front
        if each.style in _STYLED_FACTS
        for line in each.words.split("\n")
    }
    styles = {each.style for each in front}
    file.has_our_layout |= {"word count", "title"} <= styles <= _OUR_TITLE_PAGE
    paragraphs = [each for each in paragraphs if each.role != "generated"]
    mark_titles(paragraphs, file)
    _mark_dialogue(paragraphs, file)
    mark_insets(paragraphs)
    paragraphs = mark_breaks(paragraphs, file)
    _give_captions(paragraphs)
    text = "\n\n".join(filter(None, _blocks(paragraphs, file.line_break)))
    return surely_lists(text) if file.answers.get("dialogue") is False else text


def paragraph_text(paragraph: Paragraph, bracketed: bool = False) -> str:
    text = spell(paragraph.spans, bracketed)
    if "\n" not in text.strip():
        text = text.strip(" \t\n")
        return f"\\{text}" if _BLOCK_START.match(text) else text
    lines = "\n".join(line.rstrip(" \t") for line in text.split("\n"))
    is_verse = re.search(r"\n[ \t]", lines.strip())  # or else an indent only starts the paragraph
    return _BLOCK_START.sub(r"\1\\", lines.strip("\n" if is_verse else " \t\n"))


def _kind(paragraph: Paragraph) -> str:
    if paragraph.label and paragraph.role not in ("heading", "break"):
        return "bullets" if paragraph.label.is_bullet else "numbers"
    return paragraph.role


def _blocks(paragraphs: list[Paragraph], line_break: str) -> Iterator[str]:
    def held(text: str) -> str:
        return re.sub(r"(?<=[^\n])\n(?=[^\n])", lambda _: line_break, text) if "\n" in text else text

    for kind, group in groupby(paragraphs, _kind):
        run = list(group)
        if kind == "heading":
            yield from (line for each in run for line in _heading(each))
        elif kind == "break":
            yield SCENE_BREAK
            yield from (spell([span for span in each.spans if span.kind != "text"]) for each in run)
        elif kind in ("bullets", "numbers"):
            yield "\n".join(_items(run))
        elif kind == "verse":
            yield from map(held, _stanzas(run))
        elif kind == "code" and all(span.kind == "text" for each in run for span in each.spans):
            yield fenced("\n".join("".join(span.text for span in each.spans) for each in run))
        elif kind == "quote":
            yield from (quoted(text) for text in map(paragraph_text, run) if text)
        else:
            yield from map(held, map(_displayed if kind == "display" else paragraph_text, run))


def _displayed(paragraph: Paragraph) -> str:
    """A line of a title page. In Markdown, a subtitle is known by its italics."""
    text = _unmarked(paragraph)
    return f"*{text}*" if paragraph.style == "subtitle" and text and text == paragraph.words else text


def _unmarked(paragraph: Paragraph) -> str:
    _drop_its_styles_looks(paragraph)
    return paragraph_text(paragraph)


def _drop_its_styles_looks(paragraph: Paragraph) -> None:
    """They are those that all of it has. In a style in italics, upright words are the stressed ones."""
    if paragraph.in_italics:
        paragraph.spans = [
            span._replace(marks=span.marks ^ {"em"}) if span.kind == "text" else span
            for span in paragraph.spans
        ]
    looks = [span.marks for span in paragraph.spans if span.kind == "text" and span.text.strip()]
    shared = frozenset.intersection(*looks) if looks else PLAIN
    paragraph.spans = [span._replace(marks=span.marks - shared) for span in paragraph.spans]


def _heading(paragraph: Paragraph) -> Iterator[str]:
    """Its comments and pictures follow it."""
    own = ("text", "footnote") if paragraph.words or paragraph.label else ()
    others = [span for span in paragraph.spans if span.kind not in own]
    paragraph.spans = [span._replace(address="") for span in paragraph.spans if span.kind in own]
    number = escape(paragraph.label.text) if paragraph.label and not paragraph.label.is_bullet else ""
    if title := " ".join([number, _unmarked(paragraph)]).split():
        yield heading_line(" ".join(title), min(6, paragraph.level + 1))
    yield spell(others).strip()


def _items(run: list[Paragraph]) -> Iterator[str]:
    depths: list[int] = []
    for paragraph in run:
        label, text = paragraph.label or ListLabel("", True, 0), paragraph_text(paragraph)
        depths = [*(depth for depth in depths if depth < label.depth), label.depth]
        indent = "  " * (len(depths) - 1 if label.is_bullet else 2 * label.depth)
        start = "-" if label.is_bullet else _BLOCK_START.sub(r"\1\\", escape(label.text))
        start += f" {label.text}" if label.text in ("☐", "☑", "☒") else ""
        if text or not label.is_bullet:
            yield f"{indent}{start} " + text.replace("\n", f"\n{indent}  ")


def _stanzas(run: list[Paragraph]) -> Iterator[str]:
    """A paragraph with line breaks in it is a stanza. Any other is a line, until there is a wider gap."""
    margin = min((each.left for each in run if each.spans), default=0)
    gaps = [0, *(one.gap_to(other) for one, other in pairwise(run))]
    closest = min(gaps[1:], default=0)
    lines: list[str] = []
    for paragraph, gap in zip(run, gaps, strict=True):
        text = _BLOCK_START.sub(r"\1\\", spell(paragraph.spans).rstrip().lstrip("\n"))
        if lines and (not text or gap > closest or "\n" in text or "\n" in lines[-1]):
            yield "\n".join(lines)
            lines = []
        indent = " " * min(_DEEPEST_INDENT, (paragraph.left - margin) // _INDENT_STEP)
        lines += [indent + text.replace("\n", f"\n{indent}")] if text else []
    yield "\n".join(lines)


def _mark_dialogue(paragraphs: list[Paragraph], file: FileIntake) -> None:
    """Word turns a typed dash into a bullet, unless it is told not to."""
    shown = [each for each in paragraphs if each.words]
    groups, runs, before = [], [], ""
    for dash, group in groupby(shown, _dash_of):
        run = list(group)
        if dash:
            groups.append(run)
            lines = [each.words if each.label else _TYPED_DASH.sub("", each.words, 1) for each in run]
            runs.append(DashRun(lines, before, long_dash=dash in "–—―"))
        before = run[-1].words
    sample = "\n".join(each.words for each in shown[:300]) if runs else ""
    for run, is_speech in zip(groups, speeches(runs, sample, file.guess), strict=True):
        for paragraph in run:
            dash = _dash_of(paragraph)
            if not paragraph.label:
                at = next(
                    at for at, span in enumerate(paragraph.spans) if span.kind == "text" and "-" in span.text
                )
                span = paragraph.spans[at]
                paragraph.spans[at] = span._replace(text=span.text.partition("-")[2].lstrip())
                paragraph.spans = _without_leading_space(paragraph.spans)
            if is_speech:
                paragraph.spans.insert(0, FormattedText(f"{dash} " if dash in "–—―" else SPEECH_DASH))
                paragraph.label, paragraph.left = None, 0
            else:
                paragraph.label = paragraph.label or ListLabel("-", True, 0)


def _without_leading_space(spans: list[FormattedText]) -> list[FormattedText]:
    while spans and spans[0].kind == "text" and not spans[0].text.strip():
        spans = spans[1:]
    return [spans[0]._replace(text=spans[0].text.lstrip()), *spans[1:]] if spans else []


def _dash_of(paragraph: Paragraph) -> str:
    label = paragraph.label
    if paragraph.role != "body":
        return ""
    if label:
        return label.text if label.is_bullet and not label.depth and label.text in _DASHES else ""
    return "-" if _TYPED_DASH.match(paragraph.words) and paragraph.words.strip("- \t") else ""


def _give_captions(paragraphs: list[Paragraph]) -> None:
    """The caption under a picture is its caption here too. What describes it unseen becomes a note."""
    for above, below in pairwise(paragraphs):
        if (
            below.role != "caption"
            or above.words
            or any(span.kind != "text" or span.address for span in below.spans)
        ):
            continue
        pictures = [at for at, span in enumerate(above.spans) if span.kind == "picture"]
        placed = next(find_pictures(above.spans[pictures[0]].text), None) if len(pictures) == 1 else None
        if placed and below.words:
            picture = spell_picture(below.words, placed.address)
            described = placed.caption if picture != above.spans[pictures[0]].text else ""
            _drop_its_styles_looks(below)
            if any(span.marks for span in below.spans):
                picture = f"![{' '.join(spell(below.spans, bracketed=True).split())}]({placed.address})"
            above.spans[pictures[0]] = FormattedText(picture, kind="picture")
            below.spans = [FormattedText(described, kind="comment")]
