"""A pack of format 1 with `system = "moves"` or `"freeform"`, as a pack of format 2."""

from typing import Any

import msgspec

from journal_tui.prose.phrases import indefinite
from journal_tui.rules.format1 import effects, specials
from journal_tui.rules.format1.effects import Data, among, text
from journal_tui.rules.format1.shape import ANY_STAT, OWN_STAT, THEIR_STAT, Effect, Move, Rules, name_of
from journal_tui.rules.heading import PackHeading
from journal_tui.rules.interface.arguments import slug
from journal_tui.rules.interface.system import Pack

_PEOPLE = ["pc", "npc"]


def heading(pack: Pack) -> Data:
    return {key: pack[key] for key in PackHeading.__struct_fields__ if key in pack} | {
        "format": 2,
        "system": "moves",
    }


def freeform(pack: Pack) -> Data:
    anyone = {"for": [*_PEOPLE, "faction", "place", "thing"]}
    ties = {
        "friend": anyone,
        "enemy": anyone | {"hostile": True},
        "favors": anyone | {"name": "favor", "counted": True},
    }
    return heading(pack) | {"free-fields": True, "ties": ties}


def moves(pack: Pack) -> Data:
    rules = msgspec.convert(pack, Rules)
    shared = {key: effects.choice(rules, option) for key, option in rules.options.items()}
    known = among(key for key, kind in rules.spell_kinds.items() if kind.known)
    return heading(pack) | {
        "sheet": _numbers(rules) | _conditions(rules) | _lists(rules),
        "ties": _ties(rules),
        "creation": _creation(rules),
        "catalogs": _catalogs(rules),
        "values": {
            "_given": f"where(_spells, it.kind in {known})",
            "_teachable": "(other._known or other.spells) - _known" if rules.spells else "[]",
        },
        "rolls": {"move": _roll(rules)},
        "steps": shared | specials.shared_steps(rules, list(rules.every_effect())),
        "moves": {key: _move(rules, move) for key, move in rules.moves.items()},
    }


def follow_up(pack: Pack, item: dict[str, Any]) -> dict[str, Any]:
    """One that was put on a sheet by version 1.0."""
    if not {"on", "flags", "spells"} & item.keys():
        return item
    on = msgspec.convert(item.get("on", {}), dict[str, list[Effect]])
    only = {"spell": item["spells"]} if item.get("spells") else {}
    return item | {
        "after": effects.pay_off(msgspec.convert(pack, Rules), on),
        "given": item.get("flags", {}),
        "only": only,
    }


def _numbers(rules: Rules) -> Data:
    words, own = rules.characters, f"me.{rules.characters.playbook_word}"
    sheet: Data = {}
    if rules.playbooks:
        sheet[words.playbook_word] = {"from": "_playbooks", "required": True, "for": _PEOPLE}
    each = {key: msgspec.structs.asdict(stat) for key, stat in rules.stats.items()}
    for key in each:
        if any(key in book.stats for book in rules.playbooks.values()):
            each[key]["start"] = f"{own}.stats.{key}"
    if each:
        reads = "{signed(it)}" + (f"{{if(it.id = {own}.stat, ' ★')}}" if rules.playbooks else "")
        sheet["_stats"] = {
            "type": "number",
            "one": words.stat_word,
            "signed": True,
            "reads": reads,
            "spread": words.spread,
            "each": each,
        }
    for key, meter in rules.meters.items():
        sheet[key] = msgspec.to_builtins(meter) | {
            "type": "meter",
            "min": meter.min,
            "signed": meter.next_roll,
        }
    return sheet


def _conditions(rules: Rules) -> Data:
    sheet, shrugs = {}, specials.shrugging(rules)
    for key, old in rules.conditions.items():
        before = (
            [{"when": f"any(chosen, it in {among(dict.fromkeys(shrugs))})", "stop": True}] if shrugs else []
        )
        modifier = {"add": old.modifier, "when": f"_stat in {among(old.stats)}" if old.stats else True}
        sheet[key] = {
            "type": "condition",
            "name": old.name,
            "described": old.described,
            "modifiers": [modifier] if old.modifier else [],
            "reads": f"{{if(it.value = true, '', it.value)}} ({old.modifier:+})" if old.modifier else "",
            "before": before + (specials.GIVE_UP if old.cancellable else []),
            "effects": effects.steps(rules, old.effects),
            "overflow": old.overflow,
        }
    return sheet


