from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import Die, d

from journal_tui.dice.distribution import odds_of
from journal_tui.dice.features import joint_ways
from journal_tui.dice.histogram import histogram, percent
from journal_tui.dice.notation import parse
from journal_tui.dice.odds import chance, sum_odds
from journal_tui.dice.terms import written
from journal_tui.errors import Refusal

ENDS = ["kh", "kl", "dh", "dl"]


def ours(text):
    return odds_of(parse(text).term)


def theirs(die):
    return {int(total): Fraction(ways, die.denominator()) for total, ways in die.items()}


ICEPOOL = {
    "2d6+1": lambda: 2 @ d(6) + 1,
    "100d6": lambda: 100 @ d(6),
    "d8-d4": lambda: d(8) - d(4),
    "4d6kh3": lambda: d(6).highest(4, 3),
    "2d20kl1": lambda: d(20).lowest(2, 1),
    "4d6dh1dl1": lambda: d(6).pool(4)[1:3].sum(),
    "5d6kh(2+2)": lambda: d(6).highest(5, 4),
    "6d4kh4kl3dl1": lambda: d(4).pool(6)[3:5].sum(),
    "5d6dl2dh1>=4": lambda: d(6).pool(5)[2:4].keep_outcomes([4, 5, 6]).size(),
    "3d4!!dh1dl1": lambda: d(4).explode(depth=9).pool(3)[1:2].sum(),
    "2d6!!": lambda: 2 @ d(6).explode(depth=9),
    "2d6!!>=5": lambda: 2 @ d(6).explode([5, 6], depth=9),
    "5d6!!>=8": lambda: 5 @ (d(6).explode(depth=9) >= 8),
    "3d6!!6>=5": lambda: 3 @ (d(6).explode(depth=9) >= 5),
    "1d6!": lambda: d(6).explode(depth=9),
    "2d6!>=5": lambda: 2 @ d(6).explode([5, 6], depth=9),
    "3d4!kh2": lambda: d(4).explode(depth=9).highest(3, 2),
    "4dF": lambda: 4 @ Die([-1, 0, 1]),
    "d%": lambda: d(100),
    "d66": lambda: 10 * d(6) + d(6),
    "6d6>=5": lambda: 6 @ (d(6) >= 5),
    "4d6kh2<=3": lambda: d(6).pool(4).highest(2).keep_outcomes([1, 2, 3]).size(),
    "2d6r<3": lambda: 2 @ d(6).reroll([1, 2], depth="inf"),
    "4d6ro1kh3": lambda: d(6).reroll([1], depth=1).highest(4, 3),
    "d6ro1!": lambda: d(6).reroll([1], depth=1).explode(depth=9),
    "(2d6-7)*d4/2": lambda: (2 @ d(6) - 7) * d(4) // 2,
    "(d20+d4)>=15": lambda: d(20) + d(4) >= 15,
}


@pytest.mark.parametrize("text", ICEPOOL)
def test_odds_agree_with_icepool(text):
    assert ours(text) == theirs(ICEPOOL[text]())


@given(st.integers(1, 6), st.integers(1, 10), st.integers(1, 6), st.booleans())
def test_keeping_agrees_with_icepool(count, sides, keep, lowest):
    keep = min(keep, count)
    expected = d(sides).lowest(count, keep) if lowest else d(sides).highest(count, keep)
    assert ours(f"{count}d{sides}k{'l' if lowest else 'h'}{keep}") == theirs(expected)


@given(
    st.integers(1, 6),
    st.integers(1, 6),
    st.lists(st.tuples(st.sampled_from(ENDS), st.integers(0, 6)), max_size=3),
)
def test_any_run_of_keeps_and_drops_agrees_with_icepool(count, sides, steps):
    text, kept = f"{count}d{sides}", list(range(count))  # places among the sorted dice, lowest first
    for word, number in steps:
        number, left = min(number, len(kept)), len(kept)
        text += f"{word}{number}"
        cuts = {
            "kh": (left - number, left),
            "kl": (0, number),
            "dh": (0, left - number),
            "dl": (number, left),
        }
        kept = kept[slice(*cuts[word])]
    expected = theirs(d(sides).pool(count)[[int(place in kept) for place in range(count)]].sum())
    term = parse(text).term
    assert odds_of(term) == ours(written(term)) == expected
    with_highest = Counter()
    for (total, _), ways in joint_ways(term, ("highest",)).items():
        with_highest[total] += Fraction(ways, sides**count)
    assert with_highest == expected


@pytest.mark.parametrize("text", [*ICEPOOL, "6d6!6>=5", "d(66)", "d(666)+d66", "4dFr=-1", "2dFro=-1"])
def test_a_roll_reads_back_as_it_is_written(text):
    assert ours(written(parse(text).term)) == ours(text)


def test_sums_for_rule_systems():
    assert sum_odds([8, 4], 2) == theirs(d(8) + d(4) + 2)
    assert chance(sum_odds([6, 6]), 7, 9) == Fraction(15, 36)
    assert chance(sum_odds([6, 6]), low=10) == Fraction(6, 36)


@pytest.mark.parametrize("text", ["1000d1000", "d1000000", "500d100kh250", "d9999*d9999", "1000d6!"])
def test_odds_that_would_take_too_long_are_refused(text):
    with pytest.raises(Refusal, match="too many outcomes"):
        ours(text)


def test_a_histogram_is_scaled_to_its_likeliest_total():
    assert histogram(ours("2d2"), width=4) == ["2 ██    25.0%", "3 ████  50.0%", "4 ██    25.0%"]


@pytest.mark.parametrize("text", ["100d6", "1d6!", "d%", "d66", "d20-30", "d5000"])
def test_a_long_histogram_is_grouped_and_loses_nothing(text):
    lines = histogram(ours(text), rows=11)
    assert len(lines) <= 11
    assert sum(float(line.split()[-1].strip("<%")) for line in lines) == pytest.approx(100, abs=0.6)


def test_rounding_never_hides_a_chance():
    assert [percent(Fraction(n, 10**6)) for n in (0, 1, 999_999, 10**6)] == [
        "0.0%",
        "<0.1%",
        ">99.9%",
        "100.0%",
    ]
