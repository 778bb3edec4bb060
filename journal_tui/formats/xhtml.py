"""A manuscript's pieces as markup that is both HTML and XML, for the web page and the e-book."""

from collections.abc import Iterable
from html import escape
from urllib.parse import quote

from markdown_it.token import Token

from journal_tui.formats.manuscript import (
    CAST_HEADING,
    CHOICES_HEADING,
    ENDING,
    SHEETS_HEADING,
    BookChapter,
    Card,
    Choice,
    Listed,
)
from journal_tui.formats.passages import heading_shift, web_address
from journal_tui.formats.text_writer import TextWriter

BOOK_STYLE = """
h1, h2, h3, h4, h5, h6 { font-weight: normal; line-height: 1.2; break-after: avoid; }
h3, h4, h5, h6 { font-size: 1.1em; font-weight: bold; margin: 1.8em 0 .6em; }
.title-page { text-align: center; margin: 4em 0; }
.title-page h1 { font-size: 2.6em; margin: 0 0 .3em; }
.byline { font-style: italic; }
.chapter-title { font-size: 1.7em; text-align: center; margin: 2.4em 0 1.2em; }
.part-title { font-size: 2.1em; font-variant: small-caps; text-align: center; margin: 3em 0;
  break-after: page; }
p { margin: 0 0 .9em; orphans: 2; widows: 2; }
hr { border: 0; border-top: 1px solid #999; width: 4em; margin: 2em auto; }
blockquote { margin: 1em 1.5em; font-style: italic; }
pre { white-space: pre-wrap; font-size: .85em; }
.card, .sheets, .note { font-family: system-ui, sans-serif; font-size: .8em; line-height: 1.5; }
.card { border-left: 3px solid #b08d57; padding: .35em 1em; margin: 1.5em 0; break-inside: avoid; }
.card p { margin: .1em 0; }
.card .lead { font-weight: bold; }
.card .dice { font-family: ui-monospace, monospace; }
.sheets { border-top: 1px solid #999; margin-top: 3em; }
.sheets .label { font-variant: small-caps; letter-spacing: .06em; margin: .8em 0; }
.note { font-style: italic; }
.choices, .ending { text-align: center; margin: 2.5em 0; }
.choices ul { list-style: none; padding: 0; }
.choices li { margin: .6em 0; }
.ending { font-style: italic; }
"""


class XhtmlWriter(TextWriter):
    def address(self, anchor: str) -> str:
        file = self.manuscript.files.get(anchor)
        return quote(file) if file else f"#{anchor}"

    def title_page(self) -> str:
        book = self.manuscript
        byline = f'<p class="byline">by {escape(book.author)}</p>' if book.author else ""
        return f'<header class="title-page"><h1>{escape(book.heading)}</h1>{byline}</header>'

    def contents(self) -> str:
        return f"<ol>{_items(map(self.listed, self.manuscript.contents))}</ol>"

    def listed(self, line: Listed) -> str:
        inside = f"<ol>{_items(map(self.choice, line.chapters))}</ol>" if line.chapters else ""
        return self.choice(line.link) + inside

    def section(self, chapter: BookChapter) -> str:
        shift = heading_shift(chapter.blocks, self.manuscript.chapter_level)
        blocks = [self.passage(b, shift) if isinstance(b, str) else self.card(b) for b in chapter.blocks]
        if chapter.sheets:
            sheets = "\n".join(line for sheet in chapter.sheets for line in self.profile(sheet))
            blocks.append(f'<aside class="sheets"><p class="label">{SHEETS_HEADING}</p>\n{sheets}</aside>')
        if chapter.choices:
            links = self.bullets([self.choice(choice) for choice in chapter.choices])
            blocks.append(f'<div class="choices"><p><em>{CHOICES_HEADING}</em></p>{links}</div>')
        if chapter.ending:
            blocks.append(f'<p class="ending">{ENDING}</p>')
        return self._section(chapter.anchor, chapter.title, blocks, self.manuscript.part_heading(chapter))

    def cast(self) -> str:
        entries = [line for person in self.manuscript.cast for line in self.profile(person)]
        return self._section("cast", CAST_HEADING, entries)

    def _section(self, anchor: str, title: str, blocks: list[str], part: str = "") -> str:
        tag = f"h{self.manuscript.chapter_level}"
        heading = f'<{tag} class="chapter-title">{escape(title)}</{tag}>'
        above = [f'<h1 class="part-title">{escape(part)}</h1>'] if part else []
        return "\n".join([f'<section class="chapter" id="{anchor}">', *above, heading, *blocks, "</section>"])

    def card(self, card: Card) -> str:
        lines = card.lines
        kinds = ["lead" if len(lines) > 1 and not card.group else "text", *(line.role for line in lines[1:])]
        rows = (f'<p class="{kind}">{escape(line.text)}</p>' for kind, line in zip(kinds, lines, strict=True))
        return f'<div class="card">{"".join(rows)}</div>'

    def choice(self, choice: Choice) -> str:
        return f'<a href="{self.address(choice.target)}">{escape(choice.title)}</a>'

    def paragraph(self, inner: str) -> str:
        return f"<p>{inner}</p>"

    def escape(self, text: str) -> str:
        return escape(text, quote=False)

    def marked(self, tag: str, inner: str) -> str:
        return f"<{tag}>{inner}</{tag}>"

    def link(self, inner: str, token: Token) -> str:
        """A picture becomes a link too, as the file must load nothing from outside."""
        address = web_address(token)
        return f'<a href="{escape(address)}">{inner}</a>' if address and "<a " not in inner else inner

    def line_break(self) -> str:
        return "<br/>\n"

    def heading(self, inner: str, level: int) -> str:
        return self.marked(f"h{level}", inner)

    def scene_break(self) -> str:
        return "<hr/>"

    def quote(self, inner: str) -> str:
        return self.marked("blockquote", inner)

    def bullets(self, items: list[str]) -> str:
        return self.marked("ul", _items(items))

    def code(self, text: str, language: str, block: bool) -> str:
        return self.marked("pre" if block else "code", self.escape(text))

    def note(self, text: str) -> str:
        return f'<span class="note">{super().note(text)}</span>'


def _items(items: Iterable[str]) -> str:
    return "".join(f"<li>{item}</li>\n" for item in items)
