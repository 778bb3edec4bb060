"""Gaining and losing: meters, stats, conditions and ties."""

from journal_tui.prose.phrases import capital
from journal_tui.rules.interface.questions import Choose, Option, Text
from journal_tui.rules.interface.scene import Asking
from journal_tui.rules.moves.character import TALENTS, Character
from journal_tui.rules.moves.pack import Effect, name_of
from journal_tui.rules.moves.turn import Turn
from journal_tui.rules.moves.wording import counter_name, thing
from journal_tui.story.records import mention
from journal_tui.story.world import tie_key

GIVE_UP = "give-up-talent"


def obstacle(me: Character, effect: Effect, other: str | None) -> str:
    """Why this gain or loss has no object, if it has none."""
    rules, key = me.rules, effect.subject
    noun = thing(rules, key, effect.amount)
    if key in rules.conditions:
        return "" if effect.gain or me.get(key) else f"{me.name} doesn't have {noun}"
    if key not in rules.ties:
        short = effect.spend and me.number(key) < effect.amount
        return f"it takes {noun}, and {me.name} has {me.number(key)}" if short else ""
    counted, named = rules.ties[key].counted, other if effect.who == "other" else None
    if effect.gain:
        return f"{mention(named)} is already {noun}" if named and not counted and me.tie(named, key) else ""
    if effect.who in ("everyone", "playbook") or effect.otherwise:
        return ""
    people = me.losable(key, effect.amount if effect.spend else 1)
    if named and named not in people:
        return f"it takes {noun} from {mention(named)}" if counted else f"{mention(named)} is not {noun}"
    return (
        "" if people else f"{me.name} has no {rules.tie_name(key)} to {'spend' if effect.spend else 'lose'}"
    )


def change(turn: Turn, effect: Effect) -> Asking[list[Effect]]:
    """Applies a gain or a loss, and returns the effects that it sets off."""
    rules, key = turn.rules, effect.subject
    if key in rules.conditions:
        if effect.gain:
            return (yield from _take_condition(turn, effect))
        _lose_condition(turn, key)
    elif key in rules.ties:
        if not effect.gain:
            return (yield from _lose_tie(turn, effect))
        yield from _gain_tie(turn, effect)
    elif key in rules.meters or key in rules.stats:
        _count(turn, effect)
    return []


def _count(turn: Turn, effect: Effect) -> None:
    rules, me, key = turn.rules, turn.me, effect.subject
    limits = rules.meters.get(key) or rules.stats[key]
    amount, before = effect.amount if effect.gain else -effect.amount, me.number(key)
    if effect.spend:
        why = f"{me.name} had {thing(rules, key, effect.amount)}"
        turn.scene.rely(me.who, key, "at-least", why, effect.amount)
    turn.scene.add(me.who, key, amount, limits.min, limits.max)
    limited = f" (now {me.number(key)}, the limit)" if me.number(key) != before + amount else ""
    turn.note(f"{amount:+} {counter_name(rules, key)}{limited}")


def _take_condition(turn: Turn, effect: Effect) -> Asking[list[Effect]]:
    scene, me, key = turn.scene, turn.me, effect.gain
    condition, noun = turn.rules.conditions[key], thing(turn.rules, key)
    if turn.shrugged or (condition.cancellable and (yield from _cancel(turn, f"taking {noun}"))):
        turn.note(f"avoids {noun}")
        return []
    if me.get(key):
        scene.rely(me.who, key, "filled", f"{me.name} already had {noun}")
        turn.note(f"already has {noun}")
        overflow = Effect(choose=condition.overflow, prompt=f"{me.name} already has {noun}. What happens?")
        return [*condition.effects, *([overflow] if effect.overflow and condition.overflow else [])]
    scene.rely(me.who, key, "empty", f"{me.name} didn't have {noun}")
    name = name_of(turn.rules.conditions, key)
    if condition.described:
        question = Text(id=key, prompt=f"{name}: what is it, in a few words?", default=turn.label or name)
        words = yield from scene.text(question)
        scene.set(me.who, key, words)
        turn.note(f"takes {noun}" if words in (turn.label, name) else f"takes {noun} ({words})")
    else:
        scene.set(me.who, key, True)
        turn.note(f"now {name}")
    return condition.effects


