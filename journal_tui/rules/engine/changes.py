"""Gaining, losing and setting a field of any kind."""

from typing import Any

from journal_tui.errors import Refusal
from journal_tui.prose.phrases import capital, indefinite
from journal_tui.rules.engine import entering
from journal_tui.rules.engine.expressions.scope import literal
from journal_tui.rules.engine.expressions.syntax import PackFault
from journal_tui.rules.engine.expressions.values import Thing, Value, find, held, words
from journal_tui.rules.engine.pack import Step
from journal_tui.rules.engine.rulebook import named, singular
from journal_tui.rules.engine.sheets import NUMBERS, Item, Slot
from journal_tui.rules.engine.turn import Turn
from journal_tui.rules.engine.wording import amount_of, item_words, noun, value_words
from journal_tui.rules.interface.questions import Choose, Option, Text
from journal_tui.rules.interface.scene import Asking


def targets(turn: Turn, source: str) -> list[Slot | Item]:
    """The fields or items that an expression names. One that this sheet lacks is passed over."""
    value = turn.scope.value(source)
    found = [each for each in (value if isinstance(value, list) else [value]) if each is not None]
    for each in found:
        if not isinstance(each, Slot | Item) or (isinstance(each, Slot) and each.derived):
            raise PackFault(f"The rules can't change “{source}”: it is not a field that is kept on a sheet.")
    return found


def change(turn: Turn, step: Step) -> Asking[None]:
    for target in targets(turn, step.subject):
        turn.scene.involve((target.slot if isinstance(target, Item) else target).sheet.id)
        if isinstance(target, Item):
            _drop(turn, target, step.quiet)
        elif target.kind == "list":
            yield from (_gain_item if step.gain else _lose_item)(turn, step, target)
        elif target.kind in (*NUMBERS, "die"):
            amount = yield from turn.amount(step, target.label)
            yield from _count(turn, step, target, amount if step.gain else -amount)
        elif step.gain:
            yield from _mark(turn, step, target)
        else:
            _clear(turn, step, target)


def _peek(turn: Turn, slot: Slot) -> Value:
    """A change doesn't rely on the value that it changes."""
    with turn.unwatched():
        return slot.value


def _count(turn: Turn, step: Step, slot: Slot, amount: int) -> Asking[None]:
    scene, sheet = turn.scene, slot.sheet
    it = slot.holder or slot
    if not amount or not (yield from turn.hook(sheet, slot.rule.before, it=it, change=amount)):
        return
    before = _peek(turn, slot)
    if slot.kind == "die":
        ladder = slot.rule.ladder
        rung = max(0, min(slot.part("step") + amount, len(ladder) - 1))
        yield from _put(turn, slot, ladder[rung], step.quiet)
        return
    if step.spend:
        scene.rely(sheet.id, slot.key, "at-least", f"{sheet.name} had {amount_of(slot, -amount)}", -amount)
    with turn.unwatched():
        read = value_words(slot)
        entering.add_to(scene, slot, amount)
        now, high, reads = slot.value, slot.limits[1], value_words(slot)
    if slot.rule.reads and not (step.quiet or slot.rule.signed):
        turn.note(f"{slot.label} {read} → {reads}", sheet)
    elif not step.quiet:
        figure = f" (now {now}, the limit)" if now != before + amount else ""
        figure = figure or (f" ({now}/{high})" if high is not None and slot.kind == "meter" else "")
        turn.note(f"{'+' if amount > 0 else '-'}{amount_of(slot, abs(amount))}{figure}", sheet)
    yield from turn.hook(sheet, slot.rule.effects, it=it, was=before, change=amount)


def _mark(turn: Turn, step: Step, slot: Slot) -> Asking[None]:
    """Takes a condition, sets a flag, or fills in a text."""
    scene, sheet, rule, what = turn.scene, slot.sheet, slot.rule, noun(slot.id, slot.rule)
    if not (yield from turn.hook(sheet, rule.before, it=slot.holder or slot, cost=f"taking {what}")):
        turn.note(f"avoids {what}", sheet)
        return
    had = _peek(turn, slot)
    if had:
        scene.rely(sheet.id, slot.key, "filled", f"{sheet.name} already had {what}")
        still = f"still has {what}" if what != slot.name else f"still {what}"
        turn.note(f"one {slot.label.lower()} too many" if step.overflow and rule.overflow else still, sheet)
    else:
        scene.rely(sheet.id, slot.key, "empty", f"{sheet.name} didn't have {what}")
        value: str | bool = True
        if rule.described or slot.kind == "text":
            prompt = turn.scope.text(step.prompt) or f"{slot.name}: what is it, in a few words?"
            value = yield Text(id=step.id or slot.id, prompt=prompt, default=turn.label or slot.name)
        scene.set(sheet.id, slot.key, value)
        if not step.quiet:
            told = f"takes {what}" + ("" if value in (turn.label, slot.name) else f" ({value})")
            turn.note(f"now {slot.label}" if value is True else told, sheet)
    yield from turn.hook(sheet, rule.effects, it=slot.holder or slot, was=had)
    if had and step.overflow and rule.overflow:
        prompt = f"{{me}} already has {what}. What happens?"
        yield from turn.hook(sheet, [Step(choose=rule.overflow, prompt=prompt)])


