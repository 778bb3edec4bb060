"""Moves that wait on a sheet: gaining them, taking them up, and letting them go."""

import msgspec

from journal_tui.errors import Refusal
from journal_tui.rules.interface.questions import Choose, Option
from journal_tui.rules.interface.scene import Asking, Scene
from journal_tui.rules.moves.character import MAY, NEXT, OWED, Character, FollowUp
from journal_tui.rules.moves.pack import Effect, name_of
from journal_tui.rules.moves.turn import Turn
from journal_tui.rules.moves.wording import follow_up_words


def follow_up_id(queue: str, move: str, other: str | None) -> str:
    """Equal ids are what keeps duplicates out of a queue."""
    return move if queue == NEXT or not other else f"{move}/{other}"


def gain(turn: Turn, effect: Effect) -> Asking[None]:
    rules, key = turn.rules, effect.follow_up
    if key not in rules.moves:
        return
    queue = NEXT if effect.next else OWED if effect.owe else MAY
    other = yield from _party(turn, effect)
    follow_up = FollowUp(
        follow_up_id(queue, key, other),
        key,
        effect.at,
        other,
        turn.other if effect.on else None,
        effect.on,
        effect.flags,
        effect.spells,
        effect.note,
    )
    turn.gained.append((queue, follow_up))
    if queue != MAY:
        turn.note(f"{queue}: {follow_up_words(rules, follow_up)}")


def _party(turn: Turn, effect: Effect) -> Asking[str | None]:
    move = turn.rules.moves[effect.follow_up]
    prompt = effect.prompt or f"{name_of(turn.rules.moves, effect.follow_up)}: with whom?"
    if move.other_tie:
        people = turn.me.holders(move.other_tie)
        undecided = len(people) > 1 and turn.other not in people
        return (yield from turn.ask_who(prompt, people, turn.other, optional=undecided)) or None
    if effect.who in ("ask", "third"):
        people = turn.anyone(but=turn.other if effect.who == "third" else None)
        return (yield from turn.ask_who(prompt, people, turn.other, new=True))
    return turn.named_by(effect)


def store(turn: Turn, first: bool) -> None:
    """Puts what the move gained on the sheet; with `first`, ahead of what was waiting."""
    scene, me = turn.scene, turn.me
    fresh: dict[tuple[str, str], FollowUp] = {}
    held = {(NEXT, follow_up.id): follow_up for follow_up in me.waiting(NEXT)}
    for queue, follow_up in turn.gained:
        place = queue, follow_up.id
        twin = fresh.get(place) or held.get(place)
        if twin:  # the one with a pay-off stands for both, at the worse modifier
            follow_up = msgspec.structs.replace(
                follow_up if follow_up.on else twin, at=min(twin.at, follow_up.at)
            )
        fresh[place] = follow_up
    ahead = [(queue, item) for (queue, _), item in fresh.items() if first and queue == NEXT]
    for queue, follow_up in reversed(ahead):
        scene.put(me.who, queue, _as_item(follow_up), first=True)
    for (queue, _), follow_up in fresh.items():
        if (queue, follow_up) not in ahead:
            scene.put(me.who, queue, _as_item(follow_up))
    suggested = [item for (queue, _), item in fresh.items() if queue == MAY]
    if suggested:
        plain = (msgspec.structs.replace(item, other=None) for item in suggested)
        scene.say(f"May: {', '.join(follow_up_words(turn.rules, item) for item in plain)}")
    drop_lapsed(scene, me)


def _as_item(follow_up: FollowUp) -> dict[str, object]:
    item: dict[str, object] = msgspec.to_builtins(follow_up)
    return item


def drop_lapsed(scene: Scene, me: Character) -> None:
    for queue in (NEXT, OWED):
        for follow_up in me.stored(queue):
            if me.lapsed(follow_up):
                scene.drop(me.who, queue, follow_up.id)
                scene.say(f"{follow_up_words(me.rules, follow_up)} lapses")


def take_up(turn: Turn, queue: str, follow_up: FollowUp) -> None:
    why = f"{name_of(turn.rules.moves, follow_up.move)} was waiting for {turn.me.name}"
    if queue != MAY or follow_up.at or turn.rules.moves[follow_up.move].free_follow_up:
        turn.scene.rely(turn.me.who, queue, "has", why, follow_up.id)
    turn.scene.drop(turn.me.who, queue, follow_up.id)


def waive(turn: Turn) -> Asking[None]:
    """Lets go of what must come next; with nothing next, or if it is named, of an owed move."""
    scene, me = turn.scene, turn.me
    waiting = [(queue, item) for queue in (NEXT, OWED) for item in me.waiting(queue)]
    if not waiting:
        raise Refusal(scene.fill(f"{me.name} has no follow-up to waive."))
    queue, follow_up = waiting[0]
    if queue == OWED or turn.setting("move"):
        by_move = {item.move: (place, item) for place, item in reversed(waiting)}
        options = [Option(key, follow_up_words(turn.rules, item)) for key, (_, item) in by_move.items()]
        question = Choose(id="move", prompt="Waive which move?", options=tuple(reversed(options)))
        queue, follow_up = by_move[(yield from scene.choose(question))]
    scene.title(f"{me.name} · Waived · {follow_up_words(turn.rules, follow_up)}", "full")
    take_up(turn, queue, follow_up)
