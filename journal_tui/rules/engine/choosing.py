"""Offering options, and applying those that are picked."""

from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from journal_tui.rules.engine.expressions.values import as_list
from journal_tui.rules.engine.obstacles import of_choice, unmet
from journal_tui.rules.engine.pack import Choice, Outcome, Step
from journal_tui.rules.engine.sheets import entry_of
from journal_tui.rules.engine.turn import Stop, Turn
from journal_tui.rules.engine.wording import describe_choice
from journal_tui.rules.interface.questions import Choose, Option
from journal_tui.rules.interface.scene import Asking
from journal_tui.rules.interface.wording import from_id

Picked = list[tuple[str, Choice]]


def pick(turn: Turn, question: Choose, choices: Mapping[str, Choice], count: int = 1) -> Asking[Picked]:
    """Asks for `count` different options. A pick is skipped where none is possible."""
    picked: Picked = []
    left = dict(choices)
    for number in range(1, min(count, 20) + 1):
        with turn.unwatched() as scope:
            options = tuple(_option(turn, *pair) for pair in left.items() if scope.holds(pair[1].when))
            likely = (each.id for each in options if not each.blocked and scope.holds(left[each.id].likely))
            question = replace(question, default=next(likely, None))
        this = replace(question, id=f"{question.id}-{number}") if number > 1 else question
        prompt = this.prompt if count == 1 else f"{this.prompt} ({number} of {count})"
        if not (key := options and (yield replace(this, prompt=prompt, options=options))):
            break
        question = replace(question, earlier=question.earlier or options)
        picked.append((key, left[key] if left[key].repeat else left.pop(key)))
        turn.chosen.append(key)
    return picked


def _option(turn: Turn, key: str, choice: Choice) -> Option:
    detail = describe_choice(turn.rules, choice, turn.them, turn.scope)
    return Option(key, _label(turn, key, choice), detail, of_choice(turn.scope, choice))


def _label(turn: Turn, key: str, choice: Choice) -> str:
    return turn.scope.text(choice.label) or from_id(key)


def apply_picked(turn: Turn, picked: Picked) -> Asking[None]:
    for key, choice in picked:
        turn.label = _label(turn, key, choice)
        turn.begin("" if choice.quiet else turn.label)
        turn.scope.holds(choice.when)  # both are read again, so that the card relies on them
        unmet(turn.scope, choice.needs)
        with suppress(Stop):
            yield from turn.run(choice.effects)


def choose(turn: Turn, step: Step) -> Asking[None]:
    """The steps `choose` and `offer`."""
    scope, choices = turn.scope, turn.rules.listed(step)
    picks, notes = scope.number(step.picks), tuple(map(scope.text, step.notes))
    if step.choose:
        prompt = scope.text(step.prompt) or "And then?"
        question = Choose(id=step.id or "then", prompt=prompt, notes=notes, random=True)
        yield from apply_picked(turn, (yield from pick(turn, question, choices, picks)))
    for _ in range(0 if step.choose else min(picks, 50)):
        prompt, notes = scope.text(step.prompt) or "Do you?", tuple(map(scope.text, step.notes))
        choices = yield from offer(turn, choices, step.id or "offer", prompt, notes)


def offer(
    turn: Turn, choices: Mapping[str, Choice], question: str, prompt: str, notes: tuple[str, ...] = ()
) -> Asking[dict[str, Choice]]:
    """Offers one of them, which may be declined. Returns those still on offer; none once it is declined."""
    picked = yield from pick(turn, Choose(id=question, prompt=prompt, optional=True, notes=notes), choices)
    if not picked:
        return {}
    label = turn.label
    yield from apply_picked(turn, picked)
    turn.label = label
    return {key: choice for key, choice in choices.items() if choice.repeat or key != picked[0][0]}


def play_outcome(turn: Turn, outcome: Outcome, heading: str, also: Mapping[str, Choice]) -> Asking[None]:
    """`also` are further options, listed only where they can be picked."""
    rules, text = turn.rules, turn.scope.text(outcome.text)
    turn.label = ""
    if text or not turn.nested:  # a move within another goes on with that one's line
        turn.begin(text)
    yield from turn.run(outcome.effects)
    own, prompt = rules.listed(outcome), f"{heading}: {text or 'what happens?'}"
    with turn.unwatched() as scope:
        more = {key: also[key] for key in also if key not in own and not of_choice(scope, also[key])}
    question = Choose(id="choice", prompt=prompt, optional=not own, random=True)
    picked = yield from pick(turn, question, own | more, turn.scope.number(outcome.picks))
    gifts = yield from _pick_gifts(turn, outcome)
    yield from apply_picked(turn, picked)
    for gift, chosen in gifts:
        turn.begin()
        yield from turn.run(gift.effects)
        yield from apply_picked(turn, chosen)


def _pick_gifts(turn: Turn, outcome: Outcome) -> Asking[list[tuple[Outcome, Picked]]]:
    things = as_list(turn.scope.value(outcome.gifts or None))
    gifts = []
    for entry in {entry.id: entry for entry in map(entry_of, things) if entry}.values():
        if gift := entry.rule.gift:
            prompt = f"The gift of {entry.name}: {turn.scope.text(gift.text) or 'pick one'}"
            question, count = Choose(id="gift", prompt=prompt, random=True), turn.scope.number(gift.picks)
            gifts.append((gift, (yield from pick(turn, question, turn.rules.listed(gift), count))))
    return gifts