def _lists(rules: Rules) -> Data:
    words, own = rules.characters, f"me.{rules.characters.playbook_word}"
    sheet: Data = {}
    case = {"type": "text", "name": f"Gives {words.talent_bonus:+} when", "aliases": ["case"], "shown": False}
    tied = {"type": "flag", "name": "Object or spell", "aliases": ["tied"], "start": True, "shown": False}
    sheet["talents"] = {
        "one": "talent",
        "about": ", or ".join([*(name_of(rules.talents, key) for key in rules.talents), "name your own"]),
        "aliases": ["character-move", "move"],
        "from": "_talents",
        "fields": {"about": case, "tied": tied},
        "asked": words.extras,
        "json": "talents.name",
    } | ({} if words.talent_bonus else {"value": "[]"})
    if any(book.gift for book in rules.playbooks.values()):
        held = f"where([{own}, gifts - {own}], it.gift)"
        kept = {
            "name": "Kept gifts",
            "from": "_playbooks",
            "closed": True,
            "commas": True,
            "asked": False,
            "shown": False,
        }
        sheet["gifts"] = kept | {"one": "gift", "json": f"each({held}, it.id)"}
        sheet["_gift"] = {"one": "gift", "value": f"where(each({held}, it.gift.text), it)", "json": False}
    if rules.spells:
        starting = among(key for key, kind in rules.spell_kinds.items() if kind.starting and words.extras)
        given = " and ".join(key for key, kind in rules.spell_kinds.items() if kind.known)
        sheet["_known"] = {
            "type": "list",
            "value": "_given + (spells - _given)",
            "shown": False,
            "json": False,
        }
        count = sum(
            rules.spell_kinds[spell.kind].known
            for spell in rules.spells.values()
            if spell.kind in rules.spell_kinds
        )
        sheet["_basic"] = {"one": "spells", "value": f"['{count} {given}']" if count else "[]", "json": False}
        sheet["spells"] = {
            "one": "spell",
            "for": _PEOPLE,
            "from": "_spells",
            "commas": True,
            "asked": max(1, words.extras),
            "offered": f"where(_spells, it.kind in {starting})",
            "fields": {"kind": {"type": "text", "asked": False, "shown": False}},
            "json": "each(me._known or spells, it.id)",
        }
    if any(spell.object for spell in rules.spells.values()):
        sheet["unreadable"] = {
            "type": "list",
            "name": "Unreadable objects",
            "asked": False,
            "shown": False,
            "json": False,
        }
    first = {key: sheet[key] for key in ("_basic", "spells") if key in sheet}
    return first | sheet | {"goals": {"one": "goal", "loose-end": True, "asked": 1}}


def _ties(rules: Rules) -> Data:
    keys = ("name", "plural", "counted", "counts-as", "hostile")
    return {
        key: {name: value for name, value in msgspec.to_builtins(tie).items() if name in keys}
        | {"before": specials.GIVE_UP if tie.cancellable else []}
        for key, tie in rules.ties.items()
    } | {"taught": {"hidden": True}}


def _creation(rules: Rules) -> Data:
    most, kinds = rules.characters.extras, [key for key, kind in rules.spell_kinds.items() if kind.starting]
    starting = [key for key, spell in rules.spells.items() if spell.kind in kinds]
    barred, count = (
        f"where(spells - _given, not (it in {among(starting)}))",
        "count(spells - _given) + count(talents)",
    )
    limit = f"A new character starts with at most {most} extra spell or talent"
    if not rules.spells:
        return {"needs": {f"count(talents) <= {most}": f"{limit}, not {{count(talents)}}"}}
    choices = f"; the starting spells are {', '.join(starting)}" if starting else ""
    return {
        "needs": {
            f"not {barred}": f"A new character can't start with {{{barred}}}{choices}",
            f"{count} <= {most}": f"{limit}, not {{{count}}}",
        },
        "effects": [{"lose": "where(spells, it in _given)"}],
    }


def _catalogs(rules: Rules) -> Data:
    gifted = any(move.gift and move.casts for move in rules.moves.values())
    playbooks = {
        key: {"name": book.name, "about": book.about, "stat": book.stat, "stats": book.stats}
        | ({"gift": effects.outcome(rules, book.gift)} if book.gift else {})
        for key, book in rules.playbooks.items()
    }
    spells = {
        key: msgspec.structs.asdict(spell)
        | {
            "effects": effects.steps(rules, spell.effects),
            "on": effects.outcomes(rules, spell.on, gifted) if spell.on else {},
        }
        for key, spell in rules.spells.items()
    }
    talents = {key: msgspec.structs.asdict(talent) for key, talent in rules.talents.items()}
    return {"_playbooks": playbooks, "_spells": spells, "_talents": talents}


