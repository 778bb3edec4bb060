"""The YAML between two `---` lines at the top of a file."""

import re
from typing import NamedTuple

_BLOCK = re.compile(r"\s*---[ \t]*\n(?=\S[^\n]*:|#)(.{1,20000}?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_MEANINGS = {
    "title": "title",
    **dict.fromkeys(("order", "chapter", "number", "weight", "position"), "order"),
    **dict.fromkeys(("synopsis", "summary"), "synopsis"),
    **{key: key for key in ("status", "pov", "author", "lang", "campaign")},
}
_NUMBER = re.compile(r"-?\d{1,9}(\.\d+)?")


class FrontMatter(NamedTuple):
    facts: dict[str, list[str]]
    """What was understood, each as a list of one or more texts."""
    unknown: list[str]
    """The other keys. Their lines are still at the top of `body`."""
    body: str

    def text(self, key: str) -> str:
        return ", ".join(self.facts.get(key, ()))


def read_front_matter(text: str) -> FrontMatter:
    block = _BLOCK.match(text)
    if block is None:
        return FrontMatter({}, [], text)
    import yaml

    from journal_tui.formats.yaml_aliases import MOST_GROWTH, swells

    try:
        # Composing builds no objects and expands no aliases, and keeps "1984" and "No" as typed.
        root = yaml.compose(block[1], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return FrontMatter({}, ["it is not valid YAML"], text)
    if not isinstance(root, yaml.MappingNode) or root.flow_style:
        return FrontMatter({}, [], text)
    if swells(root, len(block[1])):
        return FrontMatter({}, [f"its aliases make it over {MOST_GROWTH} times as long"], text)
    facts: dict[str, list[str]] = {}
    unknown, kept, start = [], [], 0
    for key, node in root.value:
        name = key.value if isinstance(key.value, str) else "?"
        meaning = _MEANINGS.get(name.casefold())
        values = [item.value for item in (node.value if isinstance(node, yaml.SequenceNode) else [node])]
        plain = (
            all(isinstance(value, str) for value in values) and node.start_mark.index >= key.end_mark.index
        )
        if not meaning or meaning in facts or not plain or (meaning == "order" and not _is_number(values)):
            unknown.append(name)
            continue
        facts[meaning] = [value.strip() for value in values if value.strip()]
        kept.append(block[1][start : key.start_mark.index])
        start = node.end_mark.index
    if not facts:
        return FrontMatter({}, unknown, text)
    rest = "\n".join(part.strip("\n") for part in [*kept, block[1][start:]] if part.strip())
    return FrontMatter(facts, unknown, f"{rest}\n\n" * bool(rest) + text[block.end() :].lstrip("\n"))


def _is_number(values: list[str]) -> bool:
    return len(values) == 1 and _NUMBER.fullmatch(values[0]) is not None
