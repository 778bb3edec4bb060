"""The moves in the picker, with their standing and odds."""

from journal_tui.rules.moves import modifiers
from journal_tui.rules.moves.character import MAY, NEXT, OWED, Character
from journal_tui.rules.moves.follow_ups import not_now
from journal_tui.rules.moves.pack import THEIR_STAT, WAIVE, name_of
from journal_tui.rules.moves.playing import unaffordable
from journal_tui.rules.moves.wording import follow_up_words
from journal_tui.rules.views import Offer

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
