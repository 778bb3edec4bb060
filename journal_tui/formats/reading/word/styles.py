"""How a paragraph and a run look, through the styles that they are based on."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from journal_tui.formats.reading.word.package import ENTRY, OFF, ON, Attributes, WordFile, attribute
from journal_tui.formats.reading.word.symbols import is_symbol_font

Properties = dict[str, str]
"""As the file gives them, by the tag's name or the attribute's. A switch that is off is empty."""

RunProperty = tuple[str, *tuple[tuple[str, str], ...]]
"""A tag and its attributes."""

Role = Literal["body", "heading", "display", "quote", "verse", "caption", "break", "code", "generated"]

_TOGGLES = ("b", "i", "bCs", "iCs", "strike", "caps", "vanish")
_SWITCHES = {*_TOGGLES, "dstrike", "rtl", "cs", "pageBreakBefore", "contextualSpacing"}
_VALUES = {"rStyle", "sz", "vertAlign", "highlight", "pStyle", "outlineLvl", "numId", "ilvl", "jc"}
_ATTRIBUTES = {
    "ind": {"left": "left", "start": "left", "hanging": "hanging"},
    "spacing": {"before": "before", "after": "after"},
    "framePr": {"dropCap": "dropCap"},
    "rFonts": {"ascii": "font"},
    "shd": {"fill": "fill"},
}
RUN_TAGS = {*_TOGGLES, "dstrike", "rtl", "cs", "u", "rStyle", "sz", "vertAlign", "highlight", "rFonts", "shd"}
_ROLES: dict[Role, re.Pattern[str]] = {
    "generated": re.compile(r"toc ?(?:\d|heading)|contents (?:\d+|heading)|word count"),
    "heading": re.compile(r"title|heading [1-9]|(?:part|chapter) ?(?:title|heading|head|number|name)?"),
    "display": re.compile(r"subtitle|author|byline|date|dedication"),
    "break": re.compile(r"(?:scene|section) ?(?:break|separator)|separator|ornament\w*|dinkus"),
    "verse": re.compile(r".*\b(?:verse|poem|poetry|lyrics?|song|stanza)\b.*"),
    "caption": re.compile(r"(?:image )?caption|illustration"),
    "quote": re.compile(r".*quot(?:e|ation).*|block text|extract|epigraph|roll"),
    "code": re.compile(r"(?:html )?preformatted(?: text)?|source code"),
}
_CHARACTER_STYLES = {"strong": "b", "emphasis": "i"}
_LONGEST_NAME, _LONGEST_CHAIN = 255, 30
_BODY_LEVEL = 9


class ParagraphStyle(NamedTuple):
    name: str
    role: Role
    level: int
    """Of a heading: 0 for the book's title or a part's, and 1 for Heading 1."""
    properties: Properties
    in_italics: bool


class RunLook(NamedTuple):
    marks: frozenset[str]
    hidden: bool
    symbol_font: str
    """Its font, if that shows pictures for letters."""
    size: int
    """In half points."""


class _Style:
    def __init__(self) -> None:
        self.name = self.based_on = ""
        self.of: dict[str, Properties] = {"pPr": {}, "rPr": {}}


def note_property(properties: Properties, tag: str, attributes: Attributes) -> None:
    if tag in _SWITCHES:
        properties[tag] = "" if attribute(attributes, "val") in OFF else "on"
    elif tag in _VALUES:
        properties[tag] = attribute(attributes, "val")[:_LONGEST_NAME]
    elif tag == "u" and (line := attribute(attributes, "val")):
        properties[tag] = "" if line == "none" else "on"
    elif tag in _ATTRIBUTES:
        for key, value in attributes.items():
            if name := _ATTRIBUTES[tag].get(key.rpartition(":")[2]):
                properties[name] = value[:_LONGEST_NAME]


def measure(properties: Properties, name: str, otherwise: int = 0) -> int:
    """In twentieths of a point, if it is a length. Strict files give their unit."""
    number = read_measure(properties[name]) if name in properties else None
    return otherwise if number is None else number


@lru_cache(256)
def read_measure(value: str) -> int | None:
    found = re.fullmatch(r"(-?\d{1,9}(?:\.\d+)?)(pt|in|cm|mm)?", value)
    if not found:
        return None
    return round(float(found[1]) * {"pt": 20, "in": 1440, "cm": 567, "mm": 56.7}.get(found[2], 1))


class Styles:
    def __init__(self, file: WordFile, part: str) -> None:
        self._file = file
        self._styles: dict[str, _Style] = {}
        self._defaults = self._reading = _Style()
        self._usual = ""
        self.paragraph = lru_cache(1024)(self._paragraph)
        self.run = lru_cache(4096)(self._run)
        if file.has(part):
            file.parse(part, self._start)

    def _start(self, path: list[str], attributes: Attributes) -> None:
        tag, style = path[-1], self._reading
        if len(path) == 2:
            self._reading = self._defaults if tag == "docDefaults" else _Style()
            if key := attribute(attributes, "styleId"):
                self._file.keep(4 * ENTRY + len(key))
                self._styles[key] = self._reading
                if attribute(attributes, "type") == "paragraph" and attribute(attributes, "default") in ON:
                    self._usual = key
        elif len(path) == 3 and tag == "name":
            style.name = attribute(attributes, "val")[:_LONGEST_NAME].casefold()
        elif len(path) == 3 and tag == "basedOn":
            style.based_on = attribute(attributes, "val")[:_LONGEST_NAME]
        elif len(path) > 3:
            kind, *between = path[2 + path[2].endswith("Default") : -1] or [""]
            if kind in style.of and between in ([], ["numPr"]):
                note_property(style.of[kind], tag, attributes)

    def _chain(self, key: str) -> list[_Style]:
        """The style, then those that it is based on. One that the file doesn't define goes by its id."""
        if key and key not in self._styles:
            unknown = _Style()
            unknown.name = re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", key).casefold()
            return [unknown]
        chain: list[_Style] = []
        while key in self._styles and len(chain) < _LONGEST_CHAIN:
            chain.append(self._styles[key])
            key = chain[-1].based_on
        return chain

    def _inherited(self, key: str, kind: str) -> Properties:
        return {name: value for style in reversed(self._chain(key)) for name, value in style.of[kind].items()}

    def _paragraph(self, key: str) -> ParagraphStyle:
        names = [style.name for style in self._chain(key or self._usual)]
        properties = self._defaults.of["pPr"] | self._inherited(key or self._usual, "pPr")
        roles = (
            (role, name) for name in names for role, pattern in _ROLES.items() if pattern.fullmatch(name)
        )
        role, name = next(roles, ("body", ""))
        outline = measure(properties, "outlineLvl", -1)
        if role == "heading" and outline == _BODY_LEVEL and name != names[0] and name != "title":
            role = "body"  # it only borrows a heading's looks
        elif role == "body" and 0 <= outline < _BODY_LEVEL:
            role = "heading"
        if name.startswith(("title", "part")):
            level = 0
        elif name.startswith("heading") and (name == names[0] or outline < 0):
            level = int(name[-1])
        else:
            level = outline + 1 if 0 <= outline < _BODY_LEVEL else 1
        in_italics = "em" in self.run(key, ()).marks
        return ParagraphStyle(names[0] if names else "", role, level, properties, in_italics)

    def _run(self, paragraph_style: str, own: tuple[RunProperty, ...]) -> RunLook:
        direct: Properties = {}
        for tag, *attributes in own:
            note_property(direct, tag, dict(attributes))
        outer = self._inherited(paragraph_style or self._usual, "rPr")
        inner = self._inherited(direct.get("rStyle", ""), "rPr")
        for style in self._chain(direct.get("rStyle", "")) if not inner else ():
            inner |= {_CHARACTER_STYLES[style.name]: "on"} if style.name in _CHARACTER_STYLES else {}
        if any(
            style.name in ("hyperlink", "internet link") for style in self._chain(direct.get("rStyle", ""))
        ):
            inner.pop("u", None)
        look = self._defaults.of["rPr"] | outer | inner
        # Emphasis within an italic letter is upright: between the two kinds of style, these alternate.
        look |= {name: "" if inner[name] else "on" for name in _TOGGLES if outer.get(name) and name in inner}
        look |= direct
        script = "Cs" if look.get("rtl") or look.get("cs") else ""
        marks = {
            "strong": look.get(f"b{script}"),
            "em": look.get(f"i{script}"),
            "s": look.get("strike") or look.get("dstrike"),
            "u": look.get("u"),
            "mark": look.get("highlight", "none") != "none" or _is_bright(look.get("fill", "")),
            "sup": look.get("vertAlign") == "superscript",
            "sub": look.get("vertAlign") == "subscript",
            "caps": look.get("caps"),
        }
        shown = frozenset(mark for mark, on in marks.items() if on)
        font = look.get("font", "")
        return RunLook(
            shown, bool(look.get("vanish")), font if is_symbol_font(font) else "", measure(look, "sz", 20)
        )


def _is_bright(color: str) -> bool:
    """Other programs highlight by shading. Text pasted from the web is shaded too, but in white or gray."""
    if not re.fullmatch("[0-9A-Fa-f]{6}", color):
        return False
    return max(parts := bytes.fromhex(color)) - min(parts) > 48
