"""Adding a move to a pack through a form, for a writer who would rather not edit TOML."""

from typing import Any

import msgspec

from journal_tui.errors import Refusal
from journal_tui.prose.phrases import capital
from journal_tui.rules.checking.packs import find_problems
from journal_tui.rules.engine.entering import NONE, split_list
from journal_tui.rules.format1.shape import ANY_STAT, OWN_STAT, Rules, label_of, name_of
from journal_tui.rules.interface.arguments import Pairs, check_keys, read_choice, read_flag, slug
from journal_tui.rules.interface.questions import Field, Option
from journal_tui.rules.interface.system import Pack
from journal_tui.rules.interface.wording import from_id


def _rules(pack: Pack) -> Rules:
    if (pack.get("format"), pack.get("system")) != (1, "moves"):
        raise Refusal("Moves can be added only to a game of moves, such as Boarbristle Academy.")
    return msgspec.convert(pack, Rules)


def _effects(rules: Rules) -> dict[str, dict[str, str]]:
    things = (*rules.meters, *rules.conditions, *rules.ties)
    changes = {f"{verb}-{key}": {verb: key} for key in things for verb in ("gain", "lose")}
    return changes | {f"next-{key}": {"next": key} for key in rules.moves}


def _stats(rules: Rules) -> tuple[Option, ...]:
    words = rules.characters
    options = [Option(key, name_of(rules.stats, key), stat.about) for key, stat in rules.stats.items()]
    if any(playbook.stat for playbook in rules.playbooks.values()):
        options.append(Option(OWN_STAT, capital(f"{words.playbook_word} {words.stat_word}")))
    return (*options, Option(ANY_STAT, "Picked each time"))


def move_form(pack: Pack) -> list[Field]:
    rules = _rules(pack)
    stats = _stats(rules)
    effects = [Option(key, from_id(key)) for key in _effects(rules)]
    options = (Option(NONE, "Nothing"), *effects)
    hint = "With commas: your own words, or an effect such as " + (effects[0].id if effects else "none")
    fields = [
        Field(key="name", label="Name"),
        Field(key="about", label="When", hint="When it is played; optional"),
        Field(key="stat", label="Rolls", kind="choice", value=stats[0].id, options=stats),
        Field(key="other", label="Needs someone", kind="flag", value="false"),
    ]
    for key in rules.bands():
        fields += [
            Field(key=f"{key}-text", label=f"On {rules.results[key].name or key}", hint="What happens"),
            Field(key=f"{key}-effect", label="  and", kind="choice", value=NONE, options=options),
            Field(key=f"{key}-choose", label="  and pick from", hint=hint),
        ]
    return fields


def _id(name: str) -> str:
    return slug("".join(char if char.isalnum() else "" if char in "'’" else " " for char in name))


def with_move(pack: Pack, pairs: Pairs) -> dict[str, Any]:
    """A copy of the pack, with the move that `move_form`'s answers describe."""
    rules = _rules(pack)
    defaults = {field.key: field.value for field in move_form(pack)}
    check_keys(dict(pairs), defaults, "A new move")
    values = defaults | {key: value.strip() for key, value in pairs if value.strip()}
    key = _id(values["name"])
    if not key:
        raise Refusal("A move needs a name.")
    if key in rules.moves or key in (_id(move.name) for move in rules.moves.values()):
        raise Refusal(f"There is already a move called “{values['name']}”.")
    move = {
        "name": values["name"],
        "about": values["about"],
        "stat": read_choice("stat", values["stat"], [option.id for option in _stats(rules)]),
        "other": "required" if read_flag("other", values["other"]) else "optional",
        "on": {result: _outcome(rules, result, values) for result in rules.bands()},
    }
    changed = {**pack, "moves": {**pack.get("moves", {}), key: move}}
    for problem in find_problems(changed):
        if problem.keys[:2] == ("moves", key):
            raise Refusal(problem.message)
    return changed


def _outcome(rules: Rules, result: str, values: dict[str, str]) -> dict[str, Any]:
    effects = _effects(rules)
    effect = read_choice("effect", values[f"{result}-effect"], [NONE, *effects])
    shared = {_id(label_of(key, choice)): key for key, choice in rules.options.items()}
    choose, options = [], {}
    for words in split_list(values[f"{result}-choose"], commas=True):
        key = _id(words) if _id(words) in rules.options else shared.get(_id(words), _id(words))
        choose.append(key)
        if key not in rules.options:
            label = capital(from_id(key) if key in effects else words)
            options[key] = {"label": label, "effects": [effects[key]] if key in effects else []}
    return {
        "text": values[f"{result}-text"],
        "effects": [effects[effect]] if effect in effects else [],
        "choose": choose,
        "options": options,
    }
