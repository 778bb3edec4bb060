"""A mistake in a pack: first by its place in the data, then by its place in a file."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from journal_tui.errors import suggestion

Keys = tuple[str | int, ...]
ANY_KEY = "..."
"""Stands in `Keys` for a key that isn't known."""


class Problem(NamedTuple):
    keys: Keys
    message: str


class Mistake(NamedTuple):
    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


def hint(given: str, known: Collection[str]) -> str:
    """What was probably meant; failing that, what is possible."""
    return suggestion(given, known) or (f" Choose from {', '.join(known)}." if 0 < len(known) <= 24 else "")


def dotted(keys: Keys) -> str:
    return ".".join(key for key in keys if isinstance(key, str))


def id_problems(keys: Keys, ids: Iterable[str], taken: Collection[str] = ()) -> Iterator[Problem]:
    for at, key in enumerate(ids):
        place = (*keys, key if not isinstance(ids, list) or len(keys) == 1 else at)
        plain = "-".join("".join(char if char.isalnum() else " " for char in key.casefold()).split())
        if not plain or key.removeprefix("_") != plain:  # a translation's own names start so
            yield Problem(place, f"An id has small letters, digits and hyphens. Did you mean “{plain}”?")
        elif key in taken:
            yield Problem(place, f"The id “{key}” already means something else here; pick another.")
