import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin

from journal_tui.formats.manuscript import BookChapter, Card, Manuscript, Profile, ShownRecord
from journal_tui.formats.registry import FORMATS
from journal_tui.prose.footnotes import deal_out, reunited
from journal_tui.story.records import Line
from tests.support.books import book, packed, web_page, words, written

MILL = "The mill[^1] stood idle.[^2]\n\n[^1]: Built by the abbey.\n[^2]: Unconfirmed."
WEIR = "The weir[^1] held.^[Just.]\n\n[^1]: Rebuilt twice."
NOTES = ["Built by the abbey.", "Unconfirmed.", "Rebuilt twice.", "Just."]
CARD = Card([ShownRecord("", "", "", [Line("A roll")])])
W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def chapters(*texts, **facts):
    found = [BookChapter(title=f"C{n}", number=n, blocks=[text]) for n, text in enumerate(texts, 1)]
    return Manuscript(title="Bell", chapters=found, **facts)


def followed(page):
    """Each mark's number, and the words that it leads to."""
    places = [each.get("id") for each in page.iter() if each.get("id")]
    assert len(places) == len(set(places))
    found = []
    for mark in page.iterfind(".//*[@role='doc-noteref']"):
        note = page.find(f".//*[@id='{mark.get('href')[1:]}']")
        assert note.find(".//{*}a").get("href") == f"#{mark.get('id')}"
        found.append((mark.text, " ".join(words(note).split()[1:])))
    return found


def as_others_read(markdown):
    html = MarkdownIt().use(footnote_plugin).render(markdown)
    notes = dict(re.findall(r'<li id="(fn\d+)"[^>]*><p>(.*?) <a', html, re.S))
    return [notes[target] for target in re.findall(r'href="#(fn\d+)"', html)]


def test_on_the_web_each_chapter_has_its_own():
    assert followed(web_page(chapters(MILL, WEIR))) == list(zip("1212", NOTES, strict=True))


def test_an_e_reader_is_told_what_they_are():
    page = ElementTree.fromstring(packed("epub", chapters(MILL, WEIR)).read("book/chapter-2.xhtml"))
    assert followed(page) == [("1", "Rebuilt twice."), ("2", "Just.")]
    kinds = [each.get("{http://www.idpf.org/2007/ops}type") for each in page.iter()]
    assert [*filter(None, kinds)] == ["noteref", "noteref", "footnote", "footnote"]


def test_word_has_real_ones_whose_links_work():
    archive = packed("docx", chapters(MILL, WEIR, "Here.^[See [this](https://example.org/a).]"))
    body, notes = (
        ElementTree.fromstring(archive.read(f"word/{part}.xml")) for part in ("document", "footnotes")
    )
    texts = {note.get(f"{W}id"): words(note).strip() for note in notes}
    assert [texts[mark.get(f"{W}id")] for mark in body.iter(f"{W}footnoteReference")] == [*NOTES, "See this."]
    assert "abbey" not in words(body)
    assert b"https://example.org/a" in archive.read("word/_rels/footnotes.xml.rels")
    assert b"/word/footnotes.xml" in archive.read("[Content_Types].xml")


@pytest.mark.parametrize(("name", "portable"), [("md", False), ("md", True), ("lonelog", True)])
def test_they_stay_apart_in_joined_markdown(name, portable):
    cast = [Profile("Ann", [], "Tall.[^1]\n\n[^1]: Very.")]
    text = written(name, chapters("Lost[^1]", MILL, WEIR, cast=cast), portable=portable)
    assert as_others_read(text) == [*NOTES, "Very."]


def test_markdown_as_typed_changes_only_a_label_that_clashes():
    text = written("md", chapters(MILL, "A[^x] `[^1]` B[^1]\n\n[^x]: X.\n[^1]: Y."))
    assert MILL in text
    assert re.search(r"A\[\^x\] `\[\^1\]` B\[\^([3-9])\]\n\n\[\^x\]: X\.\n\[\^\1\]: Y\.\n", text)


