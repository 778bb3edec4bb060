"""Dice that are beaten one by one, and items with ids or fields of their own."""

import tomllib
from fractions import Fraction
from itertools import product

import pytest

from journal_tui.errors import Refusal
from journal_tui.rules.checking.packs import find_problems
from tests.support.games import Game

PACK = tomllib.loads("""
format = 2
id = "climbs"
title = "Climbs"

[catalogs.kit]
rope.fields.length = { type = "meter", max = 3, start = 3 }
rope.fields.cut = { type = "flag", when = "it.length < 3" }
mule = { fields.name = { type = "text" }, fields.load = { start = 1 } }

[sheet]
skills = { each = ["grip", "nerve", "wind"], spread = [3, 2, 1], loose = true, min = 0, max = 9 }
luck = { start = 5, min = 0, max = 9, cap = "9 - count(gear)" }
gear = { one = "tool", from = "kit", closed = true }

[sheet.peaks]
one = "peak"
unique = true
fields.height = { reads = "{it.height * 100} m" }
fields.grade = { options = ["easy", "hard"], start = "easy", inline = true }

[steps]
trust = { quiet = true, effects = [{ total = "luck" }] }

[moves.sight]
effects = [{ gain = "peaks", item = "'Old Man'" }]

[moves.climb]
ask.peak = { from = "peaks" }
effects = [{ when = "nerve > 5", result = "top" }]
on.top.effects = [{ gain = "peak.height", amount = 2 }, { set = { "peak.grade" = "hard" } }]

[moves.climb.roll]
when = "nerve <= 5"
dice = "d6"
add = "grip"
versus = "2d8"
foresee = { "With luck" = "max(dice + modifier, luck)" }
effects = [{ when = "beaten < 2", offer = ["trust"] }]
results = { top = "beaten = 2", ledge = "beaten = 1", fall = true }

[moves.test-all]
on.fail.effects = [{ lose = "luck" }]

[moves.test-all.roll]
each.skill = "skills"
dice = "skill"
versus = "d4"
bare = true
results = { pass = "beaten", fail = true }
""")


@pytest.fixture
def game():
    return Game(PACK)


def sheet(game, who):
    return game.json(who)["sheet"]


def test_the_pack_is_sound():
    assert find_problems(PACK) == []


@pytest.mark.parametrize("grip", [0, 3, 9])
def test_the_odds_count_the_dice_that_are_beaten(game, grip):
    who = game.add("Ann", grip=grip)
    ways = [
        sum(die + grip > each for each in pair)
        for die in range(1, 7)
        for pair in product(range(1, 9), repeat=2)
    ]
    [offer] = [each for each in game.system.offers(game.table, who, None) if each.action == "climb"]
    assert [chance for _, chance in offer.odds] == [Fraction(ways.count(n), len(ways)) for n in (2, 1, 0)]


def test_a_step_can_replace_the_total_and_its_odds_are_shown_first(game):
    who = game.add("Ann", grip=0, luck=9)
    game.play("sight", who)
    assert "With luck: top 100% · ledge 0% · fall 0%" in game.start("climb", who).question.notes
    record = game.play("climb", who, answers=[[1, 4, 8], "trust"])
    assert (record.roll.dice, record.roll.total, record.roll.result) == ([1, 4, 8], 9, "top")
    assert game.text(record)[1:] == [
        "[1] +0 grip = 1 vs [4][8]",
        "Old Man height 0 m → 200 m; Old Man grade Easy → Hard",
    ]


def test_a_result_that_is_named_stands_where_no_roll_is_made(game):
    who = game.add("Ann", nerve=6)
    game.play("sight", who)
    assert game.play("climb", who).roll is None
    assert sheet(game, who)["peaks"] == {"Old Man": {"height": 2, "grade": "hard"}}


def test_a_roll_is_made_for_each(game):
    who = game.add("Ann")
    game.play("test-all", who, answers=[[2], [2], [2]])
    assert sheet(game, who)["luck"] == 3  # only the 3 beats a 2


def test_a_loose_spread_shares_out_what_is_left(game):
    found = sheet(game, game.add("Ann", wind=7))
    assert [found[key] for key in ("grip", "nerve", "wind")] == [2, 1, 7]


def test_items_of_one_name_stay_apart_and_an_inline_field_is_in_the_item(game):
    who = game.add("Ann", nerve=6)
    for _ in range(2):
        game.play("sight", who)
    first, second = (item["id"] for item in game.world.items(who, "peaks"))
    assert game.start("climb", who).question.open_options == ["old-man", second]
    game.play("climb", who, answers=["old-man"])
    assert [(item["id"], item["grade"]) for item in game.world.items(who, "peaks")] == [
        (first, "hard"),
        (second, "easy"),
    ]


def test_an_entry_brings_its_own_fields_and_takes_them_away(game):
    who = game.add("Ann", tool="rope", **{"rope.length": 2})
    game.adjust(who, **{"rope.cut": True, "mule.name": "Bess", "tool": "mule"})
    assert sheet(game, who)["gear"] == {
        "Rope": {"length": 2, "cut": True},
        "Mule": {"name": "Bess", "load": 1},
    }
    assert "Bess load: 1 → 4" in game.text(game.adjust(who, **{"mule.load": 4}))
    game.adjust(who, remove_tool="rope")
    game.adjust(who, tool="rope")
    assert sheet(game, who)["gear"]["Rope"] == {"length": 3}
    with pytest.raises(Refusal, match="ladder"):
        game.adjust(who, tool="ladder")


def test_a_cap_brings_down_what_a_max_would_refuse(game):
    who = game.add("Ann", luck=9, tool="rope")
    assert sheet(game, who)["luck"] == 8
    game.adjust(who, luck=9, tool="mule")
    assert sheet(game, who)["luck"] == 7
    with pytest.raises(Refusal, match="at most 9"):
        game.adjust(who, luck=10)
