"""Where the markup of one paragraph is, for the editor to color. It reads as the dialect does."""

import re
from functools import cache, lru_cache

from markdown_it import MarkdownIt

from journal_tui.prose.blocks import Mark
from journal_tui.prose.dialect import new_parser
from journal_tui.prose.links import as_words
from journal_tui.prose.pictures import alone_on, find_pictures

_MAY_BE_MARKUP = re.compile(r"[*_`~\[=<]|^\s*[#>-]")
_PAIRS = {
    "strong": "bold",
    "em": "italic",
    "s": "struck",
    "mark": "highlight",
    "u": "underline",
    "sup": "",
    "sub": "",
}
_FOOTNOTE = re.compile(r"(?<!\\)(?:\[\^[^\s\[\]]+\]|\^\[(?:\\.|[^\[\]\\]|\[\[[^\[\]]*\]\]|\[[^\[\]]*\])*+\])")
_LONG_PARAGRAPH = 4000
_LONGEST_LABEL = 240


@cache
def _parser() -> MarkdownIt:
    """Without the rules that rewrite text, so that each token can be found again in the source."""
    return new_parser().disable(
        [
            "lift_notes",
            "place_notes",
            "text_join",
            "entity",
            "link",
            "image",
            "autolink",
            "list",
            "fence",
            "footnote",
        ]
    )


def as_label(paragraph: str) -> str:
    """How it begins, for a list or a message: in plain words, with no marks."""
    if picture := alone_on(paragraph):
        return picture.label
    letters = list(text := as_words(paragraph[:_LONGEST_LABEL]))
    for start, end, kind in markup_spans(text):
        if kind == "mark":
            letters[start:end] = [""] * (end - start)
    return " ".join("".join(letters).split())


def markup_spans(paragraph: str) -> tuple[Mark, ...]:
    """Spans of the kinds in `_PAIRS`, code, link, footnote, heading, quote, and mark for the marks."""
    if not _MAY_BE_MARKUP.search(paragraph):
        return ()
    if len(paragraph) <= _LONG_PARAGRAPH:
        return _spans(paragraph)
    spans: list[Mark] = []
    offset = 0
    for sentence in paragraph.split(". "):  # so that a key parses one sentence again, not all
        if len(sentence) <= _LONG_PARAGRAPH and _MAY_BE_MARKUP.search(sentence):
            spans += [(start + offset, end + offset, kind) for start, end, kind in _spans(sentence)]
        offset += len(sentence) + 2
    return tuple(spans)


@lru_cache(maxsize=1024)
def _spans(text: str) -> tuple[Mark, ...]:
    spans: list[Mark] = []
    marks: list[Mark] = []
    opened: list[int] = []
    place = 0

    def take(source: str) -> tuple[int, int]:
        nonlocal place
        start = max(place, text.find(source, place))
        place = start + len(source)
        return start, place

    for block in _parser().parse(text.lstrip()):
        if block.type == "hr":
            return ((0, len(text), "mark"),)
        if block.type in ("heading_open", "blockquote_open"):
            marks.append((*take(block.markup), "mark"))
            spans.append((place, len(text), "heading" if block.type == "heading_open" else "quote"))
        for token in block.children or ():
            if token.tag in _PAIRS:
                start, end = take(token.markup)
                marks.append((start, end, "mark"))
                if token.nesting > 0:
                    opened.append(end)
                elif opened and (opening := opened.pop()) and _PAIRS[token.tag]:
                    spans.append((opening, start, _PAIRS[token.tag]))
            elif token.type == "code_inline":
                start, _ = take(token.markup)
                take(token.content)
                spans.append((start, take(token.markup)[1], "code"))
            elif token.type == "wikilink":
                spans.append((*take(token.markup), "link"))
            else:
                take(token.markup or token.content)
    for picture in find_pictures(text):
        words = picture.start + len("![")
        spans.append((words, words + len(picture.caption), "link"))
        marks += [(picture.start, words, "mark"), (words + len(picture.caption), picture.end, "mark")]
    if "^" in text:
        spans += [(*footnote.span(), "footnote") for footnote in _FOOTNOTE.finditer(text)]
    return (*spans, *marks)
