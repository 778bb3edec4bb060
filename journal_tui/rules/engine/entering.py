"""Typed values: reading them, showing them in a form, and putting them on a sheet.

Creation, edits by hand and effects all write through here.
"""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from journal_tui.dice.notation import parse
from journal_tui.errors import Refusal
from journal_tui.prose.phrases import capital
from journal_tui.rules.engine.expressions.values import Thing, Value, as_number, words
from journal_tui.rules.engine.pack import FieldRule
from journal_tui.rules.engine.rulebook import named, singular
from journal_tui.rules.engine.sheets import FREE_FIELD, NUMBERS, Item, Sheet, Slot, catalog_of, choices
from journal_tui.rules.interface.arguments import read_choice, read_flag, read_number, slug
from journal_tui.rules.interface.questions import Field, Option
from journal_tui.rules.interface.scene import Scene
from journal_tui.story.world import tie_key

NONE = "none"

_LONGEST_LADDER = 8
"""A die with more sizes than this is typed, not picked."""
_DICE_AT_END = re.compile(r"\s([0-9]*[dD][0-9]+(?: ?\+ ?[0-9dD]+)*)$")
_WHOLE_NUMBER = re.compile(r"[-+−]?(0|[1-9][0-9]{0,8})")


class Typed(NamedTuple):
    """Among the values for an item's fields: one that its field has yet to read."""

    key: str
    text: str


def read_typed(slot: Slot, key: str, text: str) -> Any:
    """As it is stored."""
    text, rule = text.strip(), slot.rule
    if rule is FREE_FIELD:
        return read_free(text)
    if rule.typed and not text:
        return None
    if slug(text) in (levels := [slug(name) for name in rule.levels]):
        return levels.index(slug(text)) + 1
    if slot.kind in NUMBERS:
        return read_number(key, text, *slot.bounds)
    if slot.is_flag:
        return read_flag(key, text)
    if slot.kind == "die":
        return read_die(key, text, rule.ladder)
    if slot.kind == "choice":
        clearable = not rule.start or (isinstance(slot.holder, Item) and slot.field in slot.holder.own_fields)
        if clearable and slug(text) in ("", NONE) and NONE not in slot.ids():
            return None
        return pick(key, text, choices(slot.scope, rule)).id
    if slot.kind == "dice" and text:
        parse(text)
    return None if text.casefold() in ("", NONE, "null", "false") else text


def read_free(text: str) -> int | str | None:
    return read_number("A field", text) if _WHOLE_NUMBER.fullmatch(text) else text or None


def read_die(key: str, text: str, ladder: list[str]) -> str:
    """Such as "d8", "D8", "1d8", "8" or "d12 + d4"."""
    wanted = "+".join(re.sub(r"^(1?d)?(?=[0-9]+$)", "d", die.strip()) for die in text.casefold().split("+"))
    if wanted not in ladder:
        more = " and so on" if ladder[7:] else ""
        raise Refusal(f"{key} can't be “{text}”: the dice go {', '.join(ladder[:7])}{more}.")
    return wanted


def pick(key: str, text: str, things: list[Thing]) -> Thing:
    """By its id, its name or one of its `aliases`."""
    meant = [thing for thing in things if slug(text) in map(slug, thing.part("aliases") or ())]
    found: Thing | None = named(things, text) or next(iter(meant), None)
    ids = [thing.id for thing in things]
    return found or things[ids.index(read_choice(key, text, ids))]


def form_field(slot: Slot, key: str) -> Field:
    rule, value = slot.rule, slot.stored if slot.rule.typed else slot.value
    row = Field(key=key, label=capital(slot.label), value=words(value), hint=rule.about)
    if slot.is_flag:
        return replace(row, kind="flag", value=str(bool(value)).lower())
    if slot.kind in ("choice", "die") and len(rule.ladder) <= _LONGEST_LADDER:
        things = choices(slot.scope, rule)
        options = [Option(each.id, each.id if rule.ladder else each.name, each.about) for each in things]
        needed = rule.start or (rule.required and slot.sheet.kind == "pc")
        if not (rule.ladder or NONE in slot.ids() or (value and needed)):
            options.insert(0, Option(NONE, "None"))
        return replace(row, kind="choice", value=getattr(value, "id", value) or NONE, options=tuple(options))
    if rule.typed:
        return replace(row, hint=f"Empty to work it out: {words(slot.value)} now")
    if slot.kind in NUMBERS:
        return replace(row, kind="number", value=str(value))
    return replace(row, hint="Leave empty to remove it") if rule is FREE_FIELD else row


