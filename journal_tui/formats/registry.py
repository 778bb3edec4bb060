"""The formats that a manuscript can be written in. Each is imported only when it is used."""

from importlib import import_module
from typing import Literal, NamedTuple

from journal_tui.errors import Refusal, suggestion
from journal_tui.formats.manuscript import Manuscript, Style


class Format(NamedTuple):
    title: str
    extension: str
    module: str
    binary: bool = False
    pictures: Literal["inside", "beside", "captions"] = "captions"

    def render(self, manuscript: Manuscript, style: Style) -> bytes:
        module = "editable" if style.editable else self.module
        made: str | bytes = import_module(f"journal_tui.formats.{module}").render(manuscript, style)
        return made.encode() if isinstance(made, str) else made


ARCHIVE = "json"
FORMATS = {
    "md": Format("Markdown", ".md", "markdown", pictures="beside"),
    "html": Format("Web page", ".html", "web_page", pictures="inside"),
    "epub": Format("E-book", ".epub", "epub", binary=True, pictures="inside"),
    "docx": Format("Word manuscript", ".docx", "word", binary=True, pictures="inside"),
    "bbcode": Format("Forum post", ".bbcode", "bbcode"),
    "lonelog": Format("Lonelog", ".md", "lonelog", pictures="beside"),
    "txt": Format("Plain text", ".txt", "plain"),
}
BOOK_FORMATS = ("html", "epub", "docx")
"""Those that are typeset."""
FORMAT_TITLES = {name: found.title for name, found in FORMATS.items()} | {ARCHIVE: "Campaign archive"}


def find_format(name: str) -> Format:
    if name not in FORMATS:
        raise Refusal(f"There is no format called “{name}”.{suggestion(name, FORMAT_TITLES)}")
    return FORMATS[name]
