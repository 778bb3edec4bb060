"""Turning the text of imported files into chapters."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from msgspec import Struct

from journal_tui.formats.editable import Edited, read_editable
from journal_tui.formats.front_matter import FrontMatter, read_front_matter
from journal_tui.formats.passages import Heading, headings, outline, plain_words, trimmed
from journal_tui.formats.sources import Source
from journal_tui.prose.dialect import parser
from journal_tui.prose.text import clean_line
from journal_tui.story.records import Record

_MECHANICS = ("iron-vault-mechanics", "mechanics")
_CHAPTER_LINE = re.compile(
    r"(?:chapter|session)\s+(?:\d+|[ivxlc]+|[a-z]+(?:-[a-z]+)?)(?:\s*[.:–—-].{0,60})?|prologue|epilogue", re.I
)
_BYLINE = re.compile(r"by [^\n]{1,80}")
# A telltale piece of text, which spares most files the pattern; the pattern; its name in the report.
_FOREIGN = [
    ("![", r"!\[\[", "embedded pages"),
    ("![", r"!\[[^\[\]\n]*\]\(", "pictures"),
    ("[!", r"(?m)^> ?\[!\w+\]", "callouts"),
    ("[^", r"\[\^\w+\]", "footnotes"),
    ("|", r"(?m)^\|? ?:?-{3,}:? ?\|", "tables"),
    ("<", r"</\w+>|<!--|<\w+ ?/>", "HTML"),
]


class FileChapter(Struct, kw_only=True):
    """A chapter as a file has it."""

    title: str
    blocks: list[str | Record]
    source: Source
    matter: FrontMatter
    edited: Edited | None = None


class Reading(NamedTuple):
    drafts: list[FileChapter]
    remarks: list[str]


def read_drafts(sources: list[Source], split: bool | None = None) -> Reading:
    """A chapter a file; or, with `split` or for a lone file, a chapter a heading."""
    reading = Reading([], [])
    files = [(source, read_front_matter(source.text)) for source in sources]
    numbered = iter(sorted((file for file in files if "order" in file[1].facts), key=_order))
    for source, matter in (next(numbered) if "order" in file[1].facts else file for file in files):
        alone = len(sources) == 1 and "order" not in matter.facts
        reading.drafts.extend(_read_file(source, matter, alone if split is None else split, reading.remarks))
    return reading


def _order(file: tuple[Source, FrontMatter]) -> float:
    return float(file[1].text("order"))


def _read_file(source: Source, matter: FrontMatter, split: bool, remarks: list[str]) -> Iterator[FileChapter]:
    text, edits = read_editable(matter.body)
    foreign = [name for sign, pattern, name in _FOREIGN if sign in text and re.search(pattern, text)]
    foreign += [f"front matter ({', '.join(matter.unknown)})"] if matter.unknown else []
    name = clean_line(matter.text("title")) or _title_from_name(source.name)
    if edits:
        front = re.sub(r"\A\s*# .*", "", text)
        chapters = [(name, front)] if front.strip() and not _BYLINE.fullmatch(front.strip()) else []
    else:
        chapters = _chapters(text, name, "title" in matter.facts, split, source, remarks)
    for index, (title, body) in enumerate(chapters):
        own = matter if index == 0 else FrontMatter({}, [], "")
        yield FileChapter(title=title, blocks=_blocks(body, foreign), source=source, matter=own)
    for edited in edits:
        title = _title(edited.heading.lstrip("#")) or name
        yield FileChapter(
            title=title, blocks=_blocks(edited.as_prose, []), source=source, matter=matter, edited=edited
        )
    if foreign:
        remarks.append(
            f"{source.name}: not understood, and kept as text: {', '.join(dict.fromkeys(foreign))}."
        )


def _chapters(
    text: str, name: str, titled: bool, split: bool, source: Source, remarks: list[str]
) -> list[tuple[str, str]]:
    lines = text.split("\n")
    found = [heading for heading in _headings(text, lines) if not heading.nested]
    found = found or (_chapter_lines(lines) if split else [])
    first = next((number for number, line in enumerate(lines) if line.strip()), 0)
    top = found[0] if found and found[0].line == first else None
    outranks = top is not None and all(heading.level > top.level for heading in found[1:])
    below = found[1:] if outranks else found
    level = min((heading.level for heading in below), default=0)
    cuts = [heading for heading in below if heading.level == level] if split else []
    opening = "\n".join(lines[first + outranks : cuts[0].line]).strip() if cuts else ""
    bare = not opening or (outranks and _BYLINE.fullmatch(opening) is not None)
    if not cuts or (len(cuts) == 1 and not bare and (outranks or titled or level > 1)):
        if top and (not titled or _title(top.text) == name):
            return [(_title(top.text) or name, "\n".join(lines[first + 1 :]))]
        return [(name, text)]
    chapters = []
    if top and outranks:
        name = _title(top.text) or name
    if not bare:
        chapters.append((name, "\n".join(lines[first + outranks : cuts[0].line])))
    elif outranks:
        remarks.append(f"{source.name}: “{f'{name} {opening}'.strip()}” was read as the title page.")
    for cut, end in zip(cuts, [*(cut.line for cut in cuts[1:]), len(lines)], strict=True):
        chapters.append((_title(cut.text) or name, "\n".join(lines[cut.line + 1 : end])))
    return chapters


def _headings(text: str, lines: list[str]) -> list[Heading]:
    """Only a line with one of these signs bears on where headings are, so the parser is spared the rest."""
    if "#" not in text:
        return []
    return headings(outline("\n".join(line if re.search("#|```|%%", line) else line[:4] for line in lines)))


def _chapter_lines(lines: list[str]) -> list[Heading]:
    """Plain text has no headings, but has "Chapter 2" on a line of its own."""
    found = [
        Heading(number, 1, line.strip(), False)
        for number, line in enumerate(lines)
        if len(line) < 100 and (number == 0 or not lines[number - 1].strip())
        if _CHAPTER_LINE.fullmatch(line.strip())
    ]
    return found if len(found) > 1 else []


def _title(markdown: str) -> str:
    """A title is plain text. One with a link in it stays as typed, so that the address is not lost."""
    tokens = parser().parseInline(markdown.strip())[0].children or []
    intact = any(token.type in ("link_open", "image", "note") for token in tokens)
    return clean_line(markdown if intact else plain_words(tokens))


def _title_from_name(name: str) -> str:
    return clean_line(PurePosixPath(name).stem) or "Untitled"


def _blocks(text: str, foreign: list[str]) -> list[str | Record]:
    blocks: list[str | Record] = []
    fences = [token for token in outline(text) if token.type == "fence"] if "```" in text else []
    lines = text.split("\n") if fences else [text]
    start = 0
    for fence in fences:
        language = fence.info.strip()
        if (
            language in _MECHANICS
            and fence.map
            and not fence.level
            and (records := _mechanics(lines, fence.map))
        ):
            blocks += [trimmed("\n".join(lines[start : fence.map[0]])), *records]
            start = fence.map[1]
        elif language:
            foreign.append(f"{language} blocks")
    return [block for block in [*blocks, trimmed("\n".join(lines[start:]))] if block]


def _mechanics(lines: list[str], span: list[int]) -> list[Record]:
    from journal_tui.formats.iron_vault.mechanics import read_mechanics

    *inside, closing = lines[span[0] + 1 : span[1]] or [""]
    return read_mechanics("\n".join(inside)) if closing.strip().startswith("```") else []
