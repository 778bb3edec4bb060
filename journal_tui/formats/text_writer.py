"""The walk over a manuscript that the formats share. By itself it writes plain text."""

from collections.abc import Iterator, Sequence

from markdown_it.token import Token

from journal_tui.formats.escaping import quoted
from journal_tui.formats.manuscript import (
    BookChapter,
    Card,
    ChapterLink,
    ContentsLine,
    Manuscript,
    Printed,
    Profile,
    Style,
)
from journal_tui.formats.passages import caption, heading_shift, web_address
from journal_tui.formats.tokenizer import Tokenized, Tokenizer
from journal_tui.prose.pictures import ADDRESS
from journal_tui.prose.scene_marks import SCENE_BREAK


class TextWriter:
    def __init__(self, manuscript: Manuscript, style: Style, typeset: bool = False) -> None:
        self.manuscript = manuscript
        self.style = style
        self.wording = manuscript.wording
        self.tokenizer = Tokenizer(manuscript, style, typeset)

    # The book. Each of these yields paragraphs.

    def write(self) -> str:
        return "\n\n".join(filter(None, self.book())) + "\n"

    def book(self) -> Iterator[str]:
        book = self.manuscript
        if not book.excerpt:
            yield self.title(book.title, 1)
            yield self.marked("em", self.escape(book.subtitle)) if book.subtitle else ""
            yield self.escape(self.byline()) if book.author else ""
            yield self.picture(book.cover, self.wording.cover) if book.front_cover else ""
            yield from self.body([book.dedication], 3)
            if self.style.contents:
                yield self.title(self.wording.contents, 2)
                yield self.bullets([self.listed(each) for each in book.contents])
        for chapter in book.chapters:
            if part := book.part_heading(chapter):
                yield self.title(part, 1)
            yield from self.chapter(chapter)
        if book.cast:
            yield self.title(self.wording.cast, book.back_matter_level)
            for person in book.cast:
                yield from self.profile(person)

    def byline(self) -> str:
        return self.manuscript.byline

    def chapter(self, chapter: BookChapter) -> Iterator[str]:
        level = self.manuscript.level_of(chapter)
        yield self.title(chapter.title, level)
        yield from self.body(chapter.blocks, heading_shift(chapter.blocks, level))
        yield from self.closing(chapter)

    def closing(self, chapter: BookChapter) -> Iterator[str]:
        if chapter.sheets:
            yield from self.sheets(chapter.sheets)
        if chapter.choices:
            yield self.marked("strong", self.wording.choices)
            yield self.bullets([self.choice(choice) for choice in chapter.choices])
        if chapter.ending:
            yield self.marked("em", self.wording.ending)

    def sheets(self, sheets: list[Profile]) -> Iterator[str]:
        yield self.title(self.wording.sheets, self.manuscript.chapter_level + 1)
        for sheet in sheets:
            yield from self.profile(sheet)

    def profile(self, profile: Profile) -> Iterator[str]:
        name = self.marked("strong", self.escape(profile.name))
        yield self.paragraph(f"{name} — {self.escape(profile.summary)}" if profile.rows else name)
        if profile.portrait in self.manuscript.pictures:
            yield self.picture(profile.portrait, profile.name)
        yield from self.body([profile.about], 3)

    def title(self, text: str, level: int) -> str:
        return self.heading(self.escape(text), level)

    def body(self, blocks: Sequence[Printed], shift: int) -> Iterator[str]:
        return self.printed(self.tokenizer.read(blocks, shift))

    def printed(self, read: Tokenized) -> Iterator[str]:
        """Prose and cards, and then their footnotes."""
        for block in read.blocks:
            yield self.card(block) if isinstance(block, Card) else self.prose(block)
        if read.footnotes:
            yield self.footnotes(read.footnotes)

    def card(self, card: Card) -> str:
        return self.quote("\n".join(self.escape(line.text) for line in card.lines))

    def choice(self, choice: ChapterLink) -> str:
        return self.escape(choice.title)

    def listed(self, line: ContentsLine) -> str:
        inside = [self.bullets([self.choice(each) for each in line.chapters])] if line.chapters else []
        return "\n".join([self.choice(line.link), *inside])

    # Prose.

    def prose(self, tokens: list[Token]) -> str:
        return "\n\n".join(self._blocks(iter(tokens)))

    def _blocks(self, tokens: Iterator[Token]) -> list[str]:
        """The blocks up to the end of the container that `tokens` stands in."""
        blocks = []
        for token in tokens:
            match token.type:
                case "inline":
                    blocks.append(self.inline(token.children or []))
                case "heading_open":
                    blocks.append(self.heading("".join(self._blocks(tokens)), int(token.tag[1])))
                case "blockquote_open":
                    blocks.append(self.quote("\n\n".join(self._blocks(tokens))))
                case "bullet_list_open":
                    blocks.append(self.bullets(self._blocks(tokens)))
                case "hr":
                    blocks.append(self.scene_break())
                case "fence":
                    blocks.append(self.code(token.content.removesuffix("\n"), token.info, block=True))
                case "note_block":
                    blocks.append(self.paragraph(self.note(token.content)))
                case "figure":
                    blocks.append(self.figure(token))
                case "paragraph_open" if token.meta.get("verse"):
                    blocks.append(self.verse("".join(self._blocks(tokens))))
                case "paragraph_open":
                    blocks.append(self.paragraph("".join(self._blocks(tokens))))
                case _ if token.nesting > 0:
                    blocks.append("\n\n".join(self._blocks(tokens)))
                case _ if token.nesting < 0:
                    break
        return blocks

    def inline(self, tokens: list[Token]) -> str:
        opened: list[tuple[Token, list[str]]] = []
        parts: list[str] = []
        for token in tokens:
            if token.nesting > 0:
                opened.append((token, parts))
                parts = []
            elif token.nesting < 0:
                inner = "".join(parts)
                opener, parts = opened.pop()
                parts.append(self.link(inner, opener) if token.tag == "a" else self.marked(token.tag, inner))
            else:
                parts.append(self._word(token))
        return "".join(parts)

    def _word(self, token: Token) -> str:
        match token.type:
            case "hardbreak":
                return self.line_break()
            case "code_inline":
                return self.code(token.content, "", block=False)
            case "note":
                return self.note(token.content)
            case "image":
                return self.image(token)
            case "footnote":
                return self.footnote_mark(token)
        return self.escape(token.content)

    # The notation.

    def escape(self, text: str) -> str:
        return text

    def paragraph(self, inner: str) -> str:
        return inner

    def verse(self, inner: str) -> str:
        return self.paragraph(inner)

    def picture(self, address: str, description: str) -> str:
        """A cover or a portrait, which plain text does without."""
        return ""

    def image(self, token: Token) -> str:
        if not ADDRESS.fullmatch(str(token.attrs["src"])):
            return self.link(self.escape(caption(token)), token)
        words = self.inline(token.children or [])
        return self.escape(f"[{self.wording.picture}{': ' if words else ''}") + words + self.escape("]")

    def figure(self, token: Token) -> str:
        return self.image(token)

    def footnote_mark(self, footnote: Token) -> str:
        return f"[{footnote.meta['number']}]"

    def footnotes(self, footnotes: list[Token]) -> str:
        return "\n\n".join(
            f"{self.footnote_mark(each)} {self.prose(each.meta['blocks'])}" for each in footnotes
        )

    def marked(self, tag: str, inner: str) -> str:
        return inner

    def link(self, inner: str, token: Token) -> str:
        address = web_address(token)
        return f"{inner} ({address})" if address and not address.endswith(inner) else inner

    def line_break(self) -> str:
        return "\n"

    def heading(self, inner: str, level: int) -> str:
        return inner

    def scene_break(self) -> str:
        return SCENE_BREAK

    def quote(self, inner: str) -> str:
        return quoted(inner)

    def bullets(self, items: list[str]) -> str:
        return "\n".join("- " + item.replace("\n", "\n  ") for item in items)

    def code(self, text: str, language: str, block: bool) -> str:
        return text

    def note(self, text: str) -> str:
        return self.marked("em", self.escape(f"[Note: {' '.join(text.split())}]"))
