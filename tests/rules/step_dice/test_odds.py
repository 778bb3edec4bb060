from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product

import icepool

from journal_tui.rules.step_dice.odds import oppose, reach

STEPS = (4, 6, 8, 10, 12)
POOLS = [
    *((sides,) for sides in STEPS),
    *combinations_with_replacement(STEPS, 2),
    (12, 4, 8),
    (12, 12, 4, 12, 6),
]
PENALTIES = (0, -1, -2, -3)


@cache
def die(pool):
    return sum(icepool.d(sides) for sides in pool)


def test_every_pool_and_penalty_against_every_number_agrees_with_icepool():
    for pool, penalty in product(POOLS, PENALTIES):
        total = die(pool) + penalty
        for number in range(sum(pool) + 2):
            assert reach(pool, penalty, number) == total.probability(">=", number)


def test_every_pair_of_pools_and_penalties_agrees_with_icepool():
    for mine, theirs in product(POOLS, POOLS):
        lead = die(mine) - die(theirs)
        for penalty, their_penalty in product(PENALTIES, PENALTIES):
            gap = their_penalty - penalty
            expected = lead.probability(">", gap), lead.probability("==", gap)
            assert oppose(mine, penalty, theirs, their_penalty) == expected


def test_the_published_tire_and_password(game):
    for ability, quality, sides, chance in (
        ("cool", "Rodeo Clown", (8, 4), Fraction(22, 32)),
        ("brains", "Ex-Con Banjo Player", (8, 6), Fraction(38, 48)),
    ):
        play = game.start("unopposed", game.beau, describe="", dn=6, ability=ability)
        option = next(option for option in play.question.options if option.label == quality)
        play.answer(quality)
        exact = f"{chance.numerator} in {chance.denominator}"
        assert play.question.sides == sides
        assert exact in option.detail
        assert exact in play.question.notes[-1]


def test_offers_count_both_sides_wounds_and_rerolled_ties(game):
    game.adjust(game.beau, hp_cool=7)
    game.adjust(game.cop, hp_cool=1)
    lead = (die((8, 6)) - 1) - (die((6, 6)) - 3)  # brains and a d6 quality, met in kind
    assert game.offer("extended", game.beau, game.cop).chance == lead.probability(">", 0)
    assert game.offer("simple", game.beau, game.cop).chance == lead.reroll([0], depth="inf").probability(
        ">", 0
    )
