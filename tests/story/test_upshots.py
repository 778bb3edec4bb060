"""The lines are as 1.0.0 wrote them, since old cards must tell what came of them too."""

import pytest

from journal_tui.story.records import Line, Record, Request, Roll
from journal_tui.story.upshots import briefly, entrances, grade_of, upshot


def card(*texts, level="brief", answers=(), **settings):
    lines = [Line("Tess · Move", level, "title"), Line("[3][4] +1 cunning = 8", role="dice")]
    lines += [*map(Line, texts), Line("Write what it costs.", role="prompt")]
    return Record(Request("move", settings=settings), lines, answers=list(answers))


@pytest.mark.parametrize(
    ("texts", "told"),
    [
        (["Take +2 momentum.", "+2 momentum: 1 → 3"], "Take +2 momentum."),
        (["A better trait: +1 Ambition"], "A better trait: +1 Ambition"),
        (["Bitter triumph: +1 XP; Fay is now an enemy"], "Bitter triumph: +1 XP; Fay is now an enemy"),
        (["They go along", "May: Ask for a Favor, Set a Goal"], "They go along"),
        (["It goes wrong", "Caught; next: Get Out of Trouble"], "It goes wrong. Caught"),
        (["Cop takes 3 damage to cool: 0/4, Out of It"], "Cop takes 3 damage to cool, Out of It"),
        (["-5 health: 5 → 0", "Kira is now dead"], "Health -5. Kira is now dead"),
        (["-1 health: 5 → 4", "+2 stress (4/9)"], "Health -1. Stress +2"),
        (["The ford: 0/10 → 2/10"], "The ford: now 2/10"),
        (["Hit dice 3 d10 → 1 d10; HP 1/28 → 20/28"], "Hit dice 3 d10 → 1 d10; HP now 20/28"),
        (["Armor 2 of 2 → 1 of 2", "Damage 2d6 → 3d6"], "Armor 2 of 2 → 1 of 2. Damage 2d6 → 3d6"),
        (["Lance: kung-fu d12+d4, brains d6, cool d6, Crooner d8", "Lance yields"], "Lance yields"),
        (["A tie: roll again", "Played against the rules: it is too soon."], ""),
    ],
)
def test_what_came_of_it_stays_and_the_bookkeeping_goes(texts, told):
    assert upshot(card(*texts)) == told


def test_a_cost_that_is_paid_first_is_left_out():
    lines = [Line("Tess · Advance", "brief", "title"), Line("-5 XP"), Line("A spell: learns Blending")]
    assert upshot(Record(Request("advance"), lines)) == "A spell: learns Blending"


@pytest.mark.parametrize("words", ["Throw him over the rail", "-5 dollars; next: the till (1/2)"])
def test_the_writers_own_words_stay_whole(words):
    for record in card(words, describe=words), card(words, answers=[("describe", words)]):
        assert [line.text for line in briefly(record).lines] == [f"Tess · Move — {words}"]


def test_bookkeeping_is_left_out_of_a_brief_export_unless_it_holds_the_writers_words():
    assert briefly(card("Favors: 0 → 2", level="full")).lines == []
    goal = card("New goal: find the bell", level="full", goal="find the bell")
    assert [line.text for line in briefly(goal).lines] == ["Tess · Move — New goal: find the bell"]


def test_a_line_that_is_brief_already_is_not_told_twice():
    record = card("Takes a wound")
    record.lines.append(Line("Weather: sleet", "brief"))
    assert [line.text for line in briefly(record).lines] == ["Tess · Move — Takes a wound", "Weather: sleet"]


def test_a_spells_object_is_told_even_where_the_card_left_it_out():
    old, new = card("It works", object="the rope"), card("It works on the rope", object="the rope")
    assert [line.text for line in briefly(old).lines] == ["Tess · Move · the rope — It works"]
    assert [line.text for line in briefly(new).lines] == ["Tess · Move — It works on the rope"]


@pytest.mark.parametrize(
    ("result", "stored", "grade"),
    [
        ("strong", "", "hit"),
        ("weak", "", "weak"),
        ("weak-hit", "", "weak"),
        ("failure", "", "miss"),
        ("critical-failure", "", "miss"),
        ("sour", "miss", "miss"),
        ("", "", ""),
    ],
)
def test_a_roll_is_graded_by_its_result(result, stored, grade):
    assert grade_of(Record(Request("move"), roll=Roll([3], [6], 3, result, grade=stored))) == grade


def test_entrances_share_a_line():
    titles = [f"{name} enters the story" for name in ("Tess", "Morgan", "Fay")]
    assert entrances(titles) == "Tess, Morgan and Fay enter the story"
    assert entrances(titles[:1]) == "Tess enters the story"
