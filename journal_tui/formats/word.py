"""A Word manuscript. The body is built as one piece of XML, as python-docx slows with each paragraph."""

import io
import zipfile
from collections.abc import Iterator
from datetime import UTC, datetime
from html import escape

from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from markdown_it.token import Token

from journal_tui.formats.manuscript import BookChapter, Card, ChapterLink, Manuscript, Profile, Style
from journal_tui.formats.passages import caption, heading_shift, plain_words, web_address
from journal_tui.formats.reading.word.package import Allowance
from journal_tui.formats.sources import LARGEST_IMPORT
from journal_tui.formats.tokenizer import Tokenized, Tokenizer
from journal_tui.formats.typesetting import with_typography
from journal_tui.formats.word_parts import COVER, NAMESPACES, OWN_NUMBER, PORTRAIT, WordParts
from journal_tui.formats.word_styles import IN_ITALICS, new_manuscript
from journal_tui.prose.pictures import ADDRESS

_MARKS = {  # in the order that the schema demands
    "strong": "<w:b/>",
    "em": "<w:i/>",
    "upright": '<w:i w:val="0"/>',
    "s": "<w:strike/>",
    "mark": '<w:highlight w:val="yellow"/>',
    "u": '<w:u w:val="single"/>',
    "sup": '<w:vertAlign w:val="superscript"/>',
    "sub": '<w:vertAlign w:val="subscript"/>',
}
_CONTAINERS = {"blockquote": "Quote", "li": "ListBullet"}
_TEXT = '<w:t xml:space="preserve">'
_KEEP_WITH_NEXT = "<w:keepNext/>"
_OWN_PAGE = '<w:pageBreakBefore/><w:spacing w:before="3600"/>'
_COVER_SECTION = (
    '<w:sectPr><w:pgSz w:w="12240" w:h="15840"/><w:pgMar w:top="1080" w:right="1080" w:bottom="1080" '
    'w:left="1080" w:header="720" w:footer="720" w:gutter="0"/></w:sectPr>'
)


def render(manuscript: Manuscript, style: Style) -> bytes:
    return _WordWriter(with_typography(manuscript, style), style).write()


