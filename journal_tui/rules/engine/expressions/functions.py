"""The functions that need no game. Over a list, the second argument is worked out for each `it`."""

from collections.abc import Callable
from functools import lru_cache, reduce

from msgspec.structs import replace

from journal_tui.dice.distribution import AT_A_KEYSTROKE, Counting
from journal_tui.dice.terms import Negation, Operation, Pool, Term, written
from journal_tui.rules.engine.expressions.scope import LONGEST_TEXT, Function, Scope
from journal_tui.rules.engine.expressions.syntax import Node
from journal_tui.rules.engine.expressions.values import (
    LONGEST_LIST,
    Value,
    as_list,
    as_number,
    as_term,
    combined,
    find,
    is_true,
    plain,
    read_dice,
    words,
)
from journal_tui.rules.interface.arguments import slug

Pairs = list[tuple[Value, Value]]


def _if(scope: Scope, *parts: Node) -> Value:
    for test, then in zip(parts[::2], parts[1::2], strict=False):
        if is_true(scope.evaluate(test)):
            return scope.evaluate(then)
    return scope.evaluate(parts[-1]) if len(parts) % 2 else None


def _over(finish: Callable[[Pairs], Value], least: int = 1) -> Function:
    def run(scope: Scope, things: Node, each: Node | None = None) -> Value:
        found = as_list(scope.evaluate(things))
        scope.ground.spend(len(found))
        return finish([(it, scope.inner({"it": it}).evaluate(each) if each else it) for it in found])

    return Function(least, 2, run, lazy=True)


def _extreme(sign: str) -> Function:
    def run(scope: Scope, *values: Value) -> Value:
        found = [each for value in values for each in as_list(value) if plain(each) is not None]
        scope.ground.spend(len(found))
        return (
            reduce(lambda left, right: combined(sign, left, right), found[1:], plain(found[0]))
            if found
            else None
        )

    return Function(1, 20, run)


@lru_cache(maxsize=256)
def _largest(term: Term) -> int:
    return max(Counting(AT_A_KEYSTROKE).ways(term))


def size(value: Value) -> int:
    """A number, or the most that dice can roll."""
    return _largest(as_term(value))


def _times(term: Term, factor: int) -> Term:
    match term:
        case Pool():
            return read_dice(written(replace(term, count=term.count * max(0, factor))))
        case Operation():
            return Operation(term.sign, _times(term.left, factor), _times(term.right, factor))
        case Negation():
            return Negation(_times(term.term, factor))
    return term


def _at(things: Value, number: Value) -> Value:
    found = as_list(things)
    return found[max(1, min(as_number(number), len(found))) - 1] if found else None


def by_name(pairs: Pairs) -> dict[str, Value]:
    """The second of two with one name goes by its id."""
    found: dict[str, Value] = {}
    for it, value in pairs:
        found[getattr(it, "id", words(it)) if words(it) in found else words(it)] = value
    return found


def _plain(least: int, most: int, run: Callable[..., Value]) -> Function:
    return Function(least, most, lambda _, *values: run(*values))


FUNCTIONS = {
    "if": Function(2, 41, _if, lazy=True),
    "min": _extreme("min"),
    "max": _extreme("max"),
    "abs": _plain(1, 1, lambda value: abs(as_number(value))),
    "mod": _plain(2, 2, lambda a, b: as_number(a) - combined("/", as_number(a), as_number(b)) * as_number(b)),
    "signed": _plain(1, 1, lambda value: f"{as_number(value):+}"),
    "text": _plain(1, 20, lambda *values: "".join(map(words, values))[:LONGEST_TEXT]),
    "sides": _plain(1, 1, size),
    "times": _plain(2, 2, lambda dice, factor: _times(as_term(dice), as_number(factor))),
    "flat": _plain(
        1, 1, lambda lists: [each for one in as_list(lists) for each in as_list(one)][:LONGEST_LIST]
    ),
    "join": _plain(1, 2, lambda texts, gap="": words(gap).join(map(words, as_list(texts)))[:LONGEST_TEXT]),
    "lower": _plain(1, 1, lambda text: words(text).lower()),
    "contains": _plain(2, 2, lambda text, part: slug(words(part)) in slug(words(text))),
    "find": _plain(2, 2, find),
    "at": _plain(2, 2, _at),
    "count": _over(lambda pairs: sum(is_true(value) for _, value in pairs)),
    "sum": _over(lambda pairs: reduce(lambda total, pair: combined("+", total, plain(pair[1])), pairs, 0)),
    "any": _over(lambda pairs: any(is_true(value) for _, value in pairs)),
    "all": _over(lambda pairs: all(is_true(value) for _, value in pairs)),
    "where": _over(lambda pairs: [it for it, value in pairs if is_true(value)]),
    "each": _over(lambda pairs: [value for _, value in pairs], least=2),
    "best": _over(lambda pairs: max(pairs, key=lambda pair: size(pair[1]), default=(None,))[0]),
    "worst": _over(lambda pairs: min(pairs, key=lambda pair: size(pair[1]), default=(None,))[0]),
    "by-name": _over(by_name, least=2),
}
