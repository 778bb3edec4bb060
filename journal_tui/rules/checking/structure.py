"""Keys that can't work where they stand in a pack of format 2, and that play would otherwise pass over."""

import re
from collections.abc import Iterator, Mapping
from math import inf

import msgspec

from journal_tui.rules.checking.problems import Keys, Problem, id_problems, verb_problems
from journal_tui.rules.engine.pack import (
    CHANGES,
    FOLLOW_UPS,
    VERBS,
    Ask,
    BookRule,
    DeckRule,
    FieldRule,
    MoveRule,
    Step,
)
from journal_tui.rules.engine.rulebook import Rulebook, results_of
from journal_tui.rules.engine.sheets import NUMBERS, OWN_NAMES
from journal_tui.rules.engine.showing import NAMES
from journal_tui.rules.heading import Data

MOST_MOVES = 500

_QUALIFIERS = {
    "amount": (*CHANGES, "draw", "tick", "read"),
    "who": (*CHANGES, *FOLLOW_UPS),
    "with": ("gain", "do", "play", "special", *FOLLOW_UPS),
    "as": (*CHANGES, "each", "play", "table", "draw", "tick", "read", "pick", "special"),
    "prompt": (*CHANGES, *FOLLOW_UPS, "choose", "offer"),
    "id": (*CHANGES, "choose", "offer", "roll"),
    "notes": ("choose", "offer"),
    "quiet": (*CHANGES, "set", "reset", "roll", "table", "draw", "shuffle", "read", "pick"),
    "at": (*FOLLOW_UPS, "table"),
    "item": CHANGES,
    "if-none": ("lose", "spend", "pick"),
    "effects": ("each",),
    "overflow": ("gain",),
    "which": ("reroll",),
    "to": ("add",),
    "size": ("tick",),
    **dict.fromkeys(("brief", "secret"), ("tell",)),
    "overridable": ("refuse",),
    **dict.fromkeys(("among", "spare-new"), ("lose", "spend")),
    "picks": ("choose", "offer"),
    "options": ("choose", "offer", "special"),
    "after": FOLLOW_UPS,
    **dict.fromkeys(("only", "note"), (*FOLLOW_UPS, "special")),
}
_KEYS_OF_KINDS = {
    "min": NUMBERS,
    "max": (*NUMBERS, "list", "condition"),
    **dict.fromkeys(("ladder", "stacks"), ("die",)),
    "options": ("choice", "flag"),
    "from": ("choice", "list", "person"),
    "own": ("choice",),
    "missing": ("choice",),
    "pips": ("meter",),
    **dict.fromkeys(("signed", "next-roll", "keeps-loss", "cap", "loose"), NUMBERS),
    **dict.fromkeys(("levels", "described", "overflow"), ("condition",)),
    **dict.fromkeys(("size", "repeats", "commas", "closed", "unique", "offered", "must-drop"), ("list",)),
}


def table_problems(keys: Keys, shape: type, data: Data) -> Iterator[Problem]:
    if shape is Step:
        yield from _step(keys, data)
    elif shape in (FieldRule, Ask) and "each" not in keys[-2:-1]:
        rule = msgspec.convert(data, Ask) if shape is Ask else msgspec.convert(data, FieldRule)
        yield from _input(keys, data, rule)
    elif shape is DeckRule and not _has_cards(data):
        advice = 'A deck needs cards, or suits and ranks, or a line such as like = "playing-cards".'
        yield Problem(keys, advice)
    elif shape is BookRule and not all(data.get("prompts") or [None]):
        yield Problem(keys, "A book needs prompts, and each of them at least one entry.")
    for section in ("ask", "let", "roll", "values") if shape is not MoveRule else ("ask", "values"):
        yield from id_problems((*keys, section), data.get(section, ()), (*OWN_NAMES, *NAMES))
    for section in ("options", "offers") if shape not in (FieldRule, Ask) else ():
        yield from id_problems((*keys, section), data.get(section, ()), ["random"])


def _has_cards(deck: Data) -> bool:
    return bool(deck.get("cards") or deck.get("like") or (deck.get("suits") and deck.get("ranks")))


def _step(keys: Keys, data: Data) -> Iterator[Problem]:
    verbs = [verb for verb in VERBS if verb in data]
    yield from verb_problems(keys, data, VERBS if verbs else [*VERBS, "effects"], _QUALIFIERS)
    too_late = ["result"] if {"on", "after"} & set(keys[2:3]) else []
    if set(verbs) & {"add", "total", "reroll", *too_late} and keys[0] == "moves" and "roll" not in keys:
        yield Problem(keys, f"“{verbs[0]}” changes a roll, so it belongs among that roll's offers.")
    if "else" in data and "when" not in data:
        yield Problem((*keys, "else"), "else goes with when.")


def _input(keys: Keys, data: Data, rule: FieldRule | Ask) -> Iterator[Problem]:
    kind, asked = rule.kind, isinstance(rule, Ask)
    if kind in (("list", "meter", "condition") if asked else ("person",)):
        yield Problem((*keys, "type"), f"A {'question' if asked else 'field'} can't be of the type “{kind}”.")
    for key in data:
        if kind not in (kinds := _KEYS_OF_KINDS.get(key, [kind])):
            yield Problem(
                (*keys, key), f"{key} goes with the type {' or '.join(kinds)}, and this is a {kind}."
            )
    if (kind == "die" and not rule.ladder) or (kind == "choice" and not (rule.options or rule.source)):
        yield Problem(keys, f"A {kind} needs {'a ladder' if kind == 'die' else 'options, or from'}.")
    low = rule.min if type(rule.min) is int else -inf
    high = rule.max if type(rule.max) is int else inf
    start = data.get("start", data.get("default"))
    if low > high:
        yield Problem((*keys, "min"), "min is above max.")
    elif type(start) is int and kind in NUMBERS and not low <= start <= high:
        yield Problem(keys, f"{keys[-1]} starts at {start}, outside its min and max.")
    if isinstance(rule, FieldRule):
        yield from (Problem((*keys, key), wrong) for key, wrong in _field(rule, data, keys[-2] == "fields"))
        yield from id_problems((*keys, "fields"), rule.fields, ["id", "name", "value"])


