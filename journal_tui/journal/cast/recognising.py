"""Finding the cast's names in prose, which has no markup for them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from journal_tui.prose.phrases import capital
from journal_tui.prose.terms import is_unspaced
from journal_tui.story.rows import Person

_NOT_A_FIRST_NAME = re.compile(
    "an|the|old|young|little|big|mr|mrs|ms|miss|dr|doctor|professor|sir|lady|lord|king|queen|prince|"
    "princess|captain|master|madam|father|mother|brother|sister|aunt|uncle|saint"
)


def known_names(cast: Iterable[Person]) -> dict[str, str]:
    """Whom each name means: names, aliases, and the first name of a character who alone has it."""
    living = [person for person in cast if not person.shelf]
    firsts = [(first, person.uid) for person in living if (first := first_name(person))]
    bearers = Counter(first for first, _ in firsts)
    names = {first: who for first, who in firsts if bearers[first] == 1}
    names |= {alias: person.uid for person in living for alias in person.aliases if alias}
    return names | {person.name: person.uid for person in living}


def first_name(person: Person) -> str:
    first, _, rest = person.name.partition(" ")
    named = person.kind in ("pc", "npc") and rest[:1].isupper() and first[0].isupper() and len(first) > 1
    return first if named and first.isalpha() and not _NOT_A_FIRST_NAME.fullmatch(first.casefold()) else ""


class Recogniser:
    """Letter case counts, so that Hope is a name and hope is not; a name may also open a sentence."""

    def __init__(self, cast: Iterable[Person]) -> None:
        names = known_names(cast)
        self.names = {capital(name): who for name, who in names.items()} | names
        self._by_initial: dict[str, tuple[str, ...]] = {}
        for name in sorted(self.names, key=len, reverse=True):
            self._by_initial[name[0]] = (*self._by_initial.get(name[0], ()), name)
        self._initial = re.compile("|".join(map(re.escape, self._by_initial)) or "(?!)")

    def find(self, text: str) -> Iterator[tuple[int, int, str]]:
        """The start, end and person of each name. The longest wins."""
        end = 0
        for initial in self._initial.finditer(text):
            start, names = initial.start(), self._by_initial[initial[0]]
            if start >= end and text.startswith(names, start) and is_word_edge(text, start):
                for name in names:
                    if text.startswith(name, start) and is_word_edge(text, start + len(name)):
                        end = start + len(name)
                        yield start, end, self.names[name]
                        break


def is_word_edge(text: str, place: int) -> bool:
    pair = text[max(0, place - 1) : place + 1]
    return len(pair) < 2 or not pair.isalnum() or any(map(is_unspaced, pair))
