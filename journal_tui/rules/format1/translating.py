"""A pack of format 1 with `system = "moves"`, as a pack of format 2."""

from functools import reduce

from msgspec.structs import asdict

from journal_tui.nested import merged
from journal_tui.prose.phrases import indefinite
from journal_tui.rules.format1 import bases, effects
from journal_tui.rules.format1.effects import among, kept, text
from journal_tui.rules.format1.shape import (
    ANY_STAT,
    OWN_STAT,
    THEIR_STAT,
    Effect,
    MoveRule,
    OutcomeRule,
    Rules,
)
from journal_tui.rules.heading import Data, heading_of
from journal_tui.rules.interface.arguments import slug
from journal_tui.rules.interface.wording import from_id

_CANCELLABLE = [{"do": "_give-up"}, {"when": "_cancelled", "stop": True}]


def base(rules: Rules, name: str, wanted: object = True) -> Data:
    own = rules.characters
    words = {"stat": own.stat_word, "playbook": own.playbook_word, "bonus": f"{own.talent_bonus:+}"}
    numbers = {"extras": own.extras, "rows": max(1, own.extras)}
    return bases.read(name, **words, **numbers) if wanted else {}


def translated(rules: Rules) -> Data:
    """The parts are in the order of the sheet."""
    ties = {
        key: kept(tie, "name", "plural", "counted", "counts-as", "hostile")
        | {"before": _CANCELLABLE if tie.cancellable else []}
        for key, tie in rules.ties.items()
    }
    known = [key for key, kind in rules.spell_kinds.items() if kind.known]
    parts = [
        heading_of(asdict(rules)),
        base(rules, "moves"),
        base(rules, "playbooks", rules.playbooks),
        {"sheet": _numbers(rules), "ties": ties, "catalogs": _catalogs(rules)},
        _shared_steps(rules),
        base(rules, "spells", rules.spells),
        {"values": {"_given-kinds": repr(" and ".join(known))}},
        base(rules, "talents"),
        _talents(rules),
        base(rules, "gifts", any(book.gift for book in rules.playbooks.values())),
        base(rules, "objects", any(spell.object for spell in rules.spells.values())),
        base(rules, "goals"),
        {"rolls": {"move": _roll(rules)}},
        base(rules, "talent-bonus", rules.characters.talent_bonus),
        {"moves": {key: _move(rules, move) for key, move in rules.moves.items()}},
    ]
    return reduce(merged, parts)


def _numbers(rules: Rules) -> Data:
    words, own = rules.characters, f"me.{rules.characters.playbook_word}"
    each = {key: asdict(stat) for key, stat in rules.stats.items()}
    for key in each.keys() & {key for book in rules.playbooks.values() for key in book.stats}:
        each[key]["start"] = f"{own}.stats.{key}"
    reads = "{signed(it)}" + (f"{{if(it.id = {own}.stat, ' ★')}}" if rules.playbooks else "")
    stats = {"type": "number", "one": words.stat_word, "signed": True, "reads": reads, "spread": words.spread}
    sheet = {"_stats": stats | {"each": each}} if each else {}
    for key, meter in rules.meters.items():
        same = kept(meter, "name", "start", "min", "max", "pips", "next-roll")
        sheet[key] = same | {"type": "meter", "signed": meter.next_roll}
    return sheet


def _shared_steps(rules: Rules) -> Data:
    """With the conditions, which some of them can shrug off."""
    parts = list(rules.reach(rules, later=True))
    options = [
        pair for part in parts if isinstance(part, OutcomeRule | Rules) for pair in part.options.items()
    ]
    shrugs = [key for key, option in options if any(one.special == "shrug-off" for one in option.effects)]
    harmful = [
        key
        for key, option in (options if shrugs else ())
        if any(isinstance(part, Effect) and part.gain in rules.conditions for part in rules.reach(option))
    ]
    shrugged = [{"when": f"any(chosen, it in {among(shrugs)})", "stop": True}] if shrugs else []
    sheet = {}
    for key, old in rules.conditions.items():
        modifier = {"add": old.modifier, "when": f"_stat in {among(old.stats)}" if old.stats else True}
        sheet[key] = kept(old, "name", "described", "overflow") | {
            "type": "condition",
            "modifiers": [modifier] if old.modifier else [],
            "reads": f"{{if(it.value = true, '', it.value)}} ({old.modifier:+})" if old.modifier else "",
            "before": shrugged + (_CANCELLABLE if old.cancellable else []),
            "effects": effects.steps(rules, old.effects),
        }
    used = {f"_{part.special}" for part in parts if isinstance(part, Effect)} | {"_give-up"}
    used |= {"_choose-playbook"} if "_change-playbook" in used else set()
    steps = {key: effects.choice(rules, option) for key, option in rules.options.items()}
    steps |= {key: step for key, step in base(rules, "specials").items() if key in used}
    return {"sheet": sheet, "steps": steps, "values": {"_harmful": among(harmful)}}


