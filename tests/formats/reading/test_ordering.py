import random

import pytest

from journal_tui.formats.reading.numerals import folded, in_english, in_han, read_number, roman
from journal_tui.formats.reading.ordering import reading_order

BOOKS = [
    "Foreword|Prologue|Chapter 1|Chapter 2|Chapter 10|Epilogue|Afterword|Acknowledgments",
    "prologue|1|2|10|epilogue",
    "00 Prologue|01 Ash|02 Oak|03 Epilogue|04 Elm",
    "Chapter One|Chapter Two - Ash|Chapter Eleven|Chapter Twenty|Chapter Twenty-One|Chapter One Hundred",
    "chapter_one|chapter_two|chapter_four|chapter_twenty_one",
    "One|Two|Three|Four|Five",
    "I|II|IV|V|IX|X|XI",
    "IV. Oak|V. Elm|IX. Ash",
    "Chapter IV|Chapter V|Chapter IX|Chapter XL",
    "First Chapter|Second Chapter|Fourth Chapter",
    "Ch 1|Chapter 2|chapter-03|Chapter Four|5|Chapter 5.5|Chapter 6|Chapter 6b",
    "Salt Road - Prologue|Salt Road - Chapter Two|Salt Road - Chapter Four|Salt Road - Epilogue",
    "Prologue|Part One/Chapter Two|Part One/Chapter Four|Part Two/Chapter One|Part Four/1|Epilogue",
    "Part One, Chapter Two|Part One, Chapter Four|Part Two, Chapter One",
    "Préface|Chapitre premier|Chapitre deux|Chapitre dix-sept|Chapitre vingt et un|Épilogue",
    "Prolog|Erstes Kapitel|Zweites Kapitel|Drittes Kapitel|Einundzwanzigstes Kapitel|Epilog",
    "Prólogo|Capítulo uno|Capítulo dos|Capítulo cuatro|Capítulo dieciséis|Epílogo",
    "Пролог|Глава первая|Глава вторая|Глава третья|Глава двадцать первая|Эпилог",
    "序章|第一章|第二章|第三章|第十章|第十一章|終章",
    "Chapter 1|Chapter 2|Session 1|Session 2",
    "A|B|C|D|E",
    "Prologue|Day One|Day Two|Day Four|Epilogue",
    "Oak (Chapter One)|Elm - Chapter Two|Ash (Chapter 3)",
    "Ash|Elm|I Am Late|Oak|Ten Bells",
    "2026-01-09|2026-01-10|2026-02-01",
]


@pytest.mark.parametrize("book", BOOKS)
def test_files_are_put_in_reading_order(book):
    names = book.split("|")
    mixed = random.Random(1).sample(names, len(names))
    order = reading_order([f"/book/{name}.md" for name in mixed], mixed, [""] * len(mixed))
    assert [mixed[at] for at in order] == names


def test_titles_and_then_dates_speak_where_names_do_not():
    files = ["/ash.md", "/elm.md", "/oak.md"]
    assert reading_order(files, ["Chapter Two", "Prologue", "Chapter One"], [""] * 3) == [1, 2, 0]
    assert reading_order(files, ["A", "B", "C"], ["2026-03-01", "2025-12-31", "2026-01-10"]) == [1, 2, 0]
    assert reading_order(files, ["A", "B", "C"], ["2026-03-01", "", "2026-01-10"]) == [0, 1, 2]


NUMBERS = {
    "quatre-vingt-dix-neuf": 99, "soixante et onze": 71, "deuxième": 2, "vingt-et-unième": 21, "dreizehn": 13,
    "siebenunddreißig": 37, "zwölftes": 12, "achtes": 8, "veintidós": 22, "treinta y uno": 31, "décimo": 10,
    "ventuno": 21, "ventitré": 23, "undicesimo": 11, "vinte e três": 23, "tweeëntwintig": 22, "tiende": 10,
    "dwudziesty pierwszy": 21, "piąty": 5, "одиннадцатая": 11, "четвёртый": 4, "двадцать два": 22,
    "一百零五": 105, "21st": 21, "ferry": None, "tense": None, "sister": None, "once upon": None,
}  # fmt: skip


@pytest.mark.parametrize("words", NUMBERS)
def test_numbers_in_words(words):
    assert read_number(folded(words)) == NUMBERS[words]


def test_what_word_counts_in_is_read_back():
    assert (in_english(42), in_english(120, True), roman(49), in_han(21)) == (
        "forty-two", "one hundred twentieth", "xlix", "二十一",
    )  # fmt: skip
    for number in range(1, 300):
        spelled = [in_english(number), in_english(number, True), roman(number), in_han(number % 100 or 1)]
        assert list(map(read_number, spelled)) == [number] * 3 + [number % 100 or 1]
