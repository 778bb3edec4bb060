"""Reads an expression, or a text with expressions in braces.

A hyphen between two letters or digits of a name is part of it, so `harm-1` is one name and `harm - 1` a
subtraction. Dice take their options with no space: `6d6>=5` counts successes, and `6d6 >= 5` compares.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple, NoReturn

from journal_tui.errors import Refusal

LONGEST = 2_000
DEEPEST = 40

_NAME = r"[^\W\d]\w*(?:-\w+)*"
_DICE_START = r"[0-9]*[dD](?=[0-9%(]|[fF](?![^\W\dkrd]))"
_DICE_PART = r"(?:[0-9%!fFkhldro]|[<>]=?|=(?!=))+"
_LEVELS = (r"or\b(?!-)", r"and\b(?!-)", "", r"[<>!=]=|[<>=]|in\b(?!-)", r"[-+]", r"[*/]")
"""The signs, loosest first. The gap is where `not` binds."""
_CONSTANTS = {"true": True, "false": False, "none": None}
_SYMBOLS = str.maketrans({"−": "-", "×": "*", "≥": ">=", "≤": "<=", "≠": "!=", "‘": "'", "’": "'"})
_SLOT = re.compile(r"\{\{|\}\}|\{((?:'[^']*'|[^{}'])*)\}|[{}]")


class PackFault(Refusal):
    """A mistake in the pack, rather than in what the writer asked for."""

    source = ""
    """The expression in which it showed."""


class Node(NamedTuple):
    kind: str
    """"constant", "name", "part", "call", "list", "dice", "text", "not", or a sign."""
    word: Any = None
    parts: tuple["Node", ...] = ()


@lru_cache(maxsize=8192)
def parse(text: str) -> Node:
    if len(text) > LONGEST:
        raise PackFault(f"An expression can have {LONGEST:,} characters, and this one has {len(text):,}.")
    parser = _Parser(text)
    node = parser.level(0, 0)
    if parser.rest:
        parser.fail("a sign such as + or “and”")
    return node


@lru_cache(maxsize=8192)
def parse_text(text: str) -> Node:
    """Such as "{other} takes {damage} harm". A doubled brace stands for itself."""
    parts, end = [], 0
    for slot in _SLOT.finditer(text):
        if slot[0] in "{}":
            raise PackFault(f"“{_short(text)}” has a lone “{slot[0]}”. Double it to mean the brace itself.")
        parts.append(Node("constant", text[end : slot.start()]))
        parts.append(Node("constant", slot[0][0]) if slot[1] is None else parse(slot[1]))
        end = slot.end()
    return Node("text", None, (*parts, Node("constant", text[end:])))


def walk(node: Node) -> Iterator[Node]:
    waiting = [node]
    while waiting:
        yield (found := waiting.pop())
        waiting += reversed(found.parts)


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= 60 else text[:59] + "…"


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.rest = text.translate(_SYMBOLS).strip()

    def fail(self, wanted: str) -> NoReturn:
        where = f"at “{_short(self.rest[:20])}”" if self.rest.strip() else "at the end"
        raise PackFault(f"“{_short(self.text)}” can't be read: it needs {wanted} {where}.")

    def take(self, pattern: str, tight: bool = False) -> str:
        found = re.match(pattern, self.rest if tight else self.rest.lstrip())
        if found is None:
            return ""
        self.rest = found.string[found.end() :]
        return found[0]

    def level(self, level: int, depth: int) -> Node:
        if depth > DEEPEST:
            raise PackFault(f"“{_short(self.text)}” is nested too deeply: it can go {DEEPEST} levels down.")
        if level == len(_LEVELS):
            return self.factor(depth)
        if not _LEVELS[level]:
            negated = self.take(r"not\b(?!-)")
            return (
                Node("not", None, (self.level(level, depth + 1),))
                if negated
                else self.level(level + 1, depth)
            )
        node = self.level(level + 1, depth)
        while sign := self.take(_LEVELS[level]):
            node = Node(sign.replace("==", "="), None, (node, self.level(level + 1, depth)))
        return node

    def factor(self, depth: int) -> Node:
        if sign := self.take("[-+]"):
            return Node(sign, None, (Node("constant", 0), self.level(len(_LEVELS), depth + 1)))
        if start := self.take(_DICE_START):
            return self.dice([Node("constant", start)], depth)
        if digits := self.take("[0-9]{1,12}"):
            return Node("constant", int(digits))
        if quoted := self.take("'[^']*'|\"[^\"]*\""):
            return Node("constant", quoted[1:-1])
        if self.take(r"\("):
            node = self.closed(depth)
            if self.take("(?![0-9])" + _DICE_START, tight=True):
                return self.dice([node, Node("constant", "d")], depth)
        elif self.take(r"\["):
            node = Node("list", None, self.listed("]", depth))
        elif odd := self.take("`[^`]+`"):
            node = Node("name", odd[1:-1])
        elif not (name := self.take(_NAME).casefold()):
            self.fail("a number, dice, a name or 'text'")
        elif self.take(r"\(", tight=True):
            node = Node("call", name, self.listed(")", depth))
        else:
            node = Node("constant", _CONSTANTS[name]) if name in _CONSTANTS else Node("name", name)
        while part := self.take(r"\.\w+(?:-\w+)*", tight=True):
            node = Node("part", part[1:].casefold(), (node,))
        return node

    def closed(self, depth: int) -> Node:
        node = self.level(0, depth + 1)
        if not self.take(r"\)"):
            self.fail("a “)”")
        return node

    def listed(self, end: str, depth: int) -> tuple[Node, ...]:
        nodes: list[Node] = []
        while not self.take(re.escape(end)):
            if nodes and not self.take(","):
                self.fail(f"a comma or a “{end}”")
            nodes.append(self.level(0, depth + 1))
        return tuple(nodes)

    def dice(self, parts: list[Node], depth: int) -> Node:
        """The notation itself is read once its (computed) numbers are known."""
        while True:
            if written := self.take(_DICE_PART, tight=True):
                parts.append(Node("constant", written))
            elif self.take(r"\(", tight=True):
                parts.append(Node("list", None, (self.closed(depth),)))
            else:
                return Node("dice", None, tuple(parts))
