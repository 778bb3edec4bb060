"""Gaining and losing ties."""

from journal_tui.rules.engine.entering import set_tie
from journal_tui.rules.engine.expressions.values import held
from journal_tui.rules.engine.pack import Step
from journal_tui.rules.engine.sheets import Sheet
from journal_tui.rules.engine.turn import Turn
from journal_tui.rules.engine.wording import WHOM, tie_noun
from journal_tui.rules.interface.scene import Asking
from journal_tui.story.records import mention
from journal_tui.story.world import tie_key


def named_by(turn: Turn, step: Step) -> str | None:
    """Whom a step means, where that needs no asking."""
    if step.who in WHOM:
        return turn.other if step.who == "other" else turn.last_picked if step.who == "same" else None
    person = held(turn.scope.value(step.who))
    return person.id if isinstance(person, Sheet) else None


def change(turn: Turn, step: Step) -> Asking[None]:
    yield from (_gain if step.gain else _lose)(turn, step, (yield from turn.amount(step, step.subject)))


def _gain(turn: Turn, step: Step, amount: int) -> Asking[None]:
    me, key = turn.me, step.gain
    tie, noun = turn.rules.ties[key], tie_noun(turn.rules, key, amount)
    who = named_by(turn, step)
    if who is None:
        people = turn.anyone(but=turn.other if step.who == "third" else None)
        fresh = [person for person in people if tie.counted or not me.tie(person, key)]
        prompt = f"Who owes {me.name} {noun}?" if tie.counted else f"Who becomes {noun}?"
        default = turn.other if turn.other in fresh else None
        prompt = turn.scope.text(step.prompt) or prompt
        who = yield from turn.ask_who(prompt, dict.fromkeys(fresh + people), default, new=True)
    turn.last_picked = who
    turn.new_ties.add((who, key))
    if not tie.hidden:
        now = f"{mention(who)} is {'still' if me.tie(who, key) else 'now'} {noun}"
        turn.note(f"{noun} from {mention(who)}" if tie.counted else now, me)
    if tie.counted:
        turn.scene.add(me.id, tie_key(who, key), amount, 0)
    else:
        set_tie(turn.scene, me, who, key, True)


def _lose(turn: Turn, step: Step, amount: int) -> Asking[None]:
    me, key, verb = turn.me, step.subject, "spends" if step.spend else "loses"
    if step.who not in WHOM:  # the pack has settled who, so there is nothing to ask or to cancel
        if who := named_by(turn, step):
            _take(turn, who, key, amount, verb)
        return
    people = me.losable(key, amount if step.spend else 1)
    if step.spare_new:
        people = [who for who in people if (who, key) not in turn.new_ties]
    if step.among:
        people = [who for who in people if turn.scope.inner({"it": me.reading.sheet(who)}).holds(step.among)]
    if step.who == "third":
        people = [who for who in people if who != turn.other]
    elif named := named_by(turn, step):
        people = [who for who in people if who == named]
    tie, noun = turn.rules.ties[key], tie_noun(turn.rules, key, amount)
    if not people:
        yield from turn.run(step.if_none)
    elif step.who == "everyone":
        for who in people:
            _take(turn, who, key, me.tie(who, key), "loses")
    elif (yield from turn.hook(me, tie.before, cost=f"losing {noun}")):
        prompt = f"Whose {turn.rules.tie_name(key)}?" if tie.counted else f"Who is no longer {noun}?"
        who = yield from turn.ask_who(turn.scope.text(step.prompt) or prompt, people, turn.other)
        turn.last_picked = who
        _take(turn, who, key, min(amount, me.tie(who, key)), verb)


def _take(turn: Turn, who: str, key: str, amount: int, verb: str) -> None:
    scene, me, field = turn.scene, turn.me, tie_key(who, key)
    noun = tie_noun(turn.rules, key, amount)
    scene.involve(who)
    if turn.rules.ties[key].counted:
        scene.rely(me.id, field, "at-least", f"{me.name} had {noun} from {mention(who)}", amount)
        scene.add(me.id, field, -amount, 0)
        turn.note(f"{verb} {noun} from {mention(who)}", me)
    else:
        scene.rely(me.id, field, "filled", f"{mention(who)} was {noun} of {me.name}")
        set_tie(scene, me, who, key, False)
        turn.note(f"{mention(who)} is no longer {noun}", me)
