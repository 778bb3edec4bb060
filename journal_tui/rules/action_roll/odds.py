"""The results of action and progress rolls, and their exact odds."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product

from journal_tui.prose.phrases import percent

BEST_SCORE = 10
RESULTS = {"strong": "strong hit", "weak": "weak hit", "miss": "miss"}

Odds = tuple[tuple[str, Fraction], ...]


def action_score(die: int, modifier: int, momentum: int) -> int:
    return min((0 if die == -momentum else die) + modifier, BEST_SCORE)


def result_of(score: int, challenge: Sequence[int], bad_spot: bool = False) -> str:
    """From a bad spot, a result counts one step worse, unless it is a strong hit with a match."""
    beaten = sum(score > die for die in challenge)
    if bad_spot and beaten and not (beaten == 2 and challenge[0] == challenge[1]):
        beaten -= 1
    return ("miss", "weak", "strong")[beaten]


@lru_cache(maxsize=512)
def action_odds(modifier: int, momentum: int) -> Odds:
    """Before any burning of momentum."""
    return _odds([action_score(die, modifier, momentum) for die in range(1, 7)])


@lru_cache(maxsize=32)
def progress_odds(score: int, bad_spot: bool = False) -> Odds:
    return _odds([score], bad_spot)


def burning_odds(modifier: int, momentum: int) -> Odds:
    """For one who burns momentum whenever it helps."""
    return _odds([max(action_score(die, modifier, momentum), momentum) for die in range(1, 7)])


def describe(odds: Odds) -> str:
    return " · ".join(f"{name} {percent(chance)}" for name, chance in odds)


def _odds(scores: list[int], bad_spot: bool = False) -> Odds:
    pairs = list(product(range(1, 11), repeat=2))
    counts = Counter(result_of(score, pair, bad_spot) for score in scores for pair in pairs)
    return tuple((name, Fraction(counts[key], counts.total())) for key, name in RESULTS.items())
