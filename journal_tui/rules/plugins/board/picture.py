"""Draws the board: the ring of rooms round the Hall, who is where, the exam and the standings."""

from journal_tui.prose.phrases import counted
from journal_tui.rules.interface.cells import cells, fit
from journal_tui.rules.interface.views import Span, Tone, View
from journal_tui.rules.interface.wording import names
from journal_tui.rules.plugins.board.canvas import Canvas
from journal_tui.rules.plugins.board.pack import CLOSET, DETENTION, HALL, STATS
from journal_tui.rules.plugins.board.state import PLAYING, RETIRED, Board, Student
from journal_tui.rules.plugins.board.wording import exam_text
from journal_tui.story.records import mention

SMALLEST, LARGEST = (76, 20), (132, 30)
HEADER = 2


def status_line(board: Board) -> str:
    if not board.players:
        return "Add the players, then start the school year."
    if not board.month:
        return "The students are arriving."
    if board.over:
        return f"The year is over. Top Student: {names(board.leaders())}."
    weeks, exam = counted(board.weeks_left, "week"), exam_text(board.book, board.exam)
    turn = f"{mention(board.current or '')}: {weeks} left"
    return f"Month {board.month}/{board.game['months']} · {turn} · Exam: {exam}"


def draw_board(board: Board, width: int, height: int) -> View:
    if not board.month:
        return View("Board", [[(status_line(board), "quiet")]])
    width = max(SMALLEST[0], min(width, LARGEST[0]))
    height = max(SMALLEST[1], min(height, LARGEST[1]))
    canvas = Canvas(width, height)
    panel = 22 + (width - SMALLEST[0]) // 3
    _draw_header(canvas, board)
    _draw_map(canvas, board, width - panel - 1, height - HEADER - 1)
    _draw_standings(canvas, board, width - panel, height - HEADER - 1)
    legend = "═ door  ▸ to play  ★ exam room  [ ] in the Closet  (9) cards left  ♥ health"
    canvas.write(0, height - 1, legend, "quiet")
    return View(f"Board · {board.book.month_name(board.month)}", canvas.rows())


def _draw_header(canvas: Canvas, board: Board) -> None:
    if board.over:
        canvas.write(0, 0, board.table.fill(status_line(board)), "good")
        return
    left = "the last" if board.months_left == 1 else f"{board.months_left} left"
    x = canvas.write(0, 0, f"Month {board.month} of {board.game['months']} ({left}) · Exam: ")
    x = canvas.write(x, 0, board.exam.name, "accent")
    if len(flavor := f"  {board.exam.flavor}") <= canvas.width - x:
        canvas.write(x, 0, flavor, "quiet")
    canvas.write(0, 1, f"To pass: {exam_text(board.book, board.exam)}.")


