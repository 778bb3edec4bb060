"""Which concrete moves there are, why one can't be made, and what a move is sure to change."""

from typing import NamedTuple

from msgspec.structs import replace

from journal_tui.prose.phrases import listed
from journal_tui.rules.plugins.board.pack import CHOSEN, CLOSET, DETENTION, SLOTS, Power
from journal_tui.rules.plugins.board.rulebook import Rulebook
from journal_tui.rules.plugins.board.state import PLAYING, Board, Student
from journal_tui.rules.plugins.board.wording import some
from journal_tui.story.records import Request, mention

WEEK_ACTIONS = ("move", "study", "duel", "cast", "rest")
TURN_ACTIONS = (*WEEK_ACTIONS, "equip", "use", "ability", "pass")
CARD_ACTIONS = {"spell": "cast", "item": "use", "weapon": "equip", "familiar": "equip"}


class Move(NamedTuple):
    action: str
    card: str = ""
    rival: str = ""
    room: str = ""

    @property
    def settings(self) -> dict[str, str]:
        return {key: value for key, value in (("card", self.card), ("room", self.room)) if value}

    def request(self, who: str) -> Request:
        return Request(self.action, who, self.rival or None, self.settings)


class Bendable(str):
    """An objection that the writer may override, as the game can go on from the result."""


def power_of(book: Rulebook, student: Student, move: Move) -> Power | None:
    if move.action == "ability":
        return student.character.ability
    return book.cards[move.card] if move.action in ("cast", "use") else None


def turn_objection(board: Board, who: str | None) -> str:
    if not board.players:
        return "The school year hasn't begun; play “start” first."
    if board.over:
        return "The game is over."
    if who == board.current:
        return ""
    turn = f"it is {mention(board.current or '')}'s turn"
    if who is None or who not in board.players:
        return f"{mention(who) if who else 'That'} is not a player in this game, and {turn}."
    if board.student(who).status != PLAYING:
        return f"{mention(who)} has no character on the board, and {turn}."
    return f"It is {mention(board.current or '')}'s turn, not {mention(who)}'s."


def objection(board: Board, who: str, move: Move) -> str:
    """Why the student whose turn it is can't make this move; "" if they can."""
    book, student = board.book, board.student(who)
    power = power_of(book, student, move)
    aimed = move.action == "duel" or (power and power.needs_rival)
    if aimed and (reason := _rival_objection(board, student, move.rival)):
        return reason
    if move.room == DETENTION:
        return "No one walks into Detention; the professor sends them."
    if move.room == student.room:
        return f"{mention(who)} is already in {book.place(move.room)}."
    match move.action:
        case "move" if move.room not in (doors := book.doors(student.room, board.closet)):
            closet = f" (it stands beside {book.place(board.closet)})" if move.room == CLOSET else ""
            return Bendable(
                f"No door leads from {book.place(student.room)} to {book.place(move.room)}{closet}; "
                f"{mention(who)} is next to {listed(map(book.place, doors))}."
            )
        case "study" if student.room == DETENTION:
            return "Detention has no deck to study."
        case "study" if not board.supply(student.room):
            return f"The deck of {book.place(student.room)} is empty, and has no discards."
        case "equip" if (slot := book.cards[move.card].kind) in student.gear and board.spent(who, slot):
            return Bendable(f"{mention(who)} has already switched {slot}s this month.")
        case "ability" if board.spent(who, "ability"):
            return Bendable(f"{mention(who)} has already used {student.character.ability.name} this month.")
        case "use" if board.world.get(who, "spent/item") == [board.month, board.weeks_left]:
            return Bendable(f"{mention(who)} has already used an item this week.")
    return ""


def _rival_objection(board: Board, student: Student, rival: str) -> str:
    place = board.book.place(student.room)
    if not rival:
        return f"There is no other student in {place}."
    if rival == student.who:
        return f"That takes another student than {mention(rival)}."
    if rival not in board.playing():
        return f"{mention(rival)} is not a student on the board."
    if board.student(rival).room != student.room:
        there = board.book.place(board.student(rival).room)
        return Bendable(f"{mention(rival)} is in {there}, not in the same room as {mention(student.who)}.")
    return ""


def card_objection(book: Rulebook, action: str, card_id: str) -> str:
    card = book.cards[card_id]
    right = CARD_ACTIONS.get(card.kind)
    advice = f"play it with “{right}”" if right else "it counts for as long as it is held"
    return "" if right == action else f"{card.name} is {some(1, card.kind)}: {advice}."


def candidates(board: Board, who: str) -> list[Move]:
    """Every move worth listing. One that lacks only a rival is here once, without one."""
    book, student = board.book, board.student(who)
    rivals = board.roommates(who) or [""]
    moves = [Move("study"), *(Move("move", room=room) for room in book.doors(student.room, board.closet))]
    moves += [Move("duel", rival=rival) for rival in rivals]
    plays = [
        Move(CARD_ACTIONS[kind], card)
        for card in student.hand
        if (kind := book.cards[card].kind) in CARD_ACTIONS
    ]
    for move in (*plays, Move("ability")):
        power = power_of(book, student, move)
        elsewhere = power is not None and power.needs_room
        rooms = [room for room in book.open_rooms if room != student.room] if elsewhere else [""]
        targets = rivals if power and power.needs_rival else [""]
        moves += [Move(move.action, move.card, rival, room) for rival in targets for room in rooms]
    return [*moves, Move("rest"), Move("pass")]


def legal_moves(board: Board, who: str) -> list[Move]:
    return [move for move in candidates(board, who) if not objection(board, who, move)]


def preview(book: Rulebook, student: Student, move: Move) -> Student:
    """The student after a move that works, leaving out all that depends on a draw."""
    room, totals, hand = student.room, dict(student.totals), student.hand
    gear = student.gear
    if move.action == "move":
        room = move.room
    if move.card:
        hand = [card for card in hand if card != move.card]
    if move.action == "equip" and (slot := book.cards[move.card].kind) in SLOTS:
        old = [gear[slot]] if slot in gear else []
        hand, gear = [*hand, *old], {**gear, slot: move.card}
        for sign, card in ((1, move.card), *((-1, card) for card in old)):
            for stat, amount in book.cards[card].bonus.items():
                totals[stat] += sign * amount
    power = power_of(book, student, move)
    for effect in power.effects if power else ():
        if effect.who in ("self", "everyone") and effect.where in ("", room):
            if effect.stat:
                totals[effect.stat] += effect.amount
            elif effect.do == "go":
                room = move.room if effect.room == CHOSEN else effect.room
    return replace(student, room=room, totals=totals, hand=hand, gear=gear)
