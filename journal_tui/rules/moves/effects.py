"""Offers options, and applies effects in order."""

from journal_tui.errors import Refusal
from journal_tui.rules.interface.questions import Choose, Option
from journal_tui.rules.interface.scene import Asking
from journal_tui.rules.moves import changes, follow_ups, specials
from journal_tui.rules.moves.pack import Choice, Effect, label_of
from journal_tui.rules.moves.turn import Turn
from journal_tui.rules.moves.wording import describe_choice, need_words, thing

MOST_STEPS = 500
DEEPEST = 30

Picked = list[tuple[str, Choice]]


def applies(turn: Turn, effect: Effect) -> bool:
    if effect.when_other and not (turn.other and turn.me.source_of(turn.other, effect.when_other)):
        return False
    return not effect.when or turn.holds(effect.when)


def obstacle(turn: Turn, choice: Choice) -> str:
    """Why an option can't be picked: its cost or its object is missing."""
    if choice.needs and not turn.holds(choice.needs):
        return f"it needs {need_words(turn.rules, choice.needs)}"
    if choice.unless and turn.holds(choice.unless):
        return f"not with {need_words(turn.rules, choice.unless)}"
    reasons = (_effect_obstacle(turn, effect) for effect in choice.effects if applies(turn, effect))
    return next(filter(None, reasons), "")


def _effect_obstacle(turn: Turn, effect: Effect) -> str:
    rules = turn.rules
    if effect.subject:
        return changes.obstacle(turn.me, effect, turn.other)
    if move := rules.moves.get(effect.next or effect.owe):
        missing = move.other_tie and not turn.holds(move.other_tie)
        return f"it needs {thing(rules, move.other_tie)}" if missing else ""
    if effect.choose or effect.like:
        reasons = [obstacle(turn, choice) for choice in rules.shared([effect.like, *effect.choose]).values()]
        return ", and ".join(dict.fromkeys(reasons)) if all(reasons) else ""
    return specials.obstacle(turn, effect)


def pick(
    turn: Turn, question: str, prompt: str, choices: dict[str, Choice], count: int = 1, optional: bool = False
) -> Asking[Picked]:
    """Asks for `count` different options. A pick is skipped where none is possible."""
    picked: Picked = []
    left = dict(choices)
    for number in range(1, count + 1) if choices else ():
        options = tuple(
            Option(
                key,
                label_of(key, choice),
                describe_choice(turn.rules, choice, turn.them),
                obstacle(turn, choice),
            )
            for key, choice in left.items()
        )
        key = yield from turn.scene.choose(
            Choose(
                id=question if number == 1 else f"{question}-{number}",
                prompt=prompt if count == 1 else f"{prompt} ({number} of {count})",
                options=options,
                optional=optional,
                random=True,
            )
        )
        if not key:
            break
        choice = left.pop(key)
        picked.append((key, choice))
        turn.picked.append(choice)
        turn.shrugged |= any(effect.special == "shrug-off" for effect in choice.effects)
    return picked


def apply_picked(turn: Turn, picked: Picked, depth: int = 0) -> Asking[None]:
    for key, choice in picked:
        turn.label = label_of(key, choice)
        turn.begin(turn.label)
        _rely_on_need(turn, choice)
        yield from apply(turn, choice.effects, depth)


def _rely_on_need(turn: Turn, choice: Choice) -> None:
    if choice.needs in turn.rules.conditions:
        why = f"{turn.me.name} had {thing(turn.rules, choice.needs)}"
        turn.scene.rely(turn.me.who, choice.needs, "filled", why)


def apply(turn: Turn, effects: list[Effect], depth: int = 0) -> Asking[None]:
    for effect in effects:
        turn.steps += 1
        if turn.steps > MOST_STEPS or depth > DEEPEST:
            raise Refusal("This move's effects set each other off without end; the rule pack needs mending.")
        if applies(turn, effect):
            yield from apply(turn, (yield from _apply_one(turn, effect, depth)), depth + 1)


def _apply_one(turn: Turn, effect: Effect, depth: int) -> Asking[list[Effect]]:
    if effect.subject:
        return (yield from changes.change(turn, effect))
    if effect.special:
        return (yield from specials.apply(turn, effect))
    if effect.like in turn.rules.options:
        return turn.rules.options[effect.like].effects
    if effect.follow_up:
        yield from follow_ups.gain(turn, effect)
    elif effect.choose:
        picked = yield from pick(turn, "then", effect.prompt or "And then?", turn.rules.shared(effect.choose))
        yield from apply_picked(turn, picked, depth + 1)
    elif effect.play:
        turn.to_play.append(effect.play)
    elif effect.write:
        turn.scene.say(f"Write {effect.write}.", role="prompt")
    elif effect.say:
        turn.note(effect.say)
    return []
