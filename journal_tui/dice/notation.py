"""Reads dice notation. docs/dice-and-oracles.md describes it."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NoReturn

from msgspec import Struct
from msgspec.structs import replace

from journal_tui.dice.terms import (
    FATE_DIE,
    Constant,
    Die,
    Negation,
    Operation,
    Pool,
    Target,
    Term,
    constant_value,
    pools,
)
from journal_tui.errors import Refusal, suggestion

LONGEST = 1_000
DEEPEST = 40
MOST_TERMS = 200
MOST_DICE = 1_000
MOST_SIDES = 1_000_000

_TOO_MANY_DICE = f"That is too many dice: a roll can have {MOST_DICE:,}."
_SYMBOLS = str.maketrans({"−": "-", "–": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<="})
_COMPARISON = r">=|<=|==?|>|<"
_STARTS_DICE = r"d(?=\s*[0-9%(]|\s*f(?![a-z]{3}))"
_KEEP = r"k\s*[hl]?|d\s*[hl]|d(?=\s*[0-9])"
_WORD = r"[^\W\d]\w*"

Names = Mapping[str, int | str]
"""Fields that an expression may name. Each is a number, or is itself an expression."""


class Expression(Struct):
    term: Term
    named: dict[str, int | str] = {}
    """The fields that it used."""


def parse(text: str, names: Names | None = None) -> Expression:
    if len(text) > LONGEST:
        raise Refusal(f"That roll is too long: it can have {LONGEST:,} characters.")
    if not text.strip():
        raise Refusal("Say what to roll, such as 2d6+1.")
    shared = _Shared(names or {})
    term = _Parser(text, shared).whole(0)
    if sum(pool.count * pool.digits for pool in pools(term)) > MOST_DICE:
        raise Refusal(_TOO_MANY_DICE)
    return Expression(term, shared.named)


class _Shared(Struct):
    """Common to an expression and to the fields that it names."""

    names: Names
    named: dict[str, int | str] = {}
    terms: int = 0


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_SYMBOLS).casefold().strip()


class _Parser:
    def __init__(self, text: str, shared: _Shared, within: tuple[str, ...] = ()) -> None:
        self.given = " ".join(text.split())
        self.rest = _folded(text)
        self.shared = shared
        self.within = within

    def whole(self, depth: int) -> Term:
        term = self._comparison(depth)
        if self.rest:
            self._fail("+, -, * or /")
        return term

    def _take(self, pattern: str) -> str:
        found = re.match(pattern, self.rest)
        if found is None:
            return ""
        self.rest = self.rest[found.end() :].lstrip()
        return "".join(found[0].split())

    def _fail(self, wanted: str) -> NoReturn:
        where = f"at “{' '.join(self.rest[:20].split())}”" if self.rest else "at the end"
        shown = self.given if len(self.given) <= 40 else self.given[:39] + "…"
        subject = f"The field “{self.within[-1]}” is “{shown}”, which" if self.within else f"“{shown}”"
        raise Refusal(f"{subject} isn't a roll: it needs {wanted} {where}.")

    def _comparison(self, depth: int) -> Term:
        term = self._sum(depth)
        sign = self._take(_COMPARISON)
        return Operation(sign.replace("==", "="), term, self._sum(depth)) if sign else term

    def _sum(self, depth: int) -> Term:
        term = self._product(depth)
        while sign := self._take(r"[-+]"):
            term = Operation(sign, term, self._product(depth))
        return term

    def _product(self, depth: int) -> Term:
        term = self._factor(depth)
        while sign := self._take(r"[*/]|x(?=\s*[0-9(])"):
            term = Operation(sign.replace("x", "*"), term, self._factor(depth))
        return term

    def _factor(self, depth: int) -> Term:
        self.shared.terms += 1
        if depth > DEEPEST:
            raise Refusal(f"That roll is nested too deeply: it can go {DEEPEST} levels down.")
        if self.shared.terms > MOST_TERMS:
            raise Refusal(f"That roll has too many parts: it can have {MOST_TERMS}.")
        if sign := self._take(r"[-+]"):
            term = self._factor(depth + 1)
            return Negation(term) if sign == "-" else term
        if not re.match(r"d[0-9]", self.rest) and (named := self._field(depth)):
            term = named
        elif self._take(_STARTS_DICE):
            return self._pool(1, depth)
        else:
            term = self._operand(depth, "a number, dice or a name")
        return self._pool(self._fixed(term), depth) if self._take("d(?![a-eg-z])") else term

    def _operand(self, depth: int, wanted: str) -> Term:
        if digits := self._take(r"[0-9]+"):
            if len(digits) > 12:
                raise Refusal("That roll holds a number that is too large.")
            return Constant(int(digits))
        if self._take(r"\("):
            term = self._comparison(depth + 1)
            if not self._take(r"\)"):
                self._fail("a “)”")
            return term
        word = re.match(_WORD, self.rest)
        if word and word[0] != "d" and not self.within and "name" in wanted:
            self._unknown(word[0])
        return self._fail(wanted)

    def _unknown(self, word: str) -> NoReturn:
        if not self.shared.names:
            raise Refusal(f"“{word}” isn't dice or a number, and there is no sheet to look it up on.")
        raise Refusal(
            f"The sheet has no number or dice called “{word}”.{suggestion(word, self.shared.names)}"
        )

    def _field(self, depth: int) -> Term | None:
        """The longest name wins, so “kung-fu” is one field and not a subtraction."""
        if not self.rest[:1].isalpha():
            return None
        for name in sorted(self.shared.names, key=len, reverse=True):
            words = map(re.escape, re.split(r"[-_\s]+", _folded(name)))
            if name and self._take(r"[-_\s]?".join(words) + r"(?!\w)"):
                value = self.shared.named[name] = self.shared.names[name]
                if isinstance(value, int):
                    return Constant(value, name)
                if name in self.within or len(value) > LONGEST:
                    cause = "refers to itself" if name in self.within else "is too long"
                    raise Refusal(f"The field “{name}” {cause}, so it can't be rolled.")
                return _Parser(value, self.shared, (*self.within, name)).whole(depth + 1)
        return None

    def _fixed(self, term: Term) -> int:
        value = constant_value(term)
        if value is None:
            raise Refusal("A number of dice or of sides can't itself be rolled; roll that first.")
        return value

    def _pool(self, count: int, depth: int) -> Pool:
        if count > MOST_DICE:
            raise Refusal(_TOO_MANY_DICE)
        if count < 0:
            raise Refusal(f"There is no way to roll {count} dice.")
        if self._take("f"):
            pool = Pool(count, FATE_DIE)
        elif self._take("%|00(?![0-9])"):
            pool = Pool(count, Die(100))
        elif digits := self._take("666?(?![0-9])"):
            pool = Pool(count, Die(6), digits=len(digits))
        else:
            sides = self._fixed(self._operand(depth, "a number of sides"))
            if not 1 <= sides <= MOST_SIDES:
                raise Refusal(f"A die can have 1 to {MOST_SIDES:,} sides, not {sides:,}.")
            pool = Pool(count, Die(sides))
        return _checked(self._options(pool, depth))

    def _options(self, pool: Pool, depth: int) -> Pool:
        while True:
            if word := self._take(_KEEP):
                pool = self._keep(pool, word, depth)
            elif pool.explode is None and (word := self._take("!!?")):
                pool = self._explode(replace(pool, compounds=word == "!!"), depth)
            elif pool.reroll is None and (word := self._take(r"r\s*[or]?")):
                target = self._target(depth) or Target("=", pool.values()[0])
                pool = replace(pool, reroll=target, reroll_once=word == "ro")
            elif pool.success is None and re.match(_COMPARISON, self.rest):
                pool = replace(pool, success=self._target(depth))
            else:
                return pool

    def _keep(self, pool: Pool, word: str, depth: int) -> Pool:
        """Each keep or drop works on the dice that those before it have left."""
        if self.rest.startswith("("):
            number = self._fixed(self._operand(depth, "a number"))
        else:
            number = int(self._take("[0-9]{1,9}") or 1)
        left, keeps = pool.count if pool.keep is None else pool.keep, word[0] == "k"
        if not 0 <= number <= left:
            raise Refusal(f"There is no way to {'keep' if keeps else 'drop'} {number} of {left} dice.")
        return pool.narrowed(number if keeps else left - number, lowest=word in ("kl", "dh"))

    def _explode(self, pool: Pool, depth: int) -> Pool:
        highest, target = Target("=", pool.values()[-1]), self._target(depth)
        if target and pool.compounds and target.value >= highest.value and not target.met_by(highest.value):
            return replace(pool, explode=highest, success=target)  # no face can meet 5d6!!>=8, but a sum can
        return replace(pool, explode=target or highest)

    def _target(self, depth: int) -> Target | None:
        sign = self._take(_COMPARISON).replace("==", "=")
        if not sign and not re.match("[0-9]", self.rest):
            return None
        negative = self._take("-")
        value = self._fixed(self._field(depth) or self._operand(depth, "a number or a name"))
        return Target(sign or "=", -value if negative else value)


def _checked(pool: Pool) -> Pool:
    # A target picks one face or a run at one end, so the two ends tell whether it picks them all.
    ends = pool.values()[0], pool.values()[-1]
    if pool.explode and all(map(pool.explode.met_by, ends)):
        raise Refusal("That die would explode on every face, and never stop.")
    if pool.reroll and not pool.reroll_once and all(map(pool.reroll.met_by, ends)):
        raise Refusal("That die would be rerolled on every face, and never stop.")
    return pool