class _WordWriter:
    def __init__(self, manuscript: Manuscript, style: Style) -> None:
        self.manuscript = manuscript
        self.style = style
        self.document = new_manuscript(manuscript.language)
        self.wording = manuscript.wording
        self._parts = WordParts(self.document, manuscript.pictures)
        self._tokenizer = Tokenizer(manuscript, style, style.typography)

    def write(self) -> bytes:
        book, document = self.manuscript, self.document
        body = document.element.body
        page_setup = body[-1]
        for paragraphs in self._book():
            for paragraph in parse_xml(f"<w:body {NAMESPACES}>{''.join(paragraphs)}</w:body>"):
                page_setup.addprevious(paragraph)
        document.sections[-1].header.is_linked_to_previous = False  # or the cover would get it
        header = document.sections[-1].header.paragraphs[0]
        header.text = " / ".join([*book.author.split()[-1:], book.title[:60], ""])
        page_number = f'<w:fldSimple {nsdecls("w")} w:instr="PAGE">{_run("2")}</w:fldSimple>'
        header._p.append(parse_xml(page_number))
        self._parts.finish()
        facts = document.core_properties
        facts.title, facts.language, facts.comments = book.heading[:255], book.language, ""
        facts.author = facts.last_modified_by = book.author[:255]
        facts.created = facts.modified = datetime.now(UTC)
        packed = io.BytesIO()
        document.save(packed)
        return _importable(packed.getvalue(), int(body.xpath("string-length()")))

    def _book(self) -> Iterator[list[str]]:
        book = self.manuscript
        if not book.excerpt:
            yield list(self._opening_pages())
            if self.style.contents:
                yield [_line("Heading1", self.wording.contents)]
                for line in book.contents:
                    yield [
                        self._choice(line.link),
                        *(self._choice(each, "ListBullet2") for each in line.chapters),
                    ]
        for count, chapter in enumerate(book.chapters):
            yield list(self._chapter(chapter, count))
        if book.cast:
            yield [_line("Heading1", self.wording.cast)]
            yield [line for person in book.cast for line in self._profile(person, "BodyText")]

    def _opening_pages(self) -> Iterator[str]:
        book = self.manuscript
        if book.front_cover:
            yield _paragraph(
                "Figure", self._parts.picture(book.cover, self.wording.cover, COVER), _COVER_SECTION
            )
        words = round(book.words, -2) if book.words >= 1000 else book.words
        yield _line("WordCount", f"about {words:,} words")
        yield _line("Title", book.title)
        if book.subtitle:
            yield _line("Subtitle", book.subtitle)
        if book.author:
            yield _line("Byline", book.byline)
        for number, paragraph in enumerate(
            self._body(self._tokenizer.read([book.dedication], 2), "Dedication")
        ):
            yield paragraph if number else paragraph.replace("</w:pPr>", f"{_OWN_PAGE}</w:pPr>", 1)

    def _chapter(self, chapter: BookChapter, count: int) -> Iterator[str]:
        if part := self.manuscript.part_heading(chapter):
            yield _line("Part", part)
        start = f'<w:bookmarkStart w:id="{count}" w:name="{_bookmark(chapter.anchor)}"/>'
        marks, body = self._tokenizer.read(chapter.blocks, heading_shift(chapter.blocks, 1)).under_a_title()
        title = _run(chapter.title) + "".join(map(self._footnote, marks))
        yield _paragraph("Heading1", f'{start}{title}<w:bookmarkEnd w:id="{count}"/>')
        yield from self._body(body)
        if chapter.sheets:
            yield _line("Heading2", self.wording.sheets)
            yield from (line for sheet in chapter.sheets for line in self._profile(sheet, "Roll"))
        if chapter.choices:
            yield _line("Heading2", self.wording.choices)
            yield from map(self._choice, chapter.choices)
        if chapter.ending:
            yield _line("SceneBreak", self.wording.ending)

    def _profile(self, profile: Profile, style: str) -> Iterator[str]:
        yield _paragraph(
            style,
            _run(profile.name, "strong") + _run(f" — {profile.summary}" if profile.rows else ""),
            _KEEP_WITH_NEXT if profile.portrait else "",
        )
        if profile.portrait in self.manuscript.pictures:
            yield _paragraph(style, self._parts.picture(profile.portrait, profile.name, PORTRAIT))
        yield from self._body(self._tokenizer.read([profile.about], 2))

    def _choice(self, choice: ChapterLink, style: str = "ListBullet") -> str:
        link = f'<w:hyperlink w:anchor="{_bookmark(choice.target)}">{_run(choice.title, "u")}</w:hyperlink>'
        return _paragraph(style, _run(choice.title) if self.manuscript.excerpt else link)

    def _body(self, text: Tokenized, style: str = "BodyText") -> Iterator[str]:
        for block in text.blocks:
            yield from [_card(block)] if isinstance(block, Card) else self._prose(block, style)

    def _prose(self, tokens: list[Token], usual: str) -> Iterator[str]:
        styles, verse = [usual], False
        for token in tokens:
            if token.nesting > 0:
                verse = bool(token.meta.get("verse"))
                own = (
                    "Verse" if verse and styles[-1] == "BodyText" else _CONTAINERS.get(token.tag, styles[-1])
                )
                own = f"Heading{token.tag[1]}" if token.type == "heading_open" else own
                styles.append(own if usual != "FootnoteText" else usual)
            elif token.nesting < 0:
                styles.pop()
            elif token.type == "hr":
                yield _line("SceneBreak", "#")
            elif token.type == "fence":
                yield _line("Preformatted", token.content.removesuffix("\n"))
            elif token.type == "figure":
                yield _paragraph("Figure", self._image(token), _KEEP_WITH_NEXT if token.children else "")
                yield from self._paragraphs(token.children, "Caption") if token.children else ()
            else:
                whole = verse or self.manuscript.one_enter or usual != "BodyText"
                inside = token.children if token.children is not None else [token]
                yield from self._paragraphs(inside, styles[-1], whole)

    def _paragraphs(self, tokens: list[Token], style: str, whole: bool = True) -> list[str]:
        """Unless it must stay `whole`, each line is a paragraph, so that dialogue is all indented alike."""
        lines = [""]
        marks: list[str] = []
        address = ""
        for token in tokens:
            if token.nesting > 0:
                marks.append("upright" if token.tag == "em" and style in IN_ITALICS else token.tag)
                address = web_address(token) or address
            elif token.nesting < 0:
                address = "" if marks.pop() == "a" else address
            elif token.type == "hardbreak" and not (whole or token.markup):
                lines.append("")
            elif token.type == "hardbreak":
                lines[-1] += "<w:r><w:br/></w:r>"
            elif token.type == "footnote":
                lines[-1] += self._footnote(token)
            elif token.type.startswith("note"):
                lines[-1] += _run(f"[Note: {token.content}]", "em")
            elif token.type == "image" and ADDRESS.fullmatch(str(token.attrs["src"])):
                lines[-1] += self._image(token)
            else:
                words = caption(token) if token.type == "image" else token.content
                target = address or web_address(token)
                run = _run(words, *marks, "u" if target else "")
                lines[-1] += self._parts.link(run, target) if target else run
        return [_paragraph(style, line) for line in lines]

    def _image(self, token: Token) -> str:
        address, words = str(token.attrs["src"]), plain_words(token.children or [])
        if address in self.manuscript.pictures:
            return self._parts.picture(address, words)
        return _run(f"[{self.wording.picture}{': ' if words else ''}{words}]")

    def _footnote(self, token: Token) -> str:
        with self._parts.in_footnotes():
            first, *rest = [*self._prose(token.meta["blocks"], "FootnoteText")] or [_line("FootnoteText", "")]
        return self._parts.footnote([first.replace("</w:pPr>", f"</w:pPr>{OWN_NUMBER}{_run(' ')}", 1), *rest])


