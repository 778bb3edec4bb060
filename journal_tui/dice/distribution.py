"""The exact odds of any expression, or a quick refusal where they would take too long."""

from collections import defaultdict
from math import comb

from journal_tui.dice.odds import Odds, Ways, added, as_odds, repeated
from journal_tui.dice.terms import MOST_EXPLOSIONS, Constant, Negation, Operation, Pool, Term, operate
from journal_tui.errors import Refusal

PATIENT = 6_000_000
"""Roughly how many multiplications we will do: a second or two."""

AT_A_KEYSTROKE = 100_000

_MOST_BITS = 13_000  # Python refuses to print a number much longer than this
_COST_OF_A_FRACTION = 30

_Outcomes = dict[tuple[int, int], int]
"""The ways for one die to end on each sum and score. They differ when successes are counted."""


def odds_of(term: Term, effort: int = PATIENT) -> Odds:
    counter = Counting(effort)
    ways = counter.ways(term)
    counter.spend(len(ways) * _COST_OF_A_FRACTION, _bits(ways))
    return as_odds(ways)


def totals_of(term: Term) -> list[int]:
    """Every total that can come up, lowest first."""
    return sorted(Counting(PATIENT).ways(term))


def _bits(ways: Ways) -> int:
    return sum(ways.values()).bit_length()


class Counting:
    """Counts the ways in which dice can fall, for as long as its effort lasts."""

    def __init__(self, effort: int) -> None:
        self._left = effort

    def spend(self, steps: int, bits: int = 0) -> None:
        """Called before the work, so that a refusal costs nothing."""
        self._left -= steps * (1 + bits // 700)
        if self._left < 0 or bits > _MOST_BITS:
            raise Refusal("That roll has too many outcomes to work out its exact odds.")

    def ways(self, term: Term) -> Ways:
        match term:
            case Constant():
                return {term.value: 1}
            case Negation():
                return {-total: ways for total, ways in self.ways(term.term).items()}
            case Pool():
                return self._pool(term)
            case Operation():
                return self._operation(term.sign, self.ways(term.left), self.ways(term.right))

    def _operation(self, sign: str, left: Ways, right: Ways) -> Ways:
        self.spend(len(left) * len(right) * (1 if sign == "+" else 3), _bits(left) + _bits(right))
        if sign == "+":
            return added(left, right)
        ways: Ways = defaultdict(int)
        for first, first_ways in left.items():
            for second, second_ways in right.items():
                ways[operate(sign, first, second)] += first_ways * second_ways
        return ways

    def _pool(self, pool: Pool) -> Ways:
        if pool.count == 0 or pool.keep == 0:
            return {0: 1}
        outcomes = self.die(pool)
        scores: Ways = defaultdict(int)
        for (_, score), ways in outcomes.items():
            scores[score] += ways
        bits = _bits(scores) * pool.count
        if pool.keep is not None and pool.keep < pool.count:
            return self._kept(pool, pool.keep, outcomes, bits)
        if pool.count > 1:
            self.spend((max(scores) - min(scores)) * pool.count * len(scores), bits)
        return repeated(scores, pool.count)

    def die(self, pool: Pool) -> _Outcomes:
        self.spend(len(pool.values()) * 10)
        throw = _one_throw(pool)
        every = sum(throw.values())
        ended: _Outcomes = defaultdict(int)
        going: _Outcomes = {(0, 0): 1}
        for left in range(MOST_EXPLOSIONS if pool.explode else 0, -1, -1):
            self.spend(len(going) * len(throw) * 4)
            before, going = going, defaultdict(int)
            for (total, score), ways in before.items():
                for value, value_ways in throw.items():
                    outcome = total + value, score + pool.score(value)
                    if left and pool.explode and pool.explode.met_by(value):
                        going[outcome] += ways * value_ways
                    else:
                        ended[outcome[0], pool.die_score(*outcome)] += ways * value_ways * every**left
        return ended

    def _kept(self, pool: Pool, keep: int, outcomes: _Outcomes, bits: int) -> Ways:
        """Goes through the outcomes from the most wanted down, placing some of the dice on each."""
        worse, reach = sum(outcomes.values()), pool.skip + keep
        result: Ways = defaultdict(int)
        by_placed: list[Ways] = [defaultdict(int) for _ in range(reach)]
        by_placed[0][0] = 1
        for (_, score), ways in sorted(outcomes.items(), reverse=not pool.keep_lowest):
            worse -= ways
            for placed in range(reach - 1, -1, -1):
                totals, free, wanted = by_placed[placed], pool.count - placed, reach - placed
                skipped = max(0, pool.skip - placed)
                self.spend((len(totals) + 20) * wanted * 2, bits)
                filling = (ways + worse) ** free
                for more in range(wanted):
                    placings = comb(free, more) * ways**more
                    filling -= placings * worse ** (free - more)
                    if more:
                        _add_shifted(
                            by_placed[placed + more], totals, max(0, more - skipped) * score, placings
                        )
                _add_shifted(result, totals, (wanted - skipped) * score, filling)
        return result


def _add_shifted(into: Ways, totals: Ways, shift: int, factor: int) -> None:
    for total, ways in totals.items():
        into[total + shift] += ways * factor


def _one_throw(pool: Pool) -> Ways:
    """One die's values once rerolls are done."""
    values = pool.values()
    rerolled = set(filter(pool.reroll.met_by, values)) if pool.reroll else set()
    if pool.reroll_once:
        return {value: len(rerolled) + (0 if value in rerolled else len(values)) for value in values}
    return {value: 1 for value in values if value not in rerolled}
