"""What the shape of a moves pack doesn't tell the checker: what its names refer to, and what must agree."""

from collections.abc import Collection, Iterator
from graphlib import CycleError, TopologicalSorter

import msgspec

from journal_tui.rules.checking.problems import Keys, Problem, id_problems, unknown, verb_problems
from journal_tui.rules.checking.shapes import Fitted, Use
from journal_tui.rules.engine.pack import CHANGES, FOLLOW_UPS
from journal_tui.rules.format1 import shape
from journal_tui.rules.format1.effects import PAY_OFFS
from journal_tui.rules.format1.shape import (
    ANY_STAT,
    OWN_STAT,
    THEIR_STAT,
    Effect,
    MoveRule,
    OutcomeRule,
    Rules,
)
from journal_tui.rules.format1.translating import base
from journal_tui.rules.interface.system import Pack

LARGEST_OPTION, DEEPEST_OPTION = 200, 10
"""In effects, counting those of the options that it refers to; and in options."""

_TAKEN_MOVES = (
    *("waive", "adjust", "enter", "auto", "roll", "oracle", "table", "clock", "track", "thread", "tie"),
    *("belonging", "imported"),
)
_TAKEN_FIELDS = (
    *("next", "owed", "may", "goal", "goals", "spell", "spells", "talent", "talents", "gift", "gifts"),
    *("unreadable", "taught", "belongings", "threads", "clocks", "tracks", "label", "bonus", "describe"),
    *("follow-up", "dice", "who", "with", "choice", "then", "cancel", "surrender", "learn", "name", "case"),
    *("tied", "object", "move", "any"),
)
_TAKEN = {
    "moves": _TAKEN_MOVES,
    "results": ["any", "works", "fails"],
    "options": ["random"],
    "playbooks": ["none"],
    **dict.fromkeys(("spells", "talents"), ("own", "none")),
}
_QUALIFIERS = {
    "amount": CHANGES,
    "who": (*CHANGES, *FOLLOW_UPS),
    "overflow": ("gain",),
    "spare-new": ("lose",),
    "otherwise": ("lose", "spend"),
    "kinds": ("special",),
    **dict.fromkeys(("at", "on", "flags", "spells", "note"), FOLLOW_UPS),
}


def find_problems(pack: Pack) -> list[Problem]:
    fitted = Fitted(dict(pack), Rules)
    rules = msgspec.convert(fitted.data, Rules)
    problems = [*_references(rules, fitted.uses), *_ids(rules), *_whole(rules), *_circles(rules)]
    for keys, kind, data in fitted.tables:
        problems += _part(rules, keys, msgspec.convert(data, kind))
    return fitted.and_unexplained(problems)


def _references(rules: Rules, uses: list[Use]) -> Iterator[Problem]:
    flags = [flag for move in rules.moves.values() for flag in move.flags]
    held = [*rules.meters, *rules.conditions, *rules.ties]
    known: dict[str, Collection[str]] = {
        "meter, stat, condition or tie": [*held, *rules.stats],
        "result, condition, meter, tie or flag": [*rules.results, *held, *flags],
        "result or pay-off": [*rules.results, *PAY_OFFS],
        "special": [key[1:] for key in base(rules, "specials") if key != "_give-up"],
        "shared option": rules.options,
        "kind of spell": rules.spell_kinds,
        **{key: getattr(rules, f"{key}s") for key in ("move", "result", "tie", "spell")},
    }
    for keys, means, value, holder in uses:
        move = rules.moves.get(next((holder[verb] for verb in FOLLOW_UPS if verb in holder), ""))
        known["flag of that move"] = move.flags if move else [value]
        known["stat"] = [*rules.stats, *((OWN_STAT, THEIR_STAT, ANY_STAT) if keys[0] == "moves" else ())]
        known["option"] = [*holder.get("options", ()), *rules.options]
        known["other tie"] = [key for key in rules.ties if key != keys[1]]
        if value or holder.get(str(keys[-1])) != "":
            yield from unknown(keys, means, value, known[means])


def _ids(rules: Rules) -> Iterator[Problem]:
    words = rules.characters
    for section, reserved in _TAKEN.items():
        yield from id_problems((section,), getattr(rules, section), reserved)
    taken = [*_TAKEN_FIELDS, words.stat_word, words.playbook_word, OWN_STAT, THEIR_STAT, *rules.results]
    for section in ("stats", "meters", "conditions", "ties"):
        yield from id_problems((section,), getattr(rules, section), taken)
        taken += getattr(rules, section)
    for key, word in (("stat-word", words.stat_word), ("playbook-word", words.playbook_word)):
        if not word.isalnum() or word != word.lower() or word in _TAKEN_FIELDS:
            yield Problem(("characters", key), f"{key} must be one word of its own in small letters.")


