"""What a title or a file's name says of its place in a book, in the commoner languages."""

import re
from typing import Literal, NamedTuple

from journal_tui.formats.reading.numerals import HAN_NUMERALS, folded, leading_number, read_number

# All without accents or letter case.
_CHAPTER = (
    "chapter|chapt?|ch|session|episode|ep|canto|chapitre|kapitel|kap|capitulo|capitolo|capitol|cap|hoofdstuk"
    "|rozdzial|kapitola|kapittel|luku|fejezet|bolum|глава|роздiл|розділ|κεφαλαιο|sesion|sitzung|episodio"
)
_PART = (
    "part|book|act|volume|vol|season|partie|livre|tome|acte|teil|buch|band|akt|parte|libro|livro|acto|atto"
    "|deel|boek|czesc|ksiega|tom|часть|книга|том|частина"
)
_BEFORE = (
    "title page|front matter|copyright",
    "dedication|dedicace|widmung|dedicatoria|dedica|посвящение|epigraph",
    "foreword|avant-propos|vorwort|voorwoord",
    "preface|prefacio|prefazione|przedmowa|предисловие|前言|まえがき",
    "introduction|intro|einleitung|introduccion|introducao|introduzione|wstep|введение|вступление",
    "prologue|prolog|prologo|proloog|prelude|пролог|προλογοσ|序章|序幕|楔子|プロローグ",
)
_AFTER = (
    "epilogue|epilog|epilogo|epiloog|coda|эпилог|епілог|επιλογοσ|終章|终章|尾声|エピローグ",
    "afterword|postscript|postface|nachwort|nawoord|posfacio|postfazione|poslowie|послесловие|后记|あとがき",
    "appendix|appendices|appendice|annexe|anhang|apendice|приложение|glossary",
    "acknowledge?ments?|remerciements|danksagung|agradecimientos|ringraziamenti|about the author|back matter",
)
_GAP = r"[\s._#№-]*"
_NUMBER_AFTER = re.compile(rf"(?:(?P<chapter>{_CHAPTER})|{_PART})(?![^\W\d_]){_GAP}(?:the )?")
_NUMBER_BEFORE = re.compile(rf"(?:the )?(.{{1,30}}?)\.?[ _-](?:(?P<chapter>{_CHAPTER})|{_PART})(?![^\W_])")
_HAN = re.compile(rf"第\s*([\d{HAN_NUMERALS}]+)\s*(?:(?P<chapter>[章回話话节節])|[部卷巻篇幕])")
_ENDS = [re.compile(rf"(?:the )?(?:{folded(names)})(?![^\W\d_])") for names in (*_BEFORE, *_AFTER)]
_TITLE_FOLLOWS = re.compile(r"\s*$|\s*[.:,|–—(-]")
_LONGEST_LINE = 100


class Name(NamedTuple):
    kind: Literal["chapter", "part", "end"]
    number: int
    """For one of the book's ends, its rank: below 0 before the story, and above 0 after it."""
    rest: str


def read_name(title: str) -> Name | None:
    """“Chapter Four: Up”, “Zweiter Teil”, “第三章” or “Epilogue”."""
    words = folded(title[: 2 * _LONGEST_LINE]).strip()
    number = None
    if found := _HAN.match(words):
        number, rest = read_number(found[1]), words[found.end() :]
    elif (found := _NUMBER_AFTER.match(words)) and (leading := _after_label(words[found.end() :])):
        number, rest = leading
    elif found := _NUMBER_BEFORE.match(words):
        number, rest = read_number(found[1]), words[found.end() :]
    if found and number is not None:
        return Name("chapter" if found["chapter"] else "part", number, rest)
    for rank, pattern in enumerate(_ENDS, -len(_BEFORE)):
        if (end := pattern.match(words)) and re.match(r"[\s_]*(?:$|[^\w\s]|\w{1,3}$|\d)", words[end.end() :]):
            return Name("end", rank + (rank >= 0), words[end.end() :])
    return None


def kind_of(title: str) -> str:
    return name.kind if (name := read_name(title)) else ""


def is_title_line(line: str) -> bool:
    """Whether a line of plain text names a chapter or a part, and isn't a sentence that starts like one."""
    name = read_name(line) if len(line) < _LONGEST_LINE else None
    if name is None:
        return False
    rest = name.rest.strip()
    if _HAN.match(line):
        return not rest.endswith("。")
    if not rest.strip(".:"):
        return True
    if name.kind == "end" or not _NUMBER_AFTER.match(folded(line)):
        return bool(re.match(r"[:–—-]", rest)) and not rest.endswith(".")
    starts_large = not line.rstrip()[-len(rest) :][0].islower() and not rest.endswith((".", ",", ":"))
    return (_TITLE_FOLLOWS.match(name.rest) is not None and not rest.startswith(",")) or starts_large


def bare_number(title: str) -> tuple[int, str] | None:
    """“IV. The Ferry” or “Four”, but not “I Am Late” or “Four Bells”."""
    leading = leading_number(folded(title).strip())
    return leading if leading and re.match(r"\s*(?:$|[.:)_–—-])", leading[1]) else None


def _after_label(words: str) -> tuple[int, str] | None:
    figures = re.match(r"\d{1,6}", words)  # which a letter may follow, as in 12b
    return (int(figures[0]), words[figures.end() :]) if figures else leading_number(words.replace("_", " "))