def _field(rule: FieldRule, data: Data, of_an_item: bool) -> Iterator[tuple[str, str]]:
    """Each key that is wrong, and why."""
    if rule.start is not None and isinstance(rule.start, list) != (rule.kind == "list"):
        yield "start", "A list starts with a list of items, and no other field does."
    if rule.spread and len(rule.spread) != len(rule.each):
        yield "spread", f"The spread has {len(rule.spread)} scores for {len(rule.each)} fields in each."
    for key in ("when", "inline"):
        if key in data and not of_an_item:
            yield key, f"{key} goes with a field of an item."
    if rule.closed and not rule.source:
        yield "closed", "closed goes with from, which names the catalog."
    if rule.keeps_loss and (rule.max is None or rule.start is not None):
        yield "keeps-loss", "keeps-loss needs a max, at which the field starts."
    if rule.fields and rule.kind != "list" and not rule.each:
        yield "fields", 'fields goes with type = "list", or with each.'
    needless = [key for key in ("start", "before", "effects") if key in data]
    if needless and rule.value is not None and not rule.typed:
        yield needless[0], f"A field with a value is worked out, so it has no {needless[0]}."


def pack_problems(rules: Rulebook) -> Iterator[Problem]:
    pack = rules.pack
    taken = [*OWN_NAMES, *NAMES, "next", "owed", "may", "belongings", "label", "id", "name", "kind"]
    for key, rule in pack.sheet.items():
        yield from id_problems(("sheet",), [key], taken)
        yield from id_problems(("sheet", key, "each"), rule.each, [*taken, key])
        taken += [key, *rule.each]
    for section in ("ties", "catalogs", "values"):
        reserved = taken[len(OWN_NAMES) + len(NAMES) :] if section == "values" else taken
        yield from id_problems((section,), getattr(pack, section), reserved)
        taken += getattr(pack, section)
    yield from id_problems(("moves",), pack.moves, ("waive", "adjust", "enter", "auto", "imported", "note"))
    for section in ("steps", "rolls", "decks", "books"):
        yield from id_problems((section,), getattr(pack, section), ["random"])
    for key, catalog in pack.catalogs.items():
        yield from id_problems(("catalogs", key), catalog, ["own"])
    if len(pack.moves) > MOST_MOVES:
        yield Problem(("moves",), f"A pack can have {MOST_MOVES} moves.")
    for key in list(pack.moves)[:MOST_MOVES]:
        yield from _move(rules, key)
    for key, roll in pack.rolls.items():
        trail = [key]
        while roll.like in pack.rolls and roll.like not in trail:
            trail.append(roll.like)
            roll = pack.rolls[roll.like]
        if roll.like == key:
            yield Problem(("rolls", key, "like"), "These rolls are like each other, in a circle.")


def _move(rules: Rulebook, key: str) -> Iterator[Problem]:
    move, roll, keys = rules.moves[key], rules.roll_of(key), ("moves", key)
    if roll is None:
        for name in ("on", "add", "on-from", "skip"):
            if getattr(move, name.replace("-", "_")):
                advice = 'Add a line such as roll.dice = "2d6".'
                yield Problem((*keys, name), f"This move has “{name}” but no roll. {advice}")
        return
    shared = move.roll if isinstance(move.roll, str) else "" if move.roll.results else move.roll.like
    if shared and shared not in rules.pack.rolls:
        return
    place = ("rolls", shared) if shared else (*keys, "roll")
    if not (roll.dice or roll.draw):
        yield Problem(place, 'A roll needs dice, as in dice = "2d6", or a deck to draw from.')
    results = results_of(roll)
    for at, (result, rule) in enumerate(results.items(), 1):
        if (rule.test is True) != (at == len(results)):
            rule_of_order = "Results are tried in order: each needs a test, but for the last, which is true."
            yield Problem((*place, "results", result), rule_of_order)
    for result, earlier in _overshadowed({result: rule.test for result, rule in results.items()}):
        advice = f"“{result}” can never come up, as “{earlier}” is tried first. Put it before that."
        yield Problem((*place, "results", result), advice)
    least, most = roll.min_modifier, roll.max_modifier
    if least is not None and most is not None and least > most:
        yield Problem((*place, "min-modifier"), "min-modifier is above max-modifier.")


def _overshadowed(tests: Mapping[str, object]) -> Iterator[tuple[str, str]]:
    """Each plain threshold that an earlier one takes in whole, with that one."""
    seen: list[tuple[str, str, int]] = []
    for result, test in tests.items():
        if found := re.fullmatch(r"([\w-]+) *([<>])(=?) *(-?\d{1,9})", str(test).strip()):
            name, sign, or_equal, number = found.groups()
            bar = int(number) * (1 if sign == ">" else -1) + (not or_equal)
            yield from [(result, key) for key, kind, lower in seen if kind == name + sign and lower <= bar][
                :1
            ]
            seen.append((result, name + sign, bar))
