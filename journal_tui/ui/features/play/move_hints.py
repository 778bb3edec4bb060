"""What Enter will play, while a `/move` line is being typed."""

from journal_tui.journal.finding.finding_moves import interpret
from journal_tui.prose.phrases import percent
from journal_tui.ui.desk.desk import Desk


def hints_for(desk: Desk, typed: str) -> list[tuple[str, str]]:
    moment, referee = desk.game.moment, desk.campaign.referee
    if not typed or moment is None:
        return []
    table = moment.table
    meaning = interpret(referee, table, desk.actor, referee.offers(table, desk.actor), typed)
    if not meaning.offers:
        return [("enter", "starts a new line: no move is called that")]
    if not meaning.certain:
        titles = dict.fromkeys(table.fill(offer.title) for offer in meaning.offers)
        return [("enter", f"lists {', '.join(titles)}")]
    offer = meaning.offers[0]
    title = table.fill(offer.title)
    if offer.blocked and desk.actor is None and referee.game.needs_characters:
        return [("enter", f"makes your character, for {title}")]
    if offer.blocked:
        return [("enter", f"can't play {title}: {table.fill(offer.blocked)}")]
    other = table.name(offer.other) if offer.other else meaning.stranger
    if not offer.other and other.istitle():
        other += " (new)"
    odds = ", ".join(f"{result} {percent(chance)}" for result, chance in offer.odds)
    actor = offer.actor or desk.actor
    parts = (
        table.name(actor) if actor and referee.owner(offer.action) is referee.game else "",
        title,
        "" if other in title else other,
        offer.modifier,
        odds,
    )
    return [("enter", " · ".join(filter(None, parts)))]
