"""Manuscripts, and reading back what the formats make of them."""

import io
import zipfile
from xml.etree import ElementTree

from journal_tui.formats.manuscript import BookChapter, Manuscript, Style
from journal_tui.formats.registry import FORMATS


def book(*blocks, title="One", **facts):
    return Manuscript(title="Bell", chapters=[BookChapter(title=title, blocks=list(blocks))], **facts)


def packed(name, manuscript, **style):
    return zipfile.ZipFile(io.BytesIO(FORMATS[name].render(manuscript, Style(**style))))


def written(name, manuscript, **style):
    if not FORMATS[name].binary:
        return FORMATS[name].render(manuscript, Style(**style)).decode()
    archive = packed(name, manuscript, **style)
    parts = (
        part for part in archive.namelist() if part.endswith((".xhtml", "document.xml", "footnotes.xml"))
    )
    return "".join(archive.read(part).decode() for part in parts)


def web_page(manuscript, **style):
    return ElementTree.fromstring(written("html", manuscript, **style))


def words(element):
    return "".join(element.itertext())


def word_paragraphs(manuscript, **style):
    """As (style, text), after the first chapter's title."""
    import docx

    found = docx.Document(io.BytesIO(FORMATS["docx"].render(manuscript, Style(**style)))).paragraphs
    listed = [(paragraph.style.name, paragraph.text) for paragraph in found]
    return listed[[name for name, _ in listed].index("Heading 1") + 1 :]
