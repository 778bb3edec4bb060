"""Small manuscripts, each with a trait that real ones have, as their readers will see them."""

import re
from pathlib import Path

import pytest

from journal_tui.journal.imports.importing import import_files
from tests.support.stories import contents, exported

CASES = Path(__file__).parent / "cases"
CHAPTERS = ["Chapter 1", "Chapter 2", "Chapter 3"]
TITLES = {
    "markdown/order-prologue": ["Prologue", "Chapter 1", "Chapter 2", "Epilogue"],
    "markdown/order-words": ["Chapter One", "Chapter Two", "Chapter Three", "Chapter Four"],
    "word/comment-on-heading.docx": ["The Ferry", "The Bridge"],
    "word/auto-numbered-headings.docx": CHAPTERS,
    "word/title-and-chapter-lines.docx": CHAPTERS,
    "word/custom-styles.docx": ["The Ferry", "The Bridge"],
}
# What the page shows; what it doesn't; and what the journal keeps all the same.
PAGES = {
    "markdown/hard-wrapped.md": (["was so loud", "door of the loft", "down the sack"], ["<br"], []),
    "markdown/dash-dialogue.md": (["— Tu viens", "— Pas ce soir", "— Alors demain"], ["<li"], []),
    "markdown/poem.md": (["third\xa0line", "　　全角"], ["&lt;br"], ["\n        the ferry goes at nine,\n"]),
    "markdown/html-comment.md": (["He waved."], ["miller", "cut this"], ["the miller did it", "cut this"]),
    "markdown/blog-chapter.md": (["She crossed."], ["2026", "draft", "game-move"], ["2026-01-10", "draft"]),
    "markdown/footnotes": (["Built by the abbey.", "Rebuilt twice.", "Just."], ["[^", "^["], []),
    "markdown/obsidian.md": (["map.png", "<mark>bright</mark>"], ["300", "!Harbour", "abc123", "Places"], []),
    "word/comment-on-heading.docx": (["Rain fell."], ["killer"], ["the ferryman is the killer"]),
    "word/custom-styles.docx": (["<em>He lies.</em>", "<u>never</u>"], [], []),
    "word/styles.docx": (
        ["<em>not again</em>", "<em>Dear aunt, the</em> Heron <em>has sailed.</em>", "No,”</em>he"],
        ["*"],
        [],
    ),
    "word/runs.docx": (
        [
            "The ferry was",
            "She ran to the quay.",
            "<em>Wait—</em>she",
            "not<em>.</em>",
            "<hr",
            "2. Second step",
        ],
        ["*", "HIDDEN", "<li"],
        ["HIDDEN spoiler."],
    ),
    "word/blank-scene-break.docx": (["<hr"], [], ["went out.\n\n* * *\n\nThree weeks"]),
    "word/dash-dialogue.docx": (["— Tu viens", "— Pas ce soir", "— Typed hyphen"], ["<li"], []),
    "word/document2.docx": (["Saved from a browser."], [], []),
}


def imported(journal, case):
    import_files(journal, "Bell", [CASES / case])
    return journal.campaign("Bell")


@pytest.mark.parametrize("case", TITLES)
def test_the_chapters(journal, case):
    assert [title for title, _ in contents(imported(journal, case))] == TITLES[case]


@pytest.mark.parametrize("case", PAGES)
def test_the_page(journal, case):
    campaign, (shown, unseen, kept) = imported(journal, case), PAGES[case]
    page = re.sub(r"(?s).*</head>", "", exported(campaign, format="html")).replace("—\xa0", "— ")
    text = "\n".join(block for _, blocks in contents(campaign) for block in blocks)
    assert [each for each in shown if each not in page] == []
    assert [each for each in unseen if each in page] == []
    assert [each for each in kept if each not in text] == []
