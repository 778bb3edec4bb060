from fractions import Fraction as F

import pytest

from journal_tui.errors import Refusal
from tests.support.evenings import Evening, chances, sorted_faces


@pytest.fixture
def game(tmp_path):
    game = Evening(tmp_path, "forged-in-the-dark")
    game.add("Vex", "prowl=2", "skirmish=2", "finesse=1", "hunt=1", "sway=1")
    return game


def test_an_attribute_counts_its_actions_that_have_a_dot(game):
    assert game.sheet("Vex", "insight", "prowess", "resolve") == (1, 3, 1)


@pytest.mark.parametrize("dots", [["prowl=3"], ["prowl=2", "hunt=2", "sway=2", "wreck=2"]])
def test_creation_refuses_excess(game, dots):
    with pytest.raises(Refusal, match=r"above 2|8 dots"):
        game.add("Ash", *dots)


def test_a_desperate_push_to_a_critical(game):
    game.play("act", "action=prowl", "position=desperate", choose=["push"], dice=[6, 2, 6])
    assert game.last == ("critical", 6)
    assert game.sheet("Vex", "stress", "xp-prowess") == (2, 1)


def test_no_dots_keeps_the_lower_of_two(game):
    game.play("act", "action=wreck", dice=[6, 3])
    assert game.last == ("failure", 3)
    game.play("act", "action=wreck", dice=[6, 6])
    assert game.last == ("success", 6)


def test_harm_resisted(game):
    game.play("act", "action=skirmish", choose=["harm", "resist"], dice=[4, 1, 2, 4, 3])
    assert game.last == ("partial", 4)
    assert game.sheet("Vex", "stress", "harm-1", "harm-2") == (2, 1, 0)


def test_nine_stress_is_a_trauma_and_the_fourth_retires(game):
    game.adjust("Vex", "stress=7")
    game.play("resist", "attribute=insight", choose=["cold"], dice=[2])
    assert game.sheet("Vex", "stress", "trauma", "traumas", "retired") == (0, 1, ["cold"], False)
    game.adjust("Vex", "stress=8", "trauma=3")
    game.play("flashback", "cost=1", choose=["soft"])
    assert game.sheet("Vex", "trauma", "retired") == (4, True)


@pytest.mark.parametrize("pool", range(7))
def test_odds(game, pool):
    faces, kept = sorted_faces(*[6] * (pool or 2)), max if pool else min
    expected = chances(
        faces,
        critical=lambda dice: pool > 0 and dice.count(6) >= 2,
        success=lambda dice: kept(dice) == 6,
        partial=lambda dice: kept(dice) >= 4,
        failure=lambda dice: True,
    )
    assert game.odds("act", "Vex", action="wreck", bonus=pool) == expected
    worked = {0: [0, F(1, 36), F(2, 9), F(3, 4)], 2: [F(1, 36), F(5, 18), F(4, 9), F(1, 4)]}
    assert list(expected.values()) == worked.get(pool, list(expected.values()))


def test_an_assist_adds_a_die_and_can_break_the_helper(game):
    game.add("Ash", "stress=8")
    game.play("act", "action=hunt", actor="Vex", other="Ash", dice=[1, 6], choose=["haunted"])
    assert game.last == ("success", 6)
    assert (game.sheet("Ash", "stress", "trauma"), game.sheet("Vex", "stress")) == ((0, 1), 0)


@pytest.mark.parametrize(
    ("settings", "choose", "dice", "ticks"),
    [
        ([], [], [4, 1], 2),
        (["effect=limited"], [], [6, 1], 1),
        (["effect=great"], [], [6, 6], 5),
        (["effect=limited"], ["push-effect"], [6, 6], 3),
        (["effect=great"], [], [3, 1], 0),
    ],
)
def test_effect_ticks_a_clock(game, settings, choose, dice, ticks):
    game.play("act", "action=prowl", "clock=Vault:6", *settings, choose=choose, dice=dice)
    assert game.sheet("Vex", "clocks") == {"Vault": {"size": 6, "filled": ticks}}


