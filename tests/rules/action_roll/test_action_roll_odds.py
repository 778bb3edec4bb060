import icepool
import pytest

from journal_tui.rules.action_roll.odds import action_odds, progress_odds


def beaten(score):
    die = icepool.map(lambda s, a, b: int(s > a) + int(s > b), score, icepool.d10, icepool.d10)
    return [die.probability(count) for count in (2, 1, 0)]


@pytest.mark.parametrize("momentum", [2, 0, -1, -6])
@pytest.mark.parametrize("modifier", [-1, 0, 3, 5, 9])
def test_action_odds_agree_with_icepool(modifier, momentum):
    score = (icepool.d6.map({-momentum: 0}) + modifier).clip(None, 10)
    assert [chance for _, chance in action_odds(modifier, momentum)] == beaten(score)


@pytest.mark.parametrize("score", range(11))
def test_progress_odds_agree_with_icepool(score):
    assert [chance for _, chance in progress_odds(score)] == beaten(score)


def test_from_a_bad_spot_only_a_match_is_a_strong_hit():
    # 6 beats five faces: 25 pairs, 5 of them matches.
    assert [chance * 100 for _, chance in progress_odds(6, True)] == [5, 20, 75]
