"""The spelling process. It answers a line of JSON with a line of JSON, and ends when its input does.

It is run as a script, and imports nothing of ours, so that it stays small.
"""

import json
import re
import sys
import unicodedata
from collections import Counter
from difflib import get_close_matches
from itertools import zip_longest
from pathlib import Path

_SUGGESTIONS = 5
_LIKELIER = 200
_LONGEST = 60
_ENCODINGS = {"microsoft-cp1251": "cp1251", "tis620-2533": "tis-620"}
_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")
_GERMAN = [
    (r"(?<=\w\w)'[sn]$|(?:(?<=\wt)|(?<=ich)|(?<=hab)|(?<=war))s$", ""),  # geht's, gibts
    (
        r"^(?:zurück|zusammen|gegenüber|entgegen|vorbei|(?:her|hin)(?:um|aus|ein|auf|ab|über|unter)?)(?=\w{3})",
        "",
    ),
    (r"(?<=eh)n$", "en"),
    (r"^(?:hätt|wär|würd|möcht|heut|seh|kenn|müd)$", r"\g<0>e"),
    (r"^(?:na|nu|ah|aha|hm|tja|äh|oho|nanu|naja)$", "ach"),
]
_REGULAR = {
    "fr": [(r"^(?:[cdjlmnst]|(?:jus|lors|puis|quoi|pres|quel)?qu|entr)'(?=[aàâeéèêhiîïoôœuùy])", "")],
    "it": [
        (
            r"^(?:[cdlmnstv]|ch|gl|un|(?:a|da|de|ne|su|co|que|be)ll|(?:ness|alc|ciasc|cert)un|quest|cos|com|dov"
            r"|anch|senz|tutt|mezz|quan[dt]|tant|sant|nient|buon|grand|pover|qualch|qualcos)'(?=[aàeèéhiìoòuù])",
            "",
        ),
        ("í$", "ì"),
        ("ú$", "ù"),
    ],
    "es": [(r"(?<=\w[aeií]r)(?:l[aeo]s?|me|te|se|nos|os)$", "")],
    "de": _GERMAN,
    "de-CH": [*_GERMAN, ("ss", "ß")],
    "de-1901": [*_GERMAN, ("ß", "ss"), (r"(?<=e[mnsr])mal$|(?<=paar)mal$|(?<=^rau)h", "")],
}
"""Forms that any word may take, so that no dictionary has them all: each with the way back to the word."""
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


class Dictionary:
    """One of Hunspell's. Raises ValueError if its files make no sense."""

    def __init__(self, path: Path) -> None:
        from hunspell import Hunspell

        self._hunspell = Hunspell(path.stem, str(path.parent), system_encoding="utf-8")
        named = re.search(rb"^\W*SET\s+(\S+)", path.with_suffix(".aff").read_bytes(), re.MULTILINE)
        encoding = named[1].decode().lower() if named else "latin-1"
        self._hunspell._dic_encoding = encoding = _ENCODINGS.get(encoding, encoding)
        lines = path.read_bytes().splitlines()[1:]
        sample = (line.decode(encoding, "replace") for line in lines[:: len(lines) // 200 + 1])
        stems = [stem for line in sample if self.knows(stem := re.split(r"[/\s]", line)[0]) and stem]
        if not stems:
            raise ValueError(path)
        self.script = Counter(map(_script, stems)).most_common(1)[0][0]

    def knows(self, word: str) -> bool:
        """An abbreviation's full stop, and the apostrophe of po', aren't sent with the word."""
        try:
            return any(self._hunspell.spell(word + ending) for ending in ("", ".", "'"))
        except UnicodeEncodeError:
            return False

    def suggest(self, word: str) -> list[str]:
        encoding = self._hunspell._dic_encoding
        return list(self._hunspell.suggest(word.encode(encoding, "replace").decode(encoding)))


class WordList:
    """One of pyspellchecker's, for a computer with no dictionary."""

    def __init__(self, language: str) -> None:
        from spellchecker import SpellChecker

        self._british = language.startswith("en") and language != "en-US"
        self._english = language.startswith("en")
        self._checker = SpellChecker(language=language.partition("-")[0], distance=1)
        self._counts = self._checker.word_frequency.dictionary
        self.script = _script(max(self._counts, key=self._counts.__getitem__))

    def knows(self, word: str) -> bool:
        word = word.lower()
        if any(
            form in self._counts for form in (word, f"{word}'", word.replace("œ", "oe").replace("ё", "е"))
        ):
            return True
        if not self._english:
            parts = word.split("'")  # the lists have next to no words of two letters
            return all(len(part) < 3 or part in self._counts for part in parts)
        word = _ENDING.sub("", word)
        unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))
        return (
            word in self._counts or unaccented in self._counts or (self._british and self._is_british(word))
        )

    def suggest(self, word: str) -> list[str]:
        """The commonest words one slip away, then lookalikes: trying every two slips takes seconds."""
        word = word.lower()[:40]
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


