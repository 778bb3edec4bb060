"""The moves in the picker, with their standing, their odds, and why any can't be played."""

from msgspec.structs import replace

from journal_tui.errors import Refusal
from journal_tui.rules.engine.attempts import Attempt
from journal_tui.rules.engine.defaults import move_scope
from journal_tui.rules.engine.expressions.values import Value
from journal_tui.rules.engine.obstacles import not_now, unaffordable
from journal_tui.rules.engine.pack import MoveRule
from journal_tui.rules.engine.sheets import Sheet
from journal_tui.rules.engine.waiting import MAY, NEXT, OWED, WAIVE, follow_up_for, waiting
from journal_tui.rules.interface.views import Offer

_ORDER = (NEXT, OWED, MAY, "plain", "more")


def wrong_player(move: MoveRule, me: Sheet) -> str:
    if me.kind in move.owners or "campaign" in move.owners:
        return ""
    if move.owners == ["pc"]:
        return "Only a player character can make this move."
    return "It needs a character who can make it."


def offers(me: Sheet, other: str | None) -> list[Offer]:
    found = []
    for key, move in me.rules.moves.items():
        bare = Offer(
            action=key,
            title=me.rules.move_name(key),
            standing="more" if move.minor else "plain",
            summary=move.about,
        )
        try:
            blocked = wrong_player(move, me)
            found += [replace(bare, blocked=blocked)] if blocked else worked_out(me, bare, other)
        except Refusal as fault:
            found.append(replace(bare, blocked=str(fault)))
    pending = waiting(me, NEXT) or waiting(me, OWED)
    if pending or (me.kind == "pc" and me.rules.has_follow_ups):
        summary = f"Let go of {pending[0].words(me)}" if pending else ""
        blocked = "" if pending else f"{me.name} has no follow-up to waive."
        found.append(
            Offer(action=WAIVE, title="Waive a follow-up", standing="more", summary=summary, blocked=blocked)
        )
    return sorted(found, key=lambda offer: _ORDER.index(offer.standing))


def worked_out(me: Sheet, bare: Offer, other: str | None, **names: Value) -> list[Offer]:
    """None for a move that belongs to a playbook or an item that they don't have. `names` are answers."""
    key, move = bare.action, me.rules.moves[bare.action]
    queue, follow_up = follow_up_for(me, key, other)
    other = other or (follow_up.other if follow_up else None)
    guessed: list[str] = []
    scope = move_scope(
        me, key, {"other": me.reading.sheet(other) if other else None} | names, guessed=guessed
    )
    if not (follow_up or scope.holds(move.when)):
        return []
    usual = "may" if scope.holds(move.suggested) else "more" if scope.holds(move.minor) else "plain"
    blocked = not_now(scope, key) or unaffordable(scope, key, follow_up)
    offer = replace(bare, standing=queue or usual, blocked=blocked, other=other)
    reasons = ""
    if (roll := me.rules.roll_of(key)) and scope.holds(roll.when):
        attempt = Attempt(scope, key, follow_up)
        odds = attempt.odds()
        misses = tuple(result for result in odds if not attempt.results[result].hit)
        offer = replace(offer, modifier=attempt.figure, odds=tuple(odds.items()), misses=misses)
        opposed = me.rules.sways(key, "other")
        offer = replace(offer, solo="npc" in move.owners and move.other == "optional" and not opposed)
        unsure = guessed or (opposed and not other)
        reasons = attempt.reasons or ", ".join(
            thing.name.lower() for name in dict.fromkeys(guessed) if (thing := scope.lookup(name))
        )
        reasons = f"e.g. {reasons}" if unsure and reasons else reasons
    hint = scope.text(move.hint) if scope.holds(move.hint_when) else ""
    summary = hint or " · ".join(filter(None, (reasons, move.about, follow_up.note if follow_up else "")))
    return [replace(offer, summary=summary, modifier=(hint and scope.text(move.figure)) or offer.modifier)]
