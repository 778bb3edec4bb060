"""Turns each value that the rules read into something that the card relies on."""

from journal_tui.rules.engine.expressions.values import words
from journal_tui.rules.engine.sheets import NUMBERS, Sheet, Slot, catalog_of
from journal_tui.rules.engine.wording import noun, tie_noun
from journal_tui.rules.interface.scene import Scene
from journal_tui.rules.interface.wording import from_id
from journal_tui.story.changes import as_items
from journal_tui.story.records import mention
from journal_tui.story.world import World


def rely_on_reading(scene: Scene, sheet: Sheet, key: str, slot: Slot | None) -> None:
    """Without a slot, the key is that of a tie."""
    who, stored = sheet.id, scene.world.get(sheet.id, key)
    if slot is None:
        _, other, tie = key.split("/")
        why = f"{mention(other)} was {'' if stored else 'not '}{tie_noun(sheet.rules, tie)} of {sheet.name}"
        if sheet.rules.ties[tie].counted:
            why = f"{sheet.name} had {tie_noun(sheet.rules, tie, stored or 0)} from {mention(other)}"
            scene.rely(who, key, "is", why, stored, modifier=True)
        else:
            scene.rely(who, key, "filled" if stored else "empty", why, modifier=True)
    elif slot.kind == "list":
        items = as_items(stored)
        names = {entry.id: entry.name for entry in catalog_of(slot)}
        held = words([item.get("name") or names.get(item["id"], item["id"]) for item in items]) or "none"
        why = f"{sheet.name}'s {slot.label.lower()} were {held}"
        scene.rely(who, key, "lists", why, [item["id"] for item in items], modifier=True)
    elif slot.kind == "condition" or (slot.kind == "flag" and not slot.rule.start):
        verb = "had" if stored else "didn't have"
        why = f"{sheet.name} {verb} {noun(slot.id, slot.rule)}"
        scene.rely(who, key, "filled" if stored else "empty", why, modifier=True)
    else:
        was = scene.before.get(who, key)  # what the action has since added to it still depends on this
        scene.rely(who, key, "is", f"{sheet.name} had {_figure(slot, scene.before)}", was, modifier=True)


def _figure(slot: Slot, world: World) -> str:
    value, label = slot.stored_in(world), slot.label.lower()
    if slot.rule.keeps_loss:
        return f"lost {value or 'no'} {label}"
    if slot.kind == "die":
        return f"{slot.as_named().name} at {value or slot.start()}"
    if value is None and (slot.rule.start or slot.rule.typed):
        return f"the usual {label}"
    if slot.kind in NUMBERS and slot.rule.signed and (value or not slot.rule.next_roll):
        return f"{value or 0:+} {label}"
    if slot.kind in NUMBERS or not value:
        return f"{value or 'no'} {label}"
    return f"{label} {from_id(value) if slot.kind == 'choice' else words(value)}"
