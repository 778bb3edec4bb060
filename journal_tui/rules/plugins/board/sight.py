"""All that one player may see. Computer players are given this and nothing else."""

from msgspec import Struct

from journal_tui.rules.plugins.board.pack import Exam
from journal_tui.rules.plugins.board.state import Board, Student


class Rival(Struct, frozen=True):
    room: str
    health: int
    strength: int
    tokens: int
    a_plus: int
    hand_size: int


class Sight(Struct, frozen=True):
    me: Student
    rivals: dict[str, Rival]
    supplies: dict[str, int]
    """How many cards each room has left."""
    professor: str
    closet: str
    exam: Exam
    weeks_left: int
    months_left: int


def sight_of(board: Board, who: str) -> Sight:
    rivals = {
        other.who: Rival(
            other.room,
            other.health,
            board.dice(other.who, "strength"),
            other.tokens,
            other.a_plus,
            len(other.hand),
        )
        for other in map(board.student, board.playing())
        if other.who != who
    }
    return Sight(
        board.student(who),
        rivals,
        {room: board.supply(room) for room in board.book.open_rooms},
        board.professor,
        board.closet,
        board.exam,
        board.weeks_left,
        board.months_left,
    )
