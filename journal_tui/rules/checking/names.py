"""Checks that every name in a pack of format 2, in an expression or out of one, refers to something."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from journal_tui.rules.checking.problems import Keys, Problem, unknown
from journal_tui.rules.checking.shapes import Use
from journal_tui.rules.engine.expressions.syntax import Node, PackFault, parse, parse_text, walk
from journal_tui.rules.engine.expressions.values import read_dice
from journal_tui.rules.engine.pack import FieldRule, Input, ModifierRule, RollRule, Step
from journal_tui.rules.engine.rulebook import ENTRY_KEYS, Rulebook, pools_of
from journal_tui.rules.engine.sheets import KEPT_LISTS, OWN_NAMES
from journal_tui.rules.engine.showing import NAMES
from journal_tui.rules.engine.wording import WHOM
from journal_tui.rules.interface.arguments import hint, slug

_OF_ANYTHING = ("id", "name", "about", "value")
_OF_FIELDS = ("label", "reads", "min", "max", "is-set", "step", "next")
_PARTS = (*_OF_ANYTHING, *_OF_FIELDS, "kind", "rank", "suit", "filled", "size")
_IN_HOOKS = ("was", "change", "cost")
_HOW_SHOWN = ("shown", "reads", "label", "json", "asked", "editable")
_STILL_KEYS = ("value", "start", "min", "max", "size", "offered", "from", *_HOW_SHOWN)
"""Those of a field that are worked out with no move at hand."""


class Names:
    def __init__(self, rules: Rulebook, decks: Mapping[str, Any], tables: Any) -> None:
        self.rules, self.decks, self.tables = rules, decks, tables
        pack = rules.pack
        entries = [entry for catalog in rules.catalogs.values() for entry in catalog]
        self.parts = list(rules.reach([pack, [entry.rule for entry in entries], rules.fields]))
        self.parts += rules.reach([step.after for step in self.parts if isinstance(step, Step)])
        self.sheet = {*rules.fields, *rules.groups, *pack.ties, *pack.catalogs, *pack.values}
        self.sheet |= {*KEPT_LISTS, *OWN_NAMES[:5]}
        self.anywhere = self.sheet | _bound(self.parts) | {*NAMES, *OWN_NAMES, *_IN_HOOKS}
        inputs = [part for part in self.parts if isinstance(part, Input)]
        fields = [rule for rule in inputs if isinstance(rule, FieldRule)]
        facts = [entry.facts for entry in entries] + [rule.facts for rule in fields]
        facts += [data for rule in inputs if isinstance(rule.options, dict) for data in rule.options.values()]
        self.own_members = {*self.anywhere, *_keys_within(facts)}
        self.own_members |= {key for rule in fields for key in rule.fields}
        self.members = {*self.own_members, *_PARTS}
        self.ids = {str(each) for rule in inputs for each in (*rule.options, *rule.ladder)}
        self.ids |= {*rules.fields, *(entry.id for entry in entries)}
        self.pools = [key for part in self.parts if isinstance(part, RollRule) for key in pools_of(part)]
        self.results = {key for part in self.parts if isinstance(part, RollRule) for key in part.results}
        self.called = {key for part in self.parts if isinstance(part, Step) for key in (part.play, part.then)}
        self.read: set[str] = set()
        self._in_moves: dict[str, set[str]] = {}

    def known_at(self, keys: Keys) -> Collection[str]:
        still = keys[0] == "sheet" and keys[-1] in _STILL_KEYS and not {"before", "effects"} & set(keys)
        if still or keys[0] == "creation":
            return self.anywhere if "effects" in keys else self.sheet
        if keys[0] != "moves" or keys[1] in self.called or "after" in keys[3:] or self.rules.specials:
            return self.anywhere
        key = str(keys[1])
        if key not in self._in_moves:
            rolled = NAMES if self.rules.roll_of(key) else ()
            self._in_moves[key] = (
                self.sheet | _bound(self.rules.reach(self.rules.whole_move(key))) | {*OWN_NAMES, *rolled}
            )
        return self._in_moves[key]

    def problems(self, use: Use) -> Iterator[Problem]:
        rules, (keys, means, value, holder) = self.rules, use
        on_a_move = keys[0] == "moves" and len(keys) == 4 and keys[2] == "on"
        in_move = rules.roll_of(str(keys[1])) if on_a_move else None
        known: Any = {
            "move": rules.moves,
            "shared step": rules.steps,
            "option": [*holder.get("options", ()), *rules.steps],
            "tie": rules.ties,
            "roll": rules.pack.rolls,
            "deck": self.decks,
            "book": rules.pack.books,
            "special": rules.specials,
            "result": in_move.results if in_move else self.results,
            "pool": ["dice", "against", "versus", *self.pools],
        }.get(means)
        if means == "result" and on_a_move and not (in_move and (in_move.dice or in_move.draw)):
            return  # what is wrong is the move's roll, which is said elsewhere
        if known is not None:
            yield from unknown(keys, means, value, known)
        elif means == "table" and "{" not in value:
            yield from unknown(keys, means, value, [value] if self.tables.find(value) else self.tables)
        elif not (means == "entry" or self._is_a_word(use)):
            yield from (Problem(keys, message) for message in self._expression(use))

    def _is_a_word(self, use: Use) -> bool:
        if use.means == "whom":
            return use.value in WHOM
        if use.keys[-1] == "which":
            return bool(use.value == "ask")
        return use.means == "id or expression" and use.value in self.ids

    def _expression(self, use: Use) -> Iterator[str]:
        keys, means, value, holder = use
        starts_a_text = means == "id or expression" and holder.get("type") in ("text", "dice")
        try:
            root = parse_text(value) if starts_a_text or means in ("text", "table") else parse(value)
            yield from (problem for node in walk(root) if (problem := self._node(node, keys)))
        except PackFault as fault:
            yield str(fault)
        target = self.rules.fields.get(value) if means == "target" else None
        if target and target.value is not None and not target.typed:
            yield f"{value} is worked out from other fields, so it can't be changed itself."

    def _node(self, node: Node, keys: Keys) -> str:
        kind, word, parts = node
        free = self.rules.pack.free_fields
        if kind == "name" and not free and word not in (known := self.known_at(keys)):
            left, _, right = word.rpartition("-")
            sum_meant = left in known and (right.isdecimal() or right in known)
            advice = f" To subtract, write {left} - {right}." if sum_meant else hint(word, sorted(known))
            return f"There is nothing called “{word}” here.{advice}"
        if kind == "part":
            self.read.add(word)
            if not free and word not in self.members:
                return f"Nothing has a part called “{word}”.{hint(word, sorted(self.members))}"
        if kind == "call":
            return self._call(node)
        if kind == "dice" and all(part.kind == "constant" for part in parts):
            read_dice("".join(str(part.word) for part in parts))
        if kind in ("=", "!=", "in") and parts[1].kind in ("constant", "list"):
            options = self._options(parts[0])
            for text in (each.word for each in walk(parts[1]) if options):
                if isinstance(text, str) and text and slug(text) not in options:
                    return f"{parts[0].word} is never “{text}”.{hint(text, options)}"
        return ""

    def _call(self, node: Node) -> str:
        _, word, parts = node
        function = self.rules.functions.get(word)
        if function is None:
            return f"There is no function called “{word}”.{hint(word, self.rules.functions)}"
        self.read |= {f"bonus {part.word}" for part in parts if word == "bonus"}
        if function.least <= len(parts) <= function.most:
            return ""
        counts = f"{function.least}" + (f" to {function.most}" if function.most > function.least else "")
        return f"{word}(…) takes {counts} values, not {len(parts)}."

    def _options(self, node: Node) -> list[str]:
        """All that a name can be, or a card's suit or rank, where the pack lists it."""
        name = node.word
        if node.kind == "part" and name in ("suit", "rank") and name not in self.own_members:
            return sorted(
                {slug(str(each)) for deck in self.decks.values() for each in deck.get(f"{name}s", ())}
            )
        if node.kind != "name":
            return []
        if name in ("result", "move"):
            return sorted(self.results if name == "result" else self.rules.moves)
        rules = [part.ask[name] for part in self.parts if name in getattr(part, "ask", ())]
        rules += [self.rules.fields[name]] if name in self.rules.fields else []
        listed = rules and all(isinstance(rule.options, list) and rule.options for rule in rules)
        return [slug(str(option)) for rule in rules for option in rule.options] if listed else []

    def unread(self, uses: Iterable[Use], tables: Iterable[tuple[Keys, type, Any]]) -> Iterator[Problem]:
        """Call it last. A fact that no rule reads is a mistake only where it looks like a slip."""
        for keys, _, entry, _ in (use for use in uses if use.means == "entry"):
            for key in entry.keys() - {*ENTRY_KEYS, *self.read}:
                missing = [*ENTRY_KEYS, *sorted(self.read - entry.keys())]
                for meant in get_close_matches(key, missing, n=1, cutoff=0.8):
                    yield Problem((*keys, key), f"No rule reads “{key}”. Did you mean “{meant}”?")
        for keys, shape, data in tables:
            if shape is ModifierRule and data.get("to") and f"bonus {data['to']}" not in self.read:
                yield Problem(
                    (*keys, "to"), f"Nothing would add this: no expression has bonus('{data['to']}')."
                )


def _bound(parts: Iterable[Any]) -> set[str]:
    names: set[str] = set()
    for part in parts:
        names.update(getattr(part, "ask", ()), getattr(part, "values", ()))
        if isinstance(part, Step):
            names.update(part.let, part.roll, [part.call], part.given if part.do else ())
        elif isinstance(part, RollRule):
            names.update(pools_of(part), [part.adds_to], part.each)
    return names - {""}


def _keys_within(value: Any) -> Iterator[str]:
    yield from value if isinstance(value, dict) else ()
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _keys_within(inner)
