"""A table's row as a line of text."""

from journal_tui.formats.reading.word.paragraph import Paragraph
from journal_tui.formats.reading.word.spans import FormattedText, words_of

CELL_END = Paragraph(spans=[FormattedText(" | ")])


def as_one_line(row: list[Paragraph]) -> Paragraph:
    spans: list[FormattedText] = []
    last = CELL_END
    for paragraph in (each for each in row if each.spans):
        spans += [FormattedText(" ")] if last is not CELL_END and paragraph is not CELL_END else []
        spans += (
            [FormattedText(f"{paragraph.label.text} ")]
            if paragraph.label and not paragraph.label.is_bullet
            else []
        )
        spans += paragraph.spans
        last = paragraph
    has_something = any(each.spans for each in row if each is not CELL_END)
    return Paragraph(
        spans=spans if has_something else [], words=words_of(spans).strip() if has_something else ""
    )
