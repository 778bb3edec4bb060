"""A Word document as Markdown, read as Word shows it."""

import re
from pathlib import PurePosixPath
from xml.parsers.expat import ExpatError

from journal_tui.errors import Refusal
from journal_tui.formats.pictures import LARGEST_PICTURE
from journal_tui.formats.reading.intake import FileIntake
from journal_tui.formats.reading.link_markup import NOWHERE
from journal_tui.formats.reading.word.layout import markdown, paragraph_text
from journal_tui.formats.reading.word.numbering import Numbering
from journal_tui.formats.reading.word.package import Allowance, Relationship, WordFile
from journal_tui.formats.reading.word.paragraph import Paragraph
from journal_tui.formats.reading.word.spans import FormattedText
from journal_tui.formats.reading.word.stream import PartReader
from journal_tui.formats.reading.word.styles import Styles
from journal_tui.prose.pictures import spell_picture
from journal_tui.zips import DamagedZip

_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"
_OWN_MARK = re.compile(r"\A(?:<sup>)?(?:\\\*|[†‡])+(?:</sup>)?\s+")
"""A footnote that isn't numbered repeats its sign."""
_REMARKS = {
    "table": "tables became lines of text",
    **dict.fromkeys(("del", "ins", "moveFrom"), "tracked changes were read as accepted"),
    "commentReference": "comments became %%notes%%",
    "hidden text": "hidden text became %%notes%%",
    "oMath": "equations became plain text",
    **dict.fromkeys(("chart", "relIds"), "charts and diagrams were left out"),
    "altChunk": "a document inside it was left out; save it again from Word to bring that in",
}


def read_word(data: bytes, file: FileIntake, allowance: Allowance) -> str:
    if data.startswith(_OLD_OR_LOCKED):
        raise Refusal(f"“{file.name}” has a password or is an old .doc; save it as a .docx without one.")
    try:
        return _Document(WordFile(data, file.name, allowance), file).read()
    except (DamagedZip, ExpatError, LookupError, ValueError):  # the last two, for an unknown encoding
        raise Refusal(f"“{file.name}” is not a Word document that can be read.") from None


class _Document:
    def __init__(self, file: WordFile, intake: FileIntake) -> None:
        self.file, self._intake = file, intake
        self.met: set[str] = set()
        self._main = file.related("", "officeDocument", "word/document.xml")
        self.styles = Styles(file, self._part("styles"))
        self.numbering = Numbering(file, self._part("numbering"))
        self._asides: dict[str, dict[str, list[Paragraph]]] = {}
        self._spelled: dict[tuple[str, str], FormattedText | None] = {}
        self._long_footnotes: list[str] = []
        self._pictures: dict[Relationship, str] = {}

    def read(self) -> str:
        for kind in ("comment", "footnote", "endnote"):
            if self.file.has(part := self._part(f"{kind}s")):
                (reader := PartReader(self, part)).read()
                self._asides[kind] = reader.asides
        text = markdown(PartReader(self, self._main).read(), self._intake)
        for tag, remark in _REMARKS.items():
            if tag in self.met:
                self._intake.remark(remark)
        return "\n\n".join([text, *self._long_footnotes])

    def _part(self, kind: str) -> str:
        return self.file.related(self._main, kind, f"word/{kind}.xml")

    def aside(self, kind: str, key: str) -> FormattedText | None:
        if (kind, key) not in self._spelled:
            paragraphs = [each for each in self._asides.get(kind, {}).get(key, ()) if each.spans]
            self._spelled[kind, key] = (
                _comment(paragraphs) if kind == "comment" else self._footnote(paragraphs)
            )
        return self._spelled[kind, key]

    def _footnote(self, paragraphs: list[Paragraph]) -> FormattedText | None:
        for each in paragraphs:
            if each.label:
                each.spans.insert(0, FormattedText("• " if each.label.is_bullet else f"{each.label.text} "))
        texts = [text for each in paragraphs if (text := paragraph_text(each, bracketed=True).strip())]
        text = _OWN_MARK.sub("", "\n\n".join(texts))
        if "\n" not in text:
            return FormattedText(f"^[{text}]", kind="footnote") if text else None
        mark = f"[^{len(self._long_footnotes) + 1}]"
        self._long_footnotes.append(f"{mark}: " + text.replace("\n", "\n    ").replace("\n    \n", "\n\n"))
        return FormattedText(mark, kind="footnote")

    def picture(self, link: Relationship, caption: str) -> FormattedText | None:
        name = PurePosixPath(link.target.replace("\\", "/")).name
        if link not in self._pictures:
            if link.external:
                self._pictures[link] = self._intake.picture_at(link.target)
            else:
                self._pictures[link] = self._intake.picture(
                    self.file.start_of(link.target, LARGEST_PICTURE), name
                )
        if address := self._pictures[link]:
            return FormattedText(spell_picture(caption, address), kind="picture")
        return FormattedText(spell_picture(caption or name, NOWHERE), kind="picture")


def _comment(paragraphs: list[Paragraph]) -> FormattedText:
    words = ("".join(span.text for span in each.spans).strip() for each in paragraphs)
    return FormattedText(" ".join(words), kind="comment")
