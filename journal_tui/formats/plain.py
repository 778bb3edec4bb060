"""Plain text: the words with no markup, a paragraph to a line."""

from journal_tui.formats.manuscript import Card, Manuscript, Style
from journal_tui.formats.text_writer import TextWriter


def render(manuscript: Manuscript, style: Style) -> str:
    return _PlainWriter(manuscript, style).write().lstrip("\n")


class _PlainWriter(TextWriter):
    def heading(self, inner: str, level: int) -> str:
        if level > self.manuscript.chapter_level:
            return inner
        return f"\n{inner}\n{'=-'[level - 1] * min(len(inner), 72)}"

    def card(self, card: Card) -> str:
        return "\n".join(f"    | {line.text}" for line in card.lines)
