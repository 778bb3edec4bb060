"""The named effects of a moves pack, spelled out as shared steps."""

from collections.abc import Callable

from journal_tui.prose.phrases import indefinite
from journal_tui.rules.format1.effects import Data, among
from journal_tui.rules.format1.shape import Choice, Effect, Rules

GIVE_UP: list[Data] = [
    {"let": {"_cancelled": False}},
    {
        "when": "any(talents, it.tied)",
        "offer": ["give-up-talent"],
        "id": "cancel",
        "prompt": "Give up a talent instead of {cost}?",
        "options": {
            "give-up-talent": {
                "label": "Give up a talent",
                "about": "{where(talents, it.tied)}: it is gone for good",
                "effects": [
                    {"ask": {"surrender": {"from": "where(talents, it.tied)", "prompt": "Give up which?"}}},
                    {"lose": "surrender", "quiet": True},
                    {"say": "{surrender} goes instead of {cost}"},
                    {"let": {"_cancelled": True}},
                ],
            }
        },
    },
    {"when": "_cancelled", "stop": True},
]
"""Offers a talent that is tied to an object or a spell, in place of a cost."""


def shrugging(rules: Rules) -> list[str]:
    return [
        key
        for key, option in rules.every_option()
        if any(each.special == "shrug-off" for each in option.effects)
    ]


def _harmful(rules: Rules, option: Choice) -> bool:
    return any(effect.gain in rules.conditions for effect in rules.reach(option.effects))


def shared_steps(rules: Rules, effects: list[Effect]) -> Data:
    """Those that these effects name."""
    stat, playbook = rules.characters.stat_word, rules.characters.playbook_word
    builders: dict[str, Callable[[list[str]], Data]] = {
        "take-effect": lambda _: _TAKE_EFFECT,
        "spoil-object": lambda _: _SPOIL_OBJECT,
        "learn-spell": _learn_spell,
        "learn-from-other": lambda _: _LEARN_FROM_OTHER,
        "learn-talent": lambda _: _learn_talent(rules.characters.talent_bonus),
        "raise-stat": lambda _: _raise_stat(stat),
        "choose-playbook": lambda _: {
            "about": f"pick a new {playbook}",
            "effects": [_choose_playbook(playbook)],
        },
        "change-playbook": lambda _: _change_playbook(playbook),
        "shrug-off": lambda _: _shrug_off(
            [key for key, option in rules.every_option() if _harmful(rules, option)]
        ),
        "add-goal": lambda _: {"about": "add a goal", "effects": [{"gain": "goals"}]},
        "complete-goal": lambda _: _COMPLETE_GOAL,
    }
    wanted = {(effect.special, *effect.kinds) for effect in effects if effect.special}
    return {"_" + "-".join([special, *kinds]): builders[special](kinds) for special, *kinds in wanted}


_TAKE_EFFECT: Data = {
    "about": "the spell takes effect",
    "effects": [
        {"when": "it-takes-effect", "stop": True},
        {"let": {"it-takes-effect": True}},
        {"say": "{_cast or 'it'} takes effect"},
        {"apply": "_cast"},
    ],
}
_SPOIL_OBJECT: Data = {
    "about": "the object can't be read again",
    "effects": [
        {"when": "object", "gain": "unreadable", "item": "object", "quiet": True},
        {"say": "{object or 'the object'} can't be read again"},
    ],
}
_LEARN_FROM_OTHER: Data = {
    "about": "learn a spell that they know, once per person",
    "needs": {
        "not other.taught": "{me} has already learned a spell from {other}",
        "_teachable": "{me} has no new spell to learn from {other or 'them'}",
    },
    "effects": [
        {"when": "not _teachable", "stop": True},
        {"ask": {"spell": {"from": "_teachable", "prompt": "Learn which spell?"}}},
        {"gain": "taught", "who": "other"},
        {"gain": "spells", "item": "spell", "quiet": True},
        {"say": "learns {spell}"},
    ],
}
_COMPLETE_GOAL: Data = {
    "about": "you may complete a goal",
    "effects": [
        {"ask": {"goal": {"from": "goals", "optional": True, "prompt": "Does this complete a goal?"}}},
        {"when": "goal", "effects": [{"lose": "goal", "quiet": True}, {"say": "goal complete: {goal}"}]},
    ],
}


