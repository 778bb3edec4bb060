"""Plain text: the words with no markup, a paragraph to a line."""

import re

from journal_tui.formats.manuscript import Card, Manuscript, Style
from journal_tui.formats.text_writer import TextWriter
from journal_tui.formats.typesetting import with_typography
from journal_tui.prose.layout import INDENT


def render(manuscript: Manuscript, style: Style) -> str:
    return _PlainWriter(manuscript, style).write().lstrip("\n")


def render_as_printed(manuscript: Manuscript, style: Style) -> str:
    """With a book's typography, to stand for one in a preview."""
    return _PlainWriter(with_typography(manuscript, style), style, style.typography).write().lstrip("\n")


class _PlainWriter(TextWriter):
    def heading(self, inner: str, level: int) -> str:
        if level > self.manuscript.chapter_level:
            return inner
        return f"\n{inner}\n{'=-'[level - 1] * min(len(inner), 72)}"

    def paragraph(self, inner: str) -> str:
        return re.sub(f"(?m)^{INDENT}+", lambda indent: " " * len(indent[0]), inner)

    def card(self, card: Card) -> str:
        return "\n".join(f"    | {line.text}" for line in card.lines)
