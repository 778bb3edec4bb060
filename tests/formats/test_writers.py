import io
import re
import zipfile
from xml.etree import ElementTree

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from msgspec.structs import replace

from journal_tui.formats.manuscript import (
    BookChapter,
    ChapterLink,
    Manuscript,
    Profile,
    Style,
    gather,
    published,
)
from journal_tui.formats.posts import split_posts
from journal_tui.formats.registry import FORMATS
from journal_tui.prose.dialect import parser
from journal_tui.story.records import Line, Record, Request
from tests.support.books import book, written
from tests.support.stories import roll

FICTION = """# Upstairs

    An indented paragraph.
"Who's there?"

1984. A year. <sighs> [b]plain[/b] %%a private note%% [[Morgan|the sleeper]]
---
**「你好」**他说 [a door](javascript:alert(1)) [a map](https://example.org/map) ![a bell](bell.png)

#

<script>alert(1)</script>"""
COMMON = MarkdownIt("commonmark").enable("strikethrough")


def card(mechanics="brief"):
    return gather([(published(roll(), "0" * 32, mechanics, False, str), "")])[0]


def gamebook():
    choices = [ChapterLink("Ring", "chapter-2"), ChapterLink("Ring", "chapter-3")]
    ends = [BookChapter(title="Ring", number=number, blocks=["Done."], ending=True) for number in (2, 3)]
    return Manuscript(
        title="Bell", chapters=[BookChapter(title="One", blocks=[FICTION, card()], choices=choices), *ends]
    )


@pytest.mark.parametrize("name", FORMATS)
def test_notes_are_published_only_when_asked_for(name):
    assert "private note" not in written(name, book(FICTION))
    assert "private note" in written(name, book(FICTION), notes=True)


@pytest.mark.parametrize("name", FORMATS)
def test_a_wikilink_is_published_as_its_alias(name):
    text = written(name, book(FICTION), portable=True)
    assert "the sleeper" in text
    assert "Morgan" not in text


@pytest.mark.parametrize("name", ["html", "epub", "docx"])
def test_names_and_titles_stay_text(name):
    evil = '<script>"&'
    chapter = BookChapter(title=evil, blocks=[evil], sheets=[Profile(evil, [(evil, evil)])])
    text = written(
        name, Manuscript(title=evil, author=evil, chapters=[chapter], cast=[Profile(evil, [], evil)])
    )
    assert "<script" not in text
    assert text.count("&lt;script&gt;") >= 8


def test_markdown_is_the_prose_as_typed_below_its_title():
    typed = FICTION.replace("# Upstairs", "### Upstairs").replace("%%a private note%% ", "")
    assert written("md", book(FICTION, card())) == (
        f"# Bell\n\n## One\n\n{typed}\n\n> *Tess · Ask for a Favor · weak hit — Fay is now an enemy*\n"
    )


def test_an_open_fence_is_closed_and_what_it_holds_is_no_heading():
    assert written("md", book("```\n# code")).endswith("```\n# code\n```\n")


def test_a_note_on_its_own_line_leaves_no_hole():
    assert written("md", book("One.\n\n%%a\n\nb%%\n\nTwo.\n%%c%%\nThree.")).endswith("One.\n\nTwo.\nThree.\n")


def test_choices_link_to_the_right_one_of_two_like_titles():
    assert "- [Ring](#ring)\n- [Ring](#ring-1)" in written("md", gamebook())


FRAGMENTS = [
    "word",
    " ",
    "\n",
    "\n\n",
    "*",
    "**",
    "_",
    "<b>",
    "1. ",
    "    ",
    "---",
    "#",
    "「你」",
    "&amp;",
    "[",
    "]",
]


@given(st.lists(st.sampled_from([*FRAGMENTS, "\\", "`", "===", "!", "(x)", "+"]), max_size=14).map("".join))
def test_commonmark_reads_portable_markdown_as_we_read_the_original(typed):
    text = f"Start {typed} end".replace("# ", "#")
    portable = written("md", book(text), portable=True).removeprefix("# Bell\n\n## One\n\n")
    assert COMMON.render(portable).split() == parser().render(text).split()


def test_the_web_page_reads_as_fiction_and_loads_nothing():
    page = ElementTree.fromstring(written("html", book(FICTION)))
    assert [e.text for e in page.iter() if re.fullmatch(r"h\d", e.tag)] == ["Bell", "One", "Upstairs"]
    assert [len(list(page.iter(tag))) for tag in ("br", "hr", "ol", "pre", "img", "script")] == [
        1,
        2,
        0,
        0,
        0,
        0,
    ]
    assert [link.get("href") for link in page.iter("a")] == ["https://example.org/map"]
    assert [bold.text for bold in page.iter("strong")] == ["「你好」"]


