"""A manuscript's pieces as markup that is both HTML and XML, for the web page and the e-book."""

from collections.abc import Iterable, Iterator
from html import escape
from urllib.parse import quote

from markdown_it.token import Token

from journal_tui.formats.manuscript import (
    BookChapter,
    Card,
    ChapterLink,
    ContentsLine,
    Manuscript,
    Profile,
    Style,
)
from journal_tui.formats.passages import heading_shift, plain_words, web_address
from journal_tui.formats.text_writer import TextWriter
from journal_tui.formats.typesetting import with_typography

BOOK_STYLE = """
h1, h2, h3, h4, h5, h6 { font-weight: normal; line-height: 1.2; break-after: avoid; }
h3, h4, h5, h6 { font-size: 1.1em; font-weight: bold; margin: 1.8em 0 .6em; }
.title-page { text-align: center; margin: 4em 0; }
.title-page h1 { font-size: 2.6em; margin: 0 0 .3em; }
.subtitle { font-size: 1.3em; margin: 0 0 1.5em; }
.byline { font-style: italic; }
.cover { text-align: center; }
.cover img { max-height: 90vh; }
.dedication { text-align: center; font-style: italic; margin: 6em 2em; }
.dedication em, blockquote em, figcaption em { font-style: normal; }
.chapter-title { font-size: 1.7em; text-align: center; margin: 2.4em 0 1.2em; }
.part-title { font-size: 2.1em; font-variant: small-caps; text-align: center; margin: 3em 0;
  break-after: page; }
p { margin: 0 0 .9em; orphans: 2; widows: 2; }
hr { border: 0; border-top: 1px solid #999; width: 4em; margin: 2em auto; }
blockquote { margin: 1em 1.5em; font-style: italic; }
.verse { break-inside: avoid; text-align: left; -webkit-hyphens: none; hyphens: none; }
img { max-width: 100%; }
figure { margin: 1.6em 0; text-align: center; break-inside: avoid; }
figure img { max-height: 85vh; }
figcaption { font-size: .85em; font-style: italic; margin-top: .4em; }
.person { overflow: hidden; }
.portrait { float: left; max-width: 6em; max-height: 8em; margin: .3em 1em 1em 0; }
mark { background: #fbe9a0; color: #26221d; }
sup, sub { font-size: .75em; line-height: 0; }
.footnote-mark { font-style: normal; text-decoration: none; padding: 0 .1em; }
.footnotes { font-size: .85em; margin-top: 2.5em; padding-top: .8em; border-top: 1px solid #999; }
.footnotes aside { padding-left: 1.8em; }
.footnotes p { margin-bottom: .5em; }
.footnote-number { display: inline-block; min-width: 1.8em; margin-left: -1.8em; text-decoration: none; }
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
    def __init__(self, manuscript: Manuscript, style: Style) -> None:
        super().__init__(with_typography(manuscript, style), style, style.typography)

    def source(self, address: str) -> str:
        """Where a picture is loaded from."""
        raise NotImplementedError

    def meaning(self, name: str) -> str:
        """The attributes that tell a reader's software what an element is."""
        return f'role="doc-{name}"'

    def address(self, anchor: str) -> str:
        file = self.manuscript.files.get(anchor)
        return quote(file) if file else f"#{anchor}"

    def title_page(self) -> str:
        book = self.manuscript
        lines = {"subtitle": book.subtitle, "byline": book.byline}
        below = "".join(f'<p class="{kind}">{escape(text)}</p>' for kind, text in lines.items() if text)
        return f'<header class="title-page"><h1>{escape(book.heading)}</h1>{below}</header>'

    def cover(self) -> str:
        address = self.manuscript.front_cover
        return address and f'<div class="cover">{self._img(address, self.wording.cover)}</div>'

    def dedication(self) -> str:
        words = "" if self.manuscript.excerpt else "\n".join(self.body([self.manuscript.dedication], 3))
        return words and f'<section class="dedication" {self.meaning("dedication")}>{words}</section>'

    def contents(self) -> str:
        return f"<ol>{_items(map(self.listed, self.manuscript.contents))}</ol>"

    def listed(self, line: ContentsLine) -> str:
        inside = f"<ol>{_items(map(self.choice, line.chapters))}</ol>" if line.chapters else ""
        return self.choice(line.link) + inside

    def section(self, chapter: BookChapter) -> str:
        level = self.manuscript.level_of(chapter)
        shift = heading_shift(chapter.blocks, level)
        marks, body = self.tokenizer.read(chapter.blocks, shift).under_a_title()
        blocks = [*self.printed(body)]
        if chapter.sheets:
            sheets = "\n".join(line for sheet in chapter.sheets for line in self.profile(sheet))
            label = f'<p class="label">{self.wording.sheets}</p>'
            blocks.append(f'<aside class="sheets">{label}\n{sheets}</aside>')
        if chapter.choices:
            links = self.bullets([self.choice(choice) for choice in chapter.choices])
            blocks.append(f'<div class="choices"><p><em>{self.wording.choices}</em></p>{links}</div>')
        if chapter.ending:
            blocks.append(f'<p class="ending">{self.wording.ending}</p>')
        title = escape(chapter.title) + self.inline(marks)
        return self._section(chapter.anchor, title, level, blocks, self.manuscript.part_heading(chapter))

    def cast(self) -> str:
        entries = [line for person in self.manuscript.cast for line in self.profile(person)]
        return self._section("cast", escape(self.wording.cast), self.manuscript.back_matter_level, entries)

    def profile(self, profile: Profile) -> Iterator[str]:
        lines = [*super().profile(profile)]
        if profile.portrait in self.manuscript.pictures:  # it floats beside the name, so it comes first
            lines = ['<div class="person">', lines[1], lines[0], *lines[2:], "</div>"]
        yield from lines

    def _section(self, anchor: str, title: str, level: int, blocks: list[str], part: str = "") -> str:
        heading = f'<h{level} class="chapter-title">{title}</h{level}>'
        above = [f'<h1 class="part-title">{escape(part)}</h1>'] if part else []
        return "\n".join([f'<section class="chapter" id="{anchor}">', *above, heading, *blocks, "</section>"])

    def card(self, card: Card) -> str:
        lines = card.lines
        kinds = ["lead" if len(lines) > 1 and not card.group else "text", *(line.role for line in lines[1:])]
        rows = (f'<p class="{kind}">{escape(line.text)}</p>' for kind, line in zip(kinds, lines, strict=True))
        return f'<div class="card">{"".join(rows)}</div>'

    def choice(self, choice: ChapterLink) -> str:
        return f'<a href="{self.address(choice.target)}">{escape(choice.title)}</a>'

    def paragraph(self, inner: str) -> str:
        return f"<p>{inner}</p>"

    def verse(self, inner: str) -> str:
        return f'<p class="verse">{inner}</p>'

    def picture(self, address: str, description: str) -> str:
        return self._img(address, description).replace("<img", '<img class="portrait"', 1)

    def image(self, token: Token) -> str:
        address = str(token.attrs["src"])
        if address not in self.manuscript.pictures:
            return super().image(token)
        return self._img(address, plain_words(token.children or []))

    def figure(self, token: Token) -> str:
        words = self.inline(token.children or [])
        return self.marked("figure", self.image(token) + (words and self.marked("figcaption", words)))

    def _img(self, address: str, description: str) -> str:
        return f'<img src="{self.source(address)}" alt="{escape(description)}"/>'

    def footnote_mark(self, footnote: Token) -> str:
        serial = footnote.meta["serial"]
        link = f'class="footnote-mark" id="fnref-{serial}" href="#fn-{serial}" {self.meaning("noteref")}'
        return f"<sup><a {link}>{footnote.meta['number']}</a></sup>"

    def footnotes(self, footnotes: list[Token]) -> str:
        return "\n".join(['<section class="footnotes">', *map(self._footnote, footnotes), "</section>"])

    def _footnote(self, footnote: Token) -> str:
        serial, text = footnote.meta["serial"], self.prose(footnote.meta["blocks"])
        link = f'class="footnote-number" href="#fnref-{serial}" role="doc-backlink"'
        back = f"<a {link}>{footnote.meta['number']}. </a>"
        text = f"<p>{back}{text[3:]}" if text.startswith("<p>") else self.paragraph(back) + text
        return f'<aside id="fn-{serial}" {self.meaning("footnote")}>{text}</aside>'

    def escape(self, text: str) -> str:
        return escape(text, quote=False)

    def marked(self, tag: str, inner: str) -> str:
        return f"<{tag}>{inner}</{tag}>"

    def link(self, inner: str, token: Token) -> str:
        """A picture on the web becomes a link too, as the file must load nothing from outside."""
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