def within(slot: Slot, number: int) -> int:
    low, high = slot.limits
    number = number if high is None else min(number, high)
    return number if low is None else max(number, low)


def store(scene: Scene, slot: Slot, value: Any) -> None:
    if slot.rule.keeps_loss:
        if value != slot.value:
            add_to(scene, slot, value - slot.value)
    elif slot.key.startswith("tie/"):
        set_tie(scene, slot.sheet, slot.key.split("/")[1], slot.id, value)
    elif slot.rule.inline and isinstance(item := slot.holder, Item):
        item.data = {**item.data, slot.field: value}
        scene.put(slot.sheet.id, item.slot.key, item.data)
    else:
        emptied = value is None and slot.rule.start and slot.kind in ("choice", "text")
        scene.set(slot.sheet.id, slot.key, "" if emptied else value)  # nothing at all reads as the start


def set_tie(scene: Scene, me: Sheet, other: str, key: str, value: int | str | None) -> None:
    """Both ways if it is mutual, and in place of those that it excludes."""
    tie = me.rules.ties.get(key)
    scene.set(me.id, tie_key(other, key), value)
    if tie and tie.mutual:
        scene.set(other, tie_key(me.id, key), value)
    for barred in tie.excludes if tie and value else ():
        if me.tie(other, barred):
            set_tie(scene, me, other, barred, False)


def add_to(scene: Scene, slot: Slot, amount: int) -> None:
    """The amount is what is stored, so that it still means the same after an edit of the past."""
    if slot.rule.keeps_loss:
        scene.add(slot.sheet.id, slot.key, -amount, 0, (slot.limits[1] or 0) - (slot.limits[0] or 0))
        return
    if slot.value != scene.world.number(slot.sheet.id, slot.key):
        scene.set(slot.sheet.id, slot.key, slot.value)
    keep_within(scene, slot)
    scene.add(slot.sheet.id, slot.key, amount, *slot.limits)


def keep_within_limits(scene: Scene, sheet: Sheet) -> None:
    """A maximum that is worked out may have fallen below the value."""
    for slot in (each for own in sheet.slots() for each in (own, *own.subslots())):
        keep_within(scene, slot)


def keep_within(scene: Scene, slot: Slot) -> None:
    worked_out = isinstance(slot.rule.max, str) or slot.rule.cap is not None
    if slot.kind in NUMBERS and worked_out and isinstance(slot.stored, int):
        low, high = slot.limits
        if slot.rule.keeps_loss:
            if slot.stored > (high or 0) - (low or 0):
                add_to(scene, slot, 0)
        elif high is not None and slot.stored > high:
            scene.say(f"{capital(slot.label)} falls to {high}, the most that it can be")
            scene.add(slot.sheet.id, slot.key, 0, low, high)


def hide_title_of_secrets(scene: Scene) -> None:
    """A card that holds only secrets is itself one, or it would give away that there is something to hide."""
    lines = [line for line in scene.record.lines if line.role != "title"]
    if lines and all(line.secret for line in lines):
        scene.title(scene.record.title, "full", secret=True)


def split_list(text: str, commas: bool) -> list[str]:
    parts = (part.strip() for part in (text.replace(",", ";") if commas else text).split(";"))
    return [part for part in parts if part and part.casefold() != NONE]


def typed_fields(rule: FieldRule) -> dict[str, FieldRule]:
    """Those of an item's fields that follow its name, with colons between."""
    return {
        key: each
        for key, each in rule.fields.items()
        if each.value is None and each.kind != "list" and not each.aliases and each.asked is not False
    }


def item_pattern(slot: Slot) -> str:
    return ":".join(["Name", *typed_fields(slot.rule)])