def _importable(data: bytes, characters: int) -> bytes:
    """A long story that repeats itself packs so well that an import would take it for a trap."""
    allowance, loose = Allowance(len(data)), io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        xml = packed.read("word/document.xml")
        shares = (
            len(xml) / allowance.most_xml,
            xml.count(b"<") / allowance.most_tags,
            characters / allowance.most_text,
            (xml.count(b"</w:p>") + xml.count(b"<w:br/>")) / allowance.most_lines,
        )
        if max(shares) < 0.6:  # which leaves room for the other parts, emphasis and links
            return data
        with zipfile.ZipFile(loose, "w", zipfile.ZIP_STORED) as stored:
            for part in packed.namelist():
                stored.writestr(part, packed.read(part))
    return loose.getvalue() if loose.tell() <= LARGEST_IMPORT else data


def _card(card: Card) -> str:
    first, *rest = (line.text for line in card.lines)
    return _paragraph("Roll", _run(first, "strong" if rest else "em") + "".join(_run(f"\n{r}") for r in rest))


def _bookmark(anchor: str) -> str:
    return anchor.replace("-", "_")


def _line(style: str, text: str) -> str:
    return _paragraph(style, _run(text))


def _paragraph(style: str, runs: str, layout: str = "") -> str:
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{layout}</w:pPr>{runs}</w:p>'


def _run(text: str, *marks: str) -> str:
    marks = tuple(mark for mark in marks if mark != "sub") if "sup" in marks else marks
    look = "".join(element for mark, element in _MARKS.items() if mark in marks)
    words = escape(text).replace("\n", f"</w:t><w:br/>{_TEXT}").replace("\t", f"</w:t><w:tab/>{_TEXT}")
    return f"<w:r>{f'<w:rPr>{look}</w:rPr>' if look else ''}{_TEXT}{words}</w:t></w:r>" if text else ""