def _whole(rules: Rules) -> Iterator[Problem]:
    floors, spread = [band.at_least for band in rules.results.values()], rules.characters.spread
    if len(floors) < 2 or floors.count(None) != 1:
        yield Problem(("results",), "It takes two or more results, each with an at-least but for the miss.")
    for index, (key, floor) in enumerate(zip(rules.results, floors, strict=True)):
        if floor is not None and floor in floors[:index]:
            yield Problem(("results", key, "at-least"), f"Two results start at {floor}.")
    if spread and len(spread) != len(rules.stats):
        counts = f"{len(spread)} scores for {len(rules.stats)} stats"
        yield Problem(("characters", "spread"), f"The spread has {counts}; it needs one for each.")
    if rules.talents and not rules.characters.talent_bonus:
        yield Problem(("talents",), "Talents need a bonus: add talent-bonus = 2 under [characters].")
    if not rules.moves:
        yield Problem(("moves",), "The pack has no moves. Add one under a heading such as [moves.act].")


def _part(rules: Rules, keys: Keys, part: object) -> Iterator[Problem]:
    spread = rules.characters.spread
    match part:
        case Effect():
            yield from verb_problems(keys, msgspec.to_builtins(part), shape.VERBS, _QUALIFIERS)
            if part.who in ("everyone", "playbook") and not part.lose:
                yield Problem((*keys, "who"), f"who = “{part.who}” goes only with lose.")
        case OutcomeRule():
            yield from id_problems((*keys, "options"), part.options, ["random"])
            if part.picks > max(1, count := len({*part.choose, *part.options})):
                yield Problem((*keys, "picks"), f"It takes {part.picks} picks from only {count} options.")
            yield from _move(rules, keys, part) if isinstance(part, MoveRule) else ()
        case shape.RollRule(min_modifier=int(least), max_modifier=int(most)) if least > most:
            yield Problem((*keys, "min-modifier"), "min-modifier is above max-modifier.")
        case shape.Stat() if not all(part.min <= score <= part.max for score in spread or [part.min]):
            yield Problem(keys, f"{keys[-1]} runs from {part.min} to {part.max}, so its start may not fit.")
        case shape.Meter() if part.start < part.min or (part.max is not None and part.start > part.max):
            yield Problem((*keys, "start"), f"{keys[-1]} starts at {part.start}, outside its min and max.")
        case shape.Condition() if any(getattr(one, "gain", "") == keys[-1] for one in rules.reach(part)):
            yield Problem((*keys, "effects"), f"Taking “{keys[-1]}” would bring it again, without end.")
        case shape.Playbook(stats=scores):
            if spread and scores and sorted(scores.values()) != sorted(spread):
                yield Problem((*keys, "stats"), f"These scores must be the spread, {spread}, in any order.")
            for key, stat in rules.stats.items():
                if key in scores and not stat.min <= scores[key] <= stat.max:
                    yield Problem((*keys, "stats", key), f"{key} must be from {stat.min} to {stat.max}.")


def _move(rules: Rules, keys: Keys, move: MoveRule) -> Iterator[Problem]:
    taken = [*_TAKEN_FIELDS, *rules.conditions, *rules.meters, *rules.ties]
    yield from id_problems((*keys, "flags"), move.flags, taken)
    if move.stat in (OWN_STAT, THEIR_STAT, ANY_STAT) and not rules.stats:
        yield Problem((*keys, "stat"), "The pack has no stats to roll. Add some under [stats].")
    if move.casts and not rules.spells:
        yield Problem((*keys, "casts"), "The pack has no spells to cast. Add some under [spells].")
    if move.on and not move.stat:
        yield Problem(keys, 'This move has results but no roll. Add a line such as stat = "any".')
    for result in rules.bands()[-2:] if move.stat and set(move.on) <= set(rules.results) else ():
        if result not in move.on:
            yield Problem(keys, f'This move lacks a result. Add a line such as on.{result}.text = "Then…".')


def _circles(rules: Rules) -> Iterator[Problem]:
    """Shared options that lead back to themselves, or to more than a move could play."""
    alone, sizes, depths = Rules(format=1, id="", title=""), dict[str, int](), dict[str, int]()
    effects = {
        key: [part for part in alone.reach(option, later=True) if isinstance(part, Effect)]
        for key, option in rules.options.items()
    }
    leads = {
        key: [to for one in effects[key] for to in (one.like, *one.choose) if to in effects]
        for key in effects
    }
    try:
        for key in TopologicalSorter(leads).static_order():
            sizes[key] = len(effects[key]) + sum(sizes[to] for to in leads[key])
            depths[key] = 1 + max((depths[to] for to in leads[key]), default=0)
            if sizes[key] > LARGEST_OPTION or depths[key] > DEEPEST_OPTION:
                yield Problem(("options", key), "This option leads to too many others; make it simpler.")
                sizes[key] = depths[key] = 0
    except CycleError as error:
        circle = error.args[1][::-1]
        yield Problem(("options", circle[0]), f"These options lead round in a circle: {' → '.join(circle)}.")
