"""Checks that every name in a moves pack refers to something, and that nothing goes round in a circle."""

from collections.abc import Collection, Mapping
from typing import Any

import msgspec

from journal_tui.rules.checking.problems import Keys, Problem, hint, id_problems
from journal_tui.rules.checking.shapes import Fitted
from journal_tui.rules.format1.shape import (
    ANY_STAT,
    OWN_STAT,
    THEIR_STAT,
    VERBS,
    Effect,
    Move,
    Outcome,
    Rules,
)
from journal_tui.rules.interface.system import Pack

LARGEST_OPTION = 200
"""Effects, counting those of the options that it refers to."""
DEEPEST_OPTION = 10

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
_FOLLOW_UPS = ("next", "owe", "may")
_QUALIFIERS = {
    "amount": ("gain", "lose", "spend"),
    "who": ("gain", "lose", "spend", *_FOLLOW_UPS),
    "overflow": ("gain",),
    "spare-new": ("lose",),
    "otherwise": ("lose", "spend"),
    "kinds": ("special",),
    **dict.fromkeys(("at", "on", "flags", "spells", "note"), _FOLLOW_UPS),
}


def find_problems(pack: Pack) -> list[Problem]:
    fitted = Fitted(dict(pack), Rules)
    checker, misfits = _Checker(msgspec.convert(fitted.data, Rules)), fitted.problems
    checker.check()
    explained = {problem.keys for problem in misfits} | {problem.keys[:-1] for problem in misfits}
    return misfits + [problem for problem in checker.problems if problem.keys not in explained]


