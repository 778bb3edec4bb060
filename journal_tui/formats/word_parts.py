"""What a Word file keeps outside its body: footnotes, pictures, and the addresses of links."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from html import escape
from itertools import count
from pathlib import PurePosixPath

from docx.document import Document
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Inches

from journal_tui.formats.pictures import Picture, for_books

NAMESPACES = nsdecls("w", "r", "wp", "a", "pic")
# The most room that a picture takes, in inches.
FIGURE, PORTRAIT, COVER = (6.5, 7.5), (1.5, 2.0), (7.0, 9.0)

_RAISED = '<w:r><w:rPr><w:rStyle w:val="FootnoteReference"/></w:rPr>{}</w:r>'
OWN_NUMBER = _RAISED.format("<w:footnoteRef/>")
"""Starts a footnote's text."""

_PIXELS_AN_INCH = 96
_RULES = "".join(
    f'<w:footnote w:type="{kind}" w:id="{number}"><w:p><w:r><w:{kind}/></w:r></w:p></w:footnote>'
    for number, kind in enumerate(("separator", "continuationSeparator"), -1)
)
_DRAWING = (
    '<w:r><w:drawing><wp:inline distT="0" distB="0" distL="0" distR="0">'
    '<wp:extent {size}/><wp:docPr id="{id}" name="Picture {id}" descr="{words}"/>'
    '<a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/picture"><pic:pic>'
    '<pic:nvPicPr><pic:cNvPr id="{id}" name="Picture {id}"/><pic:cNvPicPr/></pic:nvPicPr>'
    '<pic:blipFill><a:blip r:embed="{file}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>'
    '<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {size}/></a:xfrm><a:prstGeom prst="rect"/></pic:spPr>'
    "</pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"
)


class _Footnotes(Part):
    """python-docx has no part for them."""

    def __init__(self) -> None:
        super().__init__(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES)
        self.notes: list[str] = []

    @property
    def blob(self) -> bytes:
        declaration = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
        return f"{declaration}<w:footnotes {NAMESPACES}>{_RULES}{''.join(self.notes)}</w:footnotes>".encode()


class WordParts:
    """Each method returns the run that stands for the thing in the text."""

    def __init__(self, document: Document, pictures: Mapping[str, Picture]) -> None:
        self._document, self._pictures = document, pictures
        self._footnotes = _Footnotes()
        self._writing_in: Part = document.part
        self._files: dict[str, tuple[Part, tuple[int, int]]] = {}
        self._drawings = count(1)

    @contextmanager
    def in_footnotes(self) -> Iterator[None]:
        """Links and pictures belong to the part whose text has them."""
        self._writing_in = self._footnotes
        yield
        self._writing_in = self._document.part

    def link(self, run: str, address: str) -> str:
        link = self._writing_in.relate_to(address, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
        return f'<w:hyperlink r:id="{link}">{run}</w:hyperlink>'

    def footnote(self, paragraphs: list[str]) -> str:
        number = len(self._footnotes.notes) + 1
        self._footnotes.notes.append(f'<w:footnote w:id="{number}">{"".join(paragraphs)}</w:footnote>')
        return _RAISED.format(f'<w:footnoteReference w:id="{number}"/>')

    def picture(self, address: str, description: str, room: tuple[float, float] = FIGURE) -> str:
        if address not in self._files:
            picture, size = for_books(self._pictures[address])
            name = PackURI(f"/word/media/{PurePosixPath(address).stem}.{picture.extension}")
            self._files[address] = Part(name, picture.media_type, picture.data), size
        file, (width, height) = self._files[address]
        scale = min(room[0] / width, room[1] / height, 1 if room == COVER else 1 / _PIXELS_AN_INCH)
        return _DRAWING.format(
            size=f'cx="{Inches(width * scale)}" cy="{Inches(height * scale)}"',
            id=next(self._drawings),
            words=escape(description),
            file=self._writing_in.relate_to(file, RELATIONSHIP_TYPE.IMAGE),
        )

    def finish(self) -> None:
        if self._footnotes.notes:
            self._document.part.relate_to(self._footnotes, RELATIONSHIP_TYPE.FOOTNOTES)
            rules = f'<w:footnotePr {NAMESPACES}><w:footnote w:id="-1"/><w:footnote w:id="0"/></w:footnotePr>'
            self._document.settings.element.find(qn("w:compat")).addprevious(parse_xml(rules))
