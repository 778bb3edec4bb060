import random
import re
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product

import icepool

from journal_tui.nested import merged
from journal_tui.storage.packs import read_pack
from tests.support.boogie_knights import Boogie

SHIPPED = read_pack("boogie-knights")
STEPS = ("d4", "d6", "d8", "d10", "d12")
POOLS = [
    *((dice,) for dice in STEPS[1:]),
    *combinations_with_replacement(STEPS[1:], 2),
    ("d6", "d4"),
    ("d12+d4", "d8"),
    ("d12+d12+d4", "d12+d6"),
]
PENALTIES = (0, -1, -2, -3)


@cache
def die(pool):
    return sum(icepool.d(sides) for sides in pool)


def roller(game, name, pool, penalty):
    """An NPC whose brains and only quality make the pool, and whose cool of d4 makes the penalty."""
    ability, *quality = pool
    line = ", ".join([f"kung-fu d4, brains {ability}, cool d4", *(f"Knack {dice}" for dice in quality)])
    who = game.add(name, kind="npc", line=line)
    game.adjust(who, hp_cool=4 + penalty)
    return who, die(tuple(int(sides) for sides in re.findall(r"\d+", " ".join(pool)))) + penalty


def test_every_pool_and_penalty_against_every_number_agrees_with_icepool():
    for number, (pool, penalty) in enumerate(product(POOLS, PENALTIES)):
        game = Boogie(merged(SHIPPED, {"moves": {"unopposed": {"ask": {"dn": {"likely": number % 25}}}}}))
        who, total = roller(game, "Ann", pool, penalty)
        assert game.offer("unopposed", who).chance == total.probability(">=", number % 25)


def test_pairs_of_pools_and_penalties_agree_with_icepool():
    chance, game = random.Random(0), Boogie()
    people = [roller(game, str(at), *each) for at, each in enumerate(product(POOLS, PENALTIES))]
    for who, mine in people:
        other, theirs = chance.choice([pair for pair in people if pair[0] != who])
        odds, lead = dict(game.offer("extended", who, other).odds), mine - theirs
        assert (odds["success"], odds["tie"]) == (lead.probability(">", 0), lead.probability("==", 0))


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
