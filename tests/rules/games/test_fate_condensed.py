from fractions import Fraction as F

import icepool
import pytest

from journal_tui.errors import Refusal
from journal_tui.journal.finding.finding_moves import interpret
from journal_tui.journal.play import sheets
from tests.support.evenings import Evening, chances

FOUR_DICE = 4 @ icepool.Die([-1, 0, 1])
BLANK = [0, 0, 0, 0]
IDA = "fight=4 athletics=3 notice=3 physique=2 will=2 shoot=2 lore=1 drive=1 stealth=1 empathy=1"
DEFENCE = {"other": "Ghoul", "dice": [-1, -1, 0, 0, 0, 0, 1, 1]}


@pytest.fixture
def game(tmp_path):
    game = Evening(tmp_path, "fate-condensed")
    game.add("Ida", *IDA.split(), "stunt=Sniper:shoot:attack", "high-concept=Retired, but not really")
    game.add("Ghoul", "fight=4", "boxes=3", npc=True)
    return game


def shifts(margin):
    return chances(
        margin, style=lambda m: m >= 3, success=lambda m: m >= 1, tie=lambda m: m == 0, failure=lambda m: True
    )


def test_an_invoke_turns_a_failure(game):
    game.play("overcome", "skill=notice", "difficulty=4", choose=["invoke"], dice=[-1, 0, 0, 1])
    assert (game.last, game.sheet("Ida", "fate-points")) == (("success", 5), 2)


def test_a_hit_that_stress_cannot_take(game):
    game.play("defend", "skill=athletics", "their-skill=fight", **DEFENCE)
    assert (game.last, game.sheet("Ida", "taken-out", "physical")) == (("failure", 1), (True, 0))


def test_a_consequence_absorbs_and_gives_the_foe_an_invoke(game):
    game.play(
        "defend",
        "skill=athletics",
        "their-skill=fight",
        "consequence=Torn, bleeding",
        choose=["moderate"],
        **DEFENCE,
    )
    assert game.sheet("Ida", "taken-out", "physical", "moderate", "mild") == (
        False,
        1,
        "Torn, bleeding",
        None,
    )
    assert game.sheet("Ghoul", "free") == {"Torn, bleeding": 1}
    game.play(
        "defend",
        "skill=athletics",
        "their-skill=fight",
        other="Ghoul",
        dice=[1, 1, 0, 0, *BLANK],
        choose=["their-invoke"],
    )
    assert (game.sheet("Ida", "physical"), game.sheet("Ghoul", "free")) == (2, {})
    game.play("concede")
    assert game.sheet("Ida", "fate-points") == 5


def test_odds(game):
    odds = game.odds("overcome", "Ida", skill="notice", difficulty=2)
    assert odds == shifts(FOUR_DICE + 3 - 2)
    assert list(odds.values()) == [F(5, 27), F(35, 81), F(16, 81), F(5, 27)]
    opposed = game.odds("attack", "Ida", "Ghoul", skill="shoot", their_skill="fight", stunt="sniper")
    assert opposed == shifts(FOUR_DICE + 2 + 2 - (FOUR_DICE + 4))


def test_an_aspect_is_paid_for_once_a_roll(game):
    twice = {"choose": ["invoke", "reroll"], "dice": [-1, -1, -1, -1, 1, 1, 1, 0]}
    with pytest.raises(Refusal, match="only once"):
        game.play("overcome", "skill=lore", "using=Tired", "using=tired", **twice)
    game.play("overcome", "skill=lore", "using=Tired", "using=Retired, but not really", **twice)
    assert (game.last, game.sheet("Ida", "fate-points", "boosts")) == (("style", 6), (1, 1))


def test_free_invokes_go_before_boosts(game):
    game.play("create-advantage", "skill=notice", "aspect=On Fire: badly", "difficulty=0", dice=BLANK)
    game.play("create-advantage", "skill=notice", "aspect=Dark", "difficulty=3", dice=BLANK)
    assert game.sheet("Ida", "free", "boosts") == ({"On Fire: badly": 2}, 1)
    game.play("overcome", "skill=lore", "difficulty=6", dice=BLANK, choose=["free-invoke"] * 3)
    assert (game.last, game.sheet("Ida", "free", "boosts")) == (("success", 7), ({}, 0))


def test_attacks(game):
    with pytest.raises(Refusal, match="Sniper is for"):
        game.play("attack", "skill=fight", "stunt=Sniper", "difficulty=0")
    game.play(
        "attack", "skill=shoot", "stunt=Sniper", "difficulty=0", other="Ghoul", dice=BLANK, choose=["ease"]
    )
    assert (game.sheet("Ghoul", "physical", "taken-out"), game.sheet("Ida", "boosts")) == ((3, False), 1)
    game.play("attack", "skill=fight", "difficulty=3", other="Ghoul", dice=BLANK)
    assert game.sheet("Ghoul", "taken-out") is True
    game.play("end-scene")
    assert (game.sheet("Ghoul", "physical", "taken-out"), game.sheet("Ida", "boosts")) == ((0, False), 0)


