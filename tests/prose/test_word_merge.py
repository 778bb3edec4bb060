import re
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal_tui.prose.word_merge import merge_words, taken_back, with_undisputed

BASE = "Rain fell. The bell rang."


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Snow fell. The bell rang.", "Rain fell. The gong rang.", "Snow fell. The gong rang."),
        ("Rain fell. The bell rang!", f"{BASE} Tess woke.", "Rain fell. The bell rang! Tess woke."),
        (f"{BASE} Tess woke.", f"{BASE} Fay slept.", f"{BASE} Fay slept. Tess woke."),
        (f"{BASE} Tess woke.", f"{BASE} Tess woke. Fay slept.", f"{BASE} Tess woke. Fay slept."),
        (f"{BASE} Tess woke.", f"{BASE} And then", f"{BASE} Tess woke. And then"),
        (f"{BASE} Tess", f"{BASE} And then", f"{BASE} And then Tess"),
        ("Snow fell. The bell rang.", "Snow fell. The gong rang.", "Snow fell. The gong rang."),
        ("Snow fell. The bell rang.", "Hail fell. The bell rang.", None),
        ("Rain fell. The old bell rang.", "Rain fell. The iron bell rang.", None),
        ("Rain fell.", "Rain fell. The gong rang.", None),
        ("Rains fell. The bell rang.", "Drain fell. The bell rang.", None),
    ],
)
def test_edits_of_different_words_both_apply_in_either_order(one, other, expected):
    assert merge_words(BASE, one, other) == merge_words(BASE, other, one) == expected


THREE = "“Come in,” said the cook. The soup was cold. Nobody minded."
COME, SOUP, MINDED = "“Come in,” said the cook.", "The soup was cold.", "Nobody minded."


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ([SOUP, MINDED], [COME, MINDED], [MINDED]),
        ([COME, MINDED], [COME, "It rained.", SOUP, MINDED], [COME, "It rained.", MINDED]),
        ([COME, MINDED], [COME, SOUP, "It rained.", MINDED], [COME, "It rained.", MINDED]),
        ([f"At last: {THREE}"], ["It rained.", THREE], ["It rained.", f"At last: {THREE}"]),
        (
            [COME, "Fog hid a boat.", MINDED],
            [COME, SOUP, "Not a soul minded."],
            [COME, "Fog hid a boat.", "Not a soul minded."],
        ),
        ([SOUP, COME, MINDED], [THREE.replace("cook", "maid")], [SOUP, COME.replace("cook", "maid"), MINDED]),
        ([MINDED, COME, SOUP], [THREE.replace("Nobody", "Few")], ["Few minded.", COME, SOUP]),
    ],
)
def test_so_do_edits_of_sentences_that_touch_or_have_moved(one, other, expected):
    one, other = " ".join(one), " ".join(other)
    assert merge_words(THREE, one, other) == merge_words(THREE, other, one) == " ".join(expected)


@pytest.mark.parametrize(
    ("base", "one", "other"),
    [
        (
            "She gave the boy a wooden sword for his birthday.",
            "Why is a raven in my tea?",
            "She gave the boy a small wooden sword for his birthday.",
        ),
        (THREE, f"It rained hard. {THREE}", f"{THREE} It rained hard."),
        (f"Sit. {THREE} Eat.", f"{THREE} Eat. Sit.", f"{THREE} Sit. Eat."),
        (THREE, COME, f"{SOUP} {MINDED}"),
        ("It was a steam- engine.", "It was a steam-engine.", "It was a steam-driven engine."),
    ],
    ids=["rewritten", "added twice", "moved two ways", "nothing left", "words glued"],
)
def test_edits_that_would_make_nonsense_together_are_a_quarrel(base, one, other):
    assert merge_words(base, one, other) is merge_words(base, other, one) is None


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ('"It is early. So there."', '"It is early. Ask anyone."', '"It is early. Ask anyone. So there."'),
        ('"It is early. So there."', '"It is early." She left.', '"It is early. So there." She left.'),
        ('"It is early. So there."', '"It is early!"', '"It is early! So there."'),
        ('"It is early. So there."', '"It is early today."', '"It is early today. So there."'),
        ('"Wait. It is early."', 'She sat. "It is early."', 'She sat. "Wait. It is early."'),
        ('"Wait. It is early."', '"It is early. Ask anyone."', '"Wait. It is early. Ask anyone."'),
        ('"It is early," said Tess.', '"It is early. Ask anyone."', None),
        ('"It is early," she said, "so there."', '"It is early. Ask anyone."', None),
        ('"Wait. It is early."', '"Oh! It is early."', '"Oh! Wait. It is early."'),
        ("It is early.", '"It is early. Ask anyone."', None),
    ],
)
@pytest.mark.parametrize("marks", ['""', "“”", "**"])
def test_a_speech_keeps_its_marks_around_it(one, other, expected, marks):
    def spelled(text):
        return text and re.sub('"(.*?)"', rf"{marks[0]}\1{marks[1]}", text)

    base, one, other = map(spelled, ('"It is early."', one, other))
    assert merge_words(base, one, other) == merge_words(base, other, one) == spelled(expected)