def _draw_map(canvas: Canvas, board: Board, width: int, height: int) -> None:
    gap = 1 if width < 65 else 3
    wide, tall = (width - 2 * gap) // 3, (height - 2) // 3
    columns = [index * (wide + gap) for index in range(3)]
    top, middle, bottom = (HEADER + index * (tall + 1) for index in range(3))
    right, ring = columns[2] + wide - 1, board.book.ring
    for y, rooms in ((top, ring[:3]), (bottom, ring[:2:-1])):
        for x, room in zip(columns, rooms, strict=True):
            _draw_room(canvas, board, room, x, y, wide, tall)
        for x in columns[1:]:
            canvas.write(x - gap - 1, y + tall // 2, f"╞{'═' * gap}╡", "quiet")
    cell = columns[2] + 3 + gap
    _draw_room(canvas, board, HALL, 3, middle, columns[2], tall)
    _draw_room(canvas, board, DETENTION, cell, middle, right - 1 - cell, tall)
    canvas.write(cell - gap - 1, middle + tall // 2, f"╞{'◂'.center(gap, '═')}╡", "quiet")
    for x in (1, right - 1):
        canvas.passage(x, top + tall - 1, bottom)
    for x in (wide - 2, columns[1] + wide - 2, columns[2] + 1):
        canvas.passage(x, top + tall - 1, middle)
        canvas.passage(x, middle + tall - 1, bottom)


def _draw_room(canvas: Canvas, board: Board, room_id: str, x: int, y: int, width: int, height: int) -> None:
    book, inner = board.book, width - 2
    room, current = book.pack.rooms[room_id], board.current
    canvas.box(x, y, width, height, "accent" if current in board.in_room(room_id) else "quiet")
    number = f"{book.ring.index(room_id) + 1} " if room_id in book.ring else ""
    star = "★" * (board.running and board.exam.room == room_id)
    supply = f"({board.supply(room_id)})" if room_id in book.pack.decks else ""
    name = room.name if len(cells(f"{star}{number}{room.name} {supply}")) <= inner else room.short
    end = canvas.write(x + 1, y + 1, star + number + name, "good" if star else "plain", inner)
    if end + len(supply) <= x + 1 + inner:
        canvas.write(x + 1 + inner - len(supply), y + 1, supply, "quiet")
    for row, line in enumerate(_room_lines(board, room_id, inner, height - 3), y + 2):
        column = x + 1
        for text, tone in line:
            column = canvas.write(column, row, text, tone, x + 1 + inner - column) + 1


def _room_lines(board: Board, room: str, width: int, height: int) -> list[list[Span]]:
    """The professor, the students and the Closet each start a line, unless the room is too crowded."""
    lines = [line for group in _occupants(board, room, width) for line in _flow(group, width)]
    for longest in (width, 6, 3, 1):
        if len(lines) > height:
            lines = _flow([span for group in _occupants(board, room, longest) for span in group], width)
    return lines[:height]


def _occupants(board: Board, room: str, longest: int) -> list[list[Span]]:
    """Names are cut to `longest`, for a crowded room."""

    def tag(who: str) -> str:
        name = board.table.name(who)
        return "▸" * (who == board.current) + (fit(name, longest, "") or name[0])

    groups: list[list[Span]] = [
        [("PROFESSOR" if longest > 3 else "PROF", "bad")] if room == board.professor else [],
        [(tag(who), "accent" if who == board.current else "plain") for who in board.in_room(room)],
    ]
    if room == board.closet:
        star = "★" * (board.running and board.exam.room == CLOSET)
        supply = f" ({board.supply(CLOSET)})" if longest > 3 else ""
        words = [f"[{star}{board.book.pack.rooms[CLOSET].short}{supply}", *map(tag, board.in_room(CLOSET))]
        words[-1] += "]"
        groups.append([(word, "good") for word in words])
    return groups


def _flow(spans: list[Span], width: int) -> list[list[Span]]:
    lines: list[list[Span]] = []
    used = width
    for span in spans:
        size = len(cells(span[0]))
        if used + 1 + size > width:
            lines.append([])
            used = -1
        lines[-1].append(span)
        used += 1 + size
    return lines


def _draw_standings(canvas: Canvas, board: Board, x: int, height: int) -> None:
    width, students = canvas.width - x, board.standings()
    canvas.write(x, HEADER, "Standings".ljust(width - 2) + "A+", "quiet")
    each = min(5, (height - 1) // len(students))
    for index, student in enumerate(students):
        y, playing = HEADER + 1 + index * each, student.who == board.current
        tone: Tone = "accent" if playing else "plain"
        weeks = f" {board.weeks_left} wk" if playing else ""
        name = fit(board.table.name(student.who), width - 5 - len(weeks))
        canvas.write(x, y, f"{'▸' if playing else ' '}{name}{weeks}", tone)
        canvas.write(x + width - 3, y, f"{student.a_plus:>3}", tone)
        for row, text in enumerate(_details(board, student, width - 2)[: each - 1], y + 1):
            canvas.write(x + 2, row, text, "quiet")


def _details(board: Board, student: Student, width: int) -> list[str]:
    if student.status != PLAYING:
        return ["retired" if student.status == RETIRED else "back for the exam"]
    letters = 3 if width >= 26 else 1
    stats = " ".join(
        f"{stat[:letters].title()}{' ' * (letters > 1)}{board.dice(student.who, stat)}" for stat in STATS
    )
    return [
        f"♥{student.health}/{student.character.health} {stats}",
        f"{counted(len(student.hand), 'card')}, {counted(student.tokens, 'token')}",
        student.character.name,
    ]
