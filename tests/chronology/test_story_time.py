"""Calendars, and times as they are typed. Our own calendar is checked against the standard library's."""

import datetime
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal_tui.chronology.calendars import OURS, Date, read_calendar
from journal_tui.chronology.time_phrases import age_of, read_time
from journal_tui.chronology.times import StoryTime
from journal_tui.errors import Refusal

SEASONS = read_calendar("Frost 30, Thaw: 28; High Sun 40 days, Dawn 2", "Moon, Tide, Ember", "A.E.")


def after(*phrases, calendar=OURS):
    now = StoryTime()
    for phrase in phrases:
        now = read_time(phrase, now, calendar).to
    return now


@pytest.mark.parametrize(
    ("phrase", "reads"),
    [
        ("+2 days", "Wednesday 2 February 1977"),
        ("2d", "Wednesday 2 February 1977"),
        ("in a week", "Monday 7 February 1977"),
        ("Two weeks later.", "Monday 14 February 1977"),
        ("+1 month", "Monday 28 February 1977"),
        ("1 year and 2 days", "Thursday 2 February 1978"),
        ("-10 years", "Tuesday 31 January 1967"),
        ("3 days ago", "Friday 28 January 1977"),
        ("tomorrow", "Tuesday 1 February 1977"),
        ("Monday", "Monday 7 February 1977"),
        ("fri evening", "Friday 4 February 1977, evening"),
        ("next morning", "Tuesday 1 February 1977, morning"),
        ("9:30", "Monday 31 January 1977, 09:30"),
        ("12am", "Monday 31 January 1977, 00:00"),
        ("March 14th, 1980 at 7 pm", "Friday 14 March 1980, 19:00"),
        ("Friday 29 Feb 1980", "Friday 29 February 1980"),
        ("the 2nd of January", "Monday 2 January 1978"),
        ("2026-12-25", "Friday 25 December 2026"),
    ],
)
def test_a_phrase_is_read_from_the_present_date(phrase, reads):
    assert after("31 January 1977", phrase).words(OURS) == reads


@pytest.mark.parametrize(
    ("phrases", "reads"),
    [
        (["+2 days"], "Day 3"),
        (["+30 hours"], "Day 2"),
        (["day 10", "evening", "+3 hours"], "Day 10, night"),
        (["evening", "dawn"], "Day 2, dawn"),
        (["23:50", "20 min"], "Day 2, 00:10"),
    ],
)
def test_a_story_without_a_date_counts_its_days(phrases, reads):
    assert after(*phrases).words(OURS) == reads


@pytest.mark.parametrize(
    ("phrase", "cause"),
    [
        ("soonish", "can't be read as a time"),
        ("2 fortnights", "can't be read as a time"),
        ("29 February 1977", "in 1977 it has 28 days"),
        ("1977-13-01", "no month 13"),
        ("14 March", "needs its day and its year"),
        ("Friday", "no date yet"),
        ("25:00", "No day has the time"),
    ],
)
def test_what_is_no_time_is_refused_with_its_cause(phrase, cause):
    with pytest.raises(Refusal, match=cause):
        after(phrase)


def test_our_calendar_agrees_with_the_standard_library():
    chance = random.Random(7)
    for _ in range(300):
        start = datetime.date.fromordinal(chance.randrange(100_000, 3_000_000))
        days = chance.randrange(-99_999, 99_999)
        end = start + datetime.timedelta(days)
        assert (
            after(start.isoformat(), f"{days:+} days").words(OURS)
            == f"{end:%A} {end.day} {end:%B} {end.year}"
        )


@given(st.integers(-2_000_000, 2_000_000))
def test_our_calendar_typed_as_the_writer_s_own_has_the_same_leap_years(number):
    months = ", ".join(f"{name} {OURS.length(1977, at)}" for at, name in enumerate(OURS.months, 1))
    own = read_calendar(months, "", "", "february every 4 years, not every 100, but every 400")
    assert own.date(number) == OURS.date(number) and own.number(OURS.date(number)) == number
    assert read_calendar(own.typed_months, "", "", own.typed_leap) == own


def test_a_leap_day_comes_when_the_writer_says():
    own = read_calendar("High 2, High Sun 1", "", "", "high sun 3")
    days = [own.words(own.date(number)) for number in range(5, 11)]
    assert days == ["1 High Sun 2", "1 High 3", "2 High 3", "1 High Sun 3", "2 High Sun 3", "1 High 4"]
    assert after("1 High 4", "2 High Sun", calendar=own).date(own) == Date(6, 2, 2)
    assert after("2 High Sun 3", "+1 year", calendar=own).date(own) == Date(4, 2, 1)


@pytest.mark.parametrize(
    ("months", "leap", "cause"),
    [
        ("", "February 4", "have their leap years already"),
        ("Thaw 28", "Thawing 4", "Say which month"),
        ("Thaw 28", "Thaw now and then", "how often"),
        ("Thaw 28", "Thaw 0", "from 2 to"),
        ("Thaw 28", "Thaw 4, 10", "a multiple"),
    ],
)
def test_a_leap_rule_that_could_not_be_used_is_refused(months, leap, cause):
    with pytest.raises(Refusal, match=cause):
        read_calendar(months, "", "", leap)


def test_the_writer_s_calendar_agrees_with_counting_its_days_off():
    lengths = {"Frost": 30, "Thaw": 28, "High Sun": 40, "Dawn": 2}
    days = [
        f"{day + 1} {month} {year} A.E."
        for year in (1, 2, 3)
        for month in lengths
        for day in range(lengths[month])
    ]
    for passed, day in enumerate(days):
        reads = f"{['Moon', 'Tide', 'Ember'][passed % 3]} {day}"
        assert after("1 Frost 1", f"+{passed} days", calendar=SEASONS).words(SEASONS) == reads
        assert after(reads, calendar=SEASONS).words(SEASONS) == reads
    assert after("1 Frost 1", "a week", calendar=SEASONS).date(SEASONS) == Date(1, 1, 4)
    assert after("40 high sun 5", "+1 month", calendar=SEASONS).date(SEASONS) == Date(5, 4, 2)


@pytest.mark.parametrize(
    ("months", "cause"),
    [
        ("Frost", "number of days"),
        ("Frost 0", "1 to 1,000"),
        ("A 3, a 4", "Two months"),
        ("4th 30", "digits"),
    ],
)
def test_a_calendar_that_could_not_be_used_is_refused(months, cause):
    with pytest.raises(Refusal, match=cause):
        read_calendar(months, "", "")


@pytest.mark.parametrize(
    ("born", "age"),
    [("14 March 1963", 14), ("15 March 1963", 13), ("1963", 14), ("1980", -3), ("at sea", None)],
)
def test_an_age_turns_on_the_birthday(born, age):
    assert age_of({"born": born}, after("14 March 1977"), OURS) == age


WORDS = [
    "+",
    "-",
    " ",
    " ",
    "999999",
    "0",
    "2",
    "day",
    "years",
    "m",
    "dawn",
    "mar",
    "Frost",
    ":",
    "pm",
    "٣",
    "²",
    "next",
]


@given(st.lists(st.sampled_from(WORDS), max_size=6).map("".join) | st.text(max_size=20), st.booleans())
def test_any_phrase_is_read_or_refused(phrase, ours):
    calendar = OURS if ours else SEASONS
    try:
        passing = read_time(phrase, StoryTime(Date(5, 12, 31)), calendar)
    except Refusal as refusal:
        assert str(refusal).endswith((".", ".”"))
    else:
        assert passing.words and passing.to.words(calendar)
