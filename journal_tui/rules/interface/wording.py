"""Wording that the rule systems share."""

from collections.abc import Iterable

from journal_tui.prose.phrases import listed
from journal_tui.story.records import mention


def names(people: Iterable[str]) -> str:
    return listed(map(mention, people))


def from_id(key: str) -> str:
    """A label for something that has only an id: "small-chance" reads "Small chance"."""
    return key.replace("-", " ").capitalize()
