"""However a file is laid out, and whatever the writer answers, each of its words is kept."""

import re
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from journal_tui.formats.reading.drafts import read_drafts
from journal_tui.formats.reading.guesses import KINDS
from journal_tui.formats.reading.intake import Intake
from journal_tui.formats.reading.word.package import Allowance
from journal_tui.formats.reading.word.reader import read_word
from journal_tui.formats.sources import SourceFile
from tests.support.word_files import p, run, word_file

LINES = [
    *("# W", "## W", "### W", "# Part 1: W", "## Chapter 2: W", "Chapter 3: W", "Chapter 4", "# Chapter 5"),
    *(
        "W",
        "W W",
        "She saw W.",
        "by W",
        "Author: W",
        "Genre: W",
        "*W*",
        "- W?",
        "\tW.",
        "> W",
        "W\n===",
        "I.",
    ),
    *(
        "<!-- W -->",
        "# W <!-- W\nW -->",
        "%%W%%",
        "# W %%W%%",
        "## W^[W]",
        "W[^1]",
        "* * *",
        "~",
        "## Author",
        "## Author^[W]",
        "by W^[W]",
        "Contents %%W%%",
        "#",
    ),
]
PARAGRAPHS = [
    *(p("W", style=name) for name in ("Title", "Subtitle", "Heading1", "Heading2", "Part", "Verse", "Quote")),
    *(p("W", style=name) for name in ("Caption", "SceneBreak", "ListBullet", "Preformatted")),
    *(p(), p("She saw W."), p("- W?"), p("by W"), p("Chapter 1"), p("*", run("W", "<w:vanish/>"))),
    p(run("W", "<w:b/>"), look='<w:jc w:val="center"/>'),
    p("W ", look="<w:rPr><w:del/></w:rPr>"),
    p("W", '<w:r><w:br w:type="page"/></w:r>', "W", style="Heading1"),
    p(run("W", "<w:vanish/>"), style="Heading1"),
    p("W", look='<w:ind w:left="720"/>'),
    f"<w:tbl><w:tr><w:tc>{p('W')}</w:tc><w:tc>{p('W', style='Heading1')}</w:tc></w:tr></w:tbl>",
]
ANSWERS = st.dictionaries(st.sampled_from(sorted(KINDS)), st.booleans(), max_size=2)


def numbered(text):
    """With a word of its own for each W."""
    counter = iter(range(1000))
    return re.sub(r"\bW\b", lambda _: f"Word{next(counter)}x", text)


def kept(source, intake):
    drafts = read_drafts([source], intake)
    texts = [text for each in drafts for text in (each.part, each.title, *each.blocks, *each.book.values())]
    return set(re.findall(r"Word\d+x", " ".join(texts)))


@settings(max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(LINES), min_size=1, max_size=8), st.sampled_from(["\n", "\n\n"]), ANSWERS)
def test_of_markdown(lines, between, answers):
    text, intake, path = numbered(between.join(lines)), Intake(answers=answers), Path("/nowhere/a.md")
    intake.open(path, path.name, path.parent)
    assert kept(SourceFile(path, path.name, text), intake) == set(re.findall(r"Word\d+x", text))


@settings(max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(PARAGRAPHS), min_size=1, max_size=8), ANSWERS)
def test_of_word(paragraphs, answers):
    xml, intake, path = numbered("".join(paragraphs)), Intake(answers=answers), Path("/nowhere/a.docx")
    data = word_file(xml)
    text = read_word(data, intake.open(path, path.name, path.parent), Allowance(len(data)))
    assert kept(SourceFile(path, path.name, text), intake) == set(re.findall(r"Word\d+x", xml))
