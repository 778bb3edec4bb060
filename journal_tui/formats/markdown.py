"""Markdown: the prose as typed, or `portable`, spelled so that GitHub and pandoc read it as we do."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from urllib.parse import quote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from msgspec.structs import replace

from journal_tui.formats.escaping import backticked, escape, escape_line_starts, fenced, heading_line
from journal_tui.formats.manuscript import Card, ChapterLink, Manuscript, Printed, Profile, Style
from journal_tui.formats.passages import (
    block_tokens,
    close_fence,
    cut_notes,
    headings,
    shift_headings,
    trimmed,
)
from journal_tui.formats.text_writer import TextWriter
from journal_tui.prose.footnotes import kept_apart
from journal_tui.prose.layout import INDENT
from journal_tui.prose.pictures import ADDRESS, spell_picture

TITLE_MARK = "<!-- title page -->"
"""Parts are headings of the title's level. This tells an import which it is, where nothing else would."""
_MARKUP_ANYWHERE = re.compile(r"[\\`*<_~\[\]$^|{@]|&(?=#?\w+;)|(?<=%)%|(?<==)=|=(?==)|!$")
_AFTER_MARK = re.compile(r"(\[\^\d+\])(?=[(:])")
_INDENTS = re.compile(f"^{INDENT}+", re.M)
_MARKS = {"strong": "**", "em": "*", "s": "~~"}


def render(manuscript: Manuscript, style: Style) -> str:
    return MarkdownWriter(manuscript if style.portable else _with_own_labels(manuscript), style).write()


def _with_own_labels(book: Manuscript) -> Manuscript:
    """So that in one file, each footnote stays with its chapter."""
    own = kept_apart([*(each.passages for each in book.chapters), *([each.about] for each in book.cast)])
    chapters = [chapter.with_passages(next(own)) for chapter in book.chapters]
    return replace(book, chapters=chapters, cast=[replace(each, about=next(own)[0]) for each in book.cast])


def render_sheets(sheets: list[Profile]) -> str:
    """Character sheets as a document of their own."""
    writer = MarkdownWriter(Manuscript(title="", chapters=[]), Style())
    blocks = []
    for sheet in sheets:
        rows = [
            f"- **{escape(label)}:** {escape(value)}" if label and value else f"- {escape(label or value)}"
            for label, value in sheet.rows
        ]
        blocks += [writer.title(sheet.name, 1), "\n".join(rows), trimmed(sheet.about)]
    return "\n\n".join(filter(None, blocks)) + "\n"