def read_item(slot: Slot, line: str) -> tuple[str, dict[str, Any]]:
    """The name and the fields of a line such as "Vest:2:bulky" or "Axe d8". A flag is set by naming it."""
    fields = typed_fields(slot.rule)
    if ":" not in line and any(rule.kind in ("die", "dice") for rule in [*fields.values()][:1]):
        line = _DICE_AT_END.sub(r":\1", line)
    name, *parts = (part.strip() for part in (line.split(":") if fields else [line]))
    flags = [part for part in map(slug, parts) if part in fields and fields[part].kind == "flag"]
    rest = [part for part in parts if slug(part) not in flags]
    ordered = sorted((key for key in fields if key not in flags), key=lambda key: fields[key].kind == "flag")
    if not slug(name) or len(rest) > len(ordered):
        raise Refusal(f"Write {singular(slot.id, slot.rule)} as {item_pattern(slot)}, not “{line}”.")
    texts = dict.fromkeys(flags, "true") | dict(zip(ordered, rest, strict=False))
    return name, {key: Typed(f"{name}'s {key}", text) for key, text in texts.items() if text}


def new_item(slot: Slot, name: str, given: Mapping[str, Value]) -> Item:
    """Not yet on the sheet. An entry of the list's catalog brings its own name and facts."""
    entry = named(catalog_of(slot), name)
    if entry is None and slot.rule.closed:
        entry = pick(singular(slot.id, slot.rule), name, [*catalog_of(slot)])
    key = first = entry.id if entry else slug(name)
    ids = [item.id for item in slot.value]
    for number in range(2, len(ids) + 2) if slot.rule.repeats else ():
        key = f"{first}-{number}" if key in ids else key
    data: dict[str, Any] = {"id": key, "name": entry.name if entry else name}
    item = Item(slot, data, loose=True)
    for sub in item.subslots():
        if not sub.derived and sub.kind != "list" and (sub.id in given or sub.id not in item.own_fields):
            taken = sub.id in given and not (entry and sub.rule.aliases)
            value = _storable(sub, given[sub.id]) if taken else sub.start()
            data[sub.id] = as_number(value) if sub.kind in NUMBERS else "" if value is None else value
    return item


def _storable(slot: Slot, value: Value) -> Any:
    return read_typed(slot, *value) if isinstance(value, Typed) else slot.storable(value)


def has_room(slot: Slot, item: Item) -> bool:
    items = [*(each for each in slot.value if each.id != item.id), item]
    most = slot.limits[1]
    return most is None or sum(slot.sheet.scope(it=each).number(slot.rule.size) for each in items) <= most


def put_item(scene: Scene, slot: Slot, name: str, given: Mapping[str, Value]) -> Item:
    """Adds it; or, where the list has it already, changes the fields that are given."""
    item, who = new_item(slot, name, given), slot.sheet.id
    if slot.rule.unique:
        item = Item(slot, {**item.data, "id": scene.new_id()}, loose=True)
    elif known := named(slot.value, item.id):
        if known.name.casefold() != item.name.casefold():
            scene.put(who, slot.key, {**known.data, "name": item.name})
        for key in given:
            if (sub := known.part(key)).stored != item.data[key]:
                scene.set(who, sub.key, item.data[key])
        return Item(slot, known.data)
    apart = [sub for sub in item.subslots() if sub.kind in NUMBERS or sub.rule.stored]
    kept = {key: value for key, value in item.data.items() if key not in [sub.id for sub in apart]}
    scene.put(who, slot.key, kept)
    for sub in item.subslots():
        value = item.data.get(sub.id) if sub.id in [each.id for each in apart] else None
        # What is stored of an earlier item with this id must go. An entry's own fields start unstored.
        value = None if sub.id not in given and (slot.rule.unique or sub.id in item.own_fields) else value
        if scene.world.get(who, sub.key) != value:
            scene.set(who, sub.key, value)
    return Item(slot, kept)


def drop_item(scene: Scene, item: Item) -> None:
    who = item.slot.sheet.id
    own = [sub.key for sub in item.subslots() if sub.id in item.own_fields]
    scene.drop(who, item.slot.key, item.id)
    for key in own:
        if scene.world.get(who, key) is not None:
            scene.set(who, key, None)
