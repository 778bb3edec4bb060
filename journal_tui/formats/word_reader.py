"""A Word document as Markdown: headings, emphasis, lists, links, tables, footnotes and comments."""

from xml.parsers.expat import ExpatError

from journal_tui.errors import Refusal
from journal_tui.formats.word_paragraph import Paragraph
from journal_tui.formats.word_xml import Allowance, Attributes, WordFile, attribute
from journal_tui.zips import DamagedZip

_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "\u2011"}
_UNSEEN = ("del", "moveFrom", "Fallback")
_MARKS = {"b": "**", "i": "*", "strike": "~~"}
_CHARACTER_STYLES = {"strong": "b", "emphasis": "i"}
_ASIDES = ("footnote", "endnote", "comment")
_REMARKS = {
    "blip": "pictures were left out",
    "tbl": "tables became lines of text",
    "del": "tracked changes were read as accepted",
    "footnoteReference": "footnotes are in the text, in brackets",
    "commentReference": "comments became %%notes%%",
}
_ENTRY = 50
"""What a style, a link or a note counts for against the limit on text, beside its characters."""
_LONGEST_STYLE = 255


def read_word(data: bytes, name: str, allowance: Allowance) -> tuple[str, list[str]]:
    """The text, and remarks on what could not be carried over."""
    try:
        return _Body(WordFile(data, name, allowance)).read()
    except (DamagedZip, ExpatError, LookupError, ValueError):  # the last two, for an unknown encoding
        raise Refusal(f"“{name}” is not a Word document that can be read.") from None


class _Body:
    """Follows the document's tags as they stream by, and keeps only the Markdown."""

    def __init__(self, file: WordFile) -> None:
        self.file = file
        self.styles, self.links = _styles(file), _links(file)
        self.asides = {f"{kind}Reference": _asides(file, kind) for kind in _ASIDES}
        self.tags: set[str] = set()
        self.unseen_from = 0
        """The depth of the element that is being passed over, if one is."""
        self.blocks: list[list[str]] = [[]]
        """The document's, then those of each open row, cell and paragraph, which may hold text boxes."""
        self.paragraphs: list[Paragraph] = []
        self.addresses = [""]
        self.marks: set[str] = set()

    def read(self) -> tuple[str, list[str]]:
        self.file.parse("word/document.xml", self._start, self._end, self._text)
        text = "\n\n".join(block for block in self.blocks[0] if block.strip())
        return text, [remark for tag, remark in _REMARKS.items() if tag in self.tags]

    def _start(self, path: list[str], attributes: Attributes) -> None:
        tag = path[-1]
        self.tags.add(tag)
        if self.unseen_from:
            return
        if tag in _UNSEEN:
            self.unseen_from = len(path)
        elif tag == "p":
            self.file.keep(0, lines=1)
            self.paragraphs.append(Paragraph())
            self.blocks.append([])
        elif tag in ("tr", "tc"):
            self.blocks.append([])
        elif tag == "r":
            self.marks.clear()
        elif tag == "hyperlink":
            self.addresses.append(self.links.get(attribute(attributes, "id"), ""))
        elif self.paragraphs and tag != "t":
            self._within_paragraph(tag, path, attributes)

    def _within_paragraph(self, tag: str, path: list[str], attributes: Attributes) -> None:
        if path[-2] == "rPr":
            if path[-3] == "r" and (tag in _MARKS or tag == "rStyle"):
                self._mark(tag, attribute(attributes, "val"))
        elif tag in _SIGNS and path[-2] != "tabs":
            self._text(_SIGNS[tag])
        elif tag == "pStyle" and path[-3:-1] == ["p", "pPr"]:
            self.paragraphs[-1].style = self.styles.get(attribute(attributes, "val"), "")
        elif tag == "numId" and path[-4:-1] == ["p", "pPr", "numPr"]:
            self.paragraphs[-1].numbered = attribute(attributes, "val") not in ("", "0")
        elif tag in self.asides and (aside := self.asides[tag].get(attribute(attributes, "id"))):
            self._add(*((aside, "%%") if tag == "commentReference" else (f" [{aside}]", "")))

    def _mark(self, tag: str, value: str) -> None:
        if tag == "rStyle":
            self.marks.add(_CHARACTER_STYLES.get(self.styles.get(value, ""), ""))
        elif value not in ("0", "false", "off"):
            self.marks.add(tag)

    def _text(self, text: str) -> None:
        if self.paragraphs and not self.unseen_from:
            marks = "".join(mark for tag, mark in _MARKS.items() if tag in self.marks) if self.marks else ""
            self._add(text, marks, self.addresses[-1])

    def _add(self, text: str, marks: str, address: str = "") -> None:
        breaks = text.count("\n")
        self.file.keep(len(text) + (2 * len(marks) + len(address)) * (1 + breaks), breaks)
        self.paragraphs[-1].add(text, marks, address)

    def _end(self, path: list[str]) -> None:
        tag = path[-1]
        if self.unseen_from:
            if len(path) == self.unseen_from:
                self.unseen_from = 0
        elif tag == "p":
            boxed = self.blocks.pop()
            self.blocks[-1] += filter(None, [self.paragraphs.pop().markdown(), *boxed])
        elif tag in ("tr", "tc"):
            parts = self.blocks.pop()
            self.file.keep(3)
            self.blocks[-1].append((" | " if tag == "tr" else " ").join(parts))
        elif tag == "r":
            self.marks.clear()
        elif tag == "hyperlink":
            self.addresses.pop()


def _styles(file: WordFile) -> dict[str, str]:
    """Their names, by id."""
    names: dict[str, str] = {}
    style = ""

    def start(path: list[str], attributes: Attributes) -> None:
        nonlocal style
        if len(path) == 2:
            style = attribute(attributes, "styleId")
        elif len(path) == 3 and path[-1] == "name" and style:
            names[style] = attribute(attributes, "val")[:_LONGEST_STYLE].casefold()
            file.keep(_ENTRY + len(style) + len(names[style]))

    if file.has(part := "word/styles.xml"):
        file.parse(part, start)
    return names


def _links(file: WordFile) -> dict[str, str]:
    addresses: dict[str, str] = {}

    def start(_path: list[str], attributes: Attributes) -> None:
        if link := attribute(attributes, "Id"):
            addresses[link] = attribute(attributes, "Target").replace(" ", "%20")
            file.keep(_ENTRY + len(link) + len(addresses[link]))

    if file.has(part := "word/_rels/document.xml.rels"):
        file.parse(part, start)
    return addresses


def _asides(file: WordFile, kind: str) -> dict[str, str]:
    pieces: dict[str, list[str]] = {}
    words: list[str] = []

    def start(path: list[str], attributes: Attributes) -> None:
        nonlocal words
        if len(path) == 2:
            aside = attribute(attributes, "id")
            file.keep(_ENTRY + len(aside))
            words = pieces[aside] = []
        elif path[-1] == "p":
            add(" ")

    def add(text: str) -> None:
        file.keep(len(text))
        words.append(text)

    if file.has(part := f"word/{kind}s.xml"):
        file.parse(part, start, text=add)
    return {aside: "".join(words).strip() for aside, words in pieces.items()}
