"""Names and titles, as writers type them."""

from collections.abc import Callable, Iterable

from journal_tui.errors import Refusal
from journal_tui.prose.text import clean_line, name_key

LONGEST_NAME = 1000


def read_name(text: str, subject: str) -> str:
    name = clean_line(text)
    if not name:
        raise Refusal(f"{subject} needs a name.")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"{subject} can't have a name of more than {LONGEST_NAME:,} characters.")
    return name


def distinct(words: Iterable[str], but: str = "") -> tuple[str, ...]:
    """Aliases or tags: tidied, and each once."""
    kept: list[str] = []
    for word in filter(None, map(clean_line, words)):
        if not any(same_name(word, other) for other in (but, *kept)):
            kept.append(word)
    return tuple(kept)


def numbered(wanted: str, is_taken: Callable[[str], object]) -> str:
    """With a number after it, if need be."""
    name, number = wanted, 1
    while is_taken(name):
        number += 1
        name = f"{wanted} {number}"
    return name


def same_name(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)
