"""Following the tags of a part as they stream by, and keeping only its paragraphs."""

import re
from collections.abc import Callable
from typing import Protocol

from journal_tui.formats.reading.word.fields import OpenFields
from journal_tui.formats.reading.word.numbering import ListLabel, Numbering
from journal_tui.formats.reading.word.package import (
    ENTRY,
    OFF,
    ON,
    Attributes,
    Relationship,
    WordFile,
    attribute,
)
from journal_tui.formats.reading.word.paragraph import Paragraph
from journal_tui.formats.reading.word.spans import FormattedText, words_of
from journal_tui.formats.reading.word.styles import (
    RUN_TAGS,
    Properties,
    RunLook,
    RunProperty,
    Styles,
    measure,
    note_property,
)
from journal_tui.formats.reading.word.symbols import shown_in
from journal_tui.formats.reading.word.tables import CELL_END, as_one_line

_SIGNS = {"tab": "\t", "ptab": "\t", "cr": "\n", "noBreakHyphen": "\u2011"}
_UNSEEN = {"del", "moveFrom", "Fallback", "pPrChange", "rPrChange", "sectPrChange", "trPrChange"}
_ASIDES = ("footnote", "endnote", "comment")
_LONGEST_SPAN = 4000
"""Past that, a new one is begun, as adding to a long text copies it."""
_LONGEST_HEADING = 200


class SharedParts(Protocol):
    """What the parts of one file share."""

    file: WordFile
    styles: Styles
    numbering: Numbering
    met: set[str]
    """Tags, and the other things that the report remarks on."""

    def aside(self, kind: str, key: str) -> FormattedText | None: ...

    def picture(self, link: Relationship, caption: str) -> FormattedText | None: ...


class _Open:
    """A paragraph that has begun."""

    def __init__(self) -> None:
        self.properties: Properties = {}
        self.spans: list[FormattedText] = []
        self.run: list[RunProperty] = []
        self.look: RunLook | None = None
        self.size = 0
        self.runs_on = self.ruled = self.is_contents = False


