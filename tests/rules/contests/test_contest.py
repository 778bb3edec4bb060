import random
import re

import pytest

from journal_tui.errors import Refusal
from journal_tui.rules.interface.play import roll
from journal_tui.rules.interface.questions import Choose, Dice, Who
from tests.support.boogie_knights import Boogie


def picture(game, width=76, height=18):
    return ["".join(text for text, _ in row) for row in game.system.view(game.table, width, height).rows]


@pytest.mark.parametrize(
    ("faces", "result", "mine", "theirs"),
    [((4, 4), "tie", 6, 8), ((4, 1), "success", 6, 7), ((5, 1), "success", 6, 6), ((1, 8), "failure", 4, 8)],
)
def test_the_higher_total_deals_damage_by_the_margin(game, faces, result, mine, theirs):
    assert game.punch(game.beau, game.cop, *faces).roll.result == result
    assert [game.sheet(who)["hp"]["kung-fu"] for who in (game.beau, game.cop)] == [mine, theirs]


def test_each_target_defaults_to_its_attackers_ability(game):
    game.punch(game.beau, game.cop, 1, 2, ability="cool")
    game.punch(game.beau, game.cop, 1, 2, their_target="brains")
    game.punch(game.beau, game.cop, 3, 1, ability="cool")
    game.punch(game.beau, game.cop, 3, 1, target="brains")
    assert game.sheet(game.beau)["hp"] == {"kung-fu": 5, "brains": 7, "cool": 8}
    assert game.sheet(game.cop)["hp"] == {"kung-fu": 8, "brains": 5, "cool": 3}


def test_the_next_round_asks_only_for_a_quick_roll_from_either_side(game):
    game.punch(game.beau, game.cop, 2, 2, 4, quality="Rodeo Clown")
    for who, sides in ((game.beau, (6, 4, 8)), (game.cop, (8, 6, 4))):
        offer = game.offer("extended", who)
        play = game.start(offer.action, who, offer.other, describe="", **offer.settings)
        assert (offer.standing, play.question.quick, play.question.sides) == ("next", True, sides)


def test_the_contest_ends_when_a_side_is_out_and_the_next_starts_afresh(game):
    game.adjust(game.cop, hp_kung_fu=1)
    assert "The contest is over: Beau wins" in game.text(game.punch(game.beau, game.cop, 6, 1))
    assert (game.contest(), game.sheet(game.cop)["hp"]["kung-fu"]) == (None, 0)
    game.play("heal", game.beau, game.cop, amount=1)
    assert game.offer("extended", game.beau).standing == "plain"
    game.punch(game.cop, game.beau, 4, 1)
    assert game.contest()["round"] == 1


def test_several_to_a_side_and_yielding(game):
    ann, goon = game.add("Ann", music_quality="Tuba"), game.add("Goon", kind="npc", cool="d6")
    game.punch(game.beau, game.cop, 1, 1)
    game.punch(goon, ann, 1, 1)
    assert game.contest()["sides"] == [["Beau", "Ann"], ["Cop", "Goon"]]
    game.play("yield", ann, yielding="alone")
    with pytest.raises(Refusal, match="has yielded"):
        game.punch(ann, goon, 1, 1)
    game.play("join", ann, side="Beau")
    assert "The contest is over: Beau and Ann win" in game.text(game.play("yield", goon, yielding="side"))
    with pytest.raises(Refusal, match="no contest"):
        game.play("yield", game.beau)


def test_the_tracker_shows_everyone_within_its_space(game):
    for number in range(10):
        game.punch(
            game.beau, game.add(f"Agent {number} of the Long Gray Line", kind="npc", cool="d12+d4"), 2, 1
        )
    rows = picture(game)
    assert len(rows) <= 18
    assert max(map(len, rows)) <= 76
    assert [word for word in rows[12].split() if "/" in word] == ["5/6", "6/6", "16/16"]
    assert rows[12].endswith("Hurt -1")
    assert re.match(r"Round 10.*: Beau 6/8/8 vs Agent 0", game.system.status(game.table))


@pytest.mark.parametrize("seed", range(10))
def test_any_brawl_ends_with_hit_points_in_range(seed):
    game, chance = Boogie(), random.Random(seed)
    other = game.cop
    while other or game.contest():
        play, other = game.start("extended", game.beau, other), None
        while question := play.question:
            match question:
                case Dice():
                    play.answer(roll(question, chance))
                case Choose():
                    play.answer(chance.choice(question.open_options))
                case _:
                    play.answer(question.default if isinstance(question, Who) else None)
        game.finish(play)
    assert sorted(min(game.sheet(who)["hp"].values()) > 0 for who in (game.beau, game.cop)) == [False, True]
    assert picture(game)[-1].startswith("Over: ")
