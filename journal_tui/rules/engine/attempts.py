"""A roll before and after its dice fall: what is rolled, which result that makes, and the exact odds."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from copy import copy
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import prod
from typing import Any

from msgspec.structs import replace

from journal_tui.dice.features import Feature, joint_ways
from journal_tui.dice.terms import Constant, Operation, Pool, Term, pools, written
from journal_tui.errors import Refusal
from journal_tui.prose.phrases import percent
from journal_tui.rules.engine import modifiers
from journal_tui.rules.engine.expressions.functions import FUNCTIONS
from journal_tui.rules.engine.expressions.scope import Scope
from journal_tui.rules.engine.expressions.syntax import PackFault, parse, walk
from journal_tui.rules.engine.expressions.values import (
    Thing,
    Value,
    as_term,
    combined,
    held,
    is_true,
    words,
)
from journal_tui.rules.engine.obstacles import sheet_of
from journal_tui.rules.engine.pack import RollRule
from journal_tui.rules.engine.rulebook import field_name, modifier_rules, pools_of, results_of, tests_of
from journal_tui.rules.engine.sheets import EFFORT
from journal_tui.rules.engine.showing import AGAINST, CARD, DICE, FROM_DICE, NAMES, VERSUS, Showing
from journal_tui.rules.engine.waiting import FollowUp
from journal_tui.rules.interface.wording import from_id
from journal_tui.story.records import Modifier

OURS = ""
"""The side of a roll that isn't `against`."""
AT_A_GLANCE, BEFORE_A_ROLL = 80_000, 600_000
"""The effort that odds may take: in a list of moves or options, and in the roll's own form."""
_MOST_REMEMBERED = 5_000


class _Unforeseen(Exception):
    """A test asks about the dice something that their odds weren't counted for."""


