"""Opposed rolls, settings that settle a question, meters that keep their loss, and ties between factions."""

import tomllib
from fractions import Fraction
from itertools import product

import pytest

from journal_tui.errors import Refusal
from journal_tui.rules.checking.packs import find_problems
from tests.support.games import Game

PACK = tomllib.loads("""
format = 2
id = "duels"
title = "Duels"

[sheet]
might = { ladder = ["d4", "d6"], stacks = 2, for = ["pc", "npc"] }
vigor = { type = "meter", max = "sides(might)", keeps-loss = true, tone = { bad = "vigor < 2" } }
home = { options = { inn = { aliases = ["the tavern"] }, keep = {} }, editable = "vigor" }
spy = { type = "flag", secret = true }
arms = { one = "arm", fields.die = { ladder = ["d4", "d6"], required = true } }

[ties]
pact = { for = ["faction"], with = ["faction"], mutual = true, excludes = ["feud"] }
feud = { for = ["faction"], with = ["faction"], mutual = true, excludes = ["pact"] }
sworn = { for = ["faction"], with = ["pc"] }

[moves.duel]
ask.odds = { words = { very-long = 2 }, asked = true }
ask.arm = { from = "arms", optional = true, form = false, asked = "arms" }
on.loss.effects = [{ lose = "vigor", quiet = true }, { tell = "ouch.", brief = true }]
after = [{ title = "{me} loses" }]

[moves.duel.roll]
dice = "might"
against = "other.might"
against-add = "odds"
against-using = "might"
fractions = true
results = { win = "margin > 0", loss = true }

[moves.feint]
ask.quick = { type = "flag", form = false, asked = false }
ask.edge = { default = 1, form = "quick", add = "edge" }
roll.dice = "d6"
after = [{ tell = "A trick.", secret = true }]

[moves.boast]
effects = [{ when = "not given('describe')", refuse = "Say it first.", overridable = true }]
""")


@pytest.fixture
def game():
    game = Game(PACK)
    game.hero, game.foe = game.add("Hero", might="d6"), game.add("Foe", kind="npc", might="d6+d4")
    return game


def test_the_pack_is_sound():
    assert not find_problems(PACK)


def test_a_setting_settles_its_question_and_both_sides_count_in_the_odds(game):
    play = game.start("duel", game.hero, game.foe, odds="-3")
    wins = Fraction(sum(a > b + c - 3 for a, b, c in product(range(1, 7), range(1, 7), range(1, 5))), 144)
    assert (play.question.id, play.answers) == ("dice", [])
    assert f"({wins.numerator} in {wins.denominator})" in play.question.notes[-1]
    with pytest.raises(Refusal, match="not a possible arm"):
        game.start("duel", game.hero, game.foe, arm="spoon")


def test_a_word_stands_for_a_number_and_each_side_has_a_line(game):
    record = game.play("duel", game.hero, game.foe, ["Very long", [4, 1, 1]])
    title, mine, theirs, told = game.text(record)
    assert (title, mine, told, record.lines[-1].level) == ("Hero loses", "Hero [4] = 4", "ouch.", "brief")
    assert theirs.endswith("might +2 odds = 4")


def test_a_question_goes_in_the_rolls_form_only_while_its_test_holds(game):
    assert game.start("feint", game.hero).question.id == "edge"
    play = game.start("feint", game.hero, quick="yes")
    assert [field.key for field in play.question.extras] == ["edge", "bonus"]
    play.answer([3])
    record = game.finish(play)
    assert (record.roll.total, record.lines[-1].secret) == (4, True)


def test_a_meter_that_keeps_its_loss_follows_its_maximum(game):
    game.adjust(game.hero, vigor=1)
    assert [row.tone for row in game.system.sheet(game.table, game.hero) if row.label == "Vigor"] == ["bad"]
    for might, left in ("d6+d6", 7), ("d4", 0), ("d6", 2):
        game.adjust(game.hero, might=might)
        assert game.json(game.hero)["sheet"]["vigor"] == left


def test_an_option_has_aliases_and_a_field_may_be_closed_to_edits(game):
    game.adjust(game.hero, home="The Tavern", vigor=0)
    assert game.json(game.hero)["sheet"]["home"] == "inn"
    with pytest.raises(Refusal, match="no setting “home”"):
        game.adjust(game.hero, home="keep")


def test_an_item_takes_a_die_after_its_name_and_goes_when_that_is_emptied(game):
    game.adjust(game.hero, arm="Long Axe d6")
    assert game.json(game.hero)["sheet"]["arms"] == {"Long Axe": {"die": "d6"}}
    game.adjust(game.hero, **{"long-axe.die": ""})
    assert game.json(game.hero)["sheet"]["arms"] == {}


def test_an_edit_of_secrets_alone_is_a_secret_card(game):
    assert all(line.secret for line in game.adjust(game.hero, spy="yes").lines)
    assert [line.secret for line in game.adjust(game.hero, spy="no", vigor=3).lines] == [False, True, False]


def test_ties_hold_both_ways_exclude_each_other_and_are_edited_from_either_end(game):
    red, blue = game.add("Red", kind="faction"), game.add("Blue", kind="faction")
    game.adjust(red, blue, pact="yes")
    game.adjust(blue, red, feud="yes")
    game.adjust(game.hero, red, sworn="yes")
    assert [row.text for row in game.system.ties(game.table, red)] == ["feud", "sworn"]
    with pytest.raises(Refusal, match="both pact and feud"):
        game.adjust(red, blue, pact="yes", feud="yes")


def test_a_refusal_may_be_one_that_the_writer_can_override(game):
    with pytest.raises(Refusal, match="Say it first"):
        game.start("boast", game.hero)
    assert game.play("boast", game.hero, describe="Loudly").title
