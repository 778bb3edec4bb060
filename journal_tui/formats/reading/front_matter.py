"""The facts at the top of a file: YAML between `---` lines, or TOML between `+++` lines."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_BLOCK = re.compile(
    r"\s*---[ \t]*\n(?=\n?\S[^\n]*:|#)(.{1,20000}?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL
)
_TOML_BLOCK = re.compile(r"\s*\+\+\+[ \t]*\n(?=\s*[\w-]+ *=)(.{1,20000}?)\n\+\+\+[ \t]*(?:\n|\Z)", re.DOTALL)
_LINE = re.compile(r"^([\w-]+(?: [\w-]+)?) *[:=](.*)", re.MULTILINE)
_MEANINGS = {
    **dict.fromkeys(("order", "chapter", "number", "weight", "position", "sidebar_position"), "order"),
    **dict.fromkeys(("synopsis", "summary"), "synopsis"),
    **dict.fromkeys(("author", "authors"), "author"),
    **dict.fromkeys(("lang", "language"), "lang"),
    **{key: key for key in ("title", "status", "pov", "part", "campaign")},
}
_USUAL_KEYS = {*_MEANINGS, "date", "tags", "created", "updated", "aliases", "category", "draft", "type"}
_NUMBER = re.compile(r"-?\d{1,9}(\.\d+)?")


class FrontMatter(NamedTuple):
    facts: dict[str, list[str]]
    """What was understood, each as a list of one or more texts."""
    rest: str = ""
    """Its other lines, as typed."""
    body: str = ""
    doubtful: bool = False
    """It may be prose between two scene breaks: “She said: go”."""

    def text(self, key: str) -> str:
        return ", ".join(self.facts.get(key, ()))

    def other(self, key: str) -> str:
        found = (line[2] for line in _LINE.finditer(self.rest) if line[1].casefold() == key)
        return next(found, "").strip(" \"'")


class _Entry(NamedTuple):
    key: str
    values: list[str] | None
    """None for anything but texts."""
    start: int
    end: int


def read_front_matter(text: str) -> FrontMatter:
    block = _BLOCK.match(text) or _TOML_BLOCK.match(text)
    entries = block and ((block.re is _BLOCK and _yaml_entries(block[1])) or list(_lines(block[1])))
    if not block or not entries:
        return FrontMatter({}, "", text)
    facts: dict[str, list[str]] = {}
    kept, start = [], 0
    for key, values, begins, ends in entries:
        meaning = _MEANINGS.get(key.casefold())
        if (
            meaning
            and meaning not in facts
            and values is not None
            and (meaning != "order" or _is_number(values))
        ):
            facts[meaning] = [value.strip() for value in values if value.strip()]
            kept.append(block[1][start:begins])
            start = ends
    rest = "\n".join(part.strip("\n") for part in [*kept, block[1][start:]] if part.strip())
    doubtful = not any(entry.key[:1].islower() or entry.key.casefold() in _USUAL_KEYS for entry in entries)
    return FrontMatter(facts, rest, text[block.end() :].lstrip("\n"), doubtful)


def _yaml_entries(block: str) -> list[_Entry]:
    import yaml

    from journal_tui.formats.yaml_aliases import swells

    try:
        # Composing builds no objects and expands no aliases, and keeps "1984" and "No" as typed.
        root = yaml.compose(block, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return []
    if not isinstance(root, yaml.MappingNode) or root.flow_style:
        return []
    swollen, entries = swells(root, len(block)), []
    for key, node in root.value:
        values = [item.value for item in (node.value if isinstance(node, yaml.SequenceNode) else [node])]
        plain = (
            all(isinstance(value, str) for value in values) and node.start_mark.index >= key.end_mark.index
        )
        name = key.value if isinstance(key.value, str) else "?"
        entries.append(
            _Entry(name, values if plain and not swollen else None, key.start_mark.index, node.end_mark.index)
        )
    return entries


def _lines(block: str) -> Iterator[_Entry]:
    """For TOML, and for what was meant as YAML, such as `title: Weir: a start`."""
    for line in _LINE.finditer(block) if _LINE.match(block.lstrip()) else ():
        value = line[2].strip()
        quoted = re.fullmatch(r'"((?:[^"\\]|\\")+)"|\'([^\']+)\'', value)
        plain = value[:1] not in ("", *"\"'[{|>&*")
        values = [(quoted[1] or quoted[2]).replace('\\"', '"')] if quoted else [value] if plain else None
        yield _Entry(line[1], values, *line.span())


def _is_number(values: list[str]) -> bool:
    return len(values) == 1 and _NUMBER.fullmatch(values[0]) is not None
