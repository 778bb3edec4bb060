"""Datasworn ids, and the links that a pack's rules text keeps as `[Name](id)`."""

import re
from collections.abc import Iterable

LINK = re.compile(r"\[([^\[\]]*)\]\(([^()\s]*)\)")
EMBEDDED = "See the table."
"""The words of the link that stands where the book prints a table."""
_OLD_ID = re.compile(r"([^/:]+)/(collections/)?(moves|oracles|assets)/(.+)")
_KINDS = {"moves": "move", "oracles": "oracle_rollable", "assets": "asset"}
_COLLECTIONS = {"moves": "move_category", "oracles": "oracle_collection", "assets": "asset_collection"}


def canonical(given: str) -> str:
    """An id in the form of Datasworn 0.1, so that files of different versions can refer to each other."""
    given = given.strip().casefold().removeprefix("datasworn:").removeprefix("id:")
    if old := _OLD_ID.fullmatch(given):
        return f"{(_COLLECTIONS if old[2] else _KINDS)[old[3]]}:{old[1]}/{old[4]}"
    return given


def plain(text: str) -> str:
    return LINK.sub(r"\1", text)


def targets(text: str) -> list[str]:
    return list(dict.fromkeys(found[2] for found in LINK.finditer(text)))


def quoted(word: str) -> str:
    """In an expression."""
    return '"{}"'.format(word.replace('"', "”")) if re.search("['‘’]", word) else f"'{word}'"


def listed(words: Iterable[str]) -> str:
    """In an expression."""
    return f"[{', '.join(map(quoted, words))}]"


def verbatim(text: str) -> str:
    """In a template."""
    return plain(text).replace("{", "{{").replace("}", "}}")
