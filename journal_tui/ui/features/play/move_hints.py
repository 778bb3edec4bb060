"""What Enter will play, while a `/move` line is being typed."""

from journal_tui.errors import Refusal
from journal_tui.journal.finding.finding_moves import interpret, opening_option
from journal_tui.prose.phrases import percent
from journal_tui.rules.engine.system import Engine
from journal_tui.rules.interface.play import Play
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.views import Offer
from journal_tui.story.records import Request
from journal_tui.ui.desk.desk import Desk

_CANT = " can't be played: "


def hints_for(desk: Desk, typed: str) -> list[tuple[str, str]]:
    moment, referee = desk.game.moment, desk.campaign.referee
    if not typed or moment is None:
        return []
    state = moment.state
    meaning = interpret(referee, state, desk.actor, referee.offers(state, desk.actor), typed)
    if not meaning.offers:
        return [("enter", "starts a new line: no move is called that")]
    if not meaning.certain:
        titles = dict.fromkeys(state.fill(offer.title) for offer in meaning.offers)
        return [("enter", f"lists {', '.join(titles)}")]
    offer = meaning.offers[0]
    title = state.fill(offer.title)
    if offer.blocked and desk.actor is None and referee.game.needs_characters:
        return [("enter", f"makes your character, for {title}")]
    if offer.blocked:
        reason = state.fill(offer.blocked)
        return [("enter", f"can't play {title}: {reason.removeprefix(title + _CANT)}")]
    actor, by_the_game = offer.actor or desk.actor, referee.owner(offer.action) is referee.game
    picked, rest, figures = "", meaning.stranger, ""
    if by_the_game and rest:
        picked, rest, figures = _first_answer(referee.game, state, offer, actor, rest)
    other = state.name(offer.other) if offer.other else rest
    if not (offer.other or picked) and other.istitle():
        other += " (new)"
    odds = ", ".join(f"{result.replace('-', ' ')} {percent(chance)}" for result, chance in offer.odds)
    parts = (
        state.name(actor) if actor and by_the_game else "",
        title,
        picked,
        "" if other in title else other,
        *([figures] if figures else [offer.modifier, odds]),
    )
    return [("enter", state.fill(" · ".join(filter(None, parts))))]


def _first_answer(
    game: Engine, state: GameState, offer: Offer, actor: str | None, words: str
) -> tuple[str, str, str]:
    """The option that the words pick, the words that are left, and its odds if they aren't the move's."""
    try:
        play = Play(game, state, Request(offer.action, actor, offer.other, offer.settings | offer.in_app))
    except Refusal:
        return "", words, ""
    option, rest = opening_option(play, words)
    if option is None or play.question is None:
        return "", words, ""
    sways = offer.action in game.rules.moves and game.rules.sways(offer.action, play.question.id)
    return option.label, rest, option.detail if sways else ""
