"""A Word document as Markdown: headings, emphasis, lists, links, tables, footnotes and comments."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, fromstring

from journal_tui.errors import Refusal
from journal_tui.formats.markdown import escape

_LARGEST_PART = 200_000_000
_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "\u2011"}
_UNSEEN = ("del", "moveFrom", "Fallback", "pPr", "txbxContent")
_SCENE_BREAK = re.compile(r"[*#\-_ ]+")
_MARKS = {"b": "**", "i": "*", "strike": "~~"}
_CHARACTER_STYLES = {"strong": "b", "emphasis": "i"}


class _Span(NamedTuple):
    text: str
    marks: str = ""
    address: str = ""


def read_word(data: bytes, name: str) -> tuple[str, list[str]]:
    """The text, and remarks on what could not be carried over."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _Reader(archive).read()
    except (zipfile.BadZipFile, zlib.error, ParseError, LookupError, RuntimeError, EOFError, ValueError):
        raise Refusal(f"“{name}” is not a Word document that can be read.") from None


class _Reader:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.styles = {s.get("styleId"): _value(s, "name").casefold() for s in self._part("styles.xml")}
        self.links = {r.get("Id"): r.get("Target", "") for r in self._part("_rels/document.xml.rels")}
        self.asides = {
            (f"{kind}Reference", aside.get("id")): " ".join(map(_words, aside.iter("p"))).strip()
            for kind in ("footnote", "endnote", "comment")
            for aside in self._part(f"{kind}s.xml")
        }

    def _part(self, name: str) -> Element:
        """With the namespaces dropped, which differ between kinds of Word file."""
        path = f"word/{name}"
        if path not in self.archive.namelist() and name != "document.xml":
            return Element("missing")
        if self.archive.getinfo(path).file_size > _LARGEST_PART:
            raise ValueError(path)
        root = fromstring(self.archive.read(path))
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]
            element.attrib = {key.rpartition("}")[2]: value for key, value in element.attrib.items()}
        return root

    def read(self) -> tuple[str, list[str]]:
        document = self._part("document.xml")
        tags = {element.tag for element in document.iter()}
        remarks = {
            "blip": "pictures were left out",
            "tbl": "tables became lines of text",
            "del": "tracked changes were read as accepted",
            "footnoteReference": "footnotes are in the text, in brackets",
            "commentReference": "comments became %%notes%%",
        }
        text = "\n\n".join(block for block in self._blocks(document) if block.strip())
        return text, [remark for tag, remark in remarks.items() if tag in tags]

    def _blocks(self, parent: Element) -> Iterator[str]:
        for child in parent:
            if child.tag == "tr":
                yield " | ".join(" ".join(self._blocks(cell)) for cell in child if cell.tag != "trPr")
            elif child.tag not in ("Fallback", "del", "moveFrom"):
                if child.tag == "p":
                    yield self._paragraph(child)
                yield from self._blocks(child)  # a paragraph may hold text boxes

    def _paragraph(self, paragraph: Element) -> str:
        style = self.styles.get(_value(paragraph, "pPr/pStyle"), "")
        spans = list(self._spans(paragraph, ""))
        plain = "".join(span.text for span in spans).strip()
        if not plain or style == "word count":
            return ""
        if _SCENE_BREAK.fullmatch(plain):
            return "* * *"
        if heading := re.fullmatch(r"title|heading ([1-6])", style):
            level = min(6, int(heading[1] or 0) + 1)
            return f"{'#' * level} {escape(' '.join(plain.split()))}"
        text = "".join(_marked(list(group)) for _, group in groupby(spans, key=lambda span: span[1:]))
        text = re.sub(r"^(?=>|#+ |[-+] )", r"\\", text.strip("\n"), flags=re.M)
        if "quote" in style or style == "roll":
            return "> " + text.replace("\n", "\n> ")
        listed = style.startswith("list") or _value(paragraph, "pPr/numPr/numId") not in ("", "0")
        return f"- {text}" if listed else text

    def _spans(self, parent: Element, address: str) -> Iterator[_Span]:
        marks = self._marks(parent) if parent.tag == "r" else ""
        for child in parent:
            if child.tag == "t" or child.tag in _SIGNS:
                yield _Span(_SIGNS.get(child.tag) or child.text or "", marks, address)
            elif aside := self.asides.get((child.tag, child.get("id"))):
                yield _Span(aside, "%%") if child.tag == "commentReference" else _Span(f" [{aside}]")
            elif child.tag not in _UNSEEN:
                link = self.links.get(child.get("id"), "") if child.tag == "hyperlink" else address
                yield from self._spans(child, link)

    def _marks(self, run: Element) -> str:
        styled = _CHARACTER_STYLES.get(self.styles.get(_value(run, "rPr/rStyle"), ""))
        found = {e.tag for e in run.findall("rPr/*") if e.get("val") not in ("0", "false", "off")} | {styled}
        return "".join(mark for tag, mark in _MARKS.items() if tag in found)


def _marked(spans: list[_Span]) -> str:
    _, marks, address = spans[0]

    def wrap(words: re.Match[str]) -> str:
        text = f"{marks}{escape(words[0])}{marks[::-1]}"
        return f"[{text}]({address.replace(' ', '%20')})" if address else text

    return re.sub(r"\S(.*\S)?", wrap, "".join(span.text for span in spans))


def _words(paragraph: Element) -> str:
    return "".join(text.text or "" for text in paragraph.iter("t"))


def _value(parent: Element, path: str) -> str:
    found = parent.find(path)
    return "" if found is None else found.get("val", "")
