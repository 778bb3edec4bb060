"""What a board game's player keeps an eye on, under the board and above the text."""

from journal_tui.prose.phrases import counted
from journal_tui.rules.plugins.board.pack import STATS
from journal_tui.rules.plugins.board.state import Board, Student
from journal_tui.rules.plugins.board.wording import power_text
from journal_tui.ui.drawing.rows import StyledRow, flowed, row_width


def holder(board: Board) -> str | None:
    """The player whose hand may be on the screen."""
    return next((who for who in board.playing() if board.running and board.shows_hand(who)), None)


def figures(board: Board, student: Student) -> list[StyledRow]:
    return [
        [(board.state.name(student.who), "title")],
        *([(f"{stat.title()} ", "quiet"), (str(board.dice(student.who, stat)), "bold")] for stat in STATS),
        [(f"♥{student.health}/{student.character.health}", "bad" if student.health <= 2 else "")],
        [(counted(student.tokens, "token"), "")],
    ]


def hand_rows(board: Board, student: Student, width: int, height: int) -> list[StyledRow]:
    """With what each card does, if there is room. Boosts are only counted, as the stats include them."""
    cards = [board.book.cards[key] for key in student.hand]
    playable = sorted(
        (card for card in cards if card.kind != "boost"), key=lambda card: card.kind, reverse=True
    )
    boosts = len(cards) - len(playable)
    last: list[StyledRow] = [[(counted(boosts, "boost"), "quiet")]] if boosts else []
    named: list[StyledRow] = [[(card.name, "")] for card in playable]
    explained: list[StyledRow] = [
        [(card.name, ""), (f" ({power_text(board.book, card)})", "quiet")] for card in playable
    ]
    fewer = (
        [*named[:count], [(f"{len(named) - count} more", "quiet")]] for count in range(len(named), -1, -1)
    )
    rows: list[StyledRow] = []
    for parts in (explained, named, *fewer):
        rows = flowed([*parts, *last] or [[("empty", "quiet")]], width - 5, " · ")
        if len(rows) <= height and all(row_width(row) <= width - 5 for row in rows):
            break
    return [[("     " if index else "Hand ", "quiet"), *row] for index, row in enumerate(rows)]


def strip_rows(board: Board, who: str, when: str, width: int) -> list[StyledRow]:
    """The figures, the hand, and what this room is good for beside those that help in the exam."""
    book, student, stat = board.book, board.student(who), board.exam.stat
    first = [*figures(board, student), [(f"{student.a_plus} A+", "")], [(when, "warning")]]
    here = ", ".join(each.title() for each in book.good_for(student.room)) or "nothing"
    rooms = [(f"{book.pack.rooms[student.room].short} is for ", "quiet"), (here, "")]
    if stat:
        helpful = ", ".join(
            book.pack.rooms[room].short for room in book.open_rooms if stat in book.good_for(room)
        )
        rooms += [(f" · {stat.title()} is in ", "quiet"), (helpful, "")]
    return [flowed(first, width)[0], *hand_rows(board, student, width, 1), rooms]
