"""A paragraph as Word shows it."""

from msgspec import Struct

from journal_tui.formats.reading.word.numbering import ListLabel
from journal_tui.formats.reading.word.spans import FormattedText
from journal_tui.formats.reading.word.styles import Role


class Paragraph(Struct, kw_only=True, gc=False):
    spans: list[FormattedText]
    words: str = ""
    """Those that are shown, with no space at either end."""
    role: Role = "body"
    level: int = 1
    style: str = ""
    label: ListLabel | None = None
    size: int = 0
    in_italics: bool = False
    """By its style, so that what it stresses is upright."""
    centered: bool = False
    on_new_page: bool = False
    set_apart: bool = False
    """In a table or a text box, where spacing and indents are only layout."""
    ruled: bool = False
    """It has a line drawn under it or across it."""
    left: int = 0
    """This and the other lengths are in twentieths of a point."""
    before: int = 0
    after: int = 0
    hugs_its_like: bool = False
    """It has no space towards a neighbor of the same style."""

    def gap_to(self, below: "Paragraph") -> int:
        alike = self.style == below.style
        return max(
            0 if alike and self.hugs_its_like else self.after,
            0 if alike and below.hugs_its_like else below.before,
        )
