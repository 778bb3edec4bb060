"""Which parts of a paragraph are words to be spelt."""

import re
from collections.abc import Iterator

from journal_tui.prose.phrases import capital

_LETTERS = r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f\u064b-\u065f\u200c])*"
_TOKEN = re.compile(
    rf"(?:https?://|www\.)\S+|`[^`]*`|\[\[[^\]]*\]\]|\]\([^)]*\)|\d\w*|({_LETTERS}(?:['’]{_LETTERS})*)(\d\w*)?"
)
_POSSESSIVE = re.compile("'s$")


def words_to_check(paragraph: str) -> Iterator[tuple[int, int, str]]:
    """Not addresses, code, links, dice, capitals such as XP, or a move being typed."""
    if paragraph[:1] == "/":
        return
    for token in _TOKEN.finditer(paragraph):
        word = token[1]
        if word and not token[2] and len(word) > 1 and not word.isupper():
            yield token.start(), token.end(), word


def root_of(word: str) -> str:
    """How a dictionary of the writer's own holds a word: “Tess’s” is “tess”."""
    return _POSSESSIVE.sub("", word.replace("’", "'").casefold())


def shaped_like(suggestion: str, word: str) -> str:
    """With the word's capital, and its kind of apostrophe."""
    suggestion = suggestion.replace("'", "’") if "’" in word else suggestion
    return capital(suggestion) if word[:1].isupper() else suggestion
