"""Datasworn's Markdown as plain lines that keep their links, and the walk over its nested collections."""

import re
from collections.abc import Iterator
from typing import Any

from journal_tui.errors import Refusal
from journal_tui.prose.text import clean_line, clean_text
from journal_tui.rules.interface.arguments import slug
from journal_tui.rules.plugins.datasworn.links import EMBEDDED, LINK, canonical

Data = dict[str, Any]

_LONGEST_LABEL = 1000
_EMBEDDED = re.compile(r"\{\{table\w*[:>]([^{}]+)\}\}")
_EMPHASIS = re.compile(r"__|\*\*|(?<![\w*])\*(?=[^\s*])|(?<=[^\s*])\*(?![\w*])")
_LICENCE = re.compile(r"creativecommons\.org/licenses/([a-z-]+)/([0-9.]+[0-9])")


def rules_text(markdown: str | None) -> str:
    text = _EMBEDDED.sub(lambda found: f"[{EMBEDDED}]({found[1]})", clean_text(markdown or ""))
    text = LINK.sub(lambda found: f"[{found[1]}]({canonical(found[2])})", _EMPHASIS.sub("", text))
    return re.sub(r"(?m)^ *\* +", "• ", text).strip()


def id_of(node: Data, fallback: str = "") -> str:
    return _short(str(node.get("_id") or node.get("id") or fallback))


def ids_in(value: str | list[str] | None) -> list[str]:
    """0.0.10 gives one id where 0.1 gives a list."""
    return [canonical(given) for given in ([value] if isinstance(value, str) else value or [])]


def name_of(node: Data, key: str) -> str:
    return _short(clean_line(node.get("name") or key.replace("_", " ").title()))


def walk(
    collections: Data | None, parents: tuple[Data, ...] = ()
) -> Iterator[tuple[str, Data, tuple[Data, ...]]]:
    """Each member's key, the member, and the collections that it is in, outermost first."""
    for key, collection in (collections or {}).items():
        path = (*parents, {**collection, "key": slug(key)})
        for member_key, member in (collection.get("contents") or {}).items():
            yield slug(member_key), member, path
        yield from walk(collection.get("collections"), path)


def credit_of(source: Data) -> str:
    authors = ", ".join(author["name"] for author in source.get("authors") or ())
    return clean_line(" by ".join(filter(None, (source.get("title"), authors))))


def licence_of(source: Data) -> str:
    address = clean_line(source.get("license") or "")
    known = _LICENCE.search(address)
    return f"CC {known[1].upper()} {known[2]}" if known else address


def full_credit(node: Data, package: Data) -> str:
    """A move or an asset may be under another licence than its package."""
    own = node.get("_source") or {}
    source = {key: own.get(key) or package.get(key) for key in ("title", "authors", "license", "url")}
    parts = credit_of(source), licence_of(source), clean_line(source["url"] or "")
    return _short(" · ".join(filter(None, parts)))


def _short(text: str) -> str:
    """For what is copied into each member of a collection, where a long one would swell the pack."""
    if len(text) > _LONGEST_LABEL:
        limit = f"the limit of {_LONGEST_LABEL:,} characters"
        raise Refusal(f"This Datasworn file has a name, id or credit past {limit}: “{text[:40]}…”.")
    return text