class _Checker:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.problems: list[Problem] = []
        flags = [flag for move in rules.moves.values() for flag in move.flags]
        self.facts = [*rules.results, *rules.conditions, *rules.meters, *rules.ties, *flags]
        self.sizes: dict[str, tuple[int, int]] = {}

    def say(self, keys: Keys, message: str) -> None:
        self.problems.append(Problem(keys, message))

    def refers(self, keys: Keys, name: str, what: str, known: Collection[str]) -> None:
        if name and name not in known:
            self.say(keys, f"There is no {what} called “{name}”.{hint(name, known)}")

    def all_refer(self, keys: Keys, names: Collection[str], what: str, known: Collection[str]) -> None:
        for index, name in enumerate(names):
            self.refers((*keys, name if isinstance(names, dict) else index), name or " ", what, known)

    def ids(self, keys: Keys, parts: Mapping[str, Any], taken: Collection[str] = ()) -> None:
        self.problems += id_problems(keys, parts, taken)

    def check(self) -> None:
        rules = self.rules
        self.check_results()
        self.check_sheet()
        self.check_playbooks()
        self.ids(("options",), rules.options, ["random"])
        self.ids(("moves",), rules.moves, _TAKEN_MOVES)
        self.ids(("spells",), rules.spells, ["own", "none"])
        self.ids(("talents",), rules.talents, ["own", "none"])
        self.check_options(("options",), Outcome(options=rules.options))
        for key in rules.options:
            self.measure(key, [])
        for key, kind in rules.spell_kinds.items():
            self.check_effects(("spell-kinds", key, "after"), kind.after)
        for key, spell in rules.spells.items():
            self.refers(("spells", key, "kind"), spell.kind, "kind of spell", rules.spell_kinds)
            self.check_effects(("spells", key, "effects"), spell.effects)
            self.check_outcomes(("spells", key, "on"), spell.on)
        for key, move in rules.moves.items():
            self.check_move(("moves", key), move)
        if rules.talents and not rules.characters.talent_bonus:
            self.say(("talents",), "Talents need a bonus: add talent-bonus = 2 under [characters].")
        if not rules.moves:
            self.say(
                ("moves",), "The pack has no moves. Add one under a heading such as [moves.take-a-risk]."
            )

    def check_results(self) -> None:
        results, roll = self.rules.results, self.rules.roll
        self.ids(("results",), results, ["any", "works", "fails"])
        floors = [band.at_least for band in results.values()]
        if len(floors) < 2 or floors.count(None) != 1:
            self.say(
                ("results",), "Give each result an at-least, except for one, the miss. It takes two or more."
            )
        for index, (key, band) in enumerate(results.items()):
            if band.at_least is not None and band.at_least in floors[:index]:
                self.say(("results", key, "at-least"), f"Two results start at {band.at_least}.")
            self.check_effects(("results", key, "effects"), band.effects)
            self.all_refer(("results", key, "also"), band.also, "shared option", self.rules.options)
        if (
            roll.min_modifier is not None
            and roll.max_modifier is not None
            and roll.min_modifier > roll.max_modifier
        ):
            self.say(("roll", "min-modifier"), "min-modifier is above max-modifier.")

    def check_sheet(self) -> None:
        rules, words = self.rules, self.rules.characters
        for key, word in (("stat-word", words.stat_word), ("playbook-word", words.playbook_word)):
            if not word.isalnum() or word != word.lower() or word in _TAKEN_FIELDS:
                self.say(
                    ("characters", key), f"{key} must be one word of its own in small letters, not “{word}”."
                )
        taken = [*_TAKEN_FIELDS, words.stat_word, words.playbook_word, OWN_STAT, THEIR_STAT, *rules.results]
        for section in ("stats", "meters", "conditions", "ties"):
            self.ids((section,), getattr(rules, section), taken)
            taken += getattr(rules, section)
        for key, stat in rules.stats.items():
            if not all(stat.min <= score <= stat.max for score in words.spread or [stat.min]):
                self.say(
                    ("stats", key),
                    f"{key} runs from {stat.min} to {stat.max}, so its starting score may not fit.",
                )
        if words.spread and len(words.spread) != len(rules.stats):
            counts = f"{len(words.spread)} scores for {len(rules.stats)} stats"
            self.say(("characters", "spread"), f"The spread has {counts}; it needs one for each.")
        for key, meter in rules.meters.items():
            if meter.start < meter.min or (meter.max is not None and meter.start > meter.max):
                self.say(("meters", key, "start"), f"{key} starts at {meter.start}, outside its min and max.")
        for key, condition in rules.conditions.items():
            here = ("conditions", key)
            self.all_refer((*here, "stats"), condition.stats, "stat", rules.stats)
            self.all_refer((*here, "overflow"), condition.overflow, "shared option", rules.options)
            self.check_effects((*here, "effects"), condition.effects)
            if any(effect.gain == key for effect in rules.reach(condition.effects)):
                self.say((*here, "effects"), f"Taking “{key}” would bring “{key}” again, without end.")
        for key, tie in rules.ties.items():
            self.refers(("ties", key, "counts-as"), tie.counts_as, "other tie", set(rules.ties) - {key})

    def check_playbooks(self) -> None:
        rules, spread = self.rules, self.rules.characters.spread
        self.ids(("playbooks",), rules.playbooks, ["none"])
        for key, playbook in rules.playbooks.items():
            here = ("playbooks", key)
            self.refers((*here, "stat"), playbook.stat, "stat", rules.stats)
            self.all_refer((*here, "stats"), playbook.stats, "stat", rules.stats)
            if spread and playbook.stats and sorted(playbook.stats.values()) != sorted(spread):
                self.say((*here, "stats"), f"These scores must be the spread, {spread}, in any order.")
            for name, score in playbook.stats.items():
                if (stat := rules.stats.get(name)) and not stat.min <= score <= stat.max:
                    self.say(
                        (*here, "stats", name), f"{name} runs from {stat.min} to {stat.max}, not {score}."
                    )
            if playbook.gift:
                self.check_outcome((*here, "gift"), playbook.gift)

    def check_move(self, keys: Keys, move: Move) -> None:
        rules = self.rules
        self.refers((*keys, "stat"), move.stat, "stat", [*rules.stats, OWN_STAT, THEIR_STAT, ANY_STAT])
        self.refers((*keys, "other-tie"), move.other_tie, "tie", rules.ties)
        self.all_refer((*keys, "tie-bonus"), move.tie_bonus, "tie", rules.ties)
        self.all_refer((*keys, "skip"), move.skip, "shared option", rules.options)
        self.ids(
            (*keys, "flags"), move.flags, [*_TAKEN_FIELDS, *rules.conditions, *rules.meters, *rules.ties]
        )
        self.check_effects((*keys, "cost"), move.cost)
        self.check_effects((*keys, "after"), move.after)
        self.check_outcome(keys, move)
        self.check_outcomes((*keys, "on"), move.on)
        if move.stat in (OWN_STAT, THEIR_STAT, ANY_STAT) and not rules.stats:
            self.say((*keys, "stat"), "The pack has no stats to roll. Add some under [stats].")
        if move.casts and not rules.spells:
            self.say((*keys, "casts"), "The pack has no spells to cast. Add some under [spells].")
        if move.on and not move.stat:
            self.say(keys, 'This move has results but no roll. Add a line such as stat = "any".')
        for result in rules.bands()[-2:] if move.stat and set(move.on) <= set(rules.results) else ():
            if result not in move.on:
                self.say(
                    keys, f'This move lacks a result. Add a line such as on.{result}.text = "What happens".'
                )

    def check_outcomes(self, keys: Keys, outcomes: dict[str, Outcome]) -> None:
        self.all_refer(keys, outcomes, "result", self.rules.results)
        for key, outcome in outcomes.items():
            self.check_outcome((*keys, key), outcome)

    def check_outcome(self, keys: Keys, outcome: Outcome) -> None:
        known = [*outcome.options, *self.rules.options]
        self.check_effects((*keys, "effects"), outcome.effects)
        self.all_refer((*keys, "choose"), outcome.choose, "option", known)
        self.ids((*keys, "options"), outcome.options, ["random"])
        self.check_options((*keys, "options"), outcome)
        if outcome.picks > max(1, count := len({*outcome.choose, *outcome.options})):
            self.say((*keys, "picks"), f"It takes {outcome.picks} picks from only {count} options.")

    def check_options(self, keys: Keys, outcome: Outcome) -> None:
        for key, choice in outcome.options.items():
            self.fact((*keys, key, "needs"), choice.needs)
            self.fact((*keys, key, "unless"), choice.unless)
            self.check_effects((*keys, key, "effects"), choice.effects)

    def fact(self, keys: Keys, name: str) -> None:
        self.refers(keys, name, "result, condition, meter, tie or flag", self.facts)

    def check_effects(self, keys: Keys, effects: list[Effect]) -> None:
        for index, effect in enumerate(effects):
            self.check_effect((*keys, index), effect)

    def check_effect(self, keys: Keys, effect: Effect) -> None:
        rules, verbs = self.rules, [verb for verb in VERBS if getattr(effect, verb)]
        if not verbs:
            self.say(keys, f"An effect needs one of {', '.join(VERBS)}.")
        elif len(verbs) > 1:
            self.say(keys, f"An effect does one thing. Put {' and '.join(verbs)} each in its own {{ }}.")
        for key in msgspec.to_builtins(effect) if len(verbs) == 1 else ():
            if key in _QUALIFIERS and verbs[0] not in _QUALIFIERS[key]:
                self.say(
                    (*keys, key), f"{key} goes with {' or '.join(_QUALIFIERS[key])}, not with {verbs[0]}."
                )
        things = [*rules.meters, *rules.stats, *rules.conditions, *rules.ties]
        for verb in ("gain", "lose", "spend"):
            self.refers((*keys, verb), getattr(effect, verb), "meter, stat, condition or tie", things)
        for verb in (*_FOLLOW_UPS, "play"):
            self.refers((*keys, verb), getattr(effect, verb), "move", rules.moves)
        if effect.who in ("everyone", "playbook") and not effect.lose:
            self.say((*keys, "who"), f"who = “{effect.who}” goes only with lose.")
        self.refers((*keys, "like"), effect.like, "shared option", rules.options)
        self.all_refer((*keys, "choose"), effect.choose, "shared option", rules.options)
        self.fact((*keys, "when"), effect.when)
        self.refers((*keys, "when-other"), effect.when_other, "tie", rules.ties)
        self.all_refer((*keys, "spells"), effect.spells, "spell", rules.spells)
        self.all_refer((*keys, "kinds"), effect.kinds, "kind of spell", rules.spell_kinds)
        if move := rules.moves.get(effect.follow_up):
            self.all_refer((*keys, "flags"), effect.flags, "flag of that move", move.flags)
        self.all_refer((*keys, "on"), effect.on, "result", [*rules.results, "hit", "any", "works", "fails"])
        self.check_effects((*keys, "otherwise"), effect.otherwise)
        for key, pay_off in effect.on.items():
            self.check_effects((*keys, "on", key), pay_off)

    def measure(self, key: str, trail: list[str]) -> tuple[int, int]:
        """How many effects a shared option comes to, and how many options deep it goes."""
        if key in trail:
            circle = " → ".join([*trail[trail.index(key) :], key])
            self.say(("options", key), f"These options lead round in a circle: {circle}.")
        if key in trail or key not in self.rules.options or len(trail) > DEEPEST_OPTION:
            return 0, 0
        if key not in self.sizes:
            size, depth, waiting = 0, 0, list(self.rules.options[key].effects)
            while waiting:
                effect = waiting.pop()
                waiting += [*effect.otherwise, *(part for parts in effect.on.values() for part in parts)]
                inner = [self.measure(name, [*trail, key]) for name in (effect.like, *effect.choose)]
                size += 1 + sum(part for part, _ in inner)
                depth = max(depth, *(part for _, part in inner))
            self.sizes[key] = size, depth + 1
            if size > LARGEST_OPTION or depth >= DEEPEST_OPTION:
                self.say(("options", key), "This option leads to too many others; make it simpler.")
                self.sizes[key] = 0, 0
        return self.sizes[key]
