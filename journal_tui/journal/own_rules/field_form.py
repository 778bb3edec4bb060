"""A field of the sheet, from a form."""

from journal_tui.errors import Refusal
from journal_tui.journal.own_rules.answers import (
    Answers,
    Rule,
    choice_input,
    flag_input,
    id_of,
    plain_text,
    split,
    text_input,
)
from journal_tui.rules.engine.entering import read_die
from journal_tui.rules.engine.expressions.values import read_dice
from journal_tui.rules.interface.arguments import read_choice, read_number
from journal_tui.rules.interface.questions import Field, Option

_KINDS = [
    Option("number", "Number", "A stat or a count, such as Grit 2 or Coins 40."),
    Option("meter", "Meter", "Boxes that fill, such as Stress 3/6."),
    Option("die", "Die", "A die that steps up and down a ladder, such as Might d8."),
    Option("flag", "Flag", "Yes or no, such as Wanted. It shows only while it holds."),
    Option("choice", "Choice", "One of a few words, such as the season."),
    Option("text", "Text", "Your own words."),
    Option("list", "List", "Several things, such as gear or contacts."),
]
_OWNERS = [
    Option("pc", "Player characters"),
    Option("npc", "NPCs"),
    Option("pc npc", "Player characters and NPCs"),
    Option("campaign", "The campaign", "One value for the whole story, such as a tension level."),
]


def inputs(answers: Answers) -> list[Field]:
    kind = choice_input(answers, "kind", "Kind", _KINDS)

    def text(key: str, label: str, hint: str = "", usual: str = "") -> Field:
        return text_input(answers, f"{kind.value}-{key}", label, hint, usual)

    start = text("start", "Starts at", "Those who are in the story already start there too.")
    details = {
        "number": [start, text("min", "Lowest", "Optional"), text("max", "Highest", "Optional")],
        "meter": [text("max", "Boxes", usual="6"), start],
        "die": [text("ladder", "Steps", "From the lowest, with commas.", "d4, d6, d8, d10, d12"), start],
        "flag": [flag_input(answers, "flag-start", "Starts on")],
        "choice": [text("options", "Options", "With commas, such as spring, summer, autumn, winter."), start],
        "text": [text("start", "Starts as", "Optional")],
        "list": [text("max", "Holds at most", "Optional")],
    }
    name = text_input(answers, "name", "Name", "Rolls can read it and change it by this name.")
    return [name, kind, choice_input(answers, "for", "For", _OWNERS), *details[kind.value]]


def rule(answers: Answers) -> Rule:
    kind = answers["kind"]
    given = {
        key.removeprefix(f"{kind}-"): text
        for key, text in answers.items()
        if key.startswith(f"{kind}-") and text
    }
    found: Rule = {"name": answers["name"], "type": kind, "for": answers["for"].split()}
    start = given.get("start")
    if kind in ("number", "meter", "list"):
        if kind == "meter" and "max" not in given:
            raise Refusal("A meter needs a number of boxes.")
        labels = {"start": "The start", "min": "The lowest", "max": "The highest"}
        for key in (key for key in labels if key in given):
            low = None if kind == "number" else int(key == "max")
            found[key] = read_number(labels[key], given[key], low)
    elif kind == "die":
        steps = split(given.get("ladder", "").casefold())
        found["ladder"] = ladder = [f"d{step}" if step.isdecimal() else step for step in steps]
        for step in ladder:
            read_dice(step)
        found |= {"start": read_die("The start", start, ladder)} if start else {}
    elif kind == "choice":
        names = {id_of(name): name for name in split(given.get("options", "")) if id_of(name)}
        if len(names) < 2:
            raise Refusal("A choice needs two options or more, with commas between them.")
        found["options"] = {key: {"name": name} for key, name in names.items()}
        found |= {"start": read_choice("start", id_of(start), names)} if start else {}
    elif start and start != "false":
        found["start"] = True if kind == "flag" else plain_text(start)
    return found
