import icepool
import pytest

from tests.support.datasworn import pack
from tests.support.games import Game

PACK = pack()


def beaten(score):
    die = icepool.map(lambda s, a, b: int(s > a) + int(s > b), score, icepool.d10, icepool.d10)
    return [die.probability(count) for count in (2, 1, 0)]


def odds(action, ticks=None, **sheet):
    game = Game(PACK)
    who = game.add("Wren", **sheet)
    if ticks is not None:
        game.play("start-progress", who, name="Pike", rank="epic", kind="combat")
        game.adjust(who, **{"ticks.pike": ticks})
    [offer] = [offer for offer in game.system.offers(game.table, who, None) if offer.action == action]
    return [chance for _, chance in offer.odds]


@pytest.mark.parametrize("momentum", [2, 0, -1, -6])
@pytest.mark.parametrize("modifier", [-1, 0, 3, 5, 9])
def test_action_odds_agree_with_icepool(modifier, momentum):
    score = (icepool.d6.map({-momentum: 0}) + modifier).clip(None, 10)
    assert odds("rest", heart=0, forward=modifier, momentum=momentum) == beaten(score)


@pytest.mark.parametrize("score", range(11))
def test_progress_odds_agree_with_icepool(score):
    assert odds("take-decisive-action", score * 4, position="in control") == beaten(score)


def test_from_a_bad_spot_only_a_match_is_a_strong_hit():
    # 6 beats five faces: 25 pairs, 5 of them matches.
    assert [chance * 100 for chance in odds("take-decisive-action", 24, position="in a bad spot")] == [
        5,
        20,
        75,
    ]


def test_the_roll_gives_its_odds_with_burning_too():
    game = Game(PACK)
    notes = game.start("rest", game.add("Wren", heart=1, momentum=9)).question.notes
    assert "Burning 9 momentum: strong hit 64% · weak hit 32% · miss 4%" in notes  # 9 beats 8 faces of 10
