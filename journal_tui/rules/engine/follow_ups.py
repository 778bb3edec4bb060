"""Gaining a follow-up, taking it up, and letting it go."""

import msgspec
from msgspec.structs import replace

from journal_tui.errors import Refusal
from journal_tui.rules.engine.defaults import preset
from journal_tui.rules.engine.expressions.values import Thing, held
from journal_tui.rules.engine.pack import Step
from journal_tui.rules.engine.sheets import Sheet
from journal_tui.rules.engine.ties import named_by
from journal_tui.rules.engine.turn import Turn
from journal_tui.rules.engine.waiting import MAY, NEXT, OWED, FollowUp, lapsed, stored, waiting
from journal_tui.rules.interface.questions import Choose, Option
from journal_tui.rules.interface.scene import Asking, Scene
from journal_tui.story.upshots import SUGGESTS


def gain(turn: Turn, step: Step) -> Asking[None]:
    key, scope = step.follow_up, turn.scope
    if key not in turn.rules.moves:
        return
    queue = NEXT if step.next else OWED if step.owe else MAY
    other = yield from _party(turn, step)
    asks = turn.rules.asks_of(key)
    given = {name: held(preset(scope, asks.get(name), value)) for name, value in step.given.items()}
    follow_up = FollowUp(
        key if queue == NEXT or not other else f"{key}/{other}",  # equal ids keep duplicates out
        key,
        scope.number(step.at),
        other,
        turn.other if step.after else None,
        step.after,
        {
            name: value.id if isinstance(value, Thing) else value
            for name, value in given.items()
            if value is not None
        },
        step.only,
        scope.text(step.note),
    )
    turn.gained.append((turn.me.id, queue, follow_up))
    if queue != MAY:
        turn.note(f"{queue}: {follow_up.words(turn.me)}", turn.me)


def _party(turn: Turn, step: Step) -> Asking[str | None]:
    move = turn.rules.moves[step.follow_up]
    prompt = turn.scope.text(step.prompt) or f"{turn.rules.move_name(step.follow_up)}: with whom?"
    if move.other_tie:
        people = turn.me.holders(move.other_tie)
        undecided = len(people) > 1 and turn.other not in people
        return (yield from turn.ask_who(prompt, people, turn.other, optional=undecided)) or None
    if step.who in ("ask", "third"):
        people = turn.anyone(but=turn.other if step.who == "third" else None)
        return (yield from turn.ask_who(prompt, people, turn.other, new=True))
    return named_by(turn, step)


def store(turn: Turn, first: bool) -> None:
    """Puts what the move gained on the sheets; with `first`, ahead of what was waiting."""
    scene, me = turn.scene, turn.me
    fresh: dict[tuple[str, str, str], FollowUp] = {}
    known = {(me.id, NEXT, follow_up.id): follow_up for follow_up in waiting(me, NEXT)}
    for who, queue, follow_up in turn.gained:
        place = who, queue, follow_up.id
        if twin := fresh.get(place) or known.get(place):
            # The one with a pay-off stands for both, at the worse modifier.
            follow_up = replace(follow_up if follow_up.after else twin, at=min(twin.at, follow_up.at))
        fresh[place] = follow_up
    ahead = [place for place in fresh if first and place[1] == NEXT]
    for place in [*reversed(ahead), *(place for place in fresh if place not in ahead)]:
        scene.put(place[0], place[1], msgspec.to_builtins(fresh[place]), first=place in ahead)
    if suggested := [replace(item, other=None) for (_, queue, _), item in fresh.items() if queue == MAY]:
        scene.say(SUGGESTS + ", ".join(item.words(me) for item in suggested))
    drop_lapsed(scene, me)


def drop_lapsed(scene: Scene, me: Sheet) -> None:
    for queue in (NEXT, OWED):
        for follow_up in stored(me, queue):
            if lapsed(me, follow_up):
                scene.drop(me.id, queue, follow_up.id)
                scene.say(f"{follow_up.words(me)} lapses")


def take_up(turn: Turn, queue: str, follow_up: FollowUp) -> None:
    why = f"{turn.rules.move_name(follow_up.move)} was waiting for {turn.me.name}"
    if queue != MAY or follow_up.at or turn.rules.moves[follow_up.move].free_follow_up:
        turn.scene.rely(turn.me.id, queue, "has", why, follow_up.id)
    turn.scene.drop(turn.me.id, queue, follow_up.id)


def waive(turn: Turn) -> Asking[None]:
    """Lets go of what must come next; with nothing next, or if it is named, of an owed move."""
    scene, me = turn.scene, turn.me
    found = [(queue, item) for queue in (NEXT, OWED) for item in waiting(me, queue)]
    if not found:
        raise Refusal(scene.fill(f"{me.name} has no follow-up to waive."))
    queue, follow_up = found[0]
    if queue == OWED or turn.setting("move"):
        by_move = {item.move: (place, item) for place, item in reversed(found)}
        options = [Option(key, item.words(me)) for key, (_, item) in by_move.items()]
        question = Choose(id="move", prompt="Waive which move?", options=tuple(reversed(options)))
        queue, follow_up = by_move[(yield question)]
    scene.title(f"{me.name} · Waived · {follow_up.words(me)}", "full")
    take_up(turn, queue, follow_up)
