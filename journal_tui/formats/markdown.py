"""Markdown: the prose as typed, or `portable`, spelled so that GitHub and pandoc read it as we do."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property
from urllib.parse import quote

from markdown_it import MarkdownIt
from markdown_it.token import Token

from journal_tui.formats.manuscript import CONTENTS_HEADING, Card, Choice, Manuscript, Profile, Style
from journal_tui.formats.passages import close_fence, cut_notes, headings, outline, shift_headings, trimmed
from journal_tui.formats.text_writer import TextWriter

_MARKUP = re.compile(r"[\\`*<]|(?<![^\W_])_|_(?![^\W_])|~(?=~)|&(?=#?\w+;)|\[(?=[\[^])|(?<=\])[({]|(?<=%)%")
_MARKUP_ANYWHERE = re.compile(r"[\\`*<_~\[\]$^|{@]|&(?=#?\w+;)|(?<=%)%|!$")
_LINE_START = re.compile(
    r"^(?:(\(?(?:\d+|[A-Za-z]|[ivxlcdm]+|[IVXLCDM]+))(?=[.)](?:\s|\\?$))|(?=[-+=:>#%]))", re.M
)
_MARKS = {"strong": "**", "em": "*", "s": "~~"}


def render(manuscript: Manuscript, style: Style) -> str:
    return MarkdownWriter(manuscript, style).write()


def escape(text: str) -> str:
    """Words that must not be read as markup, with no more backslashes than that takes."""
    if len(text) < 100_000:
        return _MARKUP.sub(r"\\\g<0>", text)
    # `sub` holds a string for each match until the end, which is 40 times the size of a text full of them.
    escaped, start = bytearray(), 0
    for sign in _MARKUP.finditer(text):
        escaped += text[start : sign.start()].encode(errors="surrogatepass") + b"\\"
        start = sign.start()
    return escaped.decode(errors="surrogatepass") + text[start:]


def escape_line_starts(text: str) -> str:
    return _LINE_START.sub(r"\g<0>\\", text)


def fenced(text: str, language: str = "") -> str:
    fence = "`" * max(3, _longest_ticks(text) + 1)
    return f"{fence}{language}\n{text}\n{fence}"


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
        yield from super().book()

    def facts(self) -> list[tuple[str, object]]:
        book = self.manuscript
        facts: list[tuple[str, object]] = [("title", book.heading), ("author", book.author)]
        if book.excerpt:
            facts += [
                ("campaign", book.title),
                ("order", book.chapters[0].number),
                ("pov", book.chapters[0].pov),
            ]
        return [*facts, ("lang", book.language)]

    def passage(self, text: str, shift: int) -> str:
        if self.style.portable:
            return super().passage(text, shift)
        return close_fence(shift_headings(trimmed(text if self.style.notes else cut_notes(text)), shift))

    def card(self, card: Card) -> str:
        first, *rest = (self.escape(line.text) for line in card.lines)
        lines = [self.marked("strong" if rest else "em", first), *map(escape_line_starts, rest)]
        return self.quote("  \n".join(lines))

    def choice(self, choice: Choice) -> str:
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

        for title in [self.manuscript.title] + [CONTENTS_HEADING] * self.style.contents:
            slug(title)
        slugs = {}
        for chapter in self.manuscript.chapters:
            if part := self.manuscript.part_heading(chapter):
                slug(part)
            slugs[chapter.anchor] = slug(chapter.title)
            for block in chapter.blocks:
                for heading in headings(outline(block)) if isinstance(block, str) else ():
                    slug(heading.text)
        return slugs

    def inline(self, tokens: list[Token]) -> str:
        text = escape_line_starts(super().inline(tokens).strip())
        if _nesting(tokens) and _nesting(_common().parseInline(text)[0].children or []) != _nesting(tokens):
            # CommonMark won't take these asterisks for emphasis, as beside Chinese punctuation.
            self._with_tags = True
            text = escape_line_starts(super().inline(tokens).strip())
            self._with_tags = False
        return text

    def escape(self, text: str) -> str:
        return _MARKUP_ANYWHERE.sub(r"\\\g<0>", text) if self.style.portable else escape(text)

    def marked(self, tag: str, inner: str) -> str:
        return f"<{tag}>{inner}</{tag}>" if self._with_tags else f"{_MARKS[tag]}{inner}{_MARKS[tag]}"

    def link(self, inner: str, token: Token) -> str:
        address = str(token.attrs.get("href") or token.attrs.get("src") or "")
        address = address.replace("(", "%28").replace(")", "%29")
        return f"{'!' * (token.type == 'image')}[{inner}]({address})"

    def line_break(self) -> str:
        return "\\\n"

    def heading(self, inner: str, level: int) -> str:
        return f"{'#' * level} " + re.sub(r"(?<![^ ])#+$", r"\\\g<0>", inner)

    def code(self, text: str, language: str, block: bool) -> str:
        if block:
            return fenced(text, language)
        ticks, space = "`" * (_longest_ticks(text) + 1), " " * ("`" in text)
        return f"{ticks}{space}{text}{space}{ticks}"


@cache
def _common() -> MarkdownIt:
    return MarkdownIt("commonmark").enable("strikethrough")


def _nesting(tokens: list[Token]) -> list[str]:
    return [token.type for token in tokens if token.nesting]


def _longest_ticks(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)
