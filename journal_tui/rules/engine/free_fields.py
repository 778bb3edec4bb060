"""Fields that the writer makes up as they go, in a pack with `free-fields`."""

import re

from journal_tui.errors import Refusal
from journal_tui.prose.text import clean_line
from journal_tui.rules.interface.arguments import Pairs, slug
from journal_tui.rules.interface.questions import Field

NEW_FIELDS = "new-fields"
"""The input of a form where fields are added, as “cool=2, job=smuggler”."""

_BETWEEN_FIELDS = re.compile(r"[,;](?=[^,;=]*=)")
_KEPT_LISTS = ("clocks", "tracks", "threads", "belongings")


def new_fields_input(value: str = "", example: str = "cool=2, grit=d8, job=smuggler") -> Field:
    return Field(key=NEW_FIELDS, label="New fields", value=value, hint=f"Such as {example}")


def spelled_out(given: Pairs, known: list[str]) -> Pairs:
    """With what was typed as new fields taken apart, and each new name checked."""
    found = []
    for key, text in given:
        for field in (
            filter(str.strip, _BETWEEN_FIELDS.split(text)) if key == NEW_FIELDS else [f"{key}={text}"]
        ):
            name, equals, value = field.partition("=")
            if not equals:
                raise Refusal(f"Write a new field as name=value; “{field.strip()}” has no “=”.")
            found.append((name if name in known else _read_name(name), clean_line(value)))
    return found


def _read_name(text: str) -> str:
    name = slug(clean_line(text))
    if not name or "/" in name:
        raise Refusal(f"“{text}” can't name a field: it needs a word, and no “/”.")
    if name in _KEPT_LISTS:
        raise Refusal(
            f"“{name}” is kept by the “{name.removesuffix('s')}” action; use that, or another name."
        )
    return name