def _roll(rules: Rules) -> Data:
    ask: Data = {}
    for key, tie in rules.ties.items():
        if tie.help:
            name, helper = rules.tie_name(key), f"_helper-{key}"
            ask[helper] = {
                "type": "person",
                "name": f"Spend {indefinite(name)} ({tie.help:+})",
                "id": slug(name),
                "aliases": [slug(name)],
                "from": effects.name(key),
                "optional": True,
                "needs": {f"it.{key}": f"{{me}} has no {text(name)} from {{it}} to spend"},
                "add": [{"add": tie.help, "reason": text(name)}],
                "effects": [{"say": "for help", "about": ""}, {"spend": key, "who": helper}],
            }
    if bonus := rules.characters.talent_bonus:
        missing = "{me} has no talent called “{it}”."
        ask["talent"] = {
            "name": f"Talent ({bonus:+})",
            "from": "talents",
            "optional": True,
            "add": bonus,
            "missing": missing,
        }
    results = {
        key: {
            "name": text(band.name or key),
            "effects": effects.steps(rules, band.effects),
            "also": band.also,
        }
        | ({} if band.at_least is None else {"test": f"total >= {band.at_least}"})
        for key, band in ((key, rules.results[key]) for key in rules.bands())
    }
    limits: Data = msgspec.to_builtins(rules.roll)
    return limits | {
        "dice": rules.roll.dice,
        "add": "_stat",
        "ask": ask,
        "results": results,
    }


def _move(rules: Rules, old: Move) -> Data:
    same = ("name", "about", "aliases", "other", "other-tie", "free-follow-up", "skip", "anytime", "minor")
    move = {key: value for key, value in msgspec.to_builtins(old).items() if key in same} | effects.outcome(
        rules, old
    )
    move |= {"cost": effects.steps(rules, old.cost), "after": effects.steps(rules, old.after), "values": {}}
    move["ask"] = {key: {"type": "flag", "name": label, "form": True} for key, label in old.flags.items()}
    if old.casts:
        move["ask"]["spell"] = _CAST
        move["on-from"] = "_cast"
        move["after"] += [
            {"when": f"spell.kind = '{key}'", "effects": effects.steps(rules, kind.after)}
            for key, kind in rules.spell_kinds.items()
            if kind.after
        ]
    if old.gift and rules.playbooks:
        move["values"]["_gifts"] = f"[me.{rules.characters.playbook_word}, gifts]"
    if old.stat:
        move["values"]["_stat"], ask = _stat(rules, old.stat)
        bonuses = [
            {"add": bonus, "when": f"other.{key}", "reason": text(rules.tie_name(key))}
            for key, bonus in old.tie_bonus.items()
        ]
        move |= {
            "roll": {"like": "move", "ask": ask, "add": bonuses},
            "on": effects.outcomes(rules, old.on, old.gift and bool(rules.playbooks)),
        }
        move["rules"] = " ".join(
            [f"Roll {rules.roll.dice} + {_stat_words(rules, old.stat)}."]
            + [f"{bonus:+} with {indefinite(rules.tie_name(key))}." for key, bonus in old.tie_bonus.items()]
        )
    return move


def _stat(rules: Rules, stat: str) -> tuple[str, Data]:
    """How the stat is found, and the question for it where the sheet may not settle it."""
    word, playbook = rules.characters.stat_word, rules.characters.playbook_word
    if stat in rules.stats:
        return f"field('{stat}')", {}
    own, theirs = f"me.{playbook}.stat", f"other.{playbook}.stat"
    ways = {OWN_STAT: f"field({own})", THEIR_STAT: f"field({theirs} or {own})"} if rules.playbooks else {}
    settled = ways.get(stat, "none")
    ask = {
        "from": "_stats",
        "id": word,
        "aliases": [word],
        "when": f"not {settled}",
        "prompt": f"Roll which {word}?",
    }
    return f"{settled} or _picked", {"_picked": ask}


def _stat_words(rules: Rules, key: str) -> str:
    stat, playbook = rules.characters.stat_word, rules.characters.playbook_word
    special = {
        OWN_STAT: f"your {playbook} {stat}",
        THEIR_STAT: f"your score in their {playbook}'s {stat} (your own {playbook} {stat} if they have none)",
        ANY_STAT: f"{indefinite(stat)} that you pick",
    }
    return special.get(key) or name_of(rules.stats, key).lower()


_CAST: Data = {
    "from": "_known",
    "titled": True,
    "missing": "{me} doesn't know {find(_spells, it) or it}.",
    "effects": [
        {"let": {"_cast": "spell"}},
        {"when": "spell.target", "ask": {"with": {"type": "person", "prompt": "{spell}: on whom?"}}},
        {
            "when": "spell.object",
            "ask": {
                "object": {
                    "type": "text",
                    "optional": True,
                    "prompt": "On what object?",
                    "needs": {"not (it in unreadable)": "{me} can't read {it} again"},
                }
            },
        },
    ],
}
