from fractions import Fraction as F

import icepool
import pytest

from journal_tui.errors import Refusal
from tests.support.evenings import Evening, chances


@pytest.fixture
def game(tmp_path):
    game = Evening(tmp_path, "24xx")
    game.add("Kit", "skill=Stealth:d8", "item=Vest:1")
    return game


def highest(*sides):
    best = icepool.highest([icepool.d(count) for count in sides])
    return chances(
        best, success=lambda face: face >= 5, setback=lambda face: face >= 3, disaster=lambda face: True
    )


def test_help_adds_a_die(game):
    game.play("risk", "skill=Stealth", "help=true", dice=[2, 5])
    assert game.last == ("success", 5)


def test_odds(game):
    odds = game.odds("risk", "Kit", skill="stealth", help=True)
    assert (odds, list(odds.values())) == (highest(8, 6), [F(2, 3), F(1, 4), F(1, 12)])
    game.add("Ro", "skill=Guns:d12", npc=True)
    assert game.odds("risk", "Kit", "Ro", hindered=True, help=True, their_skill="guns") == highest(4, 6, 12)


def test_without_the_skill_it_is_a_d6(game):
    for settings in ([], ["skill=Juggling"]):
        game.play("risk", *settings, dice=[6])
        assert game.card.record.roll.sides == [6]


def test_a_deadly_setback_injures(game):
    game.play("risk", "deadly=true", dice=[3])
    assert (game.last, game.sheet("Kit", "injured", "items")) == (("setback", 3), (True, {"Vest": 1}))


def test_a_break_spares_only_the_actor(game):
    game.add("Ro", npc=True)
    game.play("risk", "deadly=true", other="Ro", dice=[2, 1], choose=["break"])
    assert (game.sheet("Kit", "injured", "dead", "items"), game.sheet("Ro", "dead")) == (
        (False, False, {"Vest": 0}),
        True,
    )
    with pytest.raises(Refusal, match="nothing is left to break"):
        game.play("risk", "deadly=true", dice=[3], choose=["break"])


def test_the_end_of_a_job(game):
    game.play("end-job", "skill=Stealth", dice=[4])
    assert game.sheet("Kit", "skills", "credits") == ({"Stealth": "d10"}, 6)
    game.play("end-job", "skill=Piloting", dice=[1])
    assert game.sheet("Kit", "skills", "credits") == ({"Stealth": "d10", "Piloting": "d8"}, 7)


def test_jobs_luck_and_shopping(game):
    game.play("find-job", dice=[1, 5], choose=["reroll"])
    assert game.last == ("choice", 5)
    game.play("luck", dice=[4])
    assert game.last == ("signs", 4)
    game.play("buy", "item=Hardsuit:3:bulky")
    assert game.sheet("Kit", "credits", "items") == (0, {"Vest": 1, "Hardsuit": 3})
    with pytest.raises(Refusal, match="takes 1 credit"):
        game.play("buy", "item=Rope")


def test_five_skill_steps_at_most(game):
    game.add("Ro", "skill=Guns:d12", "skill=Talk:d10")
    with pytest.raises(Refusal, match="6 skill steps"):
        game.add("Su", "skill=Guns:d12", "skill=Talk:d12")


def test_a_card_says_which_die_and_how_deadly_and_an_injury_can_heal(game):
    lines = game.play("risk", "skill=Stealth", "deadly=true", dice=[3])
    assert lines[:3] == ["Kit · Take a Risk · Stealth · deadly · setback", "[3] on a d8", "Now injured"]
    game.play("recover")
    assert game.sheet("Kit", "injured") is False
    with pytest.raises(Refusal):
        game.play("recover")


def test_a_repair_gives_back_all_of_an_items_breaks(game):
    game.play("buy", "item=Hardsuit:3:bulky")
    for _ in range(3):
        game.play("risk", "deadly=true", "item=Hardsuit", dice=[1], choose=["break"])
    assert game.sheet("Kit", "items") == {"Vest": 1, "Hardsuit": 0}
    game.play("repair")
    assert game.sheet("Kit", "items") == {"Vest": 1, "Hardsuit": 3}


def test_a_card_says_whose_each_die_is(game):
    game.add("Ro", "skill=Guns:d12", npc=True)
    lines = game.play("risk", "skill=Stealth", "help=true", "their-skill=Guns", other="Ro", dice=[2, 3, 11])
    assert lines[1] == "[2] or [3] or [11] (d8, help d6, Ro d12) = 11"
    game.play("risk", other="Ro", dice=[2, 3])
    assert game.card.record.roll.sides == [6, 6]


def test_the_best_offer_of_work_is_not_rerolled_and_the_dead_do_no_work(game):
    with pytest.raises(Refusal):
        game.play("find-job", dice=[5, 1], choose=["reroll"])
    game.play("risk", "deadly=true", dice=[1])
    for action in ("find-job", "end-job", "buy"):
        with pytest.raises(Refusal, match="Kit is dead"):
            game.play(action)


def test_three_dice_are_asked_for_as_one_choice_of_the_highest(game):
    game.add("Ro", npc=True)
    assert game.question("risk", "skill=Stealth", "help=true", other="Ro").prompt == "Roll max(d8, d6, d6)"
