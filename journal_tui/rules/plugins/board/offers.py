"""The move picker's rows: one for each concrete move, with its exact chance."""

from collections import Counter
from fractions import Fraction

from msgspec.structs import replace

from journal_tui.prose.phrases import capital, counted, percent
from journal_tui.rules.interface.views import Offer
from journal_tui.rules.plugins.board import legal
from journal_tui.rules.plugins.board.legal import NOTHING_TO, LegalMove
from journal_tui.rules.plugins.board.pack import DeckCard
from journal_tui.rules.plugins.board.state import Board, exam_chance
from journal_tui.rules.plugins.board.wording import WORDS, power_text, successes_text
from journal_tui.story.records import mention


def offers(board: Board, actor: str | None) -> list[Offer]:
    who = actor or board.current or ""
    reason = legal.turn_objection(board, who)
    if not reason and board.is_computer(who):
        reason = f"{mention(who)} is a computer player; “auto” plays their turn."
    if reason:
        start, *others = (_plain(action, reason) for action in WORDS["actions"])
        title = "Start another school year" if board.over else "Start the school year"
        return (
            others if board.running else [replace(start, title=title, standing="next", blocked=""), *others]
        )
    # A card that leads to any room is one row, and asks which.
    moves = [
        move if move.action == "move" else move._replace(room="") for move in legal.candidates(board, who)
    ]
    found = [offer_of(board, who, move) for move in dict.fromkeys(moves)]
    missing = [action for action in NOTHING_TO if all(move.action != action for move in moves)]
    found += [_plain(action, f"{mention(who)} has no {NOTHING_TO[action]}.") for action in missing]
    return sorted(found, key=lambda offer: bool(offer.blocked))


def _plain(action: str, blocked: str) -> Offer:
    summary = WORDS["actions"][action].split("\n")[0]
    return Offer(action=action, title=action.title(), blocked=str(blocked), summary=summary)


def offer_of(board: Board, who: str, move: LegalMove) -> Offer:
    book, student = board.book, board.student(who)
    offer, power = _plain(move.action, legal.objection(board, who, move)), move.power(book, student)
    title = f"Ability: {power.name}" if move.action == "ability" else offer.title
    title += f" {power.name}" if move.card else ""
    title += f"{'' if move.action == 'duel' else ' on'} {mention(move.rival)}" if move.rival else ""
    title += f" to {book.pack.rooms[move.room].short}" if move.room else ""
    summary = _summary(board, who, move) or offer.summary
    if power.steals and student.room == board.professor:
        summary += " The professor is here: you will go to Detention."
    offer = replace(offer, title=title, summary=summary, other=move.rival or None, settings=move.settings)
    if offer.blocked:
        return offer
    if move.action == "duel":
        mine, theirs = board.dice(who, "strength"), board.dice(move.rival, "strength")
        figure, good, bad, chance = f"{mine}v{theirs}", "win", "tie or lose", book.duel_chance(mine, theirs)
    elif move.action == "cast":
        dice, needs = board.dice(who, "magic"), book.cards[move.card].needs
        figure, good, bad, chance = f"{dice}d6", "works", "fails", book.check_chance(dice, needs)
    elif move.action == "study":
        unseen = _unseen(board, who)
        figure, good, bad = "helps", "a card that helps in this exam", "another"
        chance = Fraction(sum(card.helps(board.exam) for card in unseen), len(unseen))
    else:
        after = legal.preview(book, student, move._replace(room=move.room or board.exam.room or student.room))
        figure, good, bad = "exam", "pass the exam as things stand", "fail"
        chance, helped = (exam_chance(book, after, board.exam, rerolls) for rerolls in (0, after.tokens))
        summary += f" Exam with your tokens: {percent(helped)}." if helped != chance else ""
        if chance == exam_chance(book, student, board.exam):
            stats = " ".join(stat[:3].title() for stat in book.good_for(move.room))
            return replace(offer, modifier=stats, summary=summary)
    return replace(offer, modifier=figure, odds=((good, chance), (bad, 1 - chance)), summary=summary)


def _unseen(board: Board, who: str) -> list[DeckCard]:
    """What a draw here could be, for all that this player knows: the rest may be in a rival's hand."""
    room, cards = board.student(who).room, board.book.cards
    if not board.deck(room):
        return [cards[key] for key in board.discards(room)]
    gear = [key for other in board.players for key in board.student(other).gear.values()]
    seen = {*board.student(who).hand, *gear, *board.discards(room)}
    return [cards[key] for key in sorted({*board.book.pack.decks[room], *board.deck(room)} - seen)]


def duel_odds_text(board: Board, who: str, rival: str) -> str:
    mine, theirs = board.dice(who, "strength"), board.dice(rival, "strength")
    win, lose = board.book.duel_chance(mine, theirs), board.book.duel_chance(theirs, mine)
    odds = f"win {percent(win)}, tie {percent(1 - win - lose)}, lose {percent(lose)}"
    return f"Strength {mine} against {theirs}: {odds}."


def _summary(board: Board, who: str, move: LegalMove) -> str:
    book, student = board.book, board.student(who)
    does = power_text(book, move.power(book, student))
    match move.action:
        case "move":
            company = [mention(other) for other in board.in_room(move.room)]
            company += ["the professor"] if move.room == board.professor else []
            return _deck_text(board, move.room) + (f" There: {', '.join(company)}." if company else "")
        case "study" if board.supply(student.room):
            kinds = Counter(card.kind for card in _unseen(board, who)).most_common()
            unseen = ", ".join(counted(count, kind) for kind, count in kinds)
            return f"Draw one of: {unseen}. {_deck_text(board, student.room)}"
        case "duel" if move.rival:
            health = board.student(move.rival).health
            return f"{duel_odds_text(board, who, move.rival)} {mention(move.rival)} has {health} health."
        case "cast":
            return f"{capital(does)}. Needs {successes_text(book.cards[move.card].needs)}."
        case "rest" if student.health == student.character.health:
            return "You are at full health, so this only lets a week go by."
    return f"Free: {does}." if move.action in legal.FREE_ACTIONS else ""


def _deck_text(board: Board, room: str) -> str:
    best = " and ".join(stat.title() for stat in board.book.good_for(room))
    return f"{counted(board.supply(room), 'card')} left" + (f", best for {best}." if best else ".")
