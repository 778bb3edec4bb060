"""Which concrete moves there are, why one can't be made, and what a move is sure to change."""

from typing import NamedTuple

from msgspec.structs import replace

from journal_tui.prose.phrases import listed
from journal_tui.rules.plugins.board.pack import CHOSEN, CLOSET, DETENTION, Effect, Power
from journal_tui.rules.plugins.board.rulebook import BoardRules
from journal_tui.rules.plugins.board.state import PLAYING, Board, Student
from journal_tui.story.records import mention

WEEK_ACTIONS = ("move", "study", "duel", "cast", "rest")
FREE_ACTIONS = ("equip", "use", "ability")
CARD_ACTIONS = {"spell": "cast", "item": "use", "weapon": "equip", "familiar": "equip"}
NOTHING_TO = {"cast": "spell to cast", "use": "item to use", "equip": "weapon or familiar to equip"}
_LIKE_A_CARD = {
    "move": Power(name="Move", effects=(Effect(do="go", room=CHOSEN),)),
    "duel": Power(name="Duel", effects=(Effect(do="steal", who="rival"),)),
}
"""These are aimed, and seen by the professor, as such a card would be."""
_NO_POWER = Power(name="None")


class LegalMove(NamedTuple):
    action: str
    card: str = ""
    rival: str = ""
    room: str = ""

    @property
    def settings(self) -> dict[str, str]:
        return {key: value for key, value in (("card", self.card), ("room", self.room)) if value}

    def power(self, book: BoardRules, student: Student) -> Power:
        if self.action == "ability":
            return student.character.ability
        return book.cards[self.card] if self.card else _LIKE_A_CARD.get(self.action, _NO_POWER)


class Bendable(str):
    """An objection that the writer may override, as the game can go on from the result."""


def turn_objection(board: Board, who: str) -> str:
    if not board.running:
        return "The game is over." if board.over else "The school year hasn't begun; play “start” first."
    current = mention(board.current or "")
    if who not in board.players:
        return f"{mention(who)} is not a player in this game, and it is {current}'s turn."
    if board.student(who).status != PLAYING:
        return f"{mention(who)} has no character on the board, and it is {current}'s turn."
    return "" if who == board.current else f"It is {current}'s turn, not {mention(who)}'s."


def objection(board: Board, who: str, move: LegalMove) -> str:
    """Why the student whose turn it is can't make this move; "" if they can."""
    book, student = board.book, board.student(who)
    here, name = book.place(student.room), mention(who)
    if move.power(book, student).needs_rival:
        if not move.rival:
            return f"There is no other student in {here}."
        if move.rival == who or move.rival not in board.playing():
            return f"{mention(move.rival)} is not a student on the board."
        if (there := board.student(move.rival).room) != student.room:
            return Bendable(
                f"{mention(move.rival)} is in {book.place(there)}, not in the same room as {name}."
            )
    if move.room == DETENTION:
        return "No one walks into Detention; the professor sends them."
    if move.room == student.room:
        return f"{name} is already in {here}."
    match move.action:
        case "move" if move.room not in (doors := book.doors(student.room, board.closet)):
            closet = f" (it stands beside {book.place(board.closet)})" if move.room == CLOSET else ""
            return Bendable(
                f"No door leads from {here} to {book.place(move.room)}{closet}; "
                f"{name} is next to {listed(map(book.place, doors))}."
            )
        case "study" if student.room == DETENTION:
            return "Detention has no deck to study."
        case "study" if not board.supply(student.room):
            return f"The deck of {here} is empty, and has no discards."
        case "equip" if (slot := book.cards[move.card].kind) in student.gear and board.spent(who, slot):
            return Bendable(f"{name} has already switched {slot}s this month.")
        case "ability" if board.spent(who, "ability"):
            return Bendable(f"{name} has already used {student.character.ability.name} this month.")
        case "use" if board.world.get(who, "spent/item") == [board.month, board.weeks_left]:
            return Bendable(f"{name} has already used an item this week.")
    return ""


def candidates(board: Board, who: str) -> list[LegalMove]:
    """Every move worth listing. One that lacks only a rival is here once, without one."""
    book, student = board.book, board.student(who)
    held = [(CARD_ACTIONS.get(book.cards[card].kind), card) for card in student.hand]
    plays = [LegalMove(action, card) for action, card in held if action]
    rivals = [other for other in board.in_room(student.room) if other != who] or [""]
    elsewhere = [room for room in book.open_rooms if room != student.room]
    moves = [LegalMove("study")]
    for move in (LegalMove("move"), LegalMove("duel"), *plays, LegalMove("ability")):
        power = move.power(book, student)
        rooms = book.doors(student.room, board.closet) if move.action == "move" else elsewhere
        for rival in rivals if power.needs_rival else [""]:
            moves += [
                LegalMove(move.action, move.card, rival, to) for to in (rooms if power.needs_room else [""])
            ]
    return [*moves, LegalMove("rest"), LegalMove("pass")]


def legal_moves(board: Board, who: str) -> list[LegalMove]:
    return [move for move in candidates(board, who) if not objection(board, who, move)]


def preview(book: BoardRules, student: Student, move: LegalMove) -> Student:
    """The student after a move that works, leaving out all that depends on a draw."""
    room, totals, gear = student.room, dict(student.totals), student.gear
    hand = [card for card in student.hand if card != move.card]
    if move.action == "equip":
        slot = book.cards[move.card].kind
        old = [gear[slot]] if slot in gear else []
        hand, gear = [*hand, *old], {**gear, slot: move.card}
        for sign, card in ((1, move.card), *((-1, card) for card in old)):
            for stat, amount in book.cards[card].bonus.items():
                totals[stat] += sign * amount
    for effect in move.power(book, student).effects:
        if effect.who in ("self", "everyone") and effect.where in ("", room):
            if effect.stat:
                totals[effect.stat] += effect.amount
            elif effect.do == "go":
                room = move.room if effect.room == CHOSEN else effect.room
    return replace(student, room=room, totals=totals, hand=hand, gear=gear)
