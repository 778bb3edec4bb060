"""Which parts of a paragraph are words to be spelt."""

import unicodedata
from collections.abc import Iterator

import regex

from journal_tui.prose.phrases import capital
from journal_tui.prose.words import MARKUP

Word = tuple[int, int, str]
"""Where it starts and ends, and itself."""

_LETTERS = r"\p{L}[\p{L}\p{M}\xad\u200c\u200d]*"
_TOKEN = regex.compile(
    rf"(?:https?://|www\.)\S+|`[^`]*`|\[\[[^\]]*\]\]|\]\([^)]*\)|{MARKUP}|\d\w*"
    rf"|({_LETTERS}(?:['’]{_LETTERS}|[-‐‑·]{_LETTERS}+(?!\d))*)(\d\w*)?"
)
_PART = regex.compile("[^-‐‑]+")
_POSSESSIVE = regex.compile("'s$")


def words_to_check(paragraph: str) -> Iterator[Word]:
    """Not addresses, code, links, dice, capitals such as XP, or a move being typed. Hyphens join."""
    if paragraph[:1] == "/":
        return
    for token in _TOKEN.finditer(paragraph):
        word = token[1]
        if word and not token[2] and len(word) > 1 and not word.isupper():
            yield token.start(), token.end(), word


def parts_of(word: str, origin: int = 0) -> Iterator[Word]:
    """Between its hyphens."""
    return ((origin + part.start(), origin + part.end(), part[0]) for part in _PART.finditer(word))


def root_of(word: str) -> str:
    """How a dictionary of the writer's own holds a word: “Tess’s” is “tess”."""
    return _POSSESSIVE.sub("", unicodedata.normalize("NFC", word).replace("’", "'").casefold())


def shaped_like(suggestion: str, word: str) -> str:
    """With the word's capital, and its kind of apostrophe."""
    suggestion = suggestion.replace("'", "’") if "’" in word else suggestion
    return capital(suggestion) if word[:1].isupper() else suggestion
