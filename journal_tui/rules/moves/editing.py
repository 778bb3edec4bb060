"""Edits by hand, of any field of a sheet or a tie."""

from collections.abc import Callable

from journal_tui.errors import Refusal
from journal_tui.prose.phrases import capital
from journal_tui.rules.interface.arguments import check_keys, read_choice, read_flag, read_number
from journal_tui.rules.interface.questions import Field
from journal_tui.rules.interface.scene import Scene
from journal_tui.rules.moves.character import (
    GIFTS,
    GOALS,
    NEXT,
    OWED,
    SPELLS,
    TALENTS,
    UNREADABLE,
    Character,
    goal_item,
    spell_item,
    talent_item,
)
from journal_tui.rules.moves.creation import NONE, playbook_field, read_playbook, split_list
from journal_tui.rules.moves.follow_ups import drop_lapsed
from journal_tui.rules.moves.pack import name_of
from journal_tui.rules.moves.wording import counter_name
from journal_tui.story.changes import Item
from journal_tui.story.records import mention
from journal_tui.story.world import tie_key

_ADD_ONE = {"goal": GOALS, "spell": SPELLS, "talent": TALENTS}
_LABELS = {GIFTS: "Kept gifts", UNREADABLE: "Unreadable objects", NEXT: "Next moves", OWED: "Owed moves"}


def _lists(me: Character) -> dict[str, Callable[[str], Item]]:
    """The list fields of this sheet, each with the way to make an item from its name."""
    rules = me.rules

    def follow_up(name: str) -> Item:
        key = read_choice("move", name, rules.moves)
        return {"id": key, "move": key}

    def gift(name: str) -> Item:
        key = read_playbook(rules, name) or ""
        return {"id": key, "name": name_of(rules.playbooks, key)}

    lists: dict[str, Callable[[str], Item]] = {}
    if rules.spells:
        lists[SPELLS] = lambda name: spell_item(rules, name)
    if me.table.is_pc(me.who):
        lists[GOALS] = goal_item
        if rules.characters.talent_bonus:
            lists[TALENTS] = lambda name: talent_item(rules, name)
        if any(book.gift for book in rules.playbooks.values()):
            lists[GIFTS] = gift
        if any(spell.object for spell in rules.spells.values()):
            lists[UNREADABLE] = goal_item
        lists |= {NEXT: follow_up, OWED: follow_up}
    return lists


def _shown(item: Item) -> str:
    return str(item.get("name") or item["move"])


def form(me: Character, other: str | None) -> list[Field]:
    rules, is_pc = me.rules, me.table.is_pc(me.who)
    if other:
        return [
            Field(
                key=key, label=capital(rules.tie_name(key, 2)), kind="number", value=str(me.tie(other, key))
            )
            if tie.counted
            else _flag(key, capital(rules.tie_name(key)), me.tie(other, key))
            for key, tie in rules.ties.items()
            if is_pc
        ]
    if not is_pc and me.table.cast[me.who].kind != "npc":
        return []
    fields = playbook_field(rules, me.playbook, required=is_pc and bool(me.playbook))
    for key in (*rules.stats, *rules.meters) if is_pc else ():
        label = capital(counter_name(rules, key))
        fields.append(Field(key=key, label=label, kind="number", value=str(me.number(key))))
    for key, condition in rules.conditions.items() if is_pc else ():
        label = name_of(rules.conditions, key)
        described = Field(key=key, label=label, value=str(me.get(key) or ""), hint="Empty for none")
        fields.append(described if condition.described else _flag(key, label, me.get(key)))
    for key in _lists(me):
        value = "; ".join(map(_shown, me.items(key)))
        fields.append(
            Field(key=key, label=_LABELS.get(key, capital(key)), value=value, hint="With ; between")
        )
    return fields


def _flag(key: str, label: str, value: object) -> Field:
    return Field(key=key, label=label, kind="flag", value=str(bool(value)).lower())


def adjust(scene: Scene, me: Character) -> None:
    rules, other = me.rules, scene.other
    if other and (other == me.who or not scene.is_pc(me.who)):
        raise Refusal("Only a player character has ties, and only to other people.")
    keys = [field.key for field in form(me, other)]
    keys += [one for one, many in _ADD_ONE.items() if many in keys]
    for key in scene.settings:
        if not other and key in rules.ties:
            raise Refusal(f"“{key}” belongs to a tie, so name the other person with --with.")
    check_keys(scene.settings, keys, "A tie" if other else f"The sheet of {scene.name(me.who)}")
    scene.title(" · ".join([me.name, "Edited by hand", *([mention(other)] if other else [])]), "full")
    for key, value in scene.settings.items():
        if other:
            _adjust_tie(scene, me, other, key, value)
        elif _ADD_ONE.get(key, key) in _lists(me):
            _adjust_list(scene, me, key, value)
        else:
            _adjust_field(scene, me, key, value.strip())
    drop_lapsed(scene, me)


def _set(scene: Scene, me: Character, key: str, label: str, new: object) -> None:
    def words(value: object) -> str:
        if isinstance(new, bool):
            return "yes" if value else "no"
        return str(value or (0 if isinstance(new, int) else NONE))

    scene.say(f"{capital(label)}: {words(me.get(key))} → {words(new)}")
    scene.set(me.who, key, new)


def _adjust_tie(scene: Scene, me: Character, other: str, key: str, value: str) -> None:
    counted = me.rules.ties[key].counted
    new = read_number(key, value, 0) if counted else read_flag(key, value)
    _set(scene, me, tie_key(other, key), me.rules.tie_name(key, 2 if counted else 1), new)


def _adjust_field(scene: Scene, me: Character, key: str, value: str) -> None:
    rules = me.rules
    if limits := rules.stats.get(key) or rules.meters.get(key):
        _set(scene, me, key, counter_name(rules, key), read_number(key, value, limits.min, limits.max))
    elif key in rules.conditions:
        words = None if value.casefold() in ("", NONE, "null", "false") else value
        new = words if rules.conditions[key].described else read_flag(key, value)
        _set(scene, me, key, name_of(rules.conditions, key), new)
    else:
        _set(scene, me, key, key, read_playbook(rules, value))


def _adjust_list(scene: Scene, me: Character, key: str, value: str) -> None:
    field = _ADD_ONE.get(key, key)
    held, label = me.items(field), _LABELS.get(field, capital(field))
    whole = key == "goal" and value.strip()
    names = [value.strip()] if whole else split_list(value, commas=field not in (GOALS, TALENTS, UNREADABLE))
    wanted = {item["id"]: item for item in map(_lists(me)[field], names)}
    for item in held if key == field else ():
        if item.get("move", item["id"]) not in wanted:
            scene.drop(me.who, field, item["id"])
            scene.say(f"{label}: removed {_shown(item)}")
    present = {item.get("move", item["id"]) for item in held}
    for item_id, item in wanted.items():
        if item_id not in present:
            scene.put(me.who, field, item)
            scene.say(f"{label}: added {_shown(item)}")
