"""Paragraphs, verse, the smaller marks and typography, in each format."""

import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace

from journal_tui.formats.manuscript import BookChapter, Card, Manuscript, Profile, ShownRecord
from journal_tui.prose.layout import looks_one_enter
from journal_tui.story.records import Line
from tests.support.books import book, web_page, word_paragraphs, words, written

POEM = "    The ferry goes at seven,\n        the ferry goes at nine,\n\tand home."
SHOWN = "    The ferry goes at seven,\n        the ferry goes at nine,\n    and home."
LONG = (
    "She crossed the weir before the mill was awake, and the water was so loud that she did not hear him " * 2
)


def plain(text):
    return text.replace("\xa0", " ")


def in_each_format(manuscript):
    """The paragraphs of the web page, of Word and of portable Markdown."""
    portable = MarkdownIt().parse(written("md", manuscript, portable=True))[6:]
    yield [plain(words(each)) for each in web_page(manuscript).find(".//main").iter("p")]
    yield [plain(text) for _, text in word_paragraphs(manuscript)]
    yield [
        plain("".join(child.content or "\n" * (child.type == "hardbreak") for child in token.children))
        for token in portable
        if token.type == "inline"
    ]


@pytest.mark.parametrize(
    ("typed", "paragraphs"),
    [
        ("One.\nTwo.\n\nThree.", ["One.", "Two.", "Three."]),
        ("One.\n Two.", ["One.", "Two."]),
        ("One.  \nTwo.", ["One.", "Two."]),
        (f"She sang:\n{POEM}\nHe left.", ["She sang:", SHOWN, "He left."]),
        ("Roses,\n  violets.\nOn.", ["Roses,\n  violets.", "On."]),
        ("Said:\n> Low,\n>   high.\nOn.", ["Said:", "Low,\n  high.", "On."]),
        ("- a\n- b\nOn.", ["a", "b", "On."]),
        ("Kept\\\ntogether<br>\nstill.\nOn.", ["Kept\ntogether\nstill.", "On."]),
        (f"\t{LONG}go.\n\tNo.\n\tYes.", [f"{LONG}go.", "No.", "Yes."]),
        ("One.\n%%a\nb%%\nTwo.", ["One.", "Two."]),
    ],
)
def test_every_format_agrees_when_one_enter_starts_a_paragraph(typed, paragraphs):
    assert list(in_each_format(book(typed, one_enter=True))) == [paragraphs] * 3


def test_one_enter_leaves_code_and_plain_markdown_as_typed():
    typed = "One.\nTwo.\n```\na\nb\n```\nThree."
    assert written("md", book(typed, one_enter=True)).endswith(f"{typed}\n")
    assert written("txt", book(typed, one_enter=True)).endswith("One.\n\nTwo.\n\na\nb\n\nThree.\n")


def test_otherwise_it_starts_a_line():
    assert [words(each) for each in web_page(book("One.\nTwo.")).iter("p")] == ["One.\nTwo."]


def test_a_break_that_is_spelled_out_stays_within_its_paragraph():
    assert list(in_each_format(book("One\\\ntwo<br>three"))) == [["One\ntwo\nthree"]] * 3


def test_dialogue_typed_after_hyphens_is_no_list_where_the_language_speaks_so():
    typed = "- Tu viens ? demanda Lise.\n- Pas ce soir.\n\nIl faut :\n\n- du pain\n- du sel"
    page = web_page(book(typed, language="fr-CA"))
    assert [plain(words(each)) for each in page.iter("li")] == ["du pain", "du sel"]
    assert "— Pas ce soir." in [words(each) for each in page.iter("p")]
    assert written("html", book("- Who did it?\n- Where were you?")).count("<li>") == 2


def test_one_indented_line_makes_no_stanza_of_the_prose_around_it():
    styles = [style for style, _ in word_paragraphs(book(f"{LONG}go.\n  No.\nYes."))]
    assert styles == ["Body Text"] * 3


def test_verse_keeps_its_indents():
    poem = book(f"{POEM}\n\n> Low,\n>   high.\n\n    A paragraph.\n\n　　全角。")
    assert list(in_each_format(poem)) == [[SHOWN, "Low,\n  high.", "A paragraph.", "　　全角。"]] * 3
    assert f"\n{SHOWN}\n\n> Low,\n>   high.\n" in written("txt", poem)
    assert SHOWN.replace("    ", "\xa0" * 4) in written("bbcode", poem)
    assert word_paragraphs(poem)[0][0] == "Verse"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{LONG}go.\n“No.”\n“Yes.”\nShe went.", True),
        ("He knocked.\n“Who?”\n" * 6, True),
        (f"{LONG}go.\n\n“No.”\n\n“Yes.”\n\nShe went.", False),
        (f"{LONG}go.\n\n" * 6 + "“No.”\n“Yes.”\n“No.”\n“Go.”", False),
        ("The ferry goes at seven,\nthe ferry goes at nine.\n" * 12, False),
        ("    Low water.\n    High water.\n" * 12, False),
        ("- One.\n- Two.\n" * 12, False),
        ("“No.”\n“Yes.”", False),
    ],
)
def test_text_that_looks_like_one_enter_is_known(text, expected):
    assert looks_one_enter([text]) is expected


def test_highlight_and_underline_are_kept_where_they_can_be():
    marked = book("==bright== <u>low</u> H<sub>2</sub>O")
    for name in ("html", "epub"):
        assert "<mark>bright</mark> <u>low</u> H<sub>2</sub>O" in written(name, marked)
    assert "<mark>bright</mark> <u>low</u>" in written("md", marked, portable=True)
    assert all(f"<w:{look} " in written("docx", marked) for look in ("highlight", "u", "vertAlign"))
    assert written("bbcode", marked).endswith("[b]bright[/b] [u]low[/u] H2O\n")
    assert written("txt", marked).endswith("bright low H2O\n")


@pytest.mark.parametrize("name", ["html", "epub", "docx"])
@pytest.mark.parametrize(
    ("language", "speech"),
    [("en", "“It’s late”"), ("de-AT", "„It’s late“"), ("fr", "«\xa0It’s late\xa0»"), ("ru", "«It’s late»")],
)
def test_books_get_the_languages_quotes_however_they_were_typed(name, language, speech):
    typed = '"It\'s late"'
    card = Card([ShownRecord("", "", "", [Line(typed)])])
    chapter = BookChapter(title="One", blocks=[f"{typed} and “It’s late”^[{typed}]", card])
    story = Manuscript(title="Bell", chapters=[chapter], language=language, cast=[Profile(typed, [], typed)])
    assert written(name, story).count(speech) == 6
    assert speech in written(name, replace(book("Text.", title=typed), language=language))
    assert written(name, story, typography=False).count("It’s") == 1


def test_typography_sees_through_emphasis_and_leaves_code_and_addresses():
    page = written("html", book('"*No*"--he said. `"a"--b` <https://example.org/a--b>'))
    assert '“<em>No</em>”—he said. <code>"a"--b</code>' in page
    assert page.count("https://example.org/a--b") == 2


@pytest.mark.parametrize("name", ["md", "txt", "bbcode", "lonelog"])
def test_text_formats_leave_quotes_as_typed(name):
    assert '"It\'s late"--so.' in written(name, book('"It\'s late"--so.'))
