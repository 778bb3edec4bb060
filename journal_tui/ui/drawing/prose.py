"""A paragraph as a reader sees it: its markup shown as looks, and its links as words."""

from itertools import groupby

from journal_tui.prose.layout import is_indented
from journal_tui.prose.links import as_words
from journal_tui.prose.pictures import alone_on
from journal_tui.prose.styling import markup_spans
from journal_tui.ui.drawing.rows import StyledRow, wrapped_row

_LOOKS = {
    "bold": "bold",
    "italic": "italic",
    "struck": "struck",
    "heading": "title",
    "quote": "italic",
    "underline": "underline",
    "highlight": "highlight",
    "footnote": "quiet",
}


def paragraph_rows(paragraph: str, width: int) -> list[StyledRow]:
    if picture := alone_on(paragraph):
        return wrapped_row([(picture.label, "quiet")], width)
    text = as_words(paragraph).expandtabs(4)
    spans = markup_spans(text)
    if not spans:
        return wrapped_row([(text, "")], width)
    looks: list[str | None] = [""] * len(text)
    for start, end, kind in spans:
        looks[start:end] = [
            None if kind == "mark" or look is None else f"{look} {_LOOKS.get(kind, '')}".strip()
            for look in looks[start:end]
        ]
    seen = [(letter, look) for letter, look in zip(text, looks, strict=True) if look is not None]
    row = [("".join(letter for letter, _ in run), look) for look, run in groupby(seen, lambda each: each[1])]
    row[:1] = [(words if is_indented(words) else words.lstrip(), look) for words, look in row[:1]]
    if text.lstrip().startswith(">"):
        return [[("  ", ""), *each] for each in wrapped_row(row, width - 2)]
    return wrapped_row(row, width)
