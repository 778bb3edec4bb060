"""Runs a list of steps, in order."""

from contextlib import suppress

from journal_tui.errors import Refusal
from journal_tui.rules.engine import asks, chance, changes, choosing, follow_ups, playing, ties
from journal_tui.rules.engine.expressions.syntax import PackFault
from journal_tui.rules.engine.expressions.values import Thing, as_list, held, is_true
from journal_tui.rules.engine.pack import Step
from journal_tui.rules.engine.sheets import Sheet, Slot, entry_of
from journal_tui.rules.engine.turn import Stop, Turn
from journal_tui.rules.interface.scene import Asking

MOST_STEPS = 2_000
DEEPEST = 30


def run(turn: Turn, steps: list[Step]) -> Asking[None]:
    turn.depth += 1
    try:
        for step in steps:
            turn.steps += 1
            if turn.steps > MOST_STEPS or turn.depth > DEEPEST:
                raise PackFault(
                    "This move's effects set each other off without end; the rule pack needs mending."
                )
            if not turn.scope.holds(step.when):
                yield from run(turn, step.otherwise)
            elif not step.by:
                yield from _one(turn, step)
            elif isinstance(sheet := held(turn.scope.value(step.by)), Sheet):
                other = turn.scope.lookup("other") if sheet.id == turn.me.id else turn.me
                with turn.within(turn.scope.inner({"other": other}, sheet)):
                    yield from _one(turn, step)
    finally:
        turn.depth -= 1


def _one(turn: Turn, step: Step) -> Asking[None]:
    scope = turn.scope
    match next(iter(step.verbs), ""):
        case "gain" | "lose" | "spend":
            yield from (ties.change if step.subject in turn.rules.ties else changes.change)(turn, step)
        case "set" | "reset":
            yield from changes.set_fields(turn, step)
        case "let":
            for name, formula in step.let.items():
                value = scope.value(formula)
                stays = isinstance(value, Thing) and not isinstance(value, Slot)
                turn.bind(name, value if stays else held(value))
        case "roll":
            for name, formula in step.roll.items():
                total = yield from turn.rolled(
                    scope.value(formula), name.replace("-", " "), step.id, step.quiet
                )
                turn.bind(name, total)
        case "ask":
            for name, ask in step.ask.items():
                yield from asks.answer(turn, name, ask, asks.is_settled(turn, name, ask))
                yield from run(turn, ask.effects if is_true(scope.lookup(name)) else [])
        case "choose" | "offer":
            yield from choosing.choose(turn, step)
        case "do":
            given = {name: held(scope.value(formula)) for name, formula in step.given.items()}
            with turn.within(scope.inner(given)), suppress(Stop):
                yield from run(turn, turn.rules.steps[step.do].effects if step.do in turn.rules.steps else [])
        case "apply":
            for thing in as_list(scope.value(step.apply)):
                with turn.within(scope.inner({"it": thing})):
                    yield from run(turn, entry.rule.effects if (entry := entry_of(thing)) else [])
        case "each":
            for thing in as_list(scope.value(step.each)):
                turn.steps += 1
                with turn.within(scope.inner({step.call or "it": thing})):
                    yield from run(turn, step.effects)
        case "play":
            yield from playing.play_within(turn, step)
        case "then":
            turn.to_play += [step.then] if step.then in turn.rules.moves else []
        case "next" | "owe" | "may":
            yield from follow_ups.gain(turn, step)
        case "say":
            turn.note(scope.text(step.say), turn.me)
        case "tell":
            if text := scope.text(step.tell):
                turn.scene.say(text, "brief" if step.brief else "full", secret=step.secret)
            turn.begin()
        case "title":
            turn.set_title(scope.text(step.title))
        case "write":
            turn.scene.say(_prompt(scope.text(step.write)), role="prompt")
        case "table":
            yield from chance.roll_table(turn, step)
        case "draw":
            yield from chance.draw_cards(turn, step)
        case "shuffle":
            chance.shuffle(turn, step)
        case "tick":
            yield from chance.tick(turn, step)
        case "read":
            yield from chance.read_book(turn, step)
        case "pick":
            yield from chance.pick_one(turn, step)
        case "result" if turn.throw is None and _has_a_roll(turn):
            turn.bind("result", step.result)  # it stands if the roll isn't made
        case "add" | "reroll" | "result" | "total":
            if turn.throw is None:
                raise PackFault(
                    f"“{step.verbs[0]}” changes a roll, so it belongs in that roll's offers or effects."
                )
            yield from turn.throw(step)
        case "refuse" if step.overridable:
            turn.scene.refuse(scope.text(step.refuse))
        case "refuse":
            raise Refusal(turn.scene.fill(scope.text(step.refuse)))
        case "stop":
            raise Stop
        case "special":
            yield from turn.rules.specials[step.special](turn, step) or ()
        case _:
            yield from run(turn, step.effects)


def _has_a_roll(turn: Turn) -> bool:
    return turn.rules.roll_of(turn.scope.lookup("move") or turn.scene.request.action) is not None


def _prompt(text: str) -> str:
    """A whole sentence stands as it is; anything else completes "Write …"."""
    return text if text[:1].isupper() and text[-1:] in ".?!" else f"Write {text}."