@pytest.mark.parametrize(
    ("base", "one", "other", "expected"),
    [
        (
            '"I waited. It got cold."',
            '"I waited." He spat. "It got cold."',
            '"I waited. I lit the lamp. It got cold."',
            '"I waited. I lit the lamp." He spat. "It got cold."',
        ),
        (
            '"I waited. It got cold."',
            '"I waited," he said. "It got cold."',
            '"I waited. I ate. It got cold."',
            None,
        ),
        (
            "He sat. It got cold.",
            '"He sat." It got cold.',
            "He sat. I ate. It got cold.",
            '"He sat." I ate. It got cold.',
        ),
        ('"Well?"', '"Well?" said Odo.', '"Well?" he asked.', None),
        (
            "She stood at the rail all day.",
            "*She stood at the* rail all day.",
            "She stood *at the rail all* day.",
            None,
        ),
        (
            "She stood at the rail all day.",
            "*She* stood at the rail all day.",
            "She stood at the rail *all* day.",
            "*She* stood at the rail *all* day.",
        ),
    ],
)
def test_what_is_said_stays_inside_its_speech_and_marks_do_not_cross(base, one, other, expected):
    assert merge_words(base, one, other) == merge_words(base, other, one) == expected


def test_a_side_of_a_quarrel_takes_in_the_rest_of_the_other_edit_but_not_half_a_move():
    own = THREE.replace("cold", "hot")
    assert with_undisputed(THREE, own, f"{COME} The soup was warm. All ate.") == own.replace(
        MINDED, "All ate."
    )
    joined = THREE.replace("cold. Nobody", "cold, but nobody")
    assert with_undisputed(THREE, joined, f"{MINDED} {COME} {SOUP}") == joined


def test_characters_without_spaces_are_not_shuffled():
    assert (
        merge_words("雨が降った。鐘が鳴った。", "雪が降った。鐘が鳴った。", "雨が降った。鈴が鳴った。")
        == "雪が降った。鈴が鳴った。"
    )
    assert merge_words("大雨だ。", "小雨だ。", "大雪だ。") is None


EDITS = st.lists(
    st.tuples(st.integers(0, 8), st.integers(0, 2), st.integers(0, 2), st.booleans()), max_size=3
)


def edited(words, edits, letter):
    words = list(words)
    for number, (at, removed, added, stop) in enumerate(edits):
        words[at : at + removed] = [f"{letter}{number}{each}{'.' * stop}" for each in range(added)]
    return words


@given(EDITS, EDITS)
def test_a_merge_has_each_new_word_once_and_no_word_that_either_removed(ours, theirs):
    base = ["Rain", "fell.", "The", "bell", "rang.", "Tess", "woke."]
    one, other = edited(base, ours, "a"), edited(base, theirs, "b")
    merged = merge_words(*map(" ".join, (base, one, other)))
    was, first, second = ({word.strip(".") for word in side} for side in (base, one, other))
    if merged is not None:
        assert sorted(merged.replace(".", " ").split()) == sorted((first & second) | ((first | second) - was))


def test_an_edit_is_taken_back_only_where_it_still_stands():
    assert taken_back("Snow fell. The gong rang.", BASE, "Hail fell. The gong rang on.") == (
        "Hail fell. The bell rang on."
    )


@pytest.mark.parametrize(
    "edit", [("cook", "maid"), ("cold.", "cold.\n\nIt rained."), ("minded.", "minded. It rained.")]
)
def test_a_move_is_taken_back_whole_or_not_at_all(edit):
    for before, after in permutations(map("\n\n".join, permutations([COME, SOUP, MINDED])), 2):
        now = after.replace(*edit)
        assert sorted(taken_back(after, before, now).split()) == sorted(now.split())
