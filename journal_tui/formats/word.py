"""A Word manuscript. The body is built as one piece of XML, as python-docx slows with each paragraph."""

import io
import zipfile
from collections.abc import Iterator
from datetime import UTC, datetime
from html import escape

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from markdown_it.token import Token

from journal_tui.formats.manuscript import (
    CAST_HEADING,
    CHOICES_HEADING,
    CONTENTS_HEADING,
    ENDING,
    SHEETS_HEADING,
    BookChapter,
    Card,
    Choice,
    Manuscript,
    Profile,
    Style,
)
from journal_tui.formats.passages import caption, heading_shift, tokens_of, web_address
from journal_tui.formats.sources import LARGEST_IMPORT
from journal_tui.formats.word_styles import new_manuscript
from journal_tui.formats.word_xml import Allowance

_MARKS = {"strong": "<w:b/>", "em": "<w:i/>", "s": "<w:strike/>", "a": '<w:u w:val="single"/>'}
_CONTAINERS = {"blockquote": "Quote", "li": "ListBullet"}
_TEXT = '<w:t xml:space="preserve">'


def render(manuscript: Manuscript, style: Style) -> bytes:
    return _WordWriter(manuscript, style).write()


class _WordWriter:
    def __init__(self, manuscript: Manuscript, style: Style) -> None:
        self.manuscript = manuscript
        self.style = style
        self.document = new_manuscript()

    def write(self) -> bytes:
        book, document = self.manuscript, self.document
        body = document.element.body
        page_setup = body[-1]
        for paragraphs in self._book():
            for paragraph in parse_xml(f"<w:body {nsdecls('w', 'r')}>{''.join(paragraphs)}</w:body>"):
                page_setup.addprevious(paragraph)
        header = document.sections[0].header.paragraphs[0]
        header.text = " / ".join([*book.author.split()[-1:], book.title[:60], ""])
        page_number = f'<w:fldSimple {nsdecls("w")} w:instr="PAGE">{_run("2")}</w:fldSimple>'
        header._p.append(parse_xml(page_number))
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
            words = round(book.words, -2) if book.words >= 1000 else book.words
            yield [_line("WordCount", f"about {words:,} words"), _line("Title", book.title)]
            yield [_line("Subtitle", f"by {book.author}")] if book.author else []
            if self.style.contents:
                yield [_line("Heading1", CONTENTS_HEADING)]
                for line in book.contents:
                    yield [
                        self._choice(line.link),
                        *(self._choice(each, "ListBullet2") for each in line.chapters),
                    ]
        for count, chapter in enumerate(book.chapters):
            yield list(self._chapter(chapter, count))
        if book.cast:
            yield [_line("Heading1", CAST_HEADING)]
            yield [line for person in book.cast for line in self._profile(person, "BodyText")]

    def _chapter(self, chapter: BookChapter, count: int) -> Iterator[str]:
        if part := self.manuscript.part_heading(chapter):
            yield _line("Part", part)
        start = f'<w:bookmarkStart w:id="{count}" w:name="{_bookmark(chapter.anchor)}"/>'
        yield _paragraph("Heading1", f'{start}{_run(chapter.title)}<w:bookmarkEnd w:id="{count}"/>')
        shift = heading_shift(chapter.blocks, 1)
        for block in chapter.blocks:
            yield from [_card(block)] if isinstance(block, Card) else self._passage(block, shift)
        if chapter.sheets:
            yield _line("Heading2", SHEETS_HEADING)
            yield from (line for sheet in chapter.sheets for line in self._profile(sheet, "Roll"))
        if chapter.choices:
            yield _line("Heading2", CHOICES_HEADING)
            yield from map(self._choice, chapter.choices)
        if chapter.ending:
            yield _line("SceneBreak", ENDING)

    def _profile(self, profile: Profile, style: str) -> Iterator[str]:
        yield _paragraph(
            style, _run(profile.name, "strong") + _run(f" — {profile.summary}" * bool(profile.rows))
        )
        yield from self._passage(profile.about, 2)

    def _choice(self, choice: Choice, style: str = "ListBullet") -> str:
        link = f'<w:hyperlink w:anchor="{_bookmark(choice.target)}">{_run(choice.title, "a")}</w:hyperlink>'
        return _paragraph(style, _run(choice.title) if self.manuscript.excerpt else link)

    def _passage(self, text: str, shift: int) -> Iterator[str]:
        styles = ["BodyText"]
        for token in tokens_of(text, self.style.notes, shift):
            if token.nesting > 0:
                heading = f"Heading{token.tag[1]}" if token.type == "heading_open" else None
                styles.append(heading or _CONTAINERS.get(token.tag, styles[-1]))
            elif token.nesting < 0:
                styles.pop()
            elif token.type == "hr":
                yield _line("SceneBreak", "#")
            elif token.type == "fence":
                yield _line("Preformatted", token.content.removesuffix("\n"))
            else:
                for line in self._lines(token.children if token.children is not None else [token]):
                    yield _paragraph(styles[-1], line)

    def _lines(self, tokens: list[Token]) -> list[str]:
        """Each line is a paragraph of its own, so that lines of dialogue are all indented alike."""
        lines = [""]
        marks: list[str] = []
        address = ""
        for token in tokens:
            if token.nesting > 0:
                marks.append(token.tag)
                address = web_address(token) or address
            elif token.nesting < 0:
                address = "" if marks.pop() == "a" else address
            elif token.type == "hardbreak":
                lines.append("")
            elif token.type.startswith("note"):
                lines[-1] += _run(f"[Note: {token.content}]", "em")
            else:
                words = caption(token) if token.type == "image" else token.content
                target = address or web_address(token)
                run = _run(words, *(mark for mark in marks if mark != "a"), "a" if target else "")
                lines[-1] += self._link(run, target) if target else run
        return lines

    def _link(self, run: str, address: str) -> str:
        link = self.document.part.relate_to(address, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
        return f'<w:hyperlink r:id="{link}">{run}</w:hyperlink>'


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


def _paragraph(style: str, runs: str) -> str:
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{runs}</w:p>'


def _run(text: str, *marks: str) -> str:
    look = "".join(element for mark, element in _MARKS.items() if mark in marks)
    words = escape(text).replace("\n", f"</w:t><w:br/>{_TEXT}").replace("\t", f"</w:t><w:tab/>{_TEXT}")
    return f"<w:r>{f'<w:rPr>{look}</w:rPr>' if look else ''}{_TEXT}{words}</w:t></w:r>" if text else ""