def _listed_or_own(what: str, source: str, aliases: list[str]) -> Data:
    ask = {"from": source, "id": "learn", "own": f"A {what} of your own", "aliases": [*aliases, "name"]}
    return {"ask": {what: ask}}


def _learn_spell(kinds: list[str]) -> Data:
    fits = f"it.kind in {among(kinds)}" if kinds else "true"
    wrong = f"{{_listed}} is {{_listed.kind}}, and this teaches only {' or '.join(kinds)} spells."
    return {
        "about": f"learn {indefinite(' or '.join(kinds))} spell" if kinds else "learn a spell",
        "effects": [
            _listed_or_own("spell", f"where(_spells - _known, {fits})", []),
            {"let": {"_listed": "find(_spells, spell)"}},
            {"when": "spell in _known", "refuse": "{me} already knows {find(_known, spell)}."},
            {"when": f"any(_listed, not ({fits}))", "refuse": wrong},
            {
                "gain": "spells",
                "item": "spell",
                "with": {"kind": f"_listed.kind or '{''.join(kinds[-1:])}'"},
                "quiet": True,
            },
            {"say": "learns {_listed or spell}"},
        ],
    }


def _learn_talent(bonus: int) -> Data:
    kinds = {
        "tied": {"name": "Tied to an object or a spell", "about": "it can be given up to cancel a cost"},
        "innate": {"name": "A knack"},
    }
    own = {
        "case": {"type": "text", "optional": True, "prompt": f"In what narrow case does it give {bonus:+}?"},
        "tied": {"type": "flag", "default": True, "options": kinds, "prompt": "What is it?"},
    }
    return {
        "about": "learn a talent, listed or your own",
        "effects": [
            _listed_or_own("talent", "_talents - talents", ["character-move", "move"]),
            {"when": "not (talent in _talents)", "ask": own},
            {"when": "talent in talents", "refuse": "{me} already knows {find(talents, talent)}."},
            {"gain": "talents", "item": "talent", "with": {"about": "case", "tied": "tied"}, "quiet": True},
            {"say": "learns {find(talents, talent)}"},
        ],
    }


def _raise_stat(word: str) -> Data:
    room, needs = "any(_stats, it < it.max)", {"it < it.max": "it is already {signed(it.max)}"}
    ask = {
        "_raised": {
            "from": "_stats",
            "id": word,
            "aliases": [word],
            "needs": needs,
            "prompt": f"Raise which {word}?",
        }
    }
    return {
        "about": f"+1 to one {word}",
        "needs": {room: f"every {word} is at its highest"},
        "effects": [{"when": room, "effects": [{"ask": ask}, {"gain": "_raised"}]}],
    }


def _choose_playbook(word: str) -> Data:
    needs = {f"it != me.{word}": f"it is their {word} now"}
    return {
        "ask": {
            "_new": {
                "from": "_playbooks",
                "id": word,
                "aliases": [word],
                "needs": needs,
                "prompt": f"To which {word}?",
            }
        }
    }


def _change_playbook(word: str) -> Data:
    fates = {
        "keep-gift": {"name": "It stays", "about": "beside the new one"},
        "purge-gift": {"name": "It is purged"},
    }
    return {
        "about": f"join the new {word}",
        "effects": [
            {"when": "not _new", **_choose_playbook(word)},
            {"let": {"_old": f"me.{word}"}},
            {"set": {f"me.{word}": "_new"}, "quiet": True},
            {"say": "joins {_new}"},
            {"when": "not _old.gift", "stop": True},
            {"ask": {"keep-gift": {"type": "flag", "options": fates, "prompt": "And the gift of {_old}?"}}},
            {
                "when": "keep-gift",
                "effects": [
                    {"gain": "gifts", "item": "_old", "quiet": True},
                    {"say": "keeps the gift of {_old}"},
                ],
                "else": [
                    {"lose": "gifts", "item": "_old", "quiet": True},
                    {"say": "the gift of {_old} is purged"},
                ],
            },
        ],
    }


def _shrug_off(harmful: list[str]) -> Data:
    needs = {f"any(chosen, it in {among(dict.fromkeys(harmful))})": "this move brings nothing to avoid"}
    return {"about": "avoid the harm from this move", "needs": needs}