class Speller:
    def __init__(self, language: str, has_word_list: bool, dictionaries: list[str]) -> None:
        self.unreadable: list[str] = []
        self._judges: list[Dictionary | WordList] = []
        for path in dictionaries:
            try:
                self._judges.append(Dictionary(Path(path)))
            except (OSError, ValueError, LookupError, ImportError):
                self.unreadable.append(path)
        if has_word_list and len(self._judges) < (2 if language == "en" else 1):  # British and American
            self._judges.insert(0, WordList(language))
        self._scripts = {judge.script for judge in self._judges}.difference(_UNSPACED)
        self._regular = _REGULAR.get(language) or _REGULAR.get(language.partition("-")[0], [])

    def knows(self, word: str) -> bool:
        word = _plain(word)
        if _script(word) not in self._scripts or len(word) > _LONGEST:  # another script isn't ours to judge
            return True
        forms = [word]
        for pattern, plain in self._regular:
            forms += {re.sub(pattern, plain, form, flags=re.IGNORECASE) for form in forms}.difference(forms)
        return any(judge.knows(form) for form in forms for judge in self._judges)

    def wrong_parts(self, word: str) -> list[str]:
        """Words with hyphens are right as a whole, like vis-à-vis, or else part by part."""
        parts = re.split("[-‐‑]", word)
        if len(parts) > 1 and len(word) <= _LONGEST and self.knows(word):
            return []
        return [part for part in parts if len(part) > 1 and not part.isupper() and not self.knows(part)]

    def suggest(self, word: str) -> list[str]:
        word = _plain(word)[:_LONGEST]
        ranks = zip_longest(*(judge.suggest(word) for judge in self._judges))
        found: dict[str, str] = {}
        for each in (each for rank in ranks for each in rank if each):
            found.setdefault(each.lower(), each)
        return list(found.values())[:_SUGGESTIONS]


def _plain(word: str) -> str:
    """Without soft hyphens, or the stress marks of Cyrillic."""
    word = unicodedata.normalize("NFKC", word).translate({0xAD: None, 0x2019: "'", 0x2BC: "'", 0x2010: "-"})
    return word.replace("\u0301", "") if _script(word) == "CYRILLIC" else word


def _script(word: str) -> str:
    return unicodedata.name(word[:1] or " ", "").partition(" ")[0]


def _same_letters(one: str, other: str) -> bool:
    """Swapped letters, a doubled one or a missing apostrophe are the likeliest slips."""
    return set(one) - {"'"} == set(other) - {"'"}


def serve(speller: Speller) -> None:
    for line in sys.stdin:
        question, words = json.loads(line)
        if question == "check":
            answer = {word: parts for word in words if (parts := speller.wrong_parts(word))}
        elif question == "suggest":
            answer = {word: speller.suggest(word) for word in words}
        else:
            answer = {question: speller.unreadable}
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    serve(Speller(*json.loads(sys.argv[1])))
