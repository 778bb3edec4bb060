"""Obsidian's notes: front matter, links, and the blocks that only draw the plugin's widgets."""

import re
from typing import Any

from journal_tui.prose.text import clean_text

KIND = "iron-vault-kind"
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(.*?)^---[ \t]*$\n?", re.DOTALL | re.MULTILINE)
_LONGEST_FRONT_MATTER = 100_000  # PyYAML takes hundreds of bytes for each character
_WIKI_LINK = re.compile(r"!?\[\[([^\[\]|]*)(?:\|([^\[\]]*))?\]\]")
_RULES_LINK = re.compile(
    r"\[([^\[\]]*)\]\((?:(?:datasworn|move|oracle|asset|id)[\w.]*:|\w+/(?:oracles|moves|assets)/)[^()]*\)"
)
_WIDGET = re.compile(
    r"^[> ]*```iron-vault-[\w-]+[ \t]*\n(?:\S+\ninserted\n)?[> \n]*```[ \t]*$\n?", re.MULTILINE
)


def split_note(text: str) -> tuple[dict[str, Any], str]:
    """Its front matter and its body. Front matter that can't be read stays in the body."""
    import yaml

    from journal_tui.formats.yaml_aliases import swells

    text = clean_text(text)
    if (found := _FRONT_MATTER.match(text)) and len(found[1]) <= _LONGEST_FRONT_MATTER:
        try:
            loader = yaml.SafeLoader(found[1])
            root = loader.get_single_node()
            facts = None if root is None or swells(root, len(found[1])) else loader.construct_document(root)
        except (yaml.YAMLError, ValueError, RecursionError):
            return {}, text
        if isinstance(facts, dict):
            return {str(key): value for key, value in facts.items()}, text[found.end() :]
    return {}, text


def without_links(text: str) -> str:
    """Links to notes and to rules, as the names that they show."""
    return _RULES_LINK.sub(r"\1", _WIKI_LINK.sub(_shown, text))


def link_target(text: str) -> str:
    """The name of the note that a link points to."""
    found = _WIKI_LINK.search(text)
    return (found[1] if found else text).rpartition("/")[2].removesuffix(".md").strip()


def without_widgets(body: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", _WIDGET.sub("", body)).strip()


def _shown(link: re.Match[str]) -> str:
    return link[2] if link[2] and link[2] != "iv-embed" else link_target(link[0])
