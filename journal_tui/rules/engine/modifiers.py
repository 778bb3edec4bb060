"""What is added to a roll or to a named value, each part with its reason."""

from collections.abc import Iterator

from journal_tui.rules.engine.expressions.scope import Scope
from journal_tui.rules.engine.expressions.values import Thing, as_list, as_number, is_true
from journal_tui.rules.engine.pack import ModifierRule, Modifiers
from journal_tui.rules.engine.rulebook import modifier_rules
from journal_tui.rules.engine.sheets import Item, Sheet, Slot, entry_of
from journal_tui.story.records import Modifier
from journal_tui.story.world import GAME


def worked_out(
    scope: Scope, modifiers: Modifiers | list[ModifierRule], reason: str = "", to: str = ""
) -> Iterator[Modifier]:
    """One that names a field is listed even at 0, so that the card says what was rolled."""
    for rule in modifier_rules(modifiers):
        if rule.to == to and scope.holds(rule.when):
            value = scope.value(rule.add)
            source = value.name.lower() if isinstance(value, Slot) else getattr(value, "name", "")
            amount = as_number(value)
            if amount or (source and not (reason or rule.reason)):
                yield Modifier(amount, scope.text(rule.reason) or reason or source or _as_reason(rule.add))


def _as_reason(formula: object) -> str:
    return (
        formula.replace("-", " ")
        if isinstance(formula, str) and formula.replace("-", "").isalpha()
        else "bonus"
    )


def from_sheets(scope: Scope, me: Sheet, to: str = "") -> Iterator[Modifier]:
    """Those that the actor's fields, items and ties carry, and the campaign's."""
    for sheet in [me] if me.id == GAME else [me, me.reading.sheet(GAME)]:
        for key, rule in me.rules.fields.items():
            carries = rule.modifiers or rule.source or (rule.next_roll and not to)
            if carries and (slot := sheet.slot(key)):
                yield from _from_slot(scope, slot, to)
    other = scope.lookup("other")
    for key, tie in me.rules.ties.items():
        if tie.modifiers and isinstance(other, Sheet) and is_true(me.seen_from(other, key)):
            yield from worked_out(scope, tie.modifiers, me.rules.tie_name(key), to)


def _from_slot(scope: Scope, slot: Slot, to: str) -> Iterator[Modifier]:
    rule = slot.rule
    catalog = slot.sheet.rules.catalogs.get(rule.source, ())
    from_entries = any("modifiers" in entry.facts for entry in catalog)
    if rule.next_roll and not to and slot.value:
        yield Modifier(slot.value, slot.name.lower())
    if not (from_entries or any(each.to == to for each in modifier_rules(rule.modifiers))):
        return
    things: list[Thing] = (
        as_list(slot.value) if slot.kind in ("list", "choice") else [slot] if slot.value else []
    )
    for thing in things:
        inner, entry = scope.inner({"it": thing}), entry_of(thing)
        reason = thing.name if isinstance(thing, Item) or entry else thing.name.lower()
        yield from worked_out(inner, rule.modifiers, reason, to)
        yield from worked_out(inner, entry.rule.modifiers if entry else [], reason, to)


def in_words(modifiers: list[Modifier], total: int) -> str:
    words = " ".join(f"{modifier.amount:+} {modifier.reason}" for modifier in modifiers)
    return (
        words if total == sum(modifier.amount for modifier in modifiers) else f"{words} (capped at {total:+})"
    )
