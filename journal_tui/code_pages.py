"""Which code page a file is in, when it is not Unicode."""

import codecs
import re
from collections import Counter

LATIN = {
    "windows-1252": "Western European",
    "windows-1250": "Central European",
    "windows-1254": "Turkish",
    "iso-8859-2": "Central European (ISO)",
    "windows-1257": "Baltic",
    "mac-roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
}
OTHERS = {
    "windows-1251": "Cyrillic",
    "koi8-r": "Russian (KOI8)",
    "cp866": "Russian (DOS)",
    "windows-1253": "Greek",
    "windows-1255": "Hebrew",
    "windows-1256": "Arabic",
    "cp874": "Thai",
    "cp932": "Japanese (Shift JIS)",
    "euc-jp": "Japanese (EUC)",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese (Big5)",
    "cp949": "Korean",
}
_WESTERN = (
    "àâæçéèêëîïôœùûüÿ",
    "äöüßé",
    "áéíñóúüºª",
    "àèéìíòóù",
    "áàâãçéêíóôõúüºª",
    "åäöé",
    "æøåé",
    "áðéíóúýþæö",
)
_ALPHABETS = (
    *_WESTERN,
    *("ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "áéíóöőúüű", "čćđšž", "ăâîşţ"),
    *("çğıi̇öşüâîû", "ąčęėįšųūž", "āčēģīķļņšūž", "äöõüšž"),
)
_PUNCTUATION = "‘’‚“”„«»‹›–—…•·\xa0\xad€£¥©®™°§×½¼¾¡¿"
_INSIDE_A_WORD = re.compile(r"(?<=[^\W\d])[‚„«»‹›•€£¥©®™°§×½¼¾¡¿](?=[^\W\d])|(?<=[a-z])[À-ÖØ-Þ¡¿]")
_SAMPLE = 40_000


def guess_code_page(data: bytes) -> str:
    """charset-normalizer tells scripts apart. Between Latin code pages it often errs, so alphabets decide."""
    lines = re.findall(rb"(?m)^[^\n\x80-\xff]*+[\x80-\xff][^\n]*", data[: 50 * _SAMPLE]) or [data]
    sample = b"\n".join(lines)
    sample = sample if len(sample) <= _SAMPLE else sample[:_SAMPLE].rpartition(b" ")[0] or sample
    misfits = {page: _misfits(sample.decode(page, "replace")) for page in LATIN}
    latin = min(LATIN, key=lambda page: misfits[page] * (1 if page == "windows-1252" else 2))
    high = len(sample) - len(sample.translate(None, bytes(range(128, 256))))
    in_runs = sum(map(len, re.findall(rb"[\x80-\xff]{3,}", sample)))
    if misfits[latin] * 20 <= high and in_runs * 2 <= high:
        return latin
    from charset_normalizer import from_bytes

    pages = {_canonical(page): page for page in OTHERS}
    best = from_bytes(sample, cp_isolation=[*pages], threshold=0.5, preemptive_behaviour=False).best()
    other = best and pages.get(_canonical(best.encoding))
    if other == "windows-1251" and high > 150 and not re.search(rb"[\xc0-\xdf\xfb\xfc\xff]", sample):
        return "windows-1255"  # Hebrew has just the bytes of Russian's first 27 small letters
    return other if other and (in_runs * 4 > high or misfits[latin] * 2 > high > 8) else latin


def _canonical(page: str) -> str:

    return codecs.lookup(page).name.replace("-", "_")


def _misfits(text: str) -> int:
    """Characters that the likeliest language doesn't have. English borrows a few from its neighbors."""
    counts = Counter(sign for sign in text.lower() if sign > "\x7f" and sign not in _PUNCTUATION)
    borrowed = ["".join(_WESTERN)] if counts.total() * 200 < len(text) else []
    fitting = max(sum(counts[letter] for letter in set(letters)) for letters in (*_ALPHABETS, *borrowed))
    return counts.total() - fitting + len(_INSIDE_A_WORD.findall(text))
