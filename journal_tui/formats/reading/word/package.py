"""The XML parts of a Word file, streamed and within limits, since a small file can hold a vast one."""

import posixpath
from collections.abc import Callable, Mapping
from typing import NamedTuple
from urllib.parse import unquote
from xml.parsers import expat

from journal_tui.errors import Refusal
from journal_tui.zips import Zip

# Any import may come to the least. Past that, what counts is how far it swells: prose packs about
# 3 to 1, and Word's XML about 15 to 1.
LEAST_XML, XML_PER_BYTE = 100_000_000, 50
LEAST_TAGS, TAGS_PER_BYTE = 5_000_000, 3
LEAST_TEXT, TEXT_PER_BYTE = 15_000_000, 10
LEAST_LINES, BYTES_PER_LINE = 300_000, 10
MOST_TEXT = 100_000_000

DEEPEST = 200
LONGEST_TAG = 5_000_000
ALL_NAMES = 100_000
"""Characters in the different names of a part's tags and attributes, all of which the parser keeps."""

ENTRY = 50
"""What a style, a link or a note counts for against the limit on text, beside its characters."""

ON, OFF = ("1", "true", "on"), ("0", "false", "off")
"""The ways to spell a switch."""

Attributes = dict[str, str]


class Relationship(NamedTuple):
    kind: str
    target: str
    """A part's name, or an address outside the file."""
    external: bool


class Allowance:
    """What the Word files of one import may unpack to, all together, given their size on disk."""

    def __init__(self, packed: int) -> None:
        self.most_xml = max(LEAST_XML, XML_PER_BYTE * packed)
        self.most_tags = max(LEAST_TAGS, TAGS_PER_BYTE * packed)
        self.most_text = min(max(LEAST_TEXT, TEXT_PER_BYTE * packed), MOST_TEXT)
        self.most_lines = max(LEAST_LINES, packed // BYTES_PER_LINE)
        self.xml = self.tags = self.text = self.lines = 0


class WordFile:
    def __init__(self, data: bytes, name: str, allowance: Allowance) -> None:
        self._name, self._allowance = name, allowance
        # Each part is unpacked twice: to measure it, which is quick, and then to read it.
        self._measured, self._zip = (Zip(data, name, allowance.most_xml) for _ in range(2))
        self._names = {part.lower(): part for part in self._zip.names}
        self._relationships: dict[str, dict[str, Relationship]] = {}

    def has(self, part: str) -> bool:
        return part.lower() in self._names

    def relationships(self, part: str) -> dict[str, Relationship]:
        """What a part points to, by id; or with no part, what the whole file does."""
        folder, name = posixpath.split(part)

        def start(_path: list[str], attributes: Attributes) -> None:
            if key := attribute(attributes, "Id"):
                target, kind = (
                    attribute(attributes, "Target"),
                    attribute(attributes, "Type").rpartition("/")[2],
                )
                self.keep(ENTRY + len(key) + len(target) + len(kind))
                external = attribute(attributes, "TargetMode") == "External" or ":" in target
                inside = posixpath.normpath(posixpath.join(folder, unquote(target))).lstrip("/")
                self._relationships[part][key] = Relationship(kind, target if external else inside, external)

        if part not in self._relationships:
            self._relationships[part] = {}
            if self.has(listed := posixpath.join(folder, "_rels", f"{name}.rels")):
                self.parse(listed, start)
        return self._relationships[part]

    def related(self, part: str, kind: str, usual: str) -> str:
        named = (each.target for each in self.relationships(part).values() if each.kind == kind)
        return next(filter(self.has, named), usual)

    def start_of(self, part: str, most: int) -> bytes:
        """All of a part, or a little over `most` bytes of it; or none, if it is missing."""
        data = bytearray()
        for piece in self._zip.pieces(self._names[part.lower()]) if self.has(part) else ():
            data += piece
            if len(data) > most:
                break
        return bytes(data)

    def keep(self, characters: int, lines: int = 0) -> None:
        """Call it before holding on to more text. A note or a link counts each time that it is used."""
        allowance = self._allowance
        allowance.text += characters
        if allowance.text > allowance.most_text:
            raise self._past(f"{allowance.most_text:,} characters of text")
        allowance.lines += lines
        if allowance.lines > allowance.most_lines:
            raise self._past(f"{allowance.most_lines:,} paragraphs and lines")

    def parse(
        self,
        part: str,
        start: Callable[[list[str], Attributes], None],
        ends: Mapping[str, Callable[[list[str]], None]] = {},
        text: Callable[[str, str], None] = lambda _tag, _text: None,
    ) -> None:
        """Tells of elements by their paths, without prefixes, and of the text of each `t` and field code."""
        part = self._names.get(part.lower(), part)
        self._measure(part)
        path: list[str] = []
        bare: dict[str, str] = {}

        def started(tag: str, attributes: Attributes) -> None:
            path.append(bare.get(tag) or bare.setdefault(tag, tag.rpartition(":")[2]))
            if len(path) > DEEPEST:
                raise self._past(f"{DEEPEST} tags inside one another")
            start(path, attributes)

        def ended(_tag: str) -> None:
            if path[-1] in ends:
                ends[path[-1]](path)
            path.pop()

        def characters(data: str) -> None:
            if path[-1] in ("t", "instrText"):
                text(path[-1], data)

        def declared(*_doctype: object) -> None:
            raise Refusal(
                f"“{self._name}” has a DOCTYPE, which Word never writes and which can swell without limit."
            )

        names: dict[str, str] = {}
        parser = expat.ParserCreate(intern=names)
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = started, ended
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = characters, declared
        fed = 0
        for piece in self._zip.pieces(part):
            parser.Parse(piece)
            fed += len(piece)
            if fed - parser.CurrentByteIndex > LONGEST_TAG:
                raise self._past(f"{LONGEST_TAG // 10**6} MB in one tag")
            if sum(map(len, names)) > ALL_NAMES:
                raise self._past(f"{ALL_NAMES:,} characters in the names of its tags")
        parser.Parse(b"", True)

    def _measure(self, part: str) -> None:
        allowance, lines = self._allowance, self._allowance.lines
        for piece in self._measured.pieces(part):
            allowance.xml += len(piece)
            allowance.tags += piece.count(b"<")
            if allowance.xml > allowance.most_xml:
                raise self._past(f"{allowance.most_xml // 10**6} MB for all the Word files of this import")
            if allowance.tags > allowance.most_tags:
                raise self._past(f"{allowance.most_tags:,} tags")
            lines += piece.count(b"</w:p>")
            if lines > allowance.most_lines:
                raise self._past(f"{allowance.most_lines:,} paragraphs and lines")

    def _past(self, limit: str) -> Refusal:
        return Refusal(f"“{self._name}” unpacks to more than the limit of {limit}.")


def attribute(attributes: Attributes, name: str) -> str:
    """Whatever its prefix, which differs between kinds of Word file."""
    if (usual := attributes.get(f"w:{name}")) is not None:
        return usual
    for key, value in attributes.items():
        if key.rpartition(":")[2] == name:
            return value
    return ""
