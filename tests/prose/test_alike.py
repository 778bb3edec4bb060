"""Text that looks the same is the same."""

import random
import subprocess
import sys
import unicodedata

import pytest
import regex

from journal_tui.prose import motions
from journal_tui.prose.document import Document
from journal_tui.prose.finding import pattern_for
from journal_tui.prose.graphemes import _ALONE, next_boundary, previous_boundary
from journal_tui.prose.words import count_words

SAME = [
    ("Mr. Oak", "Mr.\u00a0Oak", "Mr.\u202fOak"),
    ("café", "cafe\u0301"),
    ("wait...", "wait…"),
    ("I'm", "I’m", "Iʼm"),
    ("Việt", "Vie\u0323\u0302t", "Viê\u0323t", "Viẹ\u0302t"),
    ("한글", unicodedata.normalize("NFD", "한글")),
    ("が", "か\u3099"),
    ("office", "oﬃce", "ofﬁce", "of\u00adfice", "offi\u200bce"),
    ("half-moon", "half‑moon", "half‐moon"),
    ("so--no", "so—no", "so―no"),
    ("İzmir", "I\u0307zmir"),
    ("ज़रा", "\u095bरा"),
]


@pytest.mark.parametrize("forms", SAME, ids=[forms[0] for forms in SAME])
@pytest.mark.parametrize("strictly", [False, True])
def test_each_form_finds_them_all_and_counts_alike(forms, strictly):
    for typed in forms:
        assert pattern_for(typed, strictly, strictly).findall(" / ".join(forms)) == list(forms)
    assert len({count_words(f"a {form}x") for form in forms}) == 1


@pytest.mark.parametrize(
    ("typed", "whole_word", "text", "found"),
    [
        ("cafe", False, "café cafe\u0301 cafe", ["cafe"]),
        ("가", False, unicodedata.normalize("NFD", "각"), []),
        ("lan", True, "e\u0301lan lan\u00adtern lan", ["lan"]),
        ("राम", True, "रामू राम", ["राम"]),
        ("ली", True, "लीला काली ली", ["ली"]),
        ('"Oui"', False, "«\u00a0Oui\u00a0» „Oui“", ["«\u00a0Oui\u00a0»", "„Oui“"]),
        ("“", False, '“a” "', ["“", '"']),
        ("\u00ad", False, "a\u00adb", ["\u00ad"]),
        ("  ", False, "a b  c", ["  "]),
        ("", True, "a", []),
    ],
)
def test_what_only_resembles_it_is_not_found(typed, whole_word, text, found):
    assert pattern_for(typed, whole_word).findall(text) == found


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Wait...what was that? I…I never.", 7),
        ("Er–nein, sie. 1914–18", 4),
        ("held.^[Just so.] Then[^a1] <u>one</u><br>two", 6),
        ("[^a1]: A note\n![A map](pictures/3fa9c2d41b07.png) ![](pictures/3fa9c2d41b07.png)", 4),
    ],
)
def test_word_count(text, words):
    assert count_words(text) == words


@pytest.mark.parametrize(
    "clusters",
    [
        ["น้ำ", "แ", "ข็", "ง"],
        ["क्षि", "ति", "ज"],
        ["e\u0301", "🇫🇷", "🇩🇪", "👩🏽‍🚀", "a"],
        ["\u1112\u1161\u11ab", "글"],
    ],
)
def test_the_cursor_steps_over_what_reads_as_one_character(clusters):
    text, place = "".join(clusters), 0
    for cluster in clusters:
        assert next_boundary(text, place) == place + len(cluster)
        assert previous_boundary(text, place + len(cluster)) == place
        place += len(cluster)


def test_the_short_cut_agrees_with_unicode():
    alone = [chr(code) for low, high in _ALONE for code in range(ord(low), ord(high) + 1)]
    random.Random(1).shuffle(alone)
    assert regex.findall(r"\X", "".join(alone)) == alone


def test_everyday_text_never_loads_the_library():
    script = (
        "import sys; from journal_tui.prose.graphemes import graphemes;"
        "list(graphemes('\\u201c\\xe9\\t\\u0416\\u8a9e\\u3042\\u2026\\u2192'));"
        "sys.exit('regex' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.parametrize(
    ("typed", "left"),
    [("น้ำที่", "น้ำที"), ("कि", "क"), ("क्ष", "क्"), ("cafe\u0301", "caf"), ("a👩\u200d🚀", "a"), ("", "")],
)
def test_backspace_takes_back_one_sign_of_thai_or_hindi_and_otherwise_a_whole_character(typed, left):
    document = Document([typed])
    document.go_to_end()
    motions.erase(document, motions.by_backspace, False)
    assert document.tape == left
