"""A moves pack's effects, options and outcomes, as steps."""

import re
from collections.abc import Iterable
from typing import Any

import msgspec

from journal_tui.prose.phrases import indefinite
from journal_tui.rules.engine.sheets import OWN_NAMES
from journal_tui.rules.engine.showing import NAMES
from journal_tui.rules.format1.shape import Choice, Effect, OutcomeRule, Rules
from journal_tui.rules.heading import Data

PAY_OFFS = {"any": True, "hit": "hit", "works": "it-takes-effect", "fails": "not it-takes-effect"}


def kept(part: Any, *keys: str) -> Data:
    """Those of its keys that mean the same in format 2."""
    return {key: value for key, value in msgspec.to_builtins(part).items() if key in keys}


def name(key: str) -> str:
    return key if re.fullmatch(r"(?!d[0-9f]|(not|none|true|false)$)[a-z][a-z0-9-]*", key) else f"`{key}`"


def text(words: str) -> str:
    return words.replace("{", "{{").replace("}", "}}")


def among(ids: Iterable[str]) -> str:
    return repr(list(dict.fromkeys(ids)))


def _field(key: str) -> str:
    """Whatever else has its name."""
    return key if name(key) == key and key not in (*NAMES, *OWN_NAMES) else f"me.{key}"


def _fact(rules: Rules, key: str) -> str:
    tests = [f"result = '{key}'"] if key in rules.results else []
    tests += [_field(key)] if key in rules.conditions or key in rules.meters else []
    tests += [name(key)] if not tests or any(key in move.flags for move in rules.moves.values()) else []
    return " or ".join(tests)


def steps(rules: Rules, effects: list[Effect]) -> list[Data]:
    return [_step(rules, effect) for effect in effects]


def _step(rules: Rules, old: Effect) -> Data:
    step = kept(old, "next", "owe", "may", "choose", "amount", "who", "overflow", "spare-new", "at")
    step |= {key: text(words) for key, words in kept(old, "say", "prompt", "note").items()}
    for verb, key in kept(old, "gain", "lose", "spend").items():
        step[verb] = key if key in rules.ties else _field(key)
    fact, tie = old.when and _fact(rules, old.when), old.when_other and f"other.{old.when_other}"
    renamed = {
        "when": f"({fact}) and {tie}" if fact and tie else fact or tie,
        "do": f"_{old.special}" if old.special else old.like,
        "then": old.play,
        "if-none": steps(rules, old.otherwise),
        "with": {"_kinds": among(old.kinds)} if old.special == "learn-spell" else old.flags,
        "only": old.spells and {"spell": old.spells},
        "after": pay_off(rules, old.on),
    }
    if old.write:
        step |= {"write": text(f"Write {old.write}."), "about": text(f"write {old.write}")}
    if old.kinds and old.special == "learn-spell":
        step["about"] = text(f"learn {indefinite(' or '.join(old.kinds))} spell")
    if old.who == "playbook":
        word = rules.characters.playbook_word
        step |= {"who": "everyone", "among": f"me.{word} and it.{word} = me.{word}"}
    return step | {key: value for key, value in renamed.items() if value}


def pay_off(rules: Rules, on: dict[str, list[Effect]]) -> list[Data]:
    return [
        {"when": PAY_OFFS.get(key, f"result = '{key}'"), "effects": steps(rules, effects)}
        for key, effects in on.items()
    ]


def follow_up(item: Data, rules: Rules | None) -> Data:
    """The new keys of one that version 1.0 stored. Without `rules`, each name is taken as it stands."""
    on = msgspec.convert(item.get("on", {}), dict[str, list[Effect]])
    after = pay_off(rules or Rules(format=1, id="", title=""), on)
    only = {"spell": item["spells"]} if item.get("spells") else {}
    return {"after": after, "given": item.get("flags", {}), "only": only}


def choice(rules: Rules, option: Choice) -> Data:
    needs = {_fact(rules, option.needs): ""} if option.needs else {}
    if option.unless:
        needs[f"not ({_fact(rules, option.unless)})"] = f"not with {option.unless.replace('-', ' ')}"
    return {"label": text(option.label), "needs": needs, "effects": steps(rules, option.effects)}


def outcome(rules: Rules, old: OutcomeRule) -> Data:
    options = {key: choice(rules, option) for key, option in old.options.items()}
    words = {"text": text(old.text), "effects": steps(rules, old.effects)}
    return words | {"choose": old.choose, "options": options, "picks": old.picks}


def outcomes(rules: Rules, on: dict[str, OutcomeRule], gifts: bool) -> Data:
    """A hit that has no outcome of its own takes that of the next lower hit."""
    *hits, miss = rules.bands()
    found = {}
    for at, result in enumerate(hits):
        old = next((on[key] for key in hits[at:] if key in on), OutcomeRule())
        found[result] = outcome(rules, old) | ({"gifts": "_gifts"} if gifts else {})
    return found | {miss: outcome(rules, on.get(miss, OutcomeRule()))}
