import pytest

from journal_tui.errors import Refusal
from journal_tui.nested import merged
from journal_tui.storage.packs import read_pack
from tests.support.boogie_knights import FISTS, Boogie

TIRE = {"describe": "Change the tire.", "ability": "cool", "quality": "rodeo clown"}
BANDS = {4: (3, 2, 1), 6: (5, 3, 1), 8: (6, 3, 1), 10: (7, 4, 1), 12: (9, 5, 1)}
"""The lowest hit points of Hurt, Wounded and Messed Up."""


def prompts(game, record):
    return " ".join(game.table.fill(line.text) for line in record.lines if line.role == "prompt")


def test_the_description_comes_first_and_every_option_shows_its_chance(game):
    play, asked = game.start("unopposed", game.beau), []
    for answer in ("Change the tire.", 6, "cool", "none", [6]):
        asked.append(play.question.id)
        assert all("%" in option.detail for option in getattr(play.question, "options", ()))
        play.answer(answer)
    assert asked == ["describe", "dn", "ability", "quality", "dice"]
    assert "goes to Beau" in prompts(game, game.finish(play))


@pytest.mark.parametrize(
    ("dn", "faces", "result", "left"),
    [
        ("easy", [3, 3], "success", 6),
        (6, [3, 2], "failure", 5),
        (9, [3, 2], "failure", 4),
        ("heroic", [1, 1], "failure", 1),
    ],
)
def test_unopposed_succeeds_at_the_number_and_a_failure_may_hurt(game, dn, faces, result, left):
    record = game.play("unopposed", game.beau, answers=[faces], dn=dn, hurt="kung-fu", **TIRE)
    assert (record.roll.total, record.roll.result) == (sum(faces), result)
    assert game.sheet(game.beau)["hp"]["kung-fu"] == left


def test_a_simple_tie_is_rolled_again_and_the_winner_tells(game):
    play = game.start("simple", game.beau, game.cop, hurt="cool", **FISTS)
    play.answer([4, 4])
    assert play.question.again
    play.answer([2, 7])
    record = game.finish(play)
    assert (record.roll.dice, record.roll.result) == ([2], "failure")
    assert "goes to Cop" in prompts(game, record)
    assert game.sheet(game.beau)["hp"]["cool"] == 6


@pytest.mark.parametrize("sides", BANDS)
def test_the_wound_table(game, sides):
    game.adjust(game.cop, cool=f"d{sides}")
    bands = [
        (sides, "unhurt", 0),
        *zip(BANDS[sides], ("Hurt", "Wounded", "Messed Up"), (-1, -2, -3), strict=True),
    ]
    for left in range(1, sides + 1):
        game.adjust(game.cop, hp_cool=left)
        sheet = game.sheet(game.cop)
        assert (sheet["wounds"]["cool"], sheet["penalty"]) == next(
            band[1:] for band in bands if left >= band[0]
        )


@pytest.mark.parametrize(("worst_only", "modifier"), [(True, -2), (False, -3)])
def test_the_packs_ruling_says_which_penalties_count(worst_only, modifier):
    game = Boogie(merged(read_pack("boogie-knights"), {"values": {"worst-penalty-only": worst_only}}))
    game.adjust(game.beau, hp_kung_fu=5, hp_brains=4)
    roll = game.play("unopposed", game.beau, answers=[[4, 3]], dn=6, **TIRE).roll
    assert (roll.modifier, roll.total, roll.result) == (modifier, 7 + modifier, "failure")


def test_out_of_it_can_not_act_until_healed(game):
    game.adjust(game.beau, hp_brains=0)
    assert "Out of It" in game.offer("unopposed", game.beau).blocked
    for action in ("unopposed", "simple", "extended"):
        with pytest.raises(Refusal, match="Beau is Out of It in brains"):
            game.start(action, game.beau, game.cop)
    game.play("heal", game.beau, ability="brains", amount=1, reason="Coffee")
    assert game.play("unopposed", game.beau, answers=[[8, 1]], dn=6, **TIRE).roll.total == 6
    game.play("heal", game.beau, amount=99)
    assert game.sheet(game.beau)["hp"]["brains"] == 8


@pytest.mark.parametrize(
    ("settings", "faces", "reason"),
    [
        ({}, [8, 5], "A d4 has no face 5"),
        ({"quality": "Rodeo Clwon"}, [1, 1], "Did you mean “Rodeo Clown”"),
        ({"ability": "luck"}, [1, 1], "not a possible ability"),
        ({"dn": "tricky"}, [1, 1], "or one of easy, average"),
        ({"hurt": "pride"}, [1, 1], "not a possible hurt"),
    ],
)
def test_bad_input_is_refused_and_nothing_changes(game, settings, faces, reason):
    before = game.sheet(game.beau)
    with pytest.raises(Refusal, match=reason):
        game.play("unopposed", game.beau, answers=[faces], **({"dn": 18, "hurt": "cool"} | TIRE | settings))
    assert game.sheet(game.beau) == before


def test_an_npc_answers_in_kind_with_their_best_quality(game):
    play = game.start("simple", game.beau, game.cop, **TIRE)
    assert play.question.assume
    play.answer(play.question.default)
    assert play.question.sides == (8, 4, 4, 6)


def test_a_roll_relies_on_its_dice_and_its_wounds(game):
    """Only as what it read, so the continuity check speaks only if the roll would come out differently."""
    game.adjust(game.beau, hp_cool=7)
    record = game.play("unopposed", game.beau, answers=[[4, 3]], dn=6, **TIRE)
    for edit, broken in (
        ({"xp": 3}, 0),
        ({"hp_cool": 5}, 1),
        ({"hp_cool": 8}, 1),
        ({"cool": "d10", "hp_cool": 9}, 1),
    ):
        game.adjust(game.beau, **edit)
        assert [reliance.modifier for reliance in game.world.broken(record)] == [True] * broken