class PartReader:
    def __init__(self, document: SharedParts, part: str) -> None:
        self.asides: dict[str, list[Paragraph]] = {}
        """In a part of footnotes or comments, each one by its id."""
        self._document, self._part = document, part
        self._keep, self._met = document.file.keep, document.met
        self._links = document.file.relationships(part)
        self._unseen_from = 0
        """The depth of the element that is being passed over, if one is."""
        self._blocks: list[list[Paragraph]] = [[]]
        """The part's, then those of each open row, cell and paragraph, which may hold text boxes."""
        self._open: list[_Open] = []
        self._carried: list[FormattedText] = []
        """A drop cap, or a paragraph whose end is deleted or hidden: the next one goes on from it."""
        self._fields = OpenFields()
        self._new_page = self._own_mark = False
        self._caption = self._reading = ""
        self._starts: dict[str, Callable[[list[str], Attributes], None]] = {
            **dict.fromkeys(("tr", "tc"), lambda *_: self._blocks.append([])),
            **dict.fromkeys(_ASIDES, self._start_aside),
            **dict.fromkeys((f"{kind}Reference" for kind in _ASIDES), self._refer),
            **dict.fromkeys(
                _SIGNS, lambda path, _: self._add(_SIGNS[path[-1]] if path[-2] != "tabs" else "")
            ),
            "den": lambda *_: self._add("/"),
            "rt": lambda *_: self._open.append(_Open()),
            **dict.fromkeys(("docPr", "shape"), self._describe),
            **dict.fromkeys(("blip", "imagedata"), self._picture),
            **dict.fromkeys(("bottom", "rect"), self._rule),
            "p": self._start_paragraph,
            "br": self._break,
            "sym": self._symbol,
            "hyperlink": self._start_link,
            "fldSimple": lambda _, attributes: self._fields.start(attribute(attributes, "instr")),
            "fldChar": lambda _, attributes: self._fields.mark(attribute(attributes, "fldCharType")),
        }
        self._ends: dict[str, Callable[[str], object]] = {
            "rt": self._end_reading,
            "ruby": lambda _: self._add(f"({self._reading})" if self._reading else ""),
            **dict.fromkeys(("p", *_ASIDES, "body"), self._end_block),
            "tc": self._end_cell,
            "tr": self._end_row,
            "hyperlink": lambda _: self._fields.end_link(),
            "fldSimple": lambda _: self._fields.end(),
        }

    def read(self) -> list[Paragraph]:
        self._document.file.parse(
            self._part, self._start, dict.fromkeys([*self._ends, *_UNSEEN], self._end), self._text
        )
        return self._blocks[0]

    def _start(self, path: list[str], attributes: Attributes) -> None:
        if self._unseen_from or len(path) < 2:
            return
        tag = path[-1]
        if tag == "t" or tag == "rPr":
            return
        if tag == "r":
            if self._open:
                self._open[-1].run, self._open[-1].look = [], None
        elif path[-2] == "rPr" and self._open and path[-3] == "r" and tag != "rPrChange":
            if tag in RUN_TAGS and len(run := self._open[-1].run) < len(RUN_TAGS):
                run.append((tag, *attributes.items()))  # most runs look alike, so it is read only once
        elif path[-2] in ("rPr", "pPr", "numPr") and self._open and tag not in ("pPrChange", "rPrChange"):
            self._property(path, attributes)
        elif tag in _UNSEEN:
            self._met.add(tag)
            self._unseen_from = len(path)
        else:
            self._met.add(tag)
            if tag in self._starts:
                self._starts[tag](path, attributes)

    def _end(self, path: list[str]) -> None:
        if self._unseen_from:
            if len(path) == self._unseen_from:
                self._unseen_from = 0
        elif path[-1] in self._ends and len(path) > 1:
            if path[-2] in ("rPr", "pPr", "numPr") and self._open:
                return
            self._ends[path[-1]](path[-1])

    def _property(self, path: list[str], attributes: Attributes) -> None:
        tag, paragraph = path[-1], self._open[-1]
        if path[-2] != "rPr":
            note_property(paragraph.properties, tag, attributes)
            if tag == "sectPr":
                paragraph.properties[tag] = "on"
        elif path[-3] == "pPr" and tag in ("del", "moveFrom", "vanish"):
            self._met.add(tag)
            paragraph.runs_on |= tag != "vanish" or attribute(attributes, "val") not in OFF

    # Text.

    def _text(self, tag: str, text: str) -> None:
        if self._unseen_from:
            return
        if tag == "instrText":
            self._fields.add_code(text)
        elif self._own_mark:
            self._own_mark = False  # the footnote gets a number instead
            self._add(re.sub(r"^[*†‡§¶\d]+", "", text))
        else:
            self._add(text)

    def _add(self, text: str) -> None:
        if not self._open or not text or self._fields.in_code:
            return
        paragraph, address = self._open[-1], self._fields.addresses[-1]
        if paragraph.look is None:
            style = paragraph.properties.get("pStyle", "")
            paragraph.look = self._document.styles.run(style, tuple(paragraph.run))
        look, breaks = paragraph.look, text.count("\n")
        self._keep(len(text) + (8 * len(look.marks) + len(address)) * (1 + breaks), breaks)
        if look.symbol_font:
            text = shown_in(look.symbol_font, text)
        if look.hidden:
            self._met.add("hidden text")
            self._append(FormattedText(text, kind="hidden"))
        else:
            self._append(FormattedText(text, look.marks, address))
            paragraph.size = paragraph.size or look.size
        if self._fields.codes and self._fields.in_contents:
            paragraph.is_contents = True

    def _append(self, span: FormattedText | None) -> None:
        if span and self._open:
            spans = self._open[-1].spans
            if (
                spans
                and spans[-1][1:] == span[1:]
                and span.kind == "text"
                and len(spans[-1].text) < _LONGEST_SPAN
            ):
                spans[-1] = FormattedText(spans[-1].text + span.text, span.marks, span.address)
            else:
                self._keep(ENTRY // 5 if spans else 0)
                spans.append(span)

    def _break(self, _path: list[str], attributes: Attributes) -> None:
        if attribute(attributes, "type") not in ("page", "column") or not self._open:
            self._add("\n")
            return
        paragraph = self._open[-1]
        if words_of(paragraph.spans).strip():
            self._keep(0, lines=1)
            self._blocks[-2].append(self._finished(paragraph))
            paragraph.spans, paragraph.size = [], 0
            paragraph.properties |= {"numId": "0", "continued": "on"}
        self._new_page = True

    def _symbol(self, _path: list[str], attributes: Attributes) -> None:
        if re.fullmatch("(?i)[0-9a-cef][0-9a-f]{3}|[0-9a-f]{2}", code := attribute(attributes, "char")):
            self._add(shown_in(attribute(attributes, "font"), chr(int(code, 16))))

    def _end_reading(self, _tag: str) -> None:
        """The small letters over Japanese come first in the file, and will follow their word."""
        self._reading = words_of(self._open.pop().spans)

    def _rule(self, path: list[str], attributes: Attributes) -> None:
        drawn = path[-2] == "pBdr" and attribute(attributes, "val") not in ("nil", "none")
        if self._open and (drawn or attribute(attributes, "hr")):
            self._open[-1].ruled = True

    # Links, footnotes, comments and pictures.

    def _start_link(self, _path: list[str], attributes: Attributes) -> None:
        link = self._links.get(attribute(attributes, "id"))
        self._fields.start_link(link.target if link else "", attribute(attributes, "anchor"))

    def _start_aside(self, path: list[str], attributes: Attributes) -> None:
        if len(path) == 2:
            key = attribute(attributes, "id")
            self._keep(ENTRY + len(key))
            self._blocks[0] = self.asides[key] = []

    def _refer(self, path: list[str], attributes: Attributes) -> None:
        aside = self._document.aside(path[-1].removesuffix("Reference"), attribute(attributes, "id"))
        self._keep(len(aside.text) if aside else 0)
        self._append(aside)
        self._own_mark = attribute(attributes, "customMarkFollows") in ON

    def _describe(self, _path: list[str], attributes: Attributes) -> None:
        self._caption = attributes.get("descr") or attributes.get("alt") or attributes.get("title", "")

    def _picture(self, _path: list[str], attributes: Attributes) -> None:
        keys = (attribute(attributes, name) for name in ("embed", "link", "id"))
        if link := next((self._links[key] for key in keys if key in self._links), None):
            self._keep(ENTRY + len(self._caption))
            self._append(self._document.picture(link, self._caption))

    # Paragraphs and tables.

    def _start_paragraph(self, _path: list[str], _attributes: Attributes) -> None:
        self._keep(0, lines=1)
        self._open.append(_Open())
        self._blocks.append([])

    def _end_block(self, tag: str) -> None:
        self._own_mark = self._fields.in_code = False
        if tag != "p":
            self._flush()
            return
        paragraph, boxed = self._open.pop(), self._blocks.pop()
        style = self._document.styles.paragraph(paragraph.properties.get("pStyle", ""))
        drop_cap = paragraph.properties.get("dropCap") or style.properties.get("dropCap")
        is_drop_cap = drop_cap in ("drop", "margin")
        if is_drop_cap or (paragraph.runs_on and not (style.role == "heading" and words_of(paragraph.spans))):
            self._carried += paragraph.spans
        elif paragraph.spans or "continued" not in paragraph.properties:
            self._blocks[-1].append(self._finished(paragraph))
        self._new_page |= "sectPr" in paragraph.properties
        for each in boxed:
            each.set_apart = True
        self._blocks[-1] += boxed

    def _flush(self) -> None:
        """There is no next paragraph for what was carried."""
        if self._carried:
            self._blocks[-1].append(self._finished(_Open()))

    def _finished(self, paragraph: _Open) -> Paragraph:
        spans, self._carried = self._carried + paragraph.spans, []
        style = self._document.styles.paragraph(paragraph.properties.get("pStyle", ""))
        has, words = style.properties | paragraph.properties, words_of(spans).strip()
        role, level = "generated" if paragraph.is_contents else style.role, style.level
        outline = measure(paragraph.properties, "outlineLvl", -1)
        if role == "body" and 0 <= outline < 9 and len(words) < _LONGEST_HEADING:
            role, level = "heading", outline + 1
        label = self._document.numbering.next_label(has)
        if style.name.startswith("list bullet") and has.get("numId") != "0":
            label = label or ListLabel("", True, 0)
        if label and style.name.startswith("list ") and style.name[-1].isdecimal():
            label = label._replace(depth=max(label.depth, int(style.name[-1]) - 1))
        self._keep(len(label.text) if label else 0)
        on_new_page, self._new_page = self._new_page or bool(has.get("pageBreakBefore")), False
        return Paragraph(
            spans=spans,
            words=words,
            role=role,
            level=level,
            style=style.name,
            label=label,
            size=paragraph.size,
            in_italics=style.in_italics,
            centered=has.get("jc") == "center",
            on_new_page=on_new_page,
            ruled=paragraph.ruled,
            left=measure(has, "left") - measure(has, "hanging"),
            before=measure(has, "before"),
            after=measure(has, "after"),
            hugs_its_like=bool(has.get("contextualSpacing")),
        )

    def _end_cell(self, _tag: str) -> None:
        self._flush()
        cell = self._blocks.pop()
        self._keep(3)
        self._blocks[-1] += [*cell, CELL_END]

    def _end_row(self, _tag: str) -> None:
        """A row is one line. A lone cell is only a frame, around paragraphs like any others."""
        row = self._blocks.pop()
        if sum(each is CELL_END for each in row) < 2:
            inside = [each for each in row if each is not CELL_END]
        else:
            self._met.add("table")
            inside = [as_one_line(row[:-1])]
        for each in inside:
            each.set_apart = True
        self._blocks[-1] += inside
