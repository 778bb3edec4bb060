"""A list's items, and which of them fit what has been typed."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Generic, TypeVar

from msgspec import Struct

from journal_tui.ui.drawing.rows import StyledRow

T = TypeVar("T")

_WORD_START = r"(?<![a-z])"
_FORGIVEN_LENGTHS = range(4, 30)
"""With a slip, a shorter word could be almost any."""


class ListItem(Struct, Generic[T], dict=True):
    value: T
    label: str | StyledRow
    right: str | StyledRow = ""
    detail: str = ""
    """Shown under the list while it is highlighted, and searched too."""
    blocked: str = ""
    """Why Enter does nothing."""

    @property
    def row(self) -> StyledRow:
        return [(self.label, "")] if isinstance(self.label, str) else self.label

    @cached_property
    def searched(self) -> tuple[str, str]:
        """Its label, and all that it says."""
        label = plain(self.label).casefold()
        return label, f"{label} {plain(self.right)} {self.detail}".casefold()


def plain(row: str | StyledRow) -> str:
    return row if isinstance(row, str) else "".join(text for text, _ in row)


def matching(items: Sequence[ListItem[T]], query: str, forgiving: bool = False) -> list[ListItem[T]]:
    """Those that hold every word typed; a match in the label beats one in the rest.

    Several words must each start a word, or the letters of “I go” would be found in anything.
    If `forgiving` and there are none, each word may have one slip, and a short label comes first.
    """
    words = query.casefold().split()

    def exactly(word: str) -> str:
        return (_WORD_START if len(words) > 1 and word.isascii() else "") + re.escape(word)

    if (found := _ranked(items, words, exactly)) or not forgiving:
        return found
    return _ranked(sorted(items, key=lambda item: len(item.searched[0])), words, _with_a_slip)


def _ranked(
    items: Sequence[ListItem[T]], words: list[str], pattern: Callable[[str], str]
) -> list[ListItem[T]]:
    searches = [re.compile(pattern(word)).search for word in words]

    def rank(item: ListItem[T]) -> tuple[bool, bool, bool]:
        label = item.searched[0]
        starts = all(f" {word}" in f" {label}" for word in words)
        return label.split() != words, not all(search(label) for search in searches), not starts

    return sorted((item for item in items if all(search(item.searched[1]) for search in searches)), key=rank)


def _with_a_slip(word: str) -> str:
    """A letter wrong, extra or left out, or two in each other's places, from the start of a word."""
    forms = [re.escape(word)]
    for at in range(len(word)) if len(word) in _FORGIVEN_LENGTHS else ():
        head, letter, tail = re.escape(word[:at]), re.escape(word[at]), word[at + 1 :]
        forms += [
            f"{head}.?{re.escape(tail)}",
            f"{head}.{letter}{re.escape(tail)}",
            f"{head}{re.escape(tail[:1])}{letter}{re.escape(tail[1:])}",
        ]
    return f"{_WORD_START}(?:{'|'.join(forms)})"