def test_recovery_takes_a_whole_scene_a_whole_session_or_a_major_milestone(game):
    game.add("Doc", "academics=4", npc=True)
    game.adjust("Ida", "mild=Winded", "moderate=Sprain", "severe=Broken leg")
    game.play("treat", "slot=mild", dice=[1, 1, 0, 0])
    assert game.last == ("failure", 3)
    for slot in ("mild", "moderate"):
        game.play("treat", f"slot={slot}", other="Doc", dice=BLANK)
    for action, slot in (("end-scene", "mild"), ("milestone", "moderate")):
        game.play(action)
        assert game.sheet("Ida", slot)
        game.play(action)
        assert game.sheet("Ida", slot) is None
    game.play("milestone", "major=true")
    assert game.sheet("Ida", "severe")
    game.play("milestone", "major=true")
    assert game.sheet("Ida", "severe") is None


def test_milestones(game):
    game.play("compel", choose=["refuse"])
    game.play("milestone", "first=fight", "second=lore", choose=["swap"])
    assert game.sheet("Ida", "fate-points", "fight", "lore") == (3, 1, 4)
    with pytest.raises(Refusal, match="more skills at 2 than at 1"):
        game.play("milestone", "major=true", "skill=drive")
    game.play("milestone", "major=true", "skill=crafts")
    game.play("milestone", "major=true", "skill=drive")
    assert game.sheet("Ida", "crafts", "drive") == (1, 2)


def test_creation(game):
    stunts = [f"stunt=Knack {number}:lore:overcome" for number in range(6)]
    game.add("Bo", *stunts[:5])
    assert game.sheet("Bo", "refresh", "fate-points") == (1, 1)
    for excess in (stunts, ["fight=4", "lore=4"], ["fight=5"], ["aspect=a", "aspect=b", "aspect=c"]):
        with pytest.raises(Refusal):
            game.add("Cy", *excess)


def test_a_compel_names_its_aspect(game):
    assert game.play("compel", "aspect=Owes everyone", choose=["accept"])[0] == "Ida · Compel · Owes everyone"


def test_the_form_counts_the_skills_that_are_left_to_place(game):
    given = [("fight", "4"), ("notice", "3"), ("will", "1")]
    status = game.campaign.referee.game.creation_status("pc", given)
    assert status.startswith("Skills left: one at 3, three at 2 and three at 1.")


@pytest.mark.parametrize("move", ["overcome", "create-advantage", "attack", "defend"])
def test_a_name_after_an_action_is_the_opposition(game, move):
    table = sheets.state_at(game.campaign, game.spot)
    referee, ida = game.campaign.referee, table.require("Ida")
    (offer, *_), _, _ = interpret(referee, table, ida, referee.offers(table, ida), f"{move} Ghoul")
    assert (offer.action, offer.other) == (move, table.require("Ghoul"))


def test_a_boost_is_spent_without_a_name_while_a_free_invoke_is_kept(game):
    game.play("create-advantage", "skill=notice", "aspect=Dark", "difficulty=2", dice=BLANK)
    game.play("attack", "skill=fight", "difficulty=4", dice=BLANK)
    question = game.question("overcome", "skill=lore", dice=BLANK, answers=["free-invoke"])
    assert [option.label for option in question.options][:2] == ["Dark", "A boost"]
    game.play("overcome", "skill=lore", "using=boost", dice=BLANK, choose=["free-invoke"])
    assert (game.last, game.sheet("Ida", "free", "boosts")) == (("success", 3), ({"Dark": 1}, 0))


def test_a_fate_point_can_invoke_the_scene_or_the_foe(game):
    game.adjust("Ghoul", "aspect=Slow")
    game.play("create-advantage", "skill=notice", "aspect=Dark", "difficulty=2", dice=BLANK)
    settings = ("skill=fight", "their-skill=fight")
    question = game.question("attack", *settings, other="Ghoul", dice=BLANK * 2, answers=["invoke"])
    assert [option.label for option in question.options][:3] == ["Retired, but not really", "Dark", "Slow"]


def test_the_form_points_out_a_stunt_that_fits(game):
    assert "Sniper could add +2" in " ".join(game.question("attack", "skill=shoot", answers=[None]).notes)


def test_a_consequence_is_treated_once_and_its_end_is_told(game):
    game.adjust("Ida", "mild=Winded")
    game.play("treat", dice=[1, 1, 1, 1])
    with pytest.raises(Refusal, match="no consequence to treat"):
        game.play("treat")
    game.play("end-scene")
    assert "Ida: gets over “Winded”" in " ".join(game.play("end-scene"))
