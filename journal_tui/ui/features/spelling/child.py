"""The spelling process. It answers a line of JSON with a line of JSON, and ends when its input does.

It is run as a script, and imports nothing of ours, so that it stays small.
"""

import json
import re
import sys
import unicodedata
from difflib import get_close_matches

from spellchecker import SpellChecker

_SUGGESTIONS = 5
_LIKELIER = 200
_ENDING = re.compile(r"'(?:s|d|ll|ve|re)$")
_OUR = "arb|ard|arm|behavi|cand|clam|col|demean|endeav|fav|ferv|flav|harb|hon|hum|lab|neighb|od|parl|ranc"
_RE = "calib|cent|fib|lit|lust|meag|met|mit|och|sab|scept|sepulch|somb|spect|theat"
_TO_AMERICAN = (
    (rf"({_OUR}|rig|rum|sav|savi|splend|succ|tum|val|vap|vig)our", r"\1or"),
    (r"(?<=\w{3})([iy])s(?=e|ing|ation|abl)", r"\1z"),
    (rf"({_RE})re?(?=ed|ing)", r"\1er"),
    (rf"({_RE})re", r"\1er"),
    (r"(def|off|pret|lic)ence", r"\1ense"),
    (r"(?<=\w\w[aeiou])ll(?=ed|ing|er|or|ous|ist|en)", "l"),
    (r"^(enrol|fulfil|instal|instil|distil|enthral|appal|skil|wil)(?=$|s$|ment|ful)", r"\1l"),
    (r"ae(?=mi|di|ol|sth|mo|von|val)", "e"),
    (r"manoeuvre?(?=ed|ing|able)|manoeuvre", "maneuver"),
    (r"(m|sm)ould", r"\1old"),
    (r"(?<=log)ue(?=s?$)", ""),
    (r"(?<=dg)e(?=ment)|(?<=^ag)e(?=ing)", ""),
    ("grey", "gray"),
    ("plough", "plow"),
    ("draught", "draft"),
    ("sceptic", "skeptic"),
    ("practis", "practic"),
    ("jewellery", "jewelry"),
    (r"programme(?=s?$)", "program"),
    (r"^cos(?=y|ier|iest|ily|iness)", "coz"),
)
_BRITISH = re.compile(
    "(?:aeroplane|aluminium|artefact|cheque|chequered|gaol|gaoler|kerb|learnt|maths|moustache|mum"
    "|pyjama|spelt|spoilt|storey|sulphur|sulphurous|tyre|whilst|whisky|worshipped|worshipper|worshipping)s?"
)


class Speller:
    def __init__(self, language: str) -> None:
        self._british = language == "en"
        self._english = language.startswith("en")
        self._checker = SpellChecker(language=language[:2], distance=1)
        self._counts = self._checker.word_frequency.dictionary
        self._letters = self._checker.word_frequency.letters - {"'"}

    def knows(self, word: str) -> bool:
        word = _plain(word)
        if word in self._counts or self._letters.isdisjoint(word):  # another script isn't ours to judge
            return True
        if not self._english:
            return "'" in word and all(len(part) < 3 or part in self._counts for part in word.split("'"))
        word = _ENDING.sub("", word)
        unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))
        return (
            word in self._counts or unaccented in self._counts or (self._british and self._is_british(word))
        )

    def suggest(self, word: str) -> list[str]:
        """The commonest words one slip away, then lookalikes: trying every two slips takes seconds."""
        word = _plain(word)[:40]
        near = [each for each in self._checker.edit_distance_1(word) if each in self._counts]
        near.sort(key=lambda each: (-self._counts[each] * (1 + _LIKELIER * _same_letters(each, word)), each))
        halves = [(word[:cut], word[cut:]) for cut in range(1, len(word) - 1)]
        pairs = [" ".join(pair) for pair in halves if all(self._counts[half] > 100_000 for half in pair)]
        similar = [each for each in self._counts if each[0] == word[0] and abs(len(each) - len(word)) < 3]
        alike = get_close_matches(word, similar, _SUGGESTIONS, 0.72)
        return list(dict.fromkeys([*near[:4], *pairs[:1], *alike]))[:_SUGGESTIONS]

    def _is_british(self, word: str) -> bool:
        forms = {word}
        for pattern, american in _TO_AMERICAN:
            forms |= {re.sub(pattern, american, form) for form in forms}
        return any(form in self._counts for form in forms) or _BRITISH.fullmatch(word) is not None


def _plain(word: str) -> str:
    return unicodedata.normalize("NFC", word).replace("’", "'").lower()


def _same_letters(one: str, other: str) -> bool:
    """Swapped letters, a doubled one or a missing apostrophe are the likeliest slips."""
    return set(one) - {"'"} == set(other) - {"'"}


def serve(language: str) -> None:
    speller = Speller(language)
    for line in sys.stdin:
        question, words = json.loads(line)
        unknown = (word for word in words if not speller.knows(word))
        print(json.dumps(speller.suggest(words[0]) if question == "suggest" else list(unknown)), flush=True)


if __name__ == "__main__":
    serve(sys.argv[1])
