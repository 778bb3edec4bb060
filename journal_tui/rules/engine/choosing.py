"""Offering options, and applying those that are picked."""

from collections.abc import Mapping
from contextlib import suppress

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


def pick(
    turn: Turn,
    question: str,
    prompt: str,
    choices: Mapping[str, Choice],
    count: int = 1,
    optional: bool = False,
    random: bool = True,
    notes: tuple[str, ...] = (),
    default: str | None = None,
) -> Asking[Picked]:
    """Asks for `count` different options. A pick is skipped where none is possible."""
    picked: Picked = []
    left = dict(choices)
    for number in range(1, min(count, 20) + 1):
        with turn.unwatched() as scope:
            options = tuple(
                Option(
                    key,
                    _label(turn, key, choice),
                    describe_choice(turn.rules, choice, turn.them, scope),
                    of_choice(scope, choice),
                )
                for key, choice in left.items()
                if scope.holds(choice.when)
            )
        if not options:
            break
        key = yield from turn.scene.choose(
            Choose(
                id=question if number == 1 else f"{question}-{number}",
                prompt=prompt if count == 1 else f"{prompt} ({number} of {count})",
                options=options,
                optional=optional,
                random=random,
                notes=notes,
                default=default,
            )
        )
        if not key:
            break
        picked.append((key, left[key] if left[key].repeat else left.pop(key)))
        turn.chosen.append(key)
    return picked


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
    prompt = turn.scope.text(step.prompt) or "And then?"
    picks, notes = turn.scope.number(step.picks), tuple(map(turn.scope.text, step.notes))
    picked = yield from pick(turn, step.id or "then", prompt, turn.rules.listed(step), picks, notes=notes)
    yield from apply_picked(turn, picked)


def offer(
    turn: Turn, choices: Mapping[str, Choice], question: str, prompt: str, notes: tuple[str, ...] = ()
) -> Asking[dict[str, Choice]]:
    """Offers one of them, which may be declined. Returns those still on offer; none once it is declined."""
    picked = yield from pick(turn, question, prompt, choices, optional=True, random=False, notes=notes)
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
    if text or len(turn.playing) == 1:  # a move within another goes on with that one's line
        turn.begin(text)
    yield from turn.run(outcome.effects)
    own = rules.listed(outcome)
    with turn.unwatched() as scope:
        more = {
            key: choice for key, choice in also.items() if key not in own and not of_choice(scope, choice)
        }
    prompt = f"{heading}: {text or 'what happens?'}"
    picked = yield from pick(
        turn, "choice", prompt, own | more, turn.scope.number(outcome.picks), optional=not own
    )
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
            picked = yield from pick(
                turn, "gift", prompt, turn.rules.listed(gift), turn.scope.number(gift.picks)
            )
            gifts.append((gift, picked))
    return gifts