def _talents(rules: Rules) -> Data:
    names = [talent.name or from_id(key) for key, talent in rules.talents.items()]
    none = {} if rules.characters.talent_bonus else {"value": "[]"}
    return {"sheet": {"talents": {"about": ", or ".join([*names, "name your own"])} | none}}


def _catalogs(rules: Rules) -> Data:
    gifted = any(move.gift and move.casts for move in rules.moves.values())
    playbooks = {key: asdict(book) for key, book in rules.playbooks.items()}
    for book in playbooks.values():
        book |= {"gift": effects.outcome(rules, gift)} if (gift := book.pop("gift")) else {}
    spells = {}
    for key, spell in rules.spells.items():
        on = effects.outcomes(rules, spell.on, gifted) if spell.on else {}
        kind = rules.spell_kinds.get(spell.kind)
        facts = asdict(spell) | ({"known": kind.known, "starting": kind.starting} if kind else {})
        spells[key] = facts | {"effects": effects.steps(rules, spell.effects), "on": on}
    talents = {key: asdict(talent) for key, talent in rules.talents.items()}
    return {"_playbooks": playbooks, "_spells": spells, "_talents": talents}


def _roll(rules: Rules) -> Data:
    results = {}
    for key in rules.bands():
        band = rules.results[key]
        results[key] = {
            "name": text(band.name or key),
            "test": band.at_least is None or f"total >= {band.at_least}",
            "effects": effects.steps(rules, band.effects),
            "also": band.also,
        }
    ask = {f"_helper-{key}": _help(rules, key) for key, tie in rules.ties.items() if tie.help}
    limits = kept(rules.roll, "min-modifier", "max-modifier")
    return limits | {"dice": rules.roll.dice, "ask": ask, "results": results}


def _help(rules: Rules, key: str) -> Data:
    name, bonus = rules.ties[key].name or key, rules.ties[key].help
    return {
        "type": "person",
        "name": f"Spend {indefinite(name)} ({bonus:+})",
        "id": slug(name),
        "aliases": [slug(name)],
        "from": effects.name(key),
        "optional": True,
        "needs": {f"it.{key}": f"{{me}} has no {text(name)} from {{it}} to spend"},
        "add": [{"add": bonus, "reason": text(name)}],
        "effects": [{"say": "for help", "about": ""}, {"spend": key, "who": f"_helper-{key}"}],
    }


def _move(rules: Rules, old: MoveRule) -> Data:
    same = ("name", "about", "aliases", "other", "other-tie", "free-follow-up", "skip", "anytime", "minor")
    move = kept(old, *same) | effects.outcome(rules, old)
    move |= {"cost": effects.steps(rules, old.cost), "after": effects.steps(rules, old.after)}
    move["ask"] = {key: {"type": "flag", "name": label, "form": True} for key, label in old.flags.items()}
    for key, kind in rules.spell_kinds.items():
        if old.casts and kind.after:
            move["after"] += [{"when": f"spell.kind = '{key}'", "effects": effects.steps(rules, kind.after)}]
    gifts = bool(old.gift and rules.playbooks)
    move["values"] = {"_gifts": f"[me.{rules.characters.playbook_word}, gifts]"} if gifts else {}
    if old.stat:
        move = merged(move, _rolled(rules, old)) | {"on": effects.outcomes(rules, old.on, gifts)}
    return merged(move, base(rules, "casting", old.casts))


def _rolled(rules: Rules, old: MoveRule) -> Data:
    """It names nothing of the bases, so that a move that the writer added fits a pack of format 2 too."""
    stat, playbook = rules.characters.stat_word, rules.characters.playbook_word
    own, theirs, mine = f"me.{playbook}.stat", f"other.{playbook}.stat", f"{playbook} {stat}"
    ways = {OWN_STAT: f"field({own})", THEIR_STAT: f"field({theirs} or {own})"} if rules.playbooks else {}
    ways |= {key: f"field('{key}')" for key in rules.stats}
    words = {key: (each.name or from_id(key)).lower() for key, each in rules.stats.items()} | {
        OWN_STAT: f"your {mine}",
        THEIR_STAT: f"your score in their {playbook}'s {stat} (your own {mine} if they have none)",
        ANY_STAT: f"{indefinite(stat)} that you pick",
    }
    told, add = f"Roll {rules.roll.dice} + {words[old.stat]}.", []
    rolled, ask = ways.get(old.stat, "none"), {}
    if old.stat not in rules.stats:
        question = {"id": stat, "aliases": [stat], "when": f"not {rolled}", "prompt": f"Roll which {stat}?"}
        ask["_picked"] = question | {"from": f"each({among(rules.stats)}, field(it))"}
        rolled += " or _picked"
    for key, bonus in old.tie_bonus.items():
        tie = rules.ties[key].name or key
        add.append({"add": bonus, "when": f"other.{key}", "reason": text(tie)})
        told += f" {bonus:+} with {indefinite(tie)}."
    roll = {"like": "move", "add": add, "ask": ask}
    return {"roll": roll, "add": "_stat", "values": {"_stat": rolled}, "rules": told}
