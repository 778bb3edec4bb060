"""Finding the cast's names in prose, which has no markup for them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from journal_tui.prose.finding import usual_spellings
from journal_tui.prose.phrases import capital
from journal_tui.prose.terms import is_unspaced
from journal_tui.story.rows import Person

_ARTICLES = ("a", "an", "the")
_RANK = re.compile(
    "old|young|little|big|mr|mrs|ms|miss|dr|doctor|professor|sir|lady|lord|king|queen|prince|"
    "princess|captain|master|madam|father|mother|brother|sister|aunt|uncle|saint|"
    "major|colonel|general|admiral|commander|lieutenant|sergeant|inspector"
)
_NAME_WORD = re.compile(r"[^\W\d_]{2,}(?:['’-][^\W\d_]+)*|[^\W\d_]['’][^\W\d_]+")
_WORD_BEFORE = re.compile(r"([^\W\d_]+)[ \u00a0-]\Z")
_WORD_AFTER = re.compile(r"[ \u00a0-]([^\W\d_]{2,})")
_SENTENCE_START = re.compile(r"(?:\A|[\n.!?…:—\"“‘«(\[|])[\s\"“”‘’*_>#-]*\Z")
_SENTENCE_OPENERS = re.compile(
    "a|an|the|and|but|or|so|yet|then|now|later|soon|once|when|while|if|as|after|before|because|though|"
    "although|since|until|even|only|still|perhaps|maybe|meanwhile|finally|suddenly|today|tonight|yesterday|"
    "tomorrow|here|there|where|why|how|what|who|did|does|is|was|has|had|can|could|would|should|to|for|"
    "with|without|from|at|by|of|in|on|behind|beside|like|not|poor|dear|ask|tell|let|that|this|unless"
)
_NEARBY = 60


class NameParts(NamedTuple):
    """What a character may be called for short. Each is empty if their name has none."""

    rank: str = ""
    first: str = ""
    last: str = ""


def name_parts(name: str, kind: str) -> NameParts:
    words = name.split(" ")
    if kind not in ("pc", "npc") or len(words) < 2:
        return NameParts()
    opening, last = words[0].removesuffix(".").casefold(), words[-1]
    if opening in _ARTICLES:
        return NameParts()
    rank = words[0].removesuffix(".") if _RANK.fullmatch(opening) else ""
    first = words[0] if not rank and _is_name(words[0]) and words[1][:1].isupper() else ""
    described = any(word in ("of", *_ARTICLES) for word in words[1:-1])  # Fay of the Marsh
    return NameParts(rank, first, last if _is_name(last) and not described and not last.isupper() else "")


def _is_name(word: str) -> bool:
    return word[:1].isupper() and _NAME_WORD.fullmatch(unicodedata.normalize("NFC", word)) is not None


def known_names(cast: Iterable[Person]) -> dict[str, str]:
    """Whom each name means: names, aliases, and a first name or a surname that one character alone has."""
    living = [person for person in cast if not person.shelf]
    return surnames(living) | _given_names(living)


def surnames(cast: Iterable[Person]) -> dict[str, str]:
    """Those that are nobody's in any other way."""
    living = [person for person in cast if not person.shelf]
    parts = [(name_parts(person.name, person.kind), person.uid) for person in living]
    taken = {*_given_names(living), *(each.first for each, _ in parts)}
    return {
        name: who for name, who in _unshared((each.last, who) for each, who in parts) if name not in taken
    }


def _given_names(living: list[Person]) -> dict[str, str]:
    names = dict(_unshared((name_parts(person.name, person.kind).first, person.uid) for person in living))
    names |= {alias: person.uid for person in living for alias in person.aliases if alias}
    return names | {person.name: person.uid for person in living}


def _unshared(names: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    named = [pair for pair in names if pair[0]]
    bearers = Counter(name for name, _ in named)
    return [pair for pair in named if bearers[pair[0]] == 1]


def opens_a_sentence(text: str, start: int) -> bool:
    return _SENTENCE_START.search(text[max(0, start - _NEARBY) : start]) is not None


def is_part_of_another_name(text: str, start: int, end: int) -> bool:
    """As Ann is in “Mary Ann” and Fred in “Fred Tanner”, but not in “Later Fred” or “Uncle Fred”."""
    if text[start:end].isupper():
        return False  # in a shout, every word has capitals
    if (after := _WORD_AFTER.match(text, end)) and after[1][0].isupper():
        return True
    before = _WORD_BEFORE.search(text, max(0, start - _NEARBY), start)
    if before is None or not before[1][0].isupper():
        return False
    word = before[1].casefold()
    return not (
        _RANK.fullmatch(word) or _SENTENCE_OPENERS.fullmatch(word) or (word.endswith("ly") and len(word) > 6)
    )


class Recogniser:
    """Letter case counts, so that Hope is a name and hope is not; a name may also open a sentence."""

    def __init__(self, cast: Iterable[Person]) -> None:
        cast = list(cast)
        names, self._surnames = known_names(cast), surnames(cast)
        self.names = {capital(name): who for name, who in names.items()} | names
        self._spellings = {each: name for name in self.names for each in usual_spellings(name)}
        self._spellings |= {name: name for name in self.names}
        self._by_initial: dict[str, tuple[str, ...]] = {}
        for name in sorted(self._spellings, key=len, reverse=True):
            self._by_initial[name[0]] = (*self._by_initial.get(name[0], ()), name)
        self._initial = re.compile("|".join(map(re.escape, self._by_initial)) or "(?!)")

    def find(self, text: str) -> Iterator[tuple[int, int, str]]:
        """The start, end and person of each name. The longest wins."""
        end = 0
        for initial in self._initial.finditer(text):
            start, names = initial.start(), self._by_initial[initial[0]]
            if start >= end and text.startswith(names, start) and is_word_edge(text, start):
                for spelling in names:
                    if text.startswith(spelling, start) and is_word_edge(text, start + len(spelling)):
                        name, end = self._spellings[spelling], start + len(spelling)
                        if name not in self._surnames or not is_part_of_another_name(text, start, end):
                            yield start, end, self.names[name]
                        break


def is_word_edge(text: str, place: int) -> bool:
    pair = text[max(0, place - 1) : place + 1]
    joined = all(each.isalnum() or each == "\u00ad" or unicodedata.category(each)[0] == "M" for each in pair)
    return len(pair) < 2 or not joined or any(map(is_unspaced, pair))
