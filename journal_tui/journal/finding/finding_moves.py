"""What a writer means by a few typed words, such as “duel Morgan”."""

from typing import NamedTuple

from msgspec.structs import replace

from journal_tui.errors import Refusal
from journal_tui.journal.finding.finding_tables import oracle_offers, words_of
from journal_tui.journal.play.playing import Move
from journal_tui.journal.refereeing.referee import Referee
from journal_tui.rules.interface.play import Play
from journal_tui.rules.interface.questions import Choose, Option, Text, Who
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.views import Offer


class Meaning(NamedTuple):
    offers: list[Offer]
    """The likeliest first, with whatever the other words say filled in."""
    stranger: str = ""
    """Words left over that name no one yet: someone new, or the answer to one of the move's questions."""
    certain: bool = False


def interpret(
    referee: Referee, state: GameState, actor: str | None, offers: list[Offer], typed: str
) -> Meaning:
    """`offers` are the actor's, with no other party. Tables follow the moves that take all of the words."""
    meaning = _among_moves(referee, state, actor, offers, typed)
    oracles = oracle_offers(referee, state, typed)
    if not oracles or (meaning.offers and not meaning.stranger):
        return meaning._replace(offers=meaning.offers + oracles)
    exact = words_of(oracles[0].title)[-len(typed.split()) :] == words_of(typed)
    return Meaning(
        oracles + meaning.offers, certain=len(oracles) == 1 or (exact and bool(oracles[0].command))
    )


def _among_moves(
    referee: Referee, state: GameState, actor: str | None, offers: list[Offer], typed: str
) -> Meaning:
    words = typed.split()
    if not words:
        return Meaning(offers)
    action = referee.toolkit.action_id(words[0]) and referee.toolkit.action_id(typed)
    if action and all(offer.action != action for offer in offers):
        return Meaning([Offer(action=action, title=f"Roll {typed.strip()}")], certain=True)
    for count in range(min(len(words), 8), 0, -1):
        if matches := _matching(referee, state, offers, words[:count]):
            rest = " ".join(words[count:])
            other = _person(state, rest, actor) if rest else None
            if other and matches[0].solo:
                theirs = [replace(offer, actor=other) for offer in referee.offers(state, other)]
                filled = _matching(referee, state, theirs, words[:count]) or matches
            else:
                again = referee.offers(state, actor, other) if other else []
                matches = _matching(referee, state, again, words[:count]) or matches
                filled = [_filled(referee, offer, rest, other) for offer in matches]
            named = words_of(" ".join(words[:count]))
            exact = named in (words_of(referee.short_name(filled[0].action)), words_of(filled[0].title))
            oracles = [offer for offer in filled if "oracle" in words_of(offer.title)]
            if rest.endswith("?") and len(oracles) == 1 and not exact:
                filled = oracles  # “ask Is it locked?” asks for no favor
            alike = [offer for offer in filled if offer.action == filled[0].action and not offer.blocked]
            due = filled[0].standing == "next" and all(offer.blocked for offer in filled[1:])
            certain = len(filled) == 1 or due or (exact and len(alike) < 2)
            taken = other or referee.typed_settings(filled[0].action, rest)
            return Meaning(filled, "" if taken else rest, certain)
    return Meaning([])


def take_choice(move: Move, leftover: str) -> tuple[Move, str]:
    """Answers the first question where the words open with an option, as in “cast stun Morgan”.

    Returns the move, which may have been started again with its other party, and the words still left.
    """
    option, rest = opening_option(move.play, leftover)
    if option is None:
        return move, leftover
    if rest and (other := _person(move.play.state, rest, move.play.request.actor)):
        move = Move.start(move.campaign, move.spot, replace(move.play.request, other=other))
        return take_choice(move, option.id)
    move.play.answer(option.id)
    return move, rest


def opening_option(play: Play, leftover: str) -> tuple[Option | None, str]:
    """The option of the waiting question that the words open with, and the words after it.

    Part of a name will do, as “axe” for “Fire axe”, if it fits one option and only a person follows.
    """
    words = leftover.split()
    options = play.question.options if isinstance(play.question, Choose) else ()
    for count in range(min(len(words), 8), 0, -1):
        named, rest = words_of(" ".join(words[:count])), " ".join(words[count:])
        found = [option for option in options if named in (words_of(option.id), words_of(option.label))]
        if not found and (not rest or _person(play.state, rest, play.request.actor)):
            found = [option for option in options if _opens(named, words_of(option.label))]
            found = found if len(found) == 1 else []
        if named and (option := next((each for each in found if not each.blocked), None)):
            return option, rest
    return None, leftover


def _opens(parts: list[str], words: list[str]) -> bool:
    return all(any(word.startswith(part) for word in words) for part in parts)


def wants_leftover(play: Play) -> bool:
    """Whether leftover words belong to the waiting question: a name does, or text with no name to follow."""
    if not isinstance(play.question, Text):
        return isinstance(play.question, Who)
    if any(isinstance(answer, list) for _, answer in play.answers):
        return False  # words typed before the roll can't be about its outcome
    ahead = Play(play.actions, play.state, play.request, play.snapshot())
    try:
        ahead.answer(None)
    except Refusal:
        return True
    return not isinstance(ahead.question, Who)


def _matching(referee: Referee, state: GameState, offers: list[Offer], typed: list[str]) -> list[Offer]:
    wanted = words_of(" ".join(typed))
    ranked: list[tuple[bool, bool, bool, int, Offer]] = []
    for offer in offers if wanted else ():
        names = [
            words_of(name)
            for name in (referee.short_name(offer.action), offer.action, state.fill(offer.title))
        ]
        if _opens(wanted, [word for name in names for word in name]):
            ranked.append((wanted not in names, bool(offer.blocked), wanted != names[0], len(ranked), offer))
    return [offer for *_, offer in sorted(ranked)]


def _person(state: GameState, name: str, actor: str | None) -> str | None:
    """Whoever has that name, or alone has a first or last name like it."""
    wanted = name.removeprefix("@").casefold()
    similar = [
        who for who in state.present() if who != actor and wanted in state.name(who).casefold().split()
    ]
    return state.find(wanted) or (similar[0] if len(similar) == 1 else None)


def _filled(referee: Referee, offer: Offer, rest: str, other: str | None) -> Offer:
    names_the_party = other and referee.owner(offer.action) is referee.game
    if not names_the_party and (settings := referee.typed_settings(offer.action, rest)):
        return replace(offer, settings=offer.settings | settings)
    return replace(offer, other=other) if other else offer
