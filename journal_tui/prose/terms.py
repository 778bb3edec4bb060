"""Text as search sees it: plain lower-case words, with no accents and no punctuation."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

# Letters that Unicode doesn't take apart, and marks that stand for an apostrophe.
_PLAIN = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ŧ": "t", "ı": "i", "ŋ": "n"}
_PLAIN |= {"æ": "ae", "œ": "oe", "þ": "th", "ʼ": " ", "ʻ": " "}
_ACCENTS = ((0x0300, 0x036F), (0x0591, 0x05C7), (0x064B, 0x065F), (0x1AB0, 0x1AFF), (0xFE00, 0xFE0F))
# Thai, Lao, Myanmar, Hangul, Khmer, kana and Han, where spaces don't part every word.
_UNSPACED = (
    (0x0E00, 0x0EFF),
    (0x1000, 0x11FF),
    (0x1780, 0x17FF),
    (0x3005, 0x9FFF),
    (0xAC00, 0xD7A3),
    (0x20000, 0x323AF),
)
_TERM = re.compile(r'["“]([^"“”]+)["”]|([^\s"“”]+)')


def is_unspaced(character: str) -> bool:
    return any(low <= ord(character) <= high for low, high in _UNSPACED)


def _fold_part(part: str) -> str:
    category = unicodedata.category(part)
    if category == "Cf" or any(low <= ord(part) <= high for low, high in _ACCENTS):
        return ""
    if category == "So" or (category[0] in "LMN" and is_unspaced(part)):
        return f" {part} "
    return _PLAIN.get(part, part) if category[0] in "LMN" else " "


class _Folds(dict[int, str]):
    def __missing__(self, code: int) -> str:
        parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", chr(code)).casefold())
        self[code] = "".join(map(_fold_part, parts))
        return self[code]


_FOLDS = _Folds()


def folded(text: str) -> str:
    """Words parted by single spaces. In a script without spaces, each character is a word."""
    return " ".join(text.translate(_FOLDS).split())


class Term(NamedTuple):
    """Folded words that must stand together."""

    words: str
    prefix: bool = False
    """The last may be just the start of a word."""

    def within(self, words: str) -> bool:
        return f" {self.words}{'' if self.prefix else ' '}" in f" {words} "


def read_terms(query: str) -> list[Term]:
    """A term for each word, or "quoted phrase". The last word may be unfinished."""
    terms = [Term(folded(phrase or word), not phrase) for phrase, word in _TERM.findall(query)]
    terms = [term for term in terms if term.words]
    return [Term(term.words) for term in terms[:-1]] + terms[-1:]


def spans_of(terms: Iterable[Term], text: str) -> list[tuple[int, int]]:
    """Where the terms stand in the text as written: whole words, in order, none overlapping."""
    words, ends = text.translate(_FOLDS), list(accumulate(map(len, map(_FOLDS.__getitem__, map(ord, text)))))
    spans: list[tuple[int, int]] = []
    sources = [
        " +".join(map(re.escape, term.words.split())) + (r"\S*" if term.prefix else r"(?!\S)")
        for term in sorted(terms, key=lambda term: -len(term.words))
    ]
    for found in re.finditer(rf"(?<!\S)(?:{'|'.join(sources)})", words) if sources else ():
        start, end = bisect_right(ends, found.start()), bisect_left(ends, found.end()) + 1
        end = bisect_right(ends, ends[end - 1])  # with any accents that follow
        if spans and start <= spans[-1][1]:
            start = spans.pop()[0]
        spans.append((start, end))
    return spans
