import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from journal_tui.dice.distribution import AT_A_KEYSTROKE, odds_of
from journal_tui.dice.notation import parse
from journal_tui.dice.rolling import finish, roll
from journal_tui.errors import Refusal

SHEET = {"cool": 2, "grit": "d8", "kung-fu": 3, "fu": 1, "dex": -1, "job": "smuggler", "loop": "1+loop"}


def rolled(text, faces):
    return finish(roll(parse(text, SHEET).term), faces)


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6+1", [4, 5], 10),
        (" 2 D 6  +  COOL ", [4, 5], 11),
        ("d8+d4", [8, 1], 9),
        ("grit+d4", [7, 2], 9),
        ("d6+Kung Fu-fu+dex", [1], 2),
        ("4d6kh3", [1, 6, 3, 4], 13),
        ("4d6dl1", [1, 6, 3, 4], 13),
        ("4d6dh1", [1, 6, 3, 4], 8),
        ("4d6dh1dl1", [1, 6, 3, 4], 7),
        ("5d6kh(2+2)", [1, 6, 3, 4, 2], 15),
        ("3d6kh(cool)", [1, 6, 3], 9),
        ("2d6!!", [6, 2, 3], 11),
        ("2d6!!>=8", [6, 6, 1, 2], 1),
        ("2d20kl1", [17, 4], 4),
        ("1d6!", [6, 6, 2], 14),
        ("1d6!", [6] * 10, 60),
        ("1d6!+d4", [6, 1, 3], 10),
        ("4dF", [1, 1, 0, -1], 1),
        ("d%", [100], 100),
        ("d66", [3, 5], 35),
        ("d(66)", [7], 7),
        ("6d6>=5", [1, 5, 6, 4, 5, 2], 3),
        ("2d6!6>=5", [6, 1, 5], 2),
        ("2d6r1", [1, 4, 1, 3], 7),
        ("2d6ro1", [1, 4, 1], 5),
        ("(2d6+1)*2", [1, 2], 8),
        ("2+3×d4", [2], 8),
        ("d6−2", [1], -1),
        ("-d6/2", [3], -2),
        ("(cool+1)d6", [1, 2, 3], 6),
        ("2d6+1>=7", [3, 3], 1),
    ],
)
def test_totals(text, faces, total):
    assert rolled(text, faces).total == total


def test_the_working_shows_every_die_and_name():
    assert rolled("(3d6kh2r1!+cool)*2", [1, 6, 2, 4, 3]).working == "([1→4][6!3](2) + 2 cool) * 2"


@pytest.mark.parametrize(
    ("text", "faces", "cause"),
    [
        ("", [], "Say what to roll"),
        ("2d", [], "number of sides"),
        ("2d6+", [], "at the end"),
        ("2d6 3", [], "at “3”"),
        ("(2d6", [], "a “\\)”"),
        ("2d6+col", [], "Did you mean “cool”"),
        ("2d6+job", [], "“job” is “smuggler”"),
        ("loop", [], "refers to itself"),
        ("d0", [], "sides"),
        ("1d1!", [], "never stop"),
        ("d6r<7", [], "never stop"),
        ("2d6kh3", [], "keep 3 of 2"),
        ("4d6dh2dl3", [], "drop 3 of 2"),
        ("4d6kh(1-2)", [], "keep -1 of 4"),
        ("4d6kh(d4)", [], "can't itself be rolled"),
        ("(d4)d6", [], "can't itself be rolled"),
        ("999999999d999999999", [], "too many dice"),
        ("600d6+600d6", [], "too many dice"),
        ("(" * 10_000 + "1" + ")" * 10_000, [], "too long"),
        ("(" * 400 + "1" + ")" * 400, [], "too deeply"),
        ("1+" * 400 + "1", [], "too many parts"),
        ("999999999*999999999", [], "too large"),
        ("1/(d2-1)", [1], "divides by zero"),
        ("2d6", [4], "needs 2 faces, not 1"),
        ("2d6", [4, 4, 4], "needs 2 faces, not 3"),
        ("1d6!", [6], "the 6 explodes"),
        ("2d6", [4, 7], "no face 7"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals_name_the_cause(text, faces, cause):
    with pytest.raises(Refusal, match=cause):
        rolled(text, faces)


PIECES = [
    *"0126dDF%!r()+-*/<>= x",
    "kh",
    "kl",
    "dh",
    "dl",
    "ro",
    "66",
    "999",
    "d6",
    "2d6",
    "cool",
    "grit",
    "loop",
]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | st.text(max_size=12))
def test_any_text_is_refused_or_rolls_a_total_that_its_odds_allow(text):
    with contextlib.suppress(Refusal):
        term = parse(text, SHEET).term
        total = finish(roll(term)).total
        odds = odds_of(term, AT_A_KEYSTROKE)
        assert sum(odds.values()) == 1
        assert odds[total] > 0
