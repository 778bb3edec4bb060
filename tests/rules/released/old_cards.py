"""Goes on with a saved journal: finishes its open move, and plays each of its cards again."""

from journal_tui.errors import Refusal
from journal_tui.journal.history import rewriting
from journal_tui.journal.history.replaying import Replay, overriding, replayable
from journal_tui.journal.play import playing
from tests.rules.released.session import MOST_QUESTIONS, kind_of


def old_cards(campaign):
    """Those that can be played again, last first, so that rerolling one leaves the others' past alone."""
    entries = [entry for chapter in campaign.tree.line() for entry in campaign.read.entries(chapter)]
    cards = [entry for entry in entries if entry.kind == "record" and replayable(entry.record)]
    return [entry for entry in cards if not campaign.referee.is_fixed(entry.record)][::-1]


def resume(session, answer):
    campaign = session.campaign
    move = playing.Move.resume(campaign, playing.open_entry(campaign))
    session.finish(move, answer)


def play_again(campaign, entry, dice):
    """The finished replay of a card with its dice kept or rolled anew, or None if the rules refuse it."""
    try:
        replay = Replay(campaign, rewriting.world_before(campaign, entry), overriding(entry.record), dice)
        for _ in range(MOST_QUESTIONS):
            if (question := replay.advance()) is None:
                return replay.play
            replay.play.answer(_first_answer(question))
    except Refusal:
        pass
    return None


def changes_if_replayed(campaign, entry):
    play = play_again(campaign, entry, "keep")
    return play and [card.changes for card in play.output()]


def _first_answer(question):
    if question.optional:
        return None
    match kind_of(question):
        case "choose":
            return question.open_options[0]
        case "who":
            return next(iter(question.candidates), "A Stranger")
        case "dice":
            return [faces[0] for faces in question.faces]
        case "number":
            return question.low or 0
    return "something"
