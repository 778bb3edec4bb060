"""Links by name: `[[The Guild]]`, `[[The Guild|those thieves]]` and `[[The Guild#Oaths]]`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

OPENING, CLOSING = "[[", "]]"
LINK = re.compile(r"\[\[([^\[\]|\n\0]+)(?:\|([^\[\]\n\0]+))?\]\]")

_LINK_OR_CODE = re.compile(rf"{LINK.pattern}|^```[^`\n]*\n(?s:.*?)^```|`[^`\n]+`|\\\[", re.MULTILINE)
_HEADING_MARK = re.compile(r"(?<=\S)#(?=\S)")
_UNLINKABLE = str.maketrans("[]|", "   ")


class WikiLink(NamedTuple):
    """`start` and `end` include the brackets."""

    start: int
    end: int
    target: str
    words: str
    """Its own, after the bar, if it has any."""

    @property
    def shown(self) -> str:
        return shown_words(self.target, self.words)


def find_links(text: str) -> Iterator[WikiLink]:
    """Not those in code, or behind a backslash."""
    for found in _pattern_for(text).finditer(text):
        if found[1] and found[1].strip():
            yield WikiLink(*found.span(), found[1].strip(), (found[2] or "").strip())


def targets_in(text: str) -> list[str]:
    """As typed. It is the quick way, for a pass over a whole campaign."""
    return [target for target, _ in _pattern_for(text).findall(text) if target]


def split_target(target: str) -> tuple[str, str]:
    """The name, and the heading after it. The sign in “Room #5” starts none."""
    name, *heading = _HEADING_MARK.split(target, maxsplit=1)
    return name, "".join(heading)


def shown_words(target: str, words: str | None) -> str:
    return (words or "").strip() or split_target(target.strip())[0]


def linkable(title: str) -> str:
    """A title as it can stand between the brackets."""
    return (
        " ".join(title.translate(_UNLINKABLE).split())
        if "[" in title or "]" in title or "|" in title
        else title
    )


def written(target: str, words: str = "") -> str:
    return (
        f"{OPENING}{target}|{words}{CLOSING}" if words and words != target else f"{OPENING}{target}{CLOSING}"
    )


def as_words(text: str) -> str:
    """With each link as the words that it shows."""
    parts, at = [], 0
    for link in find_links(text) if OPENING in text else ():
        embedded = text[at : link.start].endswith("!") and not text[: link.start - 1][-1:].strip()
        parts += [text[at : link.start - embedded], link.shown]
        at = link.end
    return "".join([*parts, text[at:]])


def _pattern_for(text: str) -> re.Pattern[str]:
    return _LINK_OR_CODE if "`" in text or "\\" in text else LINK
