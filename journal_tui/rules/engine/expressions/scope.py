"""Works out an expression, with the names that are known at that place."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol

from journal_tui.dice.terms import COMPARISONS
from journal_tui.errors import Refusal
from journal_tui.rules.engine.expressions.syntax import Node, PackFault, parse, parse_text
from journal_tui.rules.engine.expressions.values import (
    Thing,
    Value,
    as_list,
    as_number,
    combined,
    find,
    is_true,
    part_of,
    read_dice,
    same,
    words,
)

Formula = str | int | bool
LONGEST_TEXT = 20_000


class Function(NamedTuple):
    least: int
    most: int
    run: Callable[..., Value]
    """Takes the scope and its arguments: as values, or with `lazy` as nodes."""
    lazy: bool = False


class Ground(Protocol):
    """Where names are looked for last: a sheet, and the game around it."""

    @property
    def functions(self) -> Mapping[str, Function]: ...

    def lookup(self, name: str, scope: "Scope") -> Value: ...

    def seen_from(self, thing: Thing, key: str) -> Value: ...

    def spend(self, effort: int = 1) -> None: ...


class Scope:
    def __init__(
        self,
        ground: Ground,
        names: dict[str, Value] | None = None,
        formulas: Mapping[str, "Formula | Callable[[Scope], Value]"] | None = None,
        parent: "Scope | None" = None,
    ) -> None:
        self.ground = ground
        self.names = {} if names is None else names
        self.formulas = formulas or {}
        """Worked out afresh wherever they are used."""
        self.parent = parent

    def inner(self, names: dict[str, Value], ground: Ground | None = None) -> "Scope":
        return Scope(ground or self.ground, names, None, self)

    def lookup(self, name: str) -> Value:
        scope: Scope | None = self
        while scope is not None:
            if name in scope.names:
                return scope.names[name]
            if name in scope.formulas:
                formula = scope.formulas[name]
                return formula(self) if callable(formula) else self.value(formula)
            scope = scope.parent
        return self.ground.lookup(name, self)

    def value(self, formula: Formula | None) -> Value:
        return self._whole(parse, formula) if isinstance(formula, str) else formula

    def number(self, formula: Formula | None) -> int:
        return as_number(self.value(formula))

    def holds(self, formula: Formula | None) -> bool:
        return is_true(self.value(formula))

    def text(self, template: str) -> str:
        return str(self._whole(parse_text, template)) if "{" in template or "}" in template else template

    def _whole(self, read: Callable[[str], Node], source: str) -> Value:
        try:
            return self.evaluate(read(source))
        except RecursionError:
            fault = PackFault("It is worked out from itself, without end.")
        except Refusal as refusal:
            if isinstance(refusal, PackFault) and refusal.source:
                raise
            fault = PackFault(str(refusal))
        named = PackFault(f"The rules can't work out “{source[:60]}”: {fault}")
        named.source = source
        raise named

    def evaluate(self, node: Node) -> Value:
        self.ground.spend()
        kind, word, parts = node
        match kind:
            case "constant":
                return word
            case "name":
                return self.lookup(word)
            case "part":
                whole = self.evaluate(parts[0])
                if isinstance(whole, Thing):
                    return self.ground.seen_from(whole, word)
                self.ground.spend(len(as_list(whole)))
                return part_of(whole, word)
            case "call":
                return self._call(word, parts)
            case "and" | "or":
                left = self.evaluate(parts[0])
                return left if is_true(left) == (kind == "or") else self.evaluate(parts[1])
            case "not":
                return not is_true(self.evaluate(parts[0]))
            case "list":
                return [each for part in parts for each in as_list(self.evaluate(part))][:5_000]
            case "text":
                return "".join(words(self.evaluate(part)) for part in parts)[:LONGEST_TEXT]
            case "dice":
                return read_dice("".join(map(self._dice_part, parts)))
        return self._operate(kind, self.evaluate(parts[0]), self.evaluate(parts[1]))

    def _operate(self, sign: str, left: Value, right: Value) -> Value:
        if not (isinstance(left, int) and isinstance(right, int)):
            self.ground.spend(len(as_list(left)) + len(as_list(right)))
        if sign in ("=", "!="):
            return same(left, right) == (sign == "=")
        if sign == "in":
            return find(right, left) is not None
        if sign in COMPARISONS:
            return COMPARISONS[sign](as_number(left), as_number(right))
        return combined(sign, left, right)

    def _dice_part(self, part: Node) -> str:
        if part.kind == "constant" and isinstance(part.word, str):
            return part.word
        value = self.evaluate(part.parts[0] if part.kind == "list" else part)
        return str(max(0, as_number(value)))

    def _call(self, name: str, parts: tuple[Node, ...]) -> Value:
        function = self.ground.functions.get(name)
        if function is None or not function.least <= len(parts) <= function.most:
            raise PackFault(f"There is no function “{name}” that takes {len(parts)} values.")
        return function.run(self, *(parts if function.lazy else map(self.evaluate, parts)))


def literal(scope: Scope, formula: Any, known: Any) -> Value:
    """An id out of `known` needs no quotes; anything else is an expression."""
    return formula if isinstance(formula, str) and formula in known else scope.value(formula)