def _lose_condition(turn: Turn, key: str) -> None:
    me, name = turn.me, name_of(turn.rules.conditions, key)
    if held := me.get(key):
        turn.scene.rely(me.who, key, "filled", f"{me.name} had {thing(turn.rules, key)}")
        turn.scene.set(me.who, key, None)
        turn.note(f"the {name.lower()} ({held}) is gone" if isinstance(held, str) else f"no longer {name}")


def _gain_tie(turn: Turn, effect: Effect) -> Asking[None]:
    me, key = turn.me, effect.gain
    counted, noun = turn.rules.ties[key].counted, thing(turn.rules, key, effect.amount)
    who = turn.named_by(effect)
    if who is None:
        people = turn.anyone(but=turn.other if effect.who == "third" else None)
        fresh = [person for person in people if counted or not me.tie(person, key)]
        prompt = effect.prompt or (f"Who owes {me.name} {noun}?" if counted else f"Who becomes {noun}?")
        default = turn.other if turn.other in fresh else None
        who = yield from turn.ask_who(prompt, dict.fromkeys(fresh + people), default, new=True)
    turn.last_picked = who
    turn.new_ties.add((who, key))
    if counted:
        turn.scene.add(me.who, tie_key(who, key), effect.amount, 0)
        turn.note(f"{noun} from {mention(who)}")
    else:
        turn.note(f"{mention(who)} is {'still' if me.tie(who, key) else 'now'} {noun}")
        turn.scene.set(me.who, tie_key(who, key), True)


def _lose_tie(turn: Turn, effect: Effect) -> Asking[list[Effect]]:
    me, key = turn.me, effect.subject
    people = me.losable(key, effect.amount if effect.spend else 1)
    if effect.spare_new:
        people = [who for who in people if (who, key) not in turn.new_ties]
    if effect.who == "playbook":
        people = [who for who in people if me.playbook and me.about(who).playbook == me.playbook]
    elif effect.who == "third":
        people = [who for who in people if who != turn.other]
    elif named := turn.named_by(effect):
        people = [who for who in people if who == named]
    if not people:
        return effect.otherwise
    if effect.who in ("everyone", "playbook"):
        for who in people:
            take_tie(turn, who, key, me.tie(who, key), "loses")
        return []
    tie, noun = turn.rules.ties[key], thing(turn.rules, key, effect.amount)
    if tie.cancellable and (yield from _cancel(turn, f"losing {noun}")):
        return []
    name = turn.rules.tie_name(key)
    prompt = effect.prompt or (f"Whose {name}?" if tie.counted else f"Who is no longer {noun}?")
    turn.last_picked = who = yield from turn.ask_who(prompt, people, turn.other)
    take_tie(turn, who, key, min(effect.amount, me.tie(who, key)), "spends" if effect.spend else "loses")
    return []


def take_tie(turn: Turn, who: str, key: str, amount: int, verb: str) -> None:
    scene, me, field = turn.scene, turn.me, tie_key(who, key)
    noun = thing(turn.rules, key, amount)
    scene.involve(who)
    if turn.rules.ties[key].counted:
        scene.rely(me.who, field, "at-least", f"{me.name} had {noun} from {mention(who)}", amount)
        scene.add(me.who, field, -amount, 0)
        turn.note(f"{verb} {noun} from {mention(who)}")
    else:
        scene.rely(me.who, field, "filled", f"{mention(who)} was {noun} of {me.name}")
        scene.set(me.who, field, False)
        turn.note(f"{mention(who)} is no longer {noun}")


def _cancel(turn: Turn, cost: str) -> Asking[bool]:
    """Offers to give up a talent that is tied to an object or a spell, in place of a cost."""
    scene, me = turn.scene, turn.me
    talents = {item["id"]: item["name"] for item in me.items(TALENTS) if item.get("tied")}
    if not talents:
        return False
    offer = Option(GIVE_UP, f"Give up {' or '.join(talents.values())}", "it is gone for good")
    prompt = f"{capital(cost)}: give up a talent instead?"
    if not (yield from scene.choose(Choose(id="cancel", prompt=prompt, options=(offer,), optional=True))):
        return False
    options = tuple(Option(key, name) for key, name in talents.items())
    key = yield from scene.choose(Choose(id="surrender", prompt="Give up which?", options=options))
    scene.rely(me.who, TALENTS, "has", f"{me.name} had {talents[key]}", key)
    scene.drop(me.who, TALENTS, key)
    turn.note(f"gives up {talents[key]} instead of {cost}")
    return True
