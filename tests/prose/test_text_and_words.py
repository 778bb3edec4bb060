import subprocess
import sys

import pytest

from journal_tui.prose.notes import Note, find_notes, without_notes
from journal_tui.prose.paired_marks import TAGS
from journal_tui.prose.spelling import words_to_check
from journal_tui.prose.text import clean_line, clean_text, printable
from journal_tui.prose.words import count_words


@pytest.mark.parametrize(
    ("raw", "clean"),
    [
        ("\ufeffa\r\nb\rc\u2028d\fe", "a\nb\nc\nd\ne"),
        ("\tkept  as typed ", "\tkept  as typed "),
        ("\x1b[31mred\x1b[0m one\x00two\x9b", "red one two "),
        ("half\ud83d", "half\ufffd"),
        ("👩\u200d👧", "👩\u200d👧"),
    ],
)
def test_clean_text(raw, clean):
    assert clean_text(raw) == clean


def test_a_title_is_one_line():
    assert clean_line("  The\r\nNinth\t Bell\x07 ") == "The Ninth Bell"


def test_printable_keeps_the_length():
    assert printable("a\x1b[2J\u202eb") == "a\ufffd[2J\ufffdb"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", 0),
        ("It's a well-known 1984 tale.", 5),
        ("# Title\n\n* * *\n> **bold** - _soft_\n---", 3),
        ("wait—no--yes — fine", 4),
        ("one %%not\n\nthese%% two %% three", 3),
        ("**「你好」**他说。", 4),
        ("Tessはカード", 5),
        ("안녕 세상", 2),
        ('[[Fay of the Marsh|her]] [[Old Tom]] [a door](http://x.example/a--b "the title")', 5),
        ("Ring the bell. " * 1000, 3000),
    ],
)
def test_count_words(text, words):
    assert count_words(text) == words


def test_notes_come_out_and_nothing_else_changes():
    text = "a %% one\ntwo %%  b\n%%open"
    assert find_notes(text) == [Note(2, 15, "one\ntwo")]
    assert without_notes(text) == "a   b\n%%open"


def test_counting_and_editing_need_no_markdown_parser():
    code = "import sys, journal_tui.prose.viewport; sys.exit('markdown_it' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("tag", TAGS)
def test_no_tag_of_the_dialect_is_a_word_to_count_or_to_spell(tag):
    text = f"<{tag}>Wait—</{tag}> she said"
    assert (count_words(text), count_words(f"<{tag}>你好。</{tag}>他")) == (3, 3)
    assert [word for *_, word in words_to_check(text)] == ["Wait", "she", "said"]