def test_a_gamebook_has_a_path_for_each_choice_and_no_dead_link():
    page = ElementTree.fromstring(written("html", gamebook()))
    assert len(page.findall(".//div[@class='path']")) == 3
    inward = {link.get("href")[1:] for link in page.iter("a") if link.get("href").startswith("#")}
    assert inward == {section.get("id") for section in page.iter("section")}


def test_an_epub_is_well_formed_and_lists_what_it_holds():
    archive = zipfile.ZipFile(io.BytesIO(FORMATS["epub"].render(replace(gamebook(), author="Ann"), Style())))
    first = archive.infolist()[0]
    assert (first.filename, first.compress_type) == ("mimetype", zipfile.ZIP_STORED)
    package = ElementTree.fromstring(archive.read("book/package.opf"))
    assert package.findtext(".//{*}creator") == "Ann"
    listed = {item.get("href") for item in package.iterfind(".//{*}item")}
    assert {f"book/{name}" for name in listed} == set(archive.namelist()[3:])
    for name in listed - {"style.css"}:
        for link in ElementTree.fromstring(archive.read(f"book/{name}")).iterfind(".//{*}a"):
            assert link.get("href") in {*listed, "https://example.org/map"}


def test_a_word_manuscript_has_real_styles():
    document = docx.Document(io.BytesIO(FORMATS["docx"].render(book("A *b*\n\n***\n\nC", card()), Style())))
    assert [(p.style.name, p.text) for p in document.paragraphs[1:]] == [
        ("Title", "Bell"),
        ("Heading 1", "One"),
        ("Body Text", "A b"),
        ("Scene Break", "#"),
        ("Body Text", "C"),
        ("Roll", "Tess · Ask for a Favor · weak hit — Fay is now an enemy"),
    ]
    assert document.paragraphs[3].runs[1].italic


@pytest.mark.parametrize(
    ("place", "expected"),
    [
        ("inline", "[quote][i]Tess · Ask for a Favor · weak hit — Fay is now an enemy[/i][/quote]\n\nAfter"),
        (
            "spoiler",
            "[spoiler=Roll][i]Tess · Ask for a Favor · weak hit — Fay is now an enemy[/i][/spoiler]\n\nAfter",
        ),
        ("end", "(roll 1)[/i]\n\nAfter\n\n[b]Rolls[/b]\n\n(1) [i]Tess"),
    ],
)
def test_bbcode_puts_rolls_where_asked(place, expected):
    assert expected in written("bbcode", book(card(), "After"), rolls=place)


def test_typed_bbcode_stays_text():
    assert written("bbcode", book("[b]x[/b] [sic] **y**")).endswith("[\u200bb]x[\u200b/b] [sic] [b]y[/b]\n")


def test_lonelog_has_an_action_its_dice_and_its_consequence():
    notation = "@ Tess · Ask for a Favor\nd: [3][5] +0 ambition = 8 -> weak hit\n=> Fay is now an enemy"
    assert f"### S1 *One*\n\n```\n{notation}\n```" in written("lonelog", book(card("full")))


def test_a_group_is_one_card_whose_sentences_run_on():
    records = [
        Record(Request("x"), [Line(text, "brief"), Line("detail")]) for text in ("Ann ran.", "She fell.")
    ]
    (turn,) = gather((published(record, "", "full", False, str), "turn") for record in records)
    assert [line.text for line in turn.lines] == ["Ann ran. She fell.", "detail", "detail"]


def test_posts_part_at_paragraphs_and_reopen_their_tags():
    assert split_posts("aaa\n\nbbb\n\nccc", 9) == ["aaa\n\nbbb", "ccc"]
    quoted = "[quote]" + "a" * 30 + "\n\n" + "b" * 30 + "[/quote]"
    assert split_posts(quoted, 60, bbcode=True) == [f"[quote]{letter * 30}[/quote]" for letter in "ab"]


@given(st.text("ab. \n", max_size=200), st.integers(5, 50))
def test_posts_fit_and_lose_nothing(text, limit):
    posts = split_posts(text, limit)
    assert all(len(post) <= limit for post in posts)
    assert "".join("".join(posts).split()) == "".join(text.split())
