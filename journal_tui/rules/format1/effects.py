"""A moves pack's effects, options and outcomes, as steps. Names that start with “_” can't be a pack's own."""

import re
from typing import Any

from journal_tui.rules.engine.sheets import OWN_NAMES
from journal_tui.rules.engine.showing import NAMES
from journal_tui.rules.format1.shape import Choice, Effect, Outcome, Rules

Data = dict[str, Any]

_PAY_OFFS = {"any": True, "hit": "hit", "works": "it-takes-effect", "fails": "not it-takes-effect"}


def name(key: str) -> str:
    return key if re.fullmatch(r"(?!d[0-9f]|(not|none|true|false)$)[a-z][a-z0-9-]*", key) else f"`{key}`"


def mine(key: str) -> str:
    """A field, whatever else has its name."""
    return key if name(key) == key and key not in (*NAMES, *OWN_NAMES) else f"me.{key}"


def text(words: str) -> str:
    return words.replace("{", "{{").replace("}", "}}")


def among(ids: Any) -> str:
    return f"[{', '.join(map(repr, ids))}]"


def fact(rules: Rules, key: str) -> str:
    if key in rules.ties:
        return name(key)
    tests = [f"result = '{key}'"] if key in rules.results else []
    tests += [mine(key)] if key in rules.conditions or key in rules.meters else []
    tests += [name(key)] if any(key in move.flags for move in rules.moves.values()) else []
    return " or ".join(tests) or "false"


def steps(rules: Rules, effects: list[Effect]) -> list[Data]:
    return [_step(rules, effect) for effect in effects]


def _step(rules: Rules, effect: Effect) -> Data:
    tests = [fact(rules, effect.when)] if effect.when else []
    tests += [f"other.{effect.when_other}"] if effect.when_other else []
    step: Data = {"when": f"({tests[0]}) and {tests[1]}" if tests[1:] else tests[0]} if tests else {}
    step |= {"prompt": text(effect.prompt)} if effect.prompt else {}
    if key := effect.subject:
        verb = "gain" if effect.gain else "lose" if effect.lose else "spend"
        step |= {
            verb: key if key in rules.ties else mine(key),
            "amount": effect.amount,
            "who": effect.who or "",
        }
        step |= (
            {"overflow": effect.overflow}
            if effect.gain
            else {"spare-new": effect.spare_new, "if-none": steps(rules, effect.otherwise)}
        )
        own = f"me.{rules.characters.playbook_word}"
        return step | (
            {"who": "everyone", "among": f"{own} and it{own[2:]} = {own}"} if effect.who == "playbook" else {}
        )
    if effect.follow_up:
        step |= {"next" if effect.next else "owe" if effect.owe else "may": effect.follow_up, "at": effect.at}
        step |= {"who": effect.who or "", "note": text(effect.note), "with": effect.flags}
        return step | {
            "only": {"spell": effect.spells} if effect.spells else {},
            "after": pay_off(rules, effect.on),
        }
    if effect.special:
        return step | {"do": "_" + "-".join([effect.special, *effect.kinds])}
    known = {"choose": effect.choose, "do": effect.like, "then": effect.play, "say": text(effect.say)}
    known["write"] = text(f"Write {effect.write}." if effect.write else "")
    about = {"about": text(f"write {effect.write}")} if effect.write else {}
    return step | {verb: value for verb, value in known.items() if value} | about


def pay_off(rules: Rules, on: dict[str, list[Effect]]) -> list[Data]:
    return [
        {"when": _PAY_OFFS.get(key, f"result = '{key}'"), "effects": steps(rules, effects)}
        for key, effects in on.items()
    ]


def choice(rules: Rules, option: Choice) -> Data:
    needs = {fact(rules, option.needs): ""} if option.needs else {}
    if option.unless:
        needs[f"not ({fact(rules, option.unless)})"] = f"not with {option.unless.replace('-', ' ')}"
    return {"label": text(option.label), "needs": needs, "effects": steps(rules, option.effects)}


def outcome(rules: Rules, old: Outcome) -> Data:
    return {
        "text": text(old.text),
        "effects": steps(rules, old.effects),
        "choose": old.choose,
        "options": {key: choice(rules, option) for key, option in old.options.items()},
        "picks": old.picks,
    }


def outcomes(rules: Rules, on: dict[str, Outcome], gifts: bool) -> Data:
    """A hit that has no outcome of its own takes that of the next lower hit."""
    *hits, miss = rules.bands()
    found = {}
    for at, result in enumerate(hits):
        old = next((on[key] for key in hits[at:] if key in on), Outcome())
        found[result] = outcome(rules, old) | ({"gifts": "_gifts"} if gifts else {})
    return found | {miss: outcome(rules, on.get(miss, Outcome()))}
