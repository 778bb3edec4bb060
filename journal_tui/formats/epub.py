"""An EPUB 3 book."""

import io
import uuid
import zipfile
from datetime import UTC, datetime
from html import escape
from pathlib import PurePosixPath

from msgspec.structs import replace

from journal_tui.formats.manuscript import Manuscript, Style
from journal_tui.formats.pictures import Picture, for_books
from journal_tui.formats.xhtml import BOOK_STYLE, XhtmlWriter

_XML = '<?xml version="1.0" encoding="utf-8"?>\n'
_CONTAINER = f"""{_XML}<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="book/package.opf" media-type="application/oebps-package+xml"/></rootfiles>
</container>
"""


class _BookWriter(XhtmlWriter):
    def __init__(self, manuscript: Manuscript, style: Style) -> None:
        super().__init__(manuscript, style)
        self.shown: dict[str, Picture] = {}
        """The pictures that the pages so far need, by their files' names."""

    def source(self, address: str) -> str:
        picture, _ = for_books(self.manuscript.pictures[address])
        name = str(PurePosixPath(address).with_suffix(f".{picture.extension}"))
        self.shown[name] = picture
        return name

    def meaning(self, name: str) -> str:
        return f'epub:type="{name}" {super().meaning(name)}'


def render(manuscript: Manuscript, style: Style) -> bytes:
    files = {chapter.anchor: f"{chapter.anchor}.xhtml" for chapter in manuscript.chapters}
    chapters = [
        replace(chapter, choices=[c for c in chapter.choices if c.target in files])
        for chapter in manuscript.chapters
    ]
    writer = _BookWriter(replace(manuscript, chapters=chapters, files=files), style)
    book, wording, contents = writer.manuscript, writer.wording, writer.contents()
    if book.cast:
        contents = contents.removesuffix("</ol>") + f'<li><a href="cast.xhtml">{wording.cast}</a></li></ol>'
    navigation = f'<nav epub:type="toc"><h2 class="chapter-title">{wording.contents}</h2>{contents}</nav>'
    pages = {
        "cover": (wording.cover, writer.cover()),
        "title": (book.heading, writer.title_page()),
        "dedication": (book.heading, writer.dedication()),
        "contents": (wording.contents, navigation),
        **{chapter.anchor: (chapter.title, writer.section(chapter)) for chapter in book.chapters},
        "cast": (wording.cast, writer.cast() if book.cast else ""),
    }
    pages = {name: page for name, page in pages.items() if page[1]}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/epub+zip", zipfile.ZIP_STORED)
        archive.writestr("META-INF/container.xml", _CONTAINER)
        archive.writestr("book/package.opf", _package(book, list(pages), writer.shown))
        archive.writestr("book/style.css", BOOK_STYLE)
        for name, (title, body) in pages.items():
            archive.writestr(f"book/{name}.xhtml", _page(title, body, escape(book.language)))
        for name, picture in writer.shown.items():
            archive.writestr(f"book/{name}", picture.data, zipfile.ZIP_STORED)
    return packed.getvalue()


def _page(title: str, body: str, language: str) -> str:
    return f"""{_XML}<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops"
 lang="{language}" xml:lang="{language}">
<head><title>{escape(title)}</title><link rel="stylesheet" type="text/css" href="style.css"/></head>
<body>
{body}
</body></html>
"""


def _package(book: Manuscript, pages: list[str], pictures: dict[str, Picture]) -> str:
    # The same story keeps its identifier, so a reader's library takes a new export as an update.
    identifier = uuid.uuid5(uuid.NAMESPACE_OID, book.uid + (book.chapters[0].uid if book.excerpt else ""))
    creator = f"<dc:creator>{escape(book.author)}</dc:creator>" if book.author else ""
    items = "\n".join(
        f'<item id="{page}" href="{page}.xhtml" media-type="application/xhtml+xml"'
        + (' properties="nav"/>' if page == "contents" else "/>")
        for page in pages
    )
    for number, (name, picture) in enumerate(pictures.items(), 1):
        use = ' properties="cover-image"' if book.front_cover and number == 1 else ""
        items += f'\n<item id="picture-{number}" href="{name}" media-type="{picture.media_type}"{use}/>'
    cover = '<meta name="cover" content="picture-1"/>' if book.front_cover else ""  # for older readers
    spine = "\n".join(f'<itemref idref="{page}"/>' for page in pages)
    return f"""{_XML}<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:identifier id="id">{identifier.urn}</dc:identifier>
<dc:title>{escape(book.heading)}</dc:title>{creator}
<dc:language>{escape(book.language)}</dc:language>
<meta property="dcterms:modified">{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}</meta>{cover}
</metadata>
<manifest>
<item id="style" href="style.css" media-type="text/css"/>
{items}
</manifest>
<spine>
{spine}
</spine>
</package>
"""