def test_harm_costs_effect_then_a_die_then_needs_help(game):
    game.adjust("Vex", "harm-1=1", "harm-2=1", "clock=Vault:8")
    game.play("act", "action=prowl", "clock=Vault", dice=[6])
    assert game.sheet("Vex", "clocks")["Vault"]["filled"] == 1
    game.play("act", "action=prowl", "clock=Vault", "impaired=false", dice=[6, 1])
    assert game.sheet("Vex", "clocks")["Vault"]["filled"] == 3
    game.adjust("Vex", "harm-3=1")
    with pytest.raises(Refusal, match="needs help"):
        game.play("act", "action=prowl", dice=[6])
    game.play("act", "action=prowl", choose=["push-act"], dice=[6])
    assert game.sheet("Vex", "stress") == 2


def test_a_bargain_replaces_a_push(game):
    assert "The bargain: a witness" in game.play("act", "action=hunt", "bargain=a witness", dice=[1, 6])
    with pytest.raises(Refusal, match="in place of a push"):
        game.play("act", "action=hunt", "bargain=a witness", choose=["push"])


def test_harm_climbs_past_full_rows_and_armor_lessens_it(game):
    game.adjust("Vex", "harm-1=2", "harm-2=2", "healing=2", "armor=2")
    game.play("suffer", "level=2", choose=["armor", "armor"])
    assert game.sheet("Vex", "armor-used", "harm-3", "healing") == (2, 0, 2)
    game.play("suffer", "level=1")
    assert game.sheet("Vex", "harm-3", "healing", "dead") == (1, 0, False)
    game.play("suffer", "level=1")
    assert game.sheet("Vex", "dead") is True


def test_downtime(game):
    game.adjust("Vex", "stress=3", "trauma=1", "coin=1", "harm-2=1", "healing=3")
    game.play("recover", "quality=1", "friend=true", dice=[6, 2])
    assert game.sheet("Vex", "harm-1", "harm-2", "healing") == (1, 0, 2)
    game.play("train", "track=playbook")
    with pytest.raises(Refusal, match="already trained"):
        game.play("train", "track=playbook")
    game.play("project", "action=hunt", "clock=Key:4", dice=[5])
    assert game.sheet("Vex", "coin", "xp-playbook") == (0, 1)
    with pytest.raises(Refusal, match="1 coin"):
        game.play("vice")
    game.play("end-downtime")
    assert game.sheet("Vex", "stress") == 4
    game.play("vice", dice=[5])
    game.play("end-downtime")
    assert (game.sheet("Vex", "stress"), game.play("vice", dice=[1])[0][-12:]) == (0, "overindulged")


def test_load_and_advances(game):
    game.play("loadout", "load=3")
    game.play("carry", "weight=2")
    with pytest.raises(Refusal, match="carries 2 of a load of 3"):
        game.play("carry", "weight=2")
    game.adjust("Vex", "xp-prowess=12", "xp-playbook=8")
    game.play("advance", "action=prowl")
    with pytest.raises(Refusal, match="3 dots"):
        game.play("advance", "action=prowl")
    game.play("advance", "ability=Shadow")
    assert game.sheet("Vex", "prowl", "xp-prowess", "xp-playbook", "abilities") == (3, 6, 0, ["Shadow"])


def test_fortune_and_engagement(game):
    game.play("fortune", "pool=2", dice=[6, 6])
    assert game.last == ("critical", 6)
    game.play("engagement", "bonus=1", dice=[2, 5])
    assert game.last == ("risky", 5)


def test_the_end_of_a_score_pays_coin_and_playbook_xp(game):
    game.play("payoff", "share=4", "earned=2")
    assert game.sheet("Vex", "coin", "xp-playbook") == (4, 2)


def test_a_resistance_is_told_by_its_cost_as_it_never_fails(game):
    lines = game.play("resist", "attribute=insight", dice=[2])
    assert (lines[0], game.last) == ("Vex · Resist · Insight · at a high cost", ("failure", 2))


def test_a_critical_names_its_effect_once(game):
    lines = game.play("act", "action=prowl", "effect=limited", dice=[6, 6])
    assert lines[-1] == "You do it: standard effect"


def test_an_advance_says_what_it_takes(game):
    with pytest.raises(Refusal, match="6 XP of an attribute, or 8 playbook XP"):
        game.play("advance")
    game.adjust("Vex", "xp-prowess=6")
    assert game.question("advance").prompt == "Which action?"


def test_a_campaigns_clock_ticks_in_the_same_words_as_a_characters(game):
    game.play("clock", "name=Gate", "size=6")
    assert game.play("act", "action=prowl", "clock=Gate", dice=[6, 1])[-1] == "You do it: +2 Gate clock (2/6)"
