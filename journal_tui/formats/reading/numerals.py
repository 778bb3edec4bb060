"""Numbers as chapters have them: figures, Roman numerals, words in several languages, and Chinese."""

import re
import unicodedata
from functools import cache

_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
_IS_ROMAN = re.compile(r"(?=.)c{0,3}(?:x[cl]|l?x{0,3})(?:i[xv]|v?i{0,3})")
_HAN_DIGITS = "〇一二三四五六七八九"
_HAN_POWERS = {"千": 1000, "百": 100, "十": 10}
HAN_NUMERALS = f"{_HAN_DIGITS}{''.join(_HAN_POWERS)}零两"

_VALUES = [*range(1, 21), *range(30, 101, 10)]
_ENGLISH = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
    " seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred"
)
_ENGLISH_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth"
    " fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth fortieth fiftieth sixtieth"
    " seventieth eightieth ninetieth hundredth"
)
# Each counts through _VALUES, without accents. A dash stands for one that is made of others, and the
# endings that only agree with a noun are left off.
_WORDS = (
    _ENGLISH,
    _ENGLISH_ORDINALS,
    "un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize - - - vingt"
    " trente quarante cinquante soixante septante quatrevingt nonante cent",
    "premier - - quatr cinqu - - - neuv - onz douz treiz quatorz quinz seiz",
    "ein zwei drei vier funf sechs sieben acht neun zehn elf zwolf - - - sechzehn siebzehn - - zwanzig"
    " dreissig vierzig funfzig sechzig siebzig achtzig neunzig hundert",
    "erst - dritt - - - siebt",
    "een twee drie vier vijf zes zeven acht negen tien elf twaalf dertien veertien - - - - - twintig dertig"
    " veertig vijftig zestig zeventig tachtig negentig honderd",
    "eerst - derde",
    "un dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince - - - - veint"
    " treinta cuarenta cincuenta sesenta setenta ochenta noventa cien",
    "primer segund tercer cuart quint sext septim octav noven decim undecim duodecim - - - - - - - vigesim",
    "- - - - - - - - - dieci",
    "um dois tres quatro cinco seis sete oito nove dez onze doze treze catorze quinze dezesseis dezessete"
    " dezoito dezenove vinte trinta quarenta cinquenta sessenta setenta oitenta noventa cem",
    "primeir - terceir quart - - setim oitav non",
    "un due tre quattro cinque sei sette otto nove dieci undici dodici tredici quattordici quindici sedici"
    " diciassette diciotto diciannove vent trent quarant cinquant sessant settant ottant novant cento",
    "prim second terz quart quint sest settim ottav non decim undic dodic tredic quattordic quindic sedic"
    " diciassett diciott diciannov",
    "перв втор трет четверт пят шест седьм восьм девят десят одиннадцат двенадцат тринадцат четырнадцат"
    " пятнадцат шестнадцат семнадцат восемнадцат девятнадцат двадцат тридцат сорок пятьдесят",
    "один два три четыре - - семь восемь - - - - - - - - - - - - - сороков пятидесят",
    "pierwsz drug trzec czwart piat szost siodm osm dziewiat dziesiat jedenast dwunast trzynast czternast"
    " pietnast szesnast siedemnast osiemnast dziewietnast dwudziest trzydziest czterdziest piecdziesiat",
)
_ENDING = r"(?:i?eme|esim[oa]|s?te[snr]?|e[snr]|de|ая|ь?я|ы?и|ои|[aeiosyь])?"
_JOINTS = ("and", "et", "und", "en", "y", "e")
_MOST_WORDS = 4


def folded(text: str) -> str:
    """Without letter case or accents."""
    plain = text.casefold()
    if plain.isascii():
        return plain
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", plain)).replace("ł", "l")


def read_number(words: str) -> int | None:
    """If that is all that they are. They are `folded`."""
    if figures := re.fullmatch(r"(\d{1,6})(?:st|nd|rd|th|er?)?", words):
        return int(figures[1])
    if _IS_ROMAN.fullmatch(words):
        return sum(_ROMAN[sign] for sign in re.findall("|".join(_ROMAN), words))
    if words and not words.strip(HAN_NUMERALS):
        return _read_han(words.replace("零", "〇").replace("两", "二"))
    return 0 if words == "zero" else _read_words(re.sub(r"[\s-]", "", words))


def leading_number(words: str) -> tuple[int, str] | None:
    """The number that they start with, and the rest of them."""
    ends = [word.end() for word in re.finditer(r"[^\W_]+", words[:60])][:_MOST_WORDS]
    for end in reversed(ends):
        if (number := read_number(words[:end])) is not None:
            return number, words[end:]
    return None


def roman(number: int) -> str:
    signs = ""
    for sign, value in _ROMAN.items():
        count, number = divmod(number, value)
        signs += sign * count
    return signs


def in_english(number: int, ordinal: bool = False) -> str:
    """From 1 to 999."""
    plain, last = (
        dict(zip(_VALUES, words.split(), strict=True))
        for words in (_ENGLISH, _ENGLISH_ORDINALS if ordinal else _ENGLISH)
    )
    if number >= 100:
        rest = f"hundred {in_english(number % 100, ordinal)}" if number % 100 else last[100]
        return f"{plain[number // 100]} {rest}"
    return last.get(number) or f"{plain[number - number % 10]}-{last[number % 10]}"


def in_han(number: int) -> str:
    """From 1 to 99."""
    tens, ones = divmod(number, 10)
    before = "" if not tens else "十" if tens == 1 else f"{_HAN_DIGITS[tens]}十"
    return before + (_HAN_DIGITS[ones] if ones else "")


def _read_han(signs: str) -> int:
    total = digits = 0
    for sign in signs[:12]:
        if sign in _HAN_POWERS:
            total, digits = total + (digits or 1) * _HAN_POWERS[sign], 0
        else:
            digits = 10 * digits + _HAN_DIGITS.index(sign)
    return total + digits


@cache
def _stems() -> dict[str, int]:
    pairs = (pair for words in _WORDS for pair in zip(words.split(), _VALUES, strict=False))
    return dict(sorted((pair for pair in pairs if pair[0] != "-"), key=lambda pair: -len(pair[0])))


def _read_words(letters: str, total: int = 0) -> int | None:
    """They add up, in whichever order the language has them: “twentyone”, “einundzwanzig”."""
    for stem, value in _stems().items() if len(letters) < 40 else ():
        if not letters.startswith(stem) or (total % 10 > 0 and value < 10):
            continue
        rest = letters[len(stem) :]
        so_far = total * value if value == 100 and total else total + value
        joints = ("", *_JOINTS, *"aioь") if value >= 10 else ("", "und", "en")
        longer = (_read_words(rest[len(joint) :], so_far) for joint in joints if rest.startswith(joint))
        whole = next(filter(None, longer), None)
        if re.fullmatch(_ENDING, rest) and not (whole and value == 100):  # “ten” is also a German ending
            return so_far
        if whole:
            return whole
    return None
