import pytest

from journal_tui.errors import Refusal
from tests.support.games import Game


@pytest.fixture
def game():
    return Game("freeform")


def test_any_field_is_taken_and_whole_numbers_are_numbers(game):
    tess = game.add(
        "Tess", cool="+2", grit="d8", code="007", blank="", new_fields="job=cook, spy; Old Debt=-3"
    )
    assert game.json(tess)["sheet"] == {
        "cool": 2,
        "grit": "d8",
        "code": "007",
        "job": "cook, spy",
        "old-debt": -3,
    }


def test_adjusting_adds_changes_and_removes_and_says_so(game):
    tess = game.add("Tess", cool=2, job="cook")
    record = game.adjust(tess, cool=0, job="", luck=1)
    assert game.json(tess)["sheet"] == {"cool": 0, "luck": 1}
    assert game.text(record)[1:] == ["Cool: 2 → 0", "Job: cook → none", "Luck: none → 1"]
    assert [(row.label, row.value) for row in game.system.sheet(game.table, tess)] == [
        ("Cool", "0"),
        ("Luck", "1"),
    ]


def test_ties_have_the_usual_fields_and_any_other(game):
    tess, morgan = game.add("Tess"), game.add("Morgan", kind="npc")
    game.adjust(tess, morgan, friend="true", favors=2, trust=3)
    assert game.json(tess)["ties"] == {"Morgan": {"friend": True, "enemy": False, "favors": 2, "trust": 3}}
    assert game.system.ties(game.table, tess)[0].text == "friend, 2 favors, trust: 3"
    assert [end.other for end in game.system.loose_ends(game.table)] == [morgan]
    game.adjust(tess, morgan, friend="false", favors=0, trust="")
    assert game.json(tess) == {"sheet": {}, "ties": {}}


def test_a_form_sent_back_untouched_changes_nothing(game):
    tess, morgan = game.add("Tess", cool=2, job="cook"), game.add("Morgan")
    game.adjust(tess, morgan, enemy="yes", debt="a horse")
    for other in (None, morgan):
        form = {field.key: field.value for field in game.system.edit_form(game.table, tess, other)}
        assert game.adjust(tess, other, **form).changes == []


@pytest.mark.parametrize("pair", [("belongings", "rope"), ("a/b", "1"), ("new-fields", "cool"), (" ", "1")])
def test_bad_fields_are_refused(game, pair):
    with pytest.raises(Refusal):
        game.add("Tess", pair)
