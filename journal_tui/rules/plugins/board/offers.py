"""The move picker's rows: one for each concrete move, with its exact chance."""

from fractions import Fraction

from journal_tui.prose.phrases import capital, counted, percent
from journal_tui.rules.interface.views import Offer
from journal_tui.rules.interface.wording import names
from journal_tui.rules.plugins.board.asking import NOTHING_TO
from journal_tui.rules.plugins.board.legal import (
    TURN_ACTIONS,
    Move,
    candidates,
    objection,
    power_of,
    preview,
    turn_objection,
)
from journal_tui.rules.plugins.board.odds import check_chance, lead_chance
from journal_tui.rules.plugins.board.pack import STATS
from journal_tui.rules.plugins.board.state import Board, exam_chance
from journal_tui.rules.plugins.board.turns import duel_odds_text
from journal_tui.rules.plugins.board.wording import power_text, successes_text
from journal_tui.story.records import mention

RULES = {
    "start": "Shuffles the decks, deals each player a character and opens the first month's chapter.",
    "move": "One week. Go through a door to an adjacent room. Leaving Detention is a move too.",
    "study": "One week. Draw the top card of this room's deck. An empty deck takes back its discards.",
    "duel": "One week. You and a student in your room both roll Strength. Whoever has more successes takes "
    "a card blind, gains a duel token and deals the margin as damage. A tie does nothing.\n"
    "In the professor's room, the challenger then goes to Detention.",
    "cast": "One week. Roll Magic against the spell's number. A spell that works is shuffled back into its "
    "deck; one that fails stays in hand.\nA Snatch in the professor's room ends in Detention either way.",
    "rest": "One week. Regain 1 health, up to your character's maximum.",
    "equip": "Free. Equip one weapon and one familiar. Each can be switched once a month, "
    "and filling an empty slot is no switch.",
    "use": "Free, once a week. An item always works, and is then shuffled back into its deck.",
    "ability": "Free, once a month. Use your character's ability.",
    "pass": "Give up the rest of your turn.",
}


def offers(board: Board, actor: str | None) -> list[Offer]:
    who = actor or board.current or ""
    if reason := turn_objection(board, who):
        title = "Start another school year" if board.over else "Start the school year"
        start = (
            []
            if board.running
            else [Offer(action="start", title=title, standing="next", summary=RULES["start"])]
        )
        return [*start, *(_blocked(action, reason) for action in TURN_ACTIONS)]
    if board.is_computer(who):
        reason = f"{mention(who)} is a computer player; “auto” plays their turn."
        return [_blocked(action, reason) for action in TURN_ACTIONS]
    moves = list(dict.fromkeys(map(_room_left_open, candidates(board, who))))
    missing = [action for action in NOTHING_TO if all(move.action != action for move in moves)]
    found = [_offer(board, who, move) for move in moves]
    found += [_blocked(action, f"{mention(who)} has no {NOTHING_TO[action]}.") for action in missing]
    return sorted(found, key=lambda offer: bool(offer.blocked))


def _room_left_open(move: Move) -> Move:
    """A card that leads to any room is one row, and asks which."""
    return move if move.action == "move" else move._replace(room="")


def _blocked(action: str, reason: str) -> Offer:
    return Offer(action=action, title=action.title(), blocked=reason, summary=RULES[action].split("\n")[0])


def _offer(board: Board, who: str, move: Move) -> Offer:
    book, student = board.book, board.student(who)
    blocked, success = objection(board, who, move), book.rulings.success
    power = power_of(book, student, move)
    after = preview(book, student, move._replace(room=move.room or board.exam.room or student.room))
    summary = _summary(board, who, move)
    if (move.action == "duel" or (power and power.steals)) and student.room == board.professor:
        summary += " The professor is here: you will go to Detention."
    odds: tuple[tuple[str, Fraction], ...]
    if blocked:
        modifier, odds = "", ()
    elif move.action == "duel":
        mine, theirs = board.dice(who, "strength"), board.dice(move.rival, "strength")
        chance = lead_chance(mine, theirs, success)
        modifier, odds = f"{mine}v{theirs}", (("win", chance), ("tie or lose", 1 - chance))
    elif move.action == "cast":
        dice = board.dice(who, "magic")
        chance = check_chance(dice, book.cards[move.card].needs, success)
        modifier, odds = f"{dice}d6", (("works", chance), ("fails", 1 - chance))
    else:
        chance = exam_chance(book, after, board.exam)
        modifier, odds = "exam", (("pass the exam as things stand", chance), ("fail", 1 - chance))
        if (helped := exam_chance(book, after, board.exam, after.tokens)) != chance:
            summary += f" Exam with your tokens: {percent(helped)}."
    return Offer(
        action=move.action,
        title=_title(board, who, move),
        modifier=modifier,
        odds=odds,
        blocked=str(blocked),
        summary=summary,
        other=move.rival or None,
        settings=move.settings,
    )


def _title(board: Board, who: str, move: Move) -> str:
    book = board.book
    words = [move.action.title()]
    if move.action == "ability":
        words = [f"Ability: {board.student(who).character.ability.name}"]
    if move.card:
        words.append(book.cards[move.card].name)
    if move.rival:
        words.append(("" if move.action == "duel" else "on ") + mention(move.rival))
    if move.room:
        words.append(f"to {book.pack.rooms[move.room].short}")
    return " ".join(words)


def _summary(board: Board, who: str, move: Move) -> str:
    book, student = board.book, board.student(who)
    match move.action:
        case "move":
            company = [mention(other) for other in board.in_room(move.room)]
            company += ["the professor"] * (move.room == board.professor)
            return _deck_text(board, move.room) + (f" There: {', '.join(company)}." if company else "")
        case "study":
            return f"Draw a card. {_deck_text(board, student.room)}"
        case "duel" if move.rival:
            health = board.student(move.rival).health
            return f"{duel_odds_text(board, who, move.rival)} {names([move.rival])} has {health} health."
        case "cast":
            card = book.cards[move.card]
            return f"{capital(power_text(book, card))}. Needs {successes_text(card.needs)}."
        case "equip" | "use" | "ability":
            power = book.cards[move.card] if move.card else student.character.ability
            return f"Free: {power_text(book, power)}."
        case "rest" if student.health == student.character.health:
            return "You are at full health, so this only lets a week go by."
    return RULES[move.action].split("\n")[0]


def _deck_text(board: Board, room: str) -> str:
    cards = board.book.pack.decks.get(room, {}).values()
    totals = {stat: sum(card.bonus.get(stat, 0) for card in cards) for stat in STATS}
    best = " and ".join(stat.title() for stat in STATS if totals[stat] >= 0.75 * max(totals.values()) > 0)
    return f"{counted(board.supply(room), 'card')} left" + (f", best for {best}." if best else ".")