def _clear(turn: Turn, step: Step, slot: Slot) -> None:
    if not (had := _peek(turn, slot)):
        return
    sheet = slot.sheet
    turn.scene.rely(sheet.id, slot.key, "filled", f"{sheet.name} had {noun(slot.id, slot.rule)}")
    turn.scene.set(sheet.id, slot.key, False if slot.kind == "flag" else None)
    if not step.quiet:
        described = f"the {slot.label.lower()} ({words(had)}) is gone"
        turn.note(f"no longer {slot.label}" if had is True else described, sheet)


def set_fields(turn: Turn, step: Step) -> Asking[None]:
    """All the new values are worked out before any is set."""
    wanted = [
        (slot, slot.storable(literal(turn.scope.inner({"it": slot.holder or slot}), formula, slot.ids())))
        for source, formula in step.set.items()
        for slot in targets(turn, source)
        if isinstance(slot, Slot)
    ]
    wanted += [(slot, slot.start()) for slot in targets(turn, step.reset or "none") if isinstance(slot, Slot)]
    for slot, value in wanted:
        turn.scene.involve(slot.sheet.id)
        if slot.kind == "list":
            for item in _peek(turn, slot):
                _drop(turn, item, step.quiet)
        elif slot.kind in NUMBERS:
            number = yield from turn.rolled(value, slot.label)
            yield from _put(turn, slot, entering.within(slot, number), step.quiet)
        else:
            yield from _put(turn, slot, value, step.quiet)


def _put(turn: Turn, slot: Slot, value: Any, quiet: bool) -> Asking[None]:
    """It is stored even where nothing changes, so that it still holds after an edit of the past."""
    before = _peek(turn, slot)
    entering.store(turn.scene, slot, value)
    if words(now := _peek(turn, slot)) == words(before) or not (now or before):
        return
    if not quiet:
        told = f"{slot.label} {words(before) or 'none'} → {words(now) or 'none'}"
        flag = isinstance(now or before, bool)
        turn.note(f"{'now' if now else 'no longer'} {slot.label}" if flag else told, slot.sheet)
    yield from turn.hook(slot.sheet, slot.rule.effects, it=slot.holder or slot, was=before)


def _gain_item(turn: Turn, step: Step, slot: Slot) -> Asking[None]:
    scope, one = turn.scope, singular(slot.id, slot.rule)
    wanted = held(scope.value(step.item)) if step.item else None
    if not wanted:
        prompt = scope.text(step.prompt) or f"What is the {one.replace('-', ' ')}?"
        patterned = entering.typed_fields(slot.rule) and not step.given
        notes = (f"As {entering.item_pattern(slot)}",) if patterned else ()
        wanted = yield Text(id=step.id or one, prompt=prompt, notes=notes)
    typed = not (isinstance(wanted, Thing) or step.given)
    name, given = entering.read_item(slot, words(wanted)) if typed else (words(wanted), {})
    for key, formula in step.given.items():
        ids = Slot(slot.sheet, key, slot.rule.fields[key], key).ids() if key in slot.rule.fields else ()
        given[key] = literal(scope, formula, ids)
    if isinstance(wanted, Item):
        given = {sub.id: sub for sub in wanted.subslots() if not sub.derived} | given
    while slot.rule.max is not None and not entering.has_room(slot, entering.new_item(slot, name, given)):
        prompt = f"There is no room for {name}. Give up what?"
        if not (dropped := (yield from _which(turn, slot, "drop", prompt, optional=not slot.rule.must_drop))):
            turn.note(f"no room for {name}", slot.sheet)
            return
        _drop(turn, dropped, quiet=False)
    with turn.unwatched():
        count = len(slot.value)
        item = entering.put_item(turn.scene, slot, name, given)
        is_new, told = len(slot.value) > count, item_words(item)
    if step.call:
        turn.bind(step.call, item)
    if not step.quiet:
        turn.note(f"{'new ' if is_new else ''}{one.replace('-', ' ')}: {told}", slot.sheet)
    if is_new:
        yield from turn.hook(slot.sheet, slot.rule.effects, it=item)


def _lose_item(turn: Turn, step: Step, slot: Slot) -> Asking[None]:
    one = singular(slot.id, slot.rule)
    if step.item:
        item = find(_peek(turn, slot), turn.scope.value(step.item))
        if item is None and step.spend:
            raise Refusal(turn.scene.fill(f"{slot.sheet.name} has no such {one}."))
    else:
        prompt = turn.scope.text(step.prompt) or f"Lose which {one.replace('-', ' ')}?"
        item = yield from _which(turn, slot, step.id or one, prompt)
    if step.call:
        turn.bind(step.call, item)
    if item is None:
        yield from turn.run(step.if_none)
    else:
        _drop(turn, item, step.quiet)


def _which(turn: Turn, slot: Slot, key: str, prompt: str, optional: bool = False) -> Asking[Item | None]:
    with turn.unwatched():
        items = slot.value
        options = tuple(Option(item.id, capital(item_words(item))) for item in items)
    picked = yield Choose(id=key, prompt=prompt, options=options, optional=optional)
    return named(items, picked) if picked else None


def _drop(turn: Turn, item: Item, quiet: bool) -> None:
    sheet, one = item.slot.sheet, singular(item.slot.id, item.slot.rule)
    turn.rely_on(item, f"{sheet.name} had {indefinite(one)}: {item.name}")
    entering.drop_item(turn.scene, item)
    if not quiet:
        turn.note(f"loses {item.name}", sheet)