class MarkdownWriter(TextWriter):
    _with_tags = False

    def book(self) -> Iterator[str]:
        if self.style.front_matter:
            rows = (f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in self.facts() if value)
            yield "\n".join(["---", *rows, "---"])
        book, blocks = self.manuscript, super().book()
        parts = [book.part_heading(chapter) for chapter in book.chapters]
        if any(parts) and not book.author and (book.dedication or not parts[0]):
            yield from (next(blocks), TITLE_MARK)
        yield from blocks

    def byline(self) -> str:
        """In English, since by that an import knows any name for the author's."""
        return f"by {self.manuscript.author}"

    def facts(self) -> list[tuple[str, object]]:
        book = self.manuscript
        facts: list[tuple[str, object]] = [("title", book.heading), ("author", book.author)]
        if book.excerpt:
            facts += [
                ("campaign", book.title),
                ("part", book.chapters[0].part),
                ("order", book.chapters[0].number),
                ("pov", book.chapters[0].pov),
            ]
        else:
            facts.insert(1, ("subtitle", book.subtitle))
        return [*facts, ("lang", book.language)]

    def body(self, blocks: Sequence[Printed], shift: int) -> Iterator[str]:
        if self.style.portable:
            yield from super().body(blocks, shift)
        else:
            yield from (self.card(b) if isinstance(b, Card) else self._as_typed(b, shift) for b in blocks)

    def _as_typed(self, text: str, shift: int) -> str:
        return close_fence(shift_headings(trimmed(text if self.style.notes else cut_notes(text)), shift))

    def card(self, card: Card) -> str:
        first, *rest = (self.escape(line.text) for line in card.lines)
        lines = [self.marked("strong" if rest else "em", first), *map(escape_line_starts, rest)]
        return self.quote("  \n".join(lines))

    def choice(self, choice: ChapterLink) -> str:
        file = self.manuscript.files.get(choice.target)
        address = quote(file) if file else f"#{self._slugs[choice.target]}"
        words = _MARKUP_ANYWHERE.sub(r"\\\g<0>", choice.title)
        return f"[{words}]({address})"

    @cached_property
    def _slugs(self) -> dict[str, str]:
        """The ids that GitHub gives the chapters' headings, where repeated ones are numbered."""
        seen: Counter[str] = Counter()

        def slug(title: str) -> str:
            plain = re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")
            seen[plain] += 1
            return plain if seen[plain] == 1 else f"{plain}-{seen[plain] - 1}"

        for title in [self.manuscript.title] + ([self.wording.contents] if self.style.contents else []):
            slug(title)
        slugs = {}
        for chapter in self.manuscript.chapters:
            if part := self.manuscript.part_heading(chapter):
                slug(part)
            slugs[chapter.anchor] = slug(chapter.title)
            for block in chapter.blocks:
                for heading in headings(block_tokens(block)) if isinstance(block, str) else ():
                    slug(heading.text)
        return slugs

    def inline(self, tokens: list[Token]) -> str:
        text = self._lines(tokens)
        if _nesting(tokens) and _nesting(_common().parseInline(text)[0].children or []) != _nesting(tokens):
            # CommonMark won't take these asterisks for emphasis, as beside Chinese punctuation.
            self._with_tags = True
            text = self._lines(tokens)
            self._with_tags = False
        return text

    def _lines(self, tokens: list[Token]) -> str:
        text = escape_line_starts(super().inline(tokens).strip(" \t\n"))
        text = _AFTER_MARK.sub(r"\1\\", text) if "[^" in text else text
        return _INDENTS.sub(lambda indent: "&nbsp;" * len(indent[0]), text) if INDENT in text else text

    def escape(self, text: str) -> str:
        return _MARKUP_ANYWHERE.sub(r"\\\g<0>", text) if self.style.portable else escape(text)

    def marked(self, tag: str, inner: str) -> str:
        sign = None if self._with_tags or inner != inner.strip() else _MARKS.get(tag)
        return f"{sign}{inner}{sign}" if sign and inner else f"<{tag}>{inner}</{tag}>"

    def picture(self, address: str, description: str) -> str:
        return spell_picture(description, address)

    def image(self, token: Token) -> str:
        address = str(token.attrs["src"])
        if ADDRESS.fullmatch(address) and address in self.manuscript.pictures:
            return f"![{self.inline(token.children or [])}]({address})"
        return super().image(token)

    def footnote_mark(self, footnote: Token) -> str:
        if self.style.for_posting:
            return self.escape(super().footnote_mark(footnote))
        return f"[^{footnote.meta['serial']}]"

    def footnotes(self, footnotes: list[Token]) -> str:
        if self.style.for_posting:
            return super().footnotes(footnotes)
        texts = (f"{self.footnote_mark(each)}: {self.prose(each.meta['blocks'])}" for each in footnotes)
        return "\n\n".join(re.sub(r"\n(?=.)", "\n    ", text) for text in texts)

    def link(self, inner: str, token: Token) -> str:
        address = str(token.attrs.get("href") or token.attrs.get("src") or "")
        address = address.replace("(", "%28").replace(")", "%29")
        return f"{'!' if token.type == 'image' else ''}[{inner}]({address})"

    def line_break(self) -> str:
        return "\\\n"

    def heading(self, inner: str, level: int) -> str:
        return heading_line(inner, level)

    def code(self, text: str, language: str, block: bool) -> str:
        return fenced(text, language) if block else backticked(text)


@cache
def _common() -> MarkdownIt:
    return MarkdownIt("commonmark").enable("strikethrough")


def _nesting(tokens: list[Token]) -> list[str]:
    return [token.type for token in tokens if token.nesting and token.tag in (*_MARKS, "a")]
