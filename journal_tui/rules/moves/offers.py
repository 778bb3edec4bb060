"""The moves in the picker, with their standing, their odds, and why any can't be played."""

from journal_tui.rules.interface.views import Offer
from journal_tui.rules.moves import changes, modifiers
from journal_tui.rules.moves.character import MAY, NEXT, OWED, Character, FollowUp
from journal_tui.rules.moves.pack import THEIR_STAT, WAIVE, name_of
from journal_tui.rules.moves.wording import follow_up_words, thing
from journal_tui.story.records import mention

_ORDER = (NEXT, OWED, MAY, "plain", "more")


def offers(me: Character, other: str | None) -> list[Offer]:
    found = [_offer(me, key, other) for key in me.rules.moves]
    waiting = me.waiting(NEXT) or me.waiting(OWED)
    found.append(
        Offer(
            action=WAIVE,
            title="Waive a follow-up",
            standing="more",
            summary=f"Let go of {follow_up_words(me.rules, waiting[0])}" if waiting else "",
            blocked="" if waiting else f"{me.name} has no follow-up to waive.",
        )
    )
    return sorted(found, key=lambda offer: _ORDER.index(offer.standing))


def _offer(me: Character, key: str, other: str | None) -> Offer:
    rules, move = me.rules, me.rules.moves[key]
    queue, follow_up = me.follow_up_for(key, other)
    other = other or (follow_up.other if follow_up else None)
    modifier, summary, odds = "", [move.about], None
    if move.stat:
        stat = modifiers.stat_for(me, move, other)
        guessed = not stat or (move.stat == THEIR_STAT and not other)
        stat = stat or max(rules.stats, key=me.number, default="")
        added = modifiers.standing(me, move, stat, other, follow_up)
        total = modifiers.total_of(rules, added)
        modifier, odds = f"{total:+}", modifiers.odds(rules, total)
        summary.insert(0, f"{'e.g. ' * guessed}{modifiers.in_words(rules, added)}")
    return Offer(
        action=key,
        title=name_of(rules.moves, key),
        standing=queue or ("more" if move.minor else "plain"),
        modifier=modifier,
        odds=odds or (),
        blocked=not_now(me, key, other) or unaffordable(me, key, other, follow_up),
        summary=" · ".join(filter(None, [*summary, follow_up.note if follow_up else ""])),
        other=other,
    )


def not_now(me: Character, key: str, other: str | None) -> str:
    """Why what must come next, or a missing tie, keeps this move from being played."""
    rules, move = me.rules, me.rules.moves[key]
    for first in me.waiting(NEXT)[:1]:
        wrong_person = bool(first.on) and None not in (other, first.other) and other != first.other
        if not move.anytime and (first.move != key or wrong_person):
            return f"{me.name} must first play {follow_up_words(rules, first)} ({first.move}), or waive it."
    if move.other_tie and not me.holders(move.other_tie):
        return f"{name_of(rules.moves, key)} needs {thing(rules, move.other_tie)}, and {me.name} has none."
    if move.other_tie and other and not me.source_of(other, move.other_tie):
        return f"{mention(other)} is not {thing(rules, move.other_tie)} of {me.name}."
    return ""


def unaffordable(me: Character, key: str, other: str | None, follow_up: FollowUp | None) -> str:
    move = me.rules.moves[key]
    if follow_up and move.free_follow_up:
        return ""
    for reason in filter(
        None, (changes.obstacle(me, effect, other) for effect in move.cost if effect.subject)
    ):
        free = " without a follow-up or a suggestion" if move.free_follow_up else ""
        return f"{name_of(me.rules.moves, key)} can't be played{free}: {reason}."
    return ""