@pytest.mark.parametrize("name", ["txt", "bbcode"])
def test_plain_formats_list_them_after_the_chapter(name):
    text = written(name, chapters(MILL, WEIR))
    assert "The mill[1] stood idle.[2]\n\n[1] Built by the abbey.\n\n[2] Unconfirmed.\n" in text
    assert text.endswith("The weir[1] held.[2]\n\n[1] Rebuilt twice.\n\n[2] Just.\n")


@pytest.mark.parametrize(
    ("blocks", "notes"),
    [
        (["A[^a]", CARD, "[^a]: After a card."], ["After a card."]),
        (["[^a]: Above.\n\nA[^a]"], ["Above."]),
        ([f"{MILL}\n\n{WEIR}"], NOTES),
        (["A[^a] B[^a]\n\n[^a]: Twice."], ["Twice.", "Twice."]),
        (["A[^a]\n\n[^a]: One.\n\n    Two.\n\nOn."], ["One. Two."]),
        (["A^[out^[in] again]"], ["out (in) again"]),
        (["## Head^[h]\n\n> Quote^[q]\n\n- item^[i]"], ["h", "q", "i"]),
        (["A[^Mill]\n\n[^mill]: In any case."], ["In any case."]),
        (["A[^A] b[^a]\n\n[^a]: Small.\n\n[^A]: Capital."], ["Capital.", "Small."]),
        (["Begun^[] and left^[ ], then^[one]."], ["one"]),
        (["A[^a](sic)\n\n[^a]: So."], ["So."]),
        (["A^[seen %%unseen%%] %%^[hidden]%% [^b]\n\n[^b]: B %%one\n\ntwo%%"], ["seen", "B"]),
        (["`^[code]` \\^[no] \\[^a]\n\n```\n[^a]\n```"], []),
    ],
)
def test_each_mark_finds_its_note(blocks, notes):
    assert [text for _, text in followed(web_page(book(*blocks)))] == notes


def test_what_pairs_with_nothing_stays_in_sight():
    assert written("txt", book("A[^gone]\n\n[^spare]: Kept.")).endswith("A[^gone]\n\n[^spare]: Kept.\n")


def test_one_enter_ends_a_definition():
    page = web_page(book("A[^a]\n[^a]: The note.\nThe story.", one_enter=True))
    assert followed(page) == [("1", "The note.")]


def test_a_split_chapter_gets_its_definitions_back_but_not_anothers():
    assert reunited([["A[^1] B[^2]"], ["C[^2]\n\n[^1]: One.\n[^2]: Two."]]) == [
        ["A[^1] B[^2]\n\n[^1]: One."],
        ["C[^2]\n[^2]: Two."],
    ]


def test_one_files_chapters_may_share_a_definition():
    assert deal_out(["A[^1]", "B[^1]\n\n[^1]: One."]) == ["A[^1]\n\n[^1]: One.", "B[^1]\n\n[^1]: One."]


PIECES = [
    "[^a]",
    "[^b]",
    "\n[^a]: ",
    "\n\n[^b]: ",
    "^[",
    "]",
    "\n",
    "\n\n",
    "\n    ",
    "\n> ",
    "\n- ",
    "*",
    "`",
]


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "docx"])
@given(st.lists(st.sampled_from([*PIECES, "==", "<u>", "</u>"]), max_size=10), st.booleans())
def test_no_word_is_lost_among_them(name, pieces, one_enter):
    text = "".join(f"{piece} w{number}x " for number, piece in enumerate(pieces))
    published = written(name, book(text, one_enter=one_enter))
    assert set(re.findall(r"w\d+x", published)) == set(re.findall(r"w\d+x", text))


@given(
    st.lists(st.sampled_from([*PIECES, "w", "w", "[", "(", ":", "!", "\\", "<sup>", "</sup>"]), max_size=14)
)
def test_others_find_in_portable_markdown_as_many_as_the_web_page_has(pieces):
    story = book("".join(pieces))
    theirs = MarkdownIt().use(footnote_plugin).render(written("md", story, portable=True))
    assert theirs.count('class="footnote-ref"') == len(followed(web_page(story)))
