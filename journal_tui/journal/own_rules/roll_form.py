"""A roll with its results and effects, from a form."""

from journal_tui.errors import Refusal
from journal_tui.journal.own_rules.answers import (
    Answers,
    Rule,
    choice_input,
    flag_input,
    id_of,
    plain_text,
    text_input,
)
from journal_tui.journal.own_rules.phrases import EFFECTS, Phrases
from journal_tui.rules.engine.game_functions import GAME_FUNCTIONS
from journal_tui.rules.engine.rulebook import results_of
from journal_tui.rules.engine.system import Engine
from journal_tui.rules.interface.questions import Field, Option
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.wording import from_id

MOST_RESULTS = 12
_OWN, _LAST = "_own", "last"
USUAL = {"1": "Strong hit", "1-when": "10+", "2": "Weak hit", "2-when": "7+", _LAST: "Miss"}
_OWNERS = [
    Option("pc", "A player character"),
    Option("pc npc", "A player character or an NPC"),
    Option("campaign", "No one", "It needs no character, and reads only the campaign's fields."),
]
_OF_A_ROLL = ("roll", "add", "ask", "values")
"""The keys of a move that say how it is rolled."""


def inputs(answers: Answers, game: Engine, own: list[str]) -> list[Field]:
    """`own` are the ids of the writer's own rolls, which can't be models as they may be removed."""
    rules = game.rules
    owner = choice_input(answers, "for", "Played by", _OWNERS)
    # A plug-in's own functions may know the game's moves by their ids, and wouldn't know the copy.
    can_be_copied = rules.functions.keys() <= GAME_FUNCTIONS.keys()
    models = [
        Option(key, f"As {rules.move_name(key)}", "Its dice, modifiers and results, with your effects.")
        for key, move in rules.moves.items()
        if can_be_copied and key not in own and owner.value.split()[0] in move.owners
        if (roll := rules.roll_of(key)) and roll.results
    ]
    like = choice_input(answers, "like", "Rolled", [Option(_OWN, "With its own dice"), *models])
    fields = [
        text_input(answers, "name", "Name"),
        text_input(answers, "about", "About", "Optional: when it is played."),
    ]
    fields += [
        owner,
        flag_input(answers, "other", "Needs someone", "It asks with whom. Read them as other.grit."),
    ]
    fields += [like] if models else []

    def outcome(key: str, label: str) -> list[Field]:
        return [
            text_input(answers, f"{key}-text", label, "Optional: what the card says."),
            text_input(
                answers, f"{key}-effects", "  effects", f"Such as {EFFECTS}. “This or that” is a choice."
            ),
        ]

    if like.value != _OWN and (roll := rules.roll_of(like.value)):
        return fields + [
            field for key in roll.results for field in outcome(f"on-{key}", f"On {from_id(key).lower()}")
        ]
    fields.append(text_input(answers, "dice", "Dice", _dice_hint(game, owner.value), "2d6"))
    used = [
        n
        for n in range(1, MOST_RESULTS)
        if any(answers.get(f"{n}{part}") for part in ("", "-text", "-effects"))
    ]
    for number in range(1, min(max(used, default=0) + 2, MOST_RESULTS)):
        key, hint = str(number), "Results are tried in order. Leave the name empty for one fewer."
        fields.append(text_input(answers, key, f"Result {number}", hint))
        if number in used:
            hint = "Such as 10+, 7-9, 6 or less, under grit, doubles, highest = 6, natural = 20."
            fields += [text_input(answers, f"{key}-when", "  when", hint), *outcome(key, "  says")]
    return [*fields, text_input(answers, _LAST, "Otherwise", "The last result."), *outcome(_LAST, "  says")]


def _dice_hint(game: Engine, owners: str) -> str:
    names = [
        key
        for key, rule in game.rules.fields.items()
        if rule.kind in ("number", "meter", "die")
        and key[0] != "_"
        and {"campaign", *owners.split()} & set(rule.owners)
    ]
    example = min(names, key=lambda key: game.rules.fields[key].kind != "number", default="grit")
    known = f" The sheet has {', '.join(names)}." if names else ""
    return f"Such as 2d6 + {example}, ({example})d6kh1, 5d6>=5, 4dF.{known}"


def rule(answers: Answers, game: Engine, state: GameState) -> Rule:
    owners = answers["for"].split()
    phrases = Phrases(game, state, owners)
    found: Rule = {"name": answers["name"], "for": owners}
    found |= {"about": answers["about"]} if answers["about"] else {}
    found |= {"other": "required"} if answers["other"] == "true" else {}
    if (like := answers.get("like", _OWN)) != _OWN and (model := game.rules.roll_of(like)):
        found |= {
            key: value for key, value in game.pack["moves"][like].items() if key in _OF_A_ROLL and value
        }
        rows = {key: f"on-{key}" for key in results_of(model)}
    else:
        if not answers["dice"]:
            raise Refusal("A roll needs dice.")
        results, rows = _results(answers, phrases)
        found["roll"] = (
            phrases.dice(answers["dice"]) | {"bare": True} | ({"results": results} if results else {})
        )
    outcomes = {
        key: ({"text": plain_text(text)} if (text := answers[f"{row}-text"]) else {})
        | phrases.effects(answers[f"{row}-effects"])
        for key, row in rows.items()
    }
    return found | ({"on": on} if (on := {key: each for key, each in outcomes.items() if each}) else {})


def _results(answers: Answers, phrases: Phrases) -> tuple[Rule, dict[str, str]]:
    """The roll's results, and each one's row in the form. With none, the roll gives only its total."""
    results: Rule = {}
    rows = {}
    for row in [*(key for key in answers if key.isdecimal()), _LAST]:
        name, when = answers[row], answers.get(f"{row}-when", "")
        if not name:
            if answers.get(f"{row}-text") or answers.get(f"{row}-effects") or (row == _LAST and results):
                raise Refusal(f"{'The last result' if row == _LAST else f'Result {row}'} needs a name.")
            continue
        key = id_of(name) if id_of(name)[:1].isalpha() else f"result-{row}"
        if key in results:
            raise Refusal(f"Two results are called “{name}”.")
        if not when and row != _LAST:
            raise Refusal(f"Say when “{name}” happens, such as 10+.")
        test = phrases.test(when) if when else True
        results[key] = (
            test if from_id(key).lower() == name.lower() else {"name": plain_text(name), "test": test}
        )
        rows[key] = row
    return results, rows
