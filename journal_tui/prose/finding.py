"""What typed text matches: whatever looks the same, and what smart punctuation would make of it."""

import re
import unicodedata
from itertools import combinations

from journal_tui.prose.words import HAN_AND_KANA

_UNSEEN = "\u00ad\u200b\u200e\u200f\u2060\ufeff"
_ACCENTS = "\u0300-\u036f\u093c\u09bc\u0a3c\u0b3c\u3099\u309a\u1160-\u11ff"
"""What joins the letter before it to make another, the vowels and last consonants of Hangul included."""
_PADDING = "[\u00a0\u202f]?"
_ALIKE = {
    "'": "['‘’‚ʼ′]",
    "’": "['’ʼ]",
    "ʼ": "['’ʼ]",
    "‘": "['‘ʻ]",
    '"': f'(?:["“”„″]|«{_PADDING}|{_PADDING}»)',
    "“": '["“]',
    "”": '["”]',
    "...": r"(?:\.\.\.|…)",
    "--": "(?:--|[—–―])",
    "—": "(?:[—―]|---?)",
    "-": "[-‐‑−]",
    " ": "[ \u00a0\u2000-\u200a\u202f\u205f]",
}
_LIGATURES = {"ffi": "ﬃ|ﬀi|fﬁ", "ffl": "ﬄ|ﬀl|fﬂ", "ff": "ﬀ", "fi": "ﬁ", "fl": "ﬂ"}
_ALIKE |= {plain: f"(?:{f'[{_UNSEEN}]*'.join(plain)}|{joined})" for plain, joined in _LIGATURES.items()}
_PLAIN = {ord(each): unicodedata.normalize("NFKC", each) for each in "ﬀﬁﬂﬃﬄ…\u00a0\u202f\u2009\u200a"}
_PLAIN |= {ord("‐"): "-", ord("‑"): "-", ord("―"): "—"} | dict.fromkeys(map(ord, _UNSEEN), "")
_PIECE = re.compile(rf"\.\.\.|--|f(?:f[il]?|[il])(?![{_ACCENTS}])|.[{_ACCENTS}]*", re.DOTALL)
_WITH_NUKTA = {unicodedata.normalize("NFD", chr(code)): chr(code) for code in range(0x958, 0xB5E)}
"""Indic letters that keyboards type whole, though Unicode never composes them."""
_MOST_ACCENTS = 3


def alike(text: str) -> str:
    """The source of a pattern, which has no groups."""
    plain = unicodedata.normalize("NFC", text).translate(_PLAIN)
    if not plain:
        return re.escape(text) or "(?!)"  # a writer may be hunting for soft hyphens themselves
    pieces = (_ALIKE.get(piece) or _encodings(piece) for piece in _PIECE.findall(plain))
    return f"[{_UNSEEN}]*".join(pieces) + f"(?![{_ACCENTS}])"


def pattern_for(text: str, whole_word: bool = False, match_case: bool = False) -> re.Pattern[str]:
    """Han and kana have no spaces, so there a word may end anywhere."""
    source = alike(text)
    if whole_word:
        letter = rf"[^\W_{HAN_AND_KANA}]"
        within = rf"{letter}|[\u00ad{_marks_near(text)}]"
        before = f"(?<!{within})" if re.match(letter, text) else ""
        after = f"(?!{within})" if re.match(within, text[-1:]) else ""
        source = before + source + after
    return re.compile(source, 0 if match_case else re.IGNORECASE)


def look(text: str) -> str:
    """Equal for names that look the same."""
    return unicodedata.normalize("NFC", text).translate(_PLAIN).replace("’", "'").replace("ʼ", "'")


def usual_spellings(name: str) -> set[str]:
    """For a search that is too hot for a pattern: the commonest of the forms that `alike` finds."""
    forms = {name, look(name)}
    for plain, other in (("'", "’"), (" ", "\u00a0")):
        forms |= {form.replace(plain, other) for form in forms}
    return forms | {unicodedata.normalize("NFD", form) for form in forms}


def _encodings(letter: str) -> str:
    """With its accents composed, apart, or some of each."""
    apart = unicodedata.normalize("NFD", letter)
    base, accents = apart[0], apart[1:]
    forms = {letter, apart, _WITH_NUKTA.get(apart, letter)}
    for count in range(1, len(accents)) if len(accents) <= _MOST_ACCENTS else ():
        for chosen in combinations(range(len(accents)), count):
            joined = unicodedata.normalize("NFC", base + "".join(accents[at] for at in chosen))
            forms.add(joined + "".join(each for at, each in enumerate(accents) if at not in chosen))
    same = sorted(form for form in forms if unicodedata.normalize("NFD", form) == apart)
    return re.escape(letter) if len(same) == 1 else f"(?:{'|'.join(map(re.escape, same))})"


def _marks_near(text: str) -> str:
    """The accents, and the vowel signs of the text's own scripts, which `\\w` takes for no part of a word."""
    blocks = {ord(each) // 128 * 128 for each in text if "\u0400" <= each < "\u3000"}
    signs = (chr(code) for block in blocks for code in range(block, block + 128))
    return "\u0300-\u036f" + "".join(each for each in signs if unicodedata.category(each)[0] == "M")
