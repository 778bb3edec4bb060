"""No rules at all: a sheet or a tie has whatever fields the writer gives it."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from journal_tui.errors import Refusal
from journal_tui.prose.text import clean_line
from journal_tui.rules.interface.arguments import Pairs, read_flag, read_number, slug
from journal_tui.rules.interface.questions import Field
from journal_tui.rules.interface.scene import Asking, Scene
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.system import System
from journal_tui.rules.interface.views import LooseEnd, Offer, SheetRow, TieRow
from journal_tui.rules.interface.wording import from_id
from journal_tui.rules.toolkit.fields import KEPT_LISTS, LABEL
from journal_tui.story.changes import Fields
from journal_tui.story.records import mention
from journal_tui.story.rows import PersonKind
from journal_tui.story.world import tie_key

NEW_FIELDS = "new-fields"
"""The input of a form where fields are added, as “cool=2, job=smuggler”."""

_USUAL_TIE: Fields = {"friend": False, "enemy": False, "favors": 0}
_WHOLE_NUMBER = re.compile(r"[-+−]?(0|[1-9][0-9]{0,8})")
_BETWEEN_FIELDS = re.compile(r"[,;](?=[^,;=]*=)")
_KEY_FIGURES = 4


class FreeformSystem(System):
    needs_characters = False

    def offers(self, table: GameState, actor: str | None, other: str | None) -> list[Offer]:
        return []

    def action_id(self, name: str) -> str | None:
        return None

    def setting_keys(self, action: str) -> Collection[str]:
        return ()

    def play(self, scene: Scene) -> Asking[None]:
        raise Refusal(f"A freeform campaign has no move called “{scene.request.action}”.")

    def sheet(self, table: GameState, who: str) -> list[SheetRow]:
        fields = _own_fields(table, who)
        figures = [key for key, value in fields.items() if isinstance(value, int)][:_KEY_FIGURES]
        return [
            SheetRow(from_id(key), str(value), key, key_figure=key in figures)
            for key, value in fields.items()
        ]

    def ties(self, table: GameState, who: str) -> list[TieRow]:
        rows = []
        for other, tie in table.world.ties(who).items():
            if words := [_describe(aspect, value) for aspect, value in tie.items() if aspect != LABEL]:
                text = ", ".join(words)
                rows.append(
                    TieRow(other, text, "bad" if "enemy" in tie else "good" if "friend" in tie else "plain")
                )
        return rows

    def loose_ends(self, table: GameState) -> list[LooseEnd]:
        return [
            LooseEnd(who, "favor", f"{_describe('favors', tie['favors'])} from {mention(other)}", other)
            for who in table.present()
            for other, tie in table.world.ties(who).items()
            if "favors" in tie
        ]

    def creation_form(self, kind: PersonKind, given: Pairs) -> list[Field]:
        named = [Field(key=key, label=from_id(key), value=value) for key, value in given if key != NEW_FIELDS]
        return [*named, _new_fields_input("cool=2, grit=d8, job=smuggler", dict(given).get(NEW_FIELDS, ""))]

    def new_sheet(self, table: GameState, kind: PersonKind, given: Pairs) -> Fields:
        sheet = {key: _read_value(text) for key, text in _read_fields(given)}
        return {key: value for key, value in sheet.items() if value is not None}

    def edit_form(self, table: GameState, who: str, other: str | None) -> list[Field]:
        if other is None:
            return [*_inputs(_own_fields(table, who)), _new_fields_input("cool=2, grit=d8, job=smuggler")]
        tie = _USUAL_TIE | table.world.ties(who).get(other, {})
        tie.pop(LABEL, None)
        return [*_inputs(tie), _new_fields_input("trust=2, debt=a horse")]

    def adjust(self, scene: Scene) -> None:
        who, other = scene.actor, scene.other
        names = mention(who) if other is None else f"{mention(who)} · {mention(other)}"
        scene.title(f"{names} · edited by hand", level="full")
        for name, text in _read_fields(list(scene.settings.items())):
            key = name if other is None else tie_key(other, name)
            old = scene.world.get(who, key)
            new = _read_value(text) if other is None else _read_aspect(name, text)
            if new != old:
                scene.set(who, key, new)
                scene.say(f"{from_id(name)}: {_shown(old)} → {_shown(new)}")
        if not scene.record.changes:
            scene.say("Nothing changed.")

    def character_json(self, table: GameState, who: str) -> dict[str, Any]:
        ties = {table.name(other): _USUAL_TIE | tie for other, tie in table.world.ties(who).items()}
        return {"sheet": _own_fields(table, who), "ties": ties}


def _own_fields(table: GameState, who: str) -> Fields:
    return {
        key: value
        for key, value in table.world.fields(who).items()
        if value is not None and "/" not in key and key not in KEPT_LISTS
    }


def _read_fields(given: Pairs) -> Iterator[tuple[str, str]]:
    for key, text in given:
        if key != NEW_FIELDS:
            yield _read_name(key), clean_line(text)
        elif text.strip():
            for field in _BETWEEN_FIELDS.split(text):
                name, equals, value = field.partition("=")
                if not equals:
                    raise Refusal(f"Write a new field as name=value; “{field.strip()}” has no “=”.")
                yield _read_name(name), clean_line(value)


def _read_name(text: str) -> str:
    name = slug(clean_line(text))
    if not name or "/" in name:
        raise Refusal(f"“{text}” can't name a field: it needs a word, and no “/”.")
    if name in KEPT_LISTS:
        raise Refusal(
            f"“{name}” is kept by the “{name.removesuffix('s')}” action; use that, or another name."
        )
    return name


def _read_value(text: str) -> int | str | None:
    return read_number("A field", text) if _WHOLE_NUMBER.fullmatch(text) else text or None


def _read_aspect(name: str, text: str) -> int | str | None:
    if name in ("friend", "enemy"):
        return read_flag(name, text) or None
    if name == "favors":
        return read_number(name, text or "0", low=0) or None
    return _read_value(text)


def _inputs(fields: Fields) -> Iterator[Field]:
    for key, value in fields.items():
        if isinstance(value, bool):
            yield Field(key=key, label=from_id(key), kind="flag", value=str(value).lower())
        else:
            yield Field(key=key, label=from_id(key), value=str(value), hint="Leave empty to remove it")


def _new_fields_input(example: str, value: str = "") -> Field:
    return Field(key=NEW_FIELDS, label="New fields", value=value, hint=f"Such as {example}")


def _shown(value: Any) -> str:
    return "none" if value is None else "yes" if value is True else str(value)


def _describe(aspect: str, value: Any) -> str:
    if aspect == "favors":
        return "1 favor" if value == 1 else f"{value} favors"
    name = aspect.replace("-", " ")
    return name if value is True else f"{name}: {value}"
