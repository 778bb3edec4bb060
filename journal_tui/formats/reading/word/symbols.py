"""Fonts whose letters are pictures, as the characters that they show."""

import re

from journal_tui.formats.reading.ornaments import FLEURON

_PICTURE_FONT = re.compile(r"wingdings|webdings|dingbats|ornaments", re.I)
_PRIVATE = 0xF000
_SYMBOL = dict(
    zip(
        map(chr, [*range(0x21, 0x7F), *range(0xA1, 0xE6)]),
        "!∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"
        "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑",
        strict=True,
    )
)
_WINGDINGS = dict(zip("JKLNlnouv§¨«ßàáâçèóïðûüýþ ", "☺😐☹☠●■□◆❖▪◻★←→↑↓←→⇔⇦⇨✗✓☒☑ ", strict=True))


def is_symbol_font(font: str) -> bool:
    return font == "Symbol" or _PICTURE_FONT.search(font) is not None


def shown_in(font: str, text: str) -> str:
    return "".join(_shown(font, sign) for sign in text)


def _shown(font: str, sign: str) -> str:
    letter = chr(ord(sign) - _PRIVATE) if _PRIVATE + 32 <= ord(sign) <= _PRIVATE + 255 else sign
    if ord(letter) > 255 or letter.isspace():
        return letter
    if font == "Symbol":
        return _SYMBOL.get(letter, letter)
    if font == "Wingdings":
        return _WINGDINGS.get(letter, FLEURON)
    return FLEURON if _PICTURE_FONT.search(font) or letter != sign else letter
