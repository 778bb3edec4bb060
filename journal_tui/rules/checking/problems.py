"""A mistake in a pack: first by its place in the data, then by its place in a file."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from journal_tui.errors import Refusal
from journal_tui.rules.interface.arguments import hint

Keys = tuple[str | int, ...]
ANY_KEY = "..."
"""Stands in `Keys` for a key that isn't known."""


class Problem(NamedTuple):
    keys: Keys
    message: str


class Problems(Refusal):
    """All that a plug-in found wrong as it loaded a pack."""

    def __init__(self, problems: list[Problem]) -> None:
        super().__init__(problems[0].message)
        self.problems = problems


class Mistake(NamedTuple):
    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


def unknown(keys: Keys, what: str, name: str, known: Collection[str]) -> Iterator[Problem]:
    if name not in known:
        yield Problem(keys, f"There is no {what} called “{name}”.{hint(name, known)}")


def verb_problems(
    keys: Keys, effect: Collection[str], every: Collection[str], qualifiers: Mapping[str, Collection[str]]
) -> Iterator[Problem]:
    """An effect has one of `every` verb, and only keys that go with it."""
    verbs = [verb for verb in every if verb in effect]
    if not verbs:
        yield Problem(keys, f"An effect needs one of {', '.join(every)}.")
    elif len(verbs) > 1:
        yield Problem(keys, f"An effect does one thing. Put {' and '.join(verbs)} each in its own {{ }}.")
    for key in effect if len(verbs) == 1 else ():
        if key != verbs[0] and verbs[0] not in qualifiers.get(key, verbs):
            yield Problem(
                (*keys, key), f"{key} goes with {' or '.join(qualifiers[key])}, not with {verbs[0]}."
            )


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