class Attempt:
    def __init__(self, scope: Scope, key: str, follow_up: FollowUp | None = None) -> None:
        me = sheet_of(scope)
        self.key, self.rules = key, me.rules
        self.rule = rule = me.rules.roll_of(key) or RollRule()
        self.deck = me.deck(rule.draw) if rule.draw else None
        self.cards = self.deck.left() if self.deck else []
        self.results = results_of(rule)
        self.modifiers = list(self._standing(scope, follow_up))
        self.modifier = sum(modifier.amount for modifier in self.modifiers)
        if rule.max_modifier is not None:
            self.modifier = min(self.modifier, rule.max_modifier)
        if rule.min_modifier is not None:
            self.modifier = max(self.modifier, rule.min_modifier)
        self.names: dict[str, Value] = dict.fromkeys(("modifier", rule.adds_to or "modifier"), self.modifier)
        self.scope = scope.inner(self.names)
        self.terms = {name: as_term(self.scope.value(formula)) for name, formula in pools_of(rule).items()}
        self.own = list(self.terms)
        against = self.scope.value(rule.against)
        self.settled = rule.against is None or held(against) is not None
        """False while it isn't known what it is against."""
        if rule.against is not None:
            self.terms[AGAINST] = as_term(against)
        if rule.versus:
            self.terms[VERSUS] = as_term(self.scope.value(rule.versus))
        self.total: int | None = None
        """What a step has put in place of the total."""
        theirs = list(modifiers.worked_out(self.scope, rule.against_add)) if self.settled else []
        self.late: dict[str, list[Modifier]] = {OURS: [], AGAINST: theirs}
        """What offers have added to each side since the dice fell, after the other side's own modifiers."""

    def _standing(self, scope: Scope, follow_up: FollowUp | None) -> Iterator[Modifier]:
        rules = modifier_rules(self.rule.add)
        yield from modifiers.worked_out(scope, [rule for rule in rules if rule.when is True])
        if not self.rule.bare:
            yield from modifiers.from_sheets(scope, sheet_of(scope))
        yield from modifiers.worked_out(scope, [rule for rule in rules if rule.when is not True])
        if follow_up and follow_up.at:
            yield Modifier(follow_up.at, "follow-up")
        for key, ask in self.rules.asks_of(self.key).items():
            if ask.add and is_true(value := scope.lookup(key)):
                reason = words(value) if isinstance(held(value), Thing) else field_name(key, ask).lower()
                yield from modifiers.worked_out(scope, ask.add, reason)

    def grow(self, names: list[str]) -> None:
        """Takes in the dice that these pools have gained since they were thrown, as a push's stress die."""
        for name, formula in pools_of(self.rule).items():
            was, now = self.terms[name], as_term(self.scope.value(formula))
            if name in names and isinstance(was, Pool) and isinstance(now, Pool) and now.count > was.count:
                self.terms[name] = replace(was, count=now.count)

    @property
    def reasons(self) -> str:
        return modifiers.in_words(self.modifiers, self.modifier)

    @property
    def formula(self) -> str:
        """The actor's side, in notation."""
        dice = ", ".join(written(self.terms[name]) for name in self.own if self.terms[name] != Constant(0))
        dice = dice or ("0" if self.own and self.rule.versus else "")
        added = (self.modifiers or self.modifier) and not self.rule.adds_to
        return f"{dice}{self.modifier:+}" if added else dice

    @property
    def two_sided(self) -> bool:
        """Whether someone else rolls too, and the pack says with what."""
        return bool(self.rule.against_using and any(pools(self.terms.get(AGAINST, Constant(0)))))

    @property
    def their_formula(self) -> str:
        more = sum(modifier.amount for modifier in self.late[AGAINST])
        return written(self.terms[AGAINST]) + (f"{more:+}" if more else "")

    def result_name(self, key: str, scope: Scope | None = None) -> str:
        return (scope or self.scope).text(self.results[key].name) or from_id(key).lower()

    def judge(self, shown: Mapping[str, Value]) -> Scope:
        """With the roll's names, of which `result` is the first whose test holds."""
        return self._decided(self._totalled(shown))

    def _totalled(self, shown: Mapping[str, Value]) -> Scope:
        rule, names = self.rule, dict(shown)
        dice = names[DICE] = Showing.of_all([shown[name] for name in self.own])
        scope = Scope(self.scope.ground, names, FROM_DICE, self.scope)
        total = combined("+", dice, shown.get(CARD)) + (0 if rule.adds_to else self.modifier)
        names["total"] = scope.number(rule.total) if rule.total else total
        names["total"] += sum(modifier.amount for modifier in self.late[OURS])
        if self.total is not None:
            names["total"] = self.total
        return scope

    def _decided(self, scope: Scope) -> Scope:
        names = scope.names
        if VERSUS in names:
            names["beaten"] = sum(names["total"] > face for face in names[VERSUS].mark("faces"))
        if isinstance(theirs := names.get(AGAINST), Showing):
            more = sum(modifier.amount for modifier in self.late[AGAINST])
            names[AGAINST] = Showing(theirs.total + more, theirs.flat + more, theirs.mark)
            names["margin"] = names["total"] - theirs.total - more
        *tested, last = list(self.results) or [""]
        names["result"] = next((key for key in tested if scope.holds(self.results[key].test)), last)
        return scope

    def odds(self, allowed: int = AT_A_GLANCE) -> dict[str, Fraction]:
        """Best first. Empty where they can't be known, or would take more than a moment."""
        if not (self.results and self.settled) or (self.rule.draw and not self.cards):
            return {}
        reading, key = sheet_of(self.scope).reading, self._all_that_matters()
        if (known := self.rules.odds.get(key, self.rules.odds.get((key, allowed)))) is not None:
            return dict(known)
        if reading.effort < EFFORT // 2:  # what is left is for the rules themselves
            return {}
        effort, reading.effort = reading.effort, allowed
        try:
            found = self._count(("faces",) if self.rule.versus else ())
        except Refusal as refusal:
            if isinstance(refusal, PackFault) and reading.effort >= 0:
                raise
            found, reading.effort = {}, 0
        finally:  # a whole allowance costs the look a twentieth of its own, so a long list stays quick
            reading.effort = effort - (allowed - reading.effort) * EFFORT // (allowed * 20)
        if key is not None and len(self.rules.odds) < _MOST_REMEMBERED:
            self.rules.odds[key if found else (key, allowed)] = found
        return found

    def _count(self, features: tuple[Feature, ...]) -> dict[str, Fraction]:
        def marker(marks: tuple[Any, ...]) -> Callable[[Feature], Any]:
            def mark(feature: Feature) -> Any:
                if feature not in features:
                    raise _Unforeseen(feature)
                return marks[features.index(feature)]

            return mark

        sides: dict[str, list[tuple[Value, int]]] = {}
        if self.cards:
            sides[CARD] = [(card, 1) for card in self.cards]
        for name, term in self._counted().items():
            ways = joint_ways(term, features)
            self.scope.ground.spend(len(ways) * (1 + sum(pool.count for pool in pools(term))) // 4)
            sides[name] = [
                (Showing.of(term, total, marker(marks)), count) for (total, marks), count in ways.items()
            ]
        counts: Counter[str] = Counter()
        versus = sides.pop(VERSUS, [])
        try:
            for combination in product(*sides.values()):
                shown = {name: shown for name, (shown, _) in zip(sides, combination, strict=True)}
                for result, theirs in self._results(self._totalled(shown), versus).items():
                    counts[result] += theirs * prod(count for _, count in combination)
        except _Unforeseen as more:
            return self._count((*features, more.args[0]))
        possible = [key for key in self.results if counts[key] or not self.rule.again]
        return {key: Fraction(counts[key], counts.total()) for key in possible} if counts else {}

    def _results(self, scope: Scope, versus: list[tuple[Value, int]]) -> Counter[str]:
        """Over the ways of the `versus` dice. Where only the total meets them, each total is counted once."""
        tests = (self.rule.again, *(result.test for result in self.results.values()))
        shared = bool(versus) and _reads_only_the_total(tests)
        key = (tests, *self.results, self.terms.get(VERSUS), scope.names["total"]) if shared else None
        if key in self.rules.odds:
            return Counter(self.rules.odds[key])
        counts: Counter[str] = Counter()
        for theirs, ways in versus or [(None, 1)]:
            scope.ground.spend(5)
            names = scope.names | ({VERSUS: theirs} if theirs else {})
            judged = self._decided(Scope(scope.ground, names, FROM_DICE, self.scope))
            if not (self.rule.again and judged.holds(self.rule.again)):
                counts[judged.names["result"]] += ways
        if shared and len(self.rules.odds) < _MOST_REMEMBERED:
            self.rules.odds[key] = counts
        return counts

    def _counted(self) -> dict[str, Term]:
        """Where only the margin is tested, the two sides count as one roll of their difference."""
        read = {node.word for node in self.rules.names_in(self.key, tests_of(self.rule))}
        if self.own != [DICE] or AGAINST not in self.terms or read & {*NAMES, "showing"} != {"margin"}:
            return self.terms
        return {DICE: Operation("-", self.terms[DICE], self.terms[AGAINST]), AGAINST: Constant(0)}

    def _all_that_matters(self) -> Any:
        """A key for the odds; None where the tests read more than plain values."""
        tests, known = tests_of(self.rule), {}
        for node in self.rules.names_in(self.key, tests):
            if node.kind == "call" and node.word not in (*FUNCTIONS, "showing"):
                return None
            if node.kind == "name" and node.word not in (*NAMES, *self.terms, "it"):
                known[node.word] = held(self.scope.lookup(node.word))
        if self.cards or not all(value is None or isinstance(value, int | str) for value in known.values()):
            return None
        values = (*self.rule.values.items(), *self.rules.moves[self.key].values.items())
        added = (self.modifier, *self.late[AGAINST], self.rule.adds_to)
        return (*tests, *values, *self.results, *self.terms.items(), *known.items(), *added)

    def _chance(self, chance: Fraction) -> str:
        exact = self.rule.fractions and 1 < chance.denominator <= 150
        return percent(chance) + (f" ({chance.numerator} in {chance.denominator})" if exact else "")

    def odds_words(self) -> str:
        odds = self.odds(BEFORE_A_ROLL)
        return " · ".join(f"{self.result_name(key)} {self._chance(chance)}" for key, chance in odds.items())

    def foreseen(self) -> Iterator[str]:
        for words_for, total in self.rule.foresee.items():
            other = copy(self)
            other.rule = replace(self.rule, total=total)
            if other.odds() != self.odds():
                yield f"{self.scope.text(words_for)}: {other.odds_words()}"

    def chance_words(self) -> str:
        odds = self.odds()
        theirs = f" against {self.their_formula}" if odds and self.two_sided else ""
        chance = sum((odds[key] for key in odds if self.results[key].hit), Fraction(0))
        return " · ".join(filter(None, (self.figure + theirs, self._chance(chance) if odds else "")))

    @property
    def figure(self) -> str:
        """A few characters for the picker: the modifier where the dice never vary, and else the dice."""
        rule = self.rule
        named = [node.word for node in self.rules.names_in(self.key, pools_of(rule).values())]
        if rule.adds_to:
            return f"{max(0, self.modifier)}d" if rule.adds_to in named else str(self.modifier)
        if not (rule.bare or named):
            return f"{self.modifier:+}"
        every = [pool for name in self.own for pool in pools(self.terms[name]) if pool.count]
        joint = " or " if self.formula.startswith(("max(", "min(")) else "+"
        short = joint.join(written(Pool(pool.count, pool.die, pool.digits)) for pool in every)
        short = short or (self.formula if rule.bare and self.own else "")
        return short if not self.modifier else f"{short}{self.modifier:+}"


@lru_cache(maxsize=256)
def _reads_only_the_total(tests: tuple[object, ...]) -> bool:
    nodes = (node for test in tests if test and isinstance(test, str) for node in walk(parse(test)))
    allowed = {"name": ("total", "beaten", VERSUS), "call": FUNCTIONS}
    return all(node.word in allowed[node.kind] for node in nodes if node.kind in allowed)
