"""What the forms have in common."""

import re
from collections.abc import Mapping
from typing import Any

from journal_tui.rules.interface.arguments import slug
from journal_tui.rules.interface.questions import Field, Option

Answers = Mapping[str, str]
Rule = dict[str, Any]
"""One entry of a pack's `sheet`, `moves` or `decks`."""


def id_of(name: str) -> str:
    return slug(re.sub(r"[\W_]+", " ", re.sub("['’]", "", name)))


def split(text: str) -> list[str]:
    """At commas and semicolons, but not within brackets."""
    return [part.strip() for part in re.split(r"[,;](?![^(]*\))", text) if part.strip()]


def plain_text(text: str) -> str:
    """As a pack's text, in which a brace would start an expression."""
    return text.replace("{", "{{").replace("}", "}}")


def text_input(answers: Answers, key: str, label: str, hint: str = "", usual: str = "") -> Field:
    return Field(key=key, label=label, value=answers.get(key, usual), hint=hint)


def choice_input(answers: Answers, key: str, label: str, options: list[Option]) -> Field:
    ids = [option.id for option in options]
    value = answers[key] if answers.get(key) in ids else ids[0]
    return Field(key=key, label=label, kind="choice", value=value, options=tuple(options))


def flag_input(answers: Answers, key: str, label: str, hint: str = "") -> Field:
    return Field(key=key, label=label, kind="flag", value=answers.get(key, "false"), hint=hint)
