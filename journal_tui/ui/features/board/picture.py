"""Draws the board: the exam, the rooms round the Hall and who is in them, the standings and the hand."""

from rich.cells import cell_len, set_cell_size

from journal_tui.prose.phrases import counted, percent
from journal_tui.rules.plugins.board.pack import CLOSET, DETENTION, HALL, STATS
from journal_tui.rules.plugins.board.state import PLAYING, RETIRED, Board, Student, exam_chance
from journal_tui.rules.plugins.board.wording import exam_text, power_text
from journal_tui.ui.drawing.board_rows import figures, hand_rows
from journal_tui.ui.drawing.rows import (
    StyledRow,
    at_most,
    fit,
    flowed,
    row_width,
    side_by_side,
    spread,
    wrapped,
)
from journal_tui.ui.features.board.grid import Grid

SMALLEST, LARGEST = (76, 20), (132, 36)
_LEGEND = "═ door  ▸ to play  ★ exam room  [ ] in the Closet  (9) cards left  ♥ health"
_LEAST_HAND, _MOST_HAND = 4, 9


def draw_board(
    board: Board, width: int, height: int, who: str | None = None, news: str = ""
) -> list[StyledRow]:
    """With the hand of `who`, and what their last action brought."""
    width, height = _size(width, height)
    rows = [*_header(board, width, who), *draw_table(board, width, height)]
    spare = height - len(rows)
    rows += _own_rows(board, who, news, width, min(max(_LEAST_HAND, spare - 1), _MOST_HAND)) if who else []
    legend: list[StyledRow] = [[(_LEGEND, "quiet")]] if len(rows) < height else []
    return [fit(row, width) for row in (*rows, *legend)]


def draw_table(board: Board, width: int, height: int) -> list[StyledRow]:
    """The map and the standings, which leave six rows or more of that height."""
    width, height = _size(width, height)
    tall, panel = 4 + (height - SMALLEST[1]) // 5, 20 + (width - SMALLEST[0]) // 3
    rooms = _map(board, width - panel - 3, tall)
    return side_by_side(rooms, _standings(board, panel, len(rooms)), width - panel - 3, len(rooms))


def _size(width: int, height: int) -> tuple[int, int]:
    return max(SMALLEST[0], min(width, LARGEST[0])), max(SMALLEST[1], min(height, LARGEST[1]))


def _header(board: Board, width: int, who: str | None) -> list[StyledRow]:
    if board.over:
        winners = " and ".join(map(board.state.name, board.leaders()))
        return [[(f"The year is over. Top Student: {winners}.", "good")], []]
    left = "the last" if board.months_left == 1 else f"{board.months_left} left"
    title = [(f"Month {board.month} of {board.months} ({left}) · Exam: ", ""), (board.exam.name, "accent")]
    flavor = f"  {board.exam.flavor}"
    title += [(flavor, "quiet")] if row_width(title) + cell_len(flavor) <= width else []
    task = [(f"To pass: {exam_text(board.book, board.exam)}.", "")]
    if who:
        student = board.student(who)
        chance = exam_chance(board.book, student, board.exam, student.tokens)
        task.append((f"  You now: {percent(chance)}", "quiet"))
    return [title, task if row_width(task) <= width else task[:1]]


def _map(board: Board, width: int, tall: int) -> list[StyledRow]:
    grid, ring = Grid(width, 3 * tall + 2), board.book.ring
    gap = 1 if width < 65 else 3
    wide = (width - 2 * gap) // 3
    columns = [index * (wide + gap) for index in range(3)]
    middle, bottom, right = tall + 1, 2 * tall + 2, columns[2] + wide - 1
    for y, rooms in ((0, ring[:3]), (bottom, ring[:2:-1])):
        for x, room in zip(columns, rooms, strict=True):
            _draw_room(grid, board, room, x, y, wide, tall)
        for x in columns[1:]:
            grid.write(x - gap - 1, y + tall // 2, [(f"╞{'═' * gap}╡", "quiet")])
    cell = columns[2] + 3 + gap
    _draw_room(grid, board, HALL, 2, middle, columns[2] + 1, tall)
    _draw_room(grid, board, DETENTION, cell, middle, right - cell, tall)
    grid.write(cell - gap - 1, middle + tall // 2, [(f"╞{'◂'.center(gap, '═')}╡", "quiet")])
    corridors = [(x, y) for x in (0, right) for y in range(tall, bottom)]
    doors = [(x, y) for x in (wide // 2, columns[1] + wide // 2, columns[2] + 1) for y in (tall, bottom - 1)]
    for x, y in corridors + doors:
        grid.write(x, y, [("║", "quiet")])
    return grid.rows()


def _draw_room(grid: Grid, board: Board, key: str, x: int, y: int, width: int, height: int) -> None:
    """Its name is in the top wall, and what it is good for in the bottom one."""
    book, room, inner = board.book, board.book.pack.rooms[key], width - 2
    grid.box(x, y, width, height, "accent" if board.current in board.in_room(key) else "faint")
    star = _star(board, key)
    before = star or (f"{book.ring.index(key) + 1} " if key in book.ring else "")
    supply = f"({board.supply(key)})" if key in book.pack.decks else ""
    name = room.name if cell_len(f"{before}{room.name} {supply}") <= inner else room.short
    if cell_len(before + name + supply) <= inner:
        grid.write(x + 1 + inner - len(supply), y, [(supply, "quiet")])
    grid.write(x + 1, y, [(before + name, "good bold" if star else "bold")], inner)
    stats = book.good_for(key)
    good_for = "every stat" if len(stats) == len(STATS) else ", ".join(stat.title() for stat in stats)
    wanted = board.running and board.exam.stat in stats
    grid.write(x + 1, y + height - 1, [(good_for, "good" if wanted else "quiet")], inner)
    for row, line in enumerate(_room_lines(board, key, inner, height - 2), y + 1):
        grid.write(x + 1, row, line, inner)


def _star(board: Board, room: str) -> str:
    return "★" if board.running and board.exam.room == room else ""


def _room_lines(board: Board, room: str, width: int, height: int) -> list[StyledRow]:
    """The professor, the students and the Closet each start a line, unless the room is too crowded."""
    lines = [line for group in _occupants(board, room, width) for line in flowed(group, width, " ")]
    for longest in (width, 6, 3, 1):
        if len(lines) > height:
            lines = flowed((tag for group in _occupants(board, room, longest) for tag in group), width, " ")
    return lines[:height]


def _occupants(board: Board, room: str, longest: int) -> list[list[StyledRow]]:
    """Names are cut to `longest`, for a crowded room."""

    def tag(who: str) -> str:
        name = board.state.name(who)
        return ("▸" if who == board.current else "") + (set_cell_size(name, longest).rstrip() or name[0])

    groups: list[list[StyledRow]] = [
        [[("PROFESSOR" if longest > 6 else "PROF", "bad")]] if room == board.professor else [],
        [[(tag(who), "accent" if who == board.current else "")] for who in board.in_room(room)],
    ]
    if room == board.closet:
        supply = f" ({board.supply(CLOSET)})" if longest > 6 else ""
        label = f"[{_star(board, CLOSET)}{board.book.pack.rooms[CLOSET].short}{supply}"
        words = [label, *map(tag, board.in_room(CLOSET))]
        words[-1] += "]"
        groups.append([[(word, "good")] for word in words])
    return groups


def _standings(board: Board, width: int, height: int) -> list[StyledRow]:
    students = board.standings()
    each = min(5, (height - 1) // len(students))
    rows: list[StyledRow] = [spread([("Standings", "quiet")], [("A+", "quiet")], width)]
    for student in students:
        playing = student.who == board.current
        name = f"{'▸' if playing else ' '}{board.state.name(student.who)}"
        figures = (
            f"{board.weeks_left} wk  {student.a_plus}"
            if playing and board.weeks_left
            else str(student.a_plus)
        )
        look = "accent" if playing else ""
        details = [*_details(board, student, width - 2), "", "", ""][: each - 1]
        rows += [spread([(name, look)], [(figures, look)], width), *([(f"  {d}", "quiet")] for d in details)]
    return rows


def _details(board: Board, student: Student, width: int) -> list[str]:
    if student.status != PLAYING:
        return ["retired" if student.status == RETIRED else "back for the exam"]
    labels = {stat: f"{stat[:3].title()} " if width >= 26 else stat[0].upper() for stat in STATS}
    stats = " ".join(f"{label}{board.dice(student.who, stat)}" for stat, label in labels.items())
    held = f"{counted(len(student.hand), 'card')}, {counted(student.tokens, 'token')}"
    return [
        f"♥{student.health}/{student.character.health} {stats}",
        held if len(held) <= width else held.replace(",", ""),
        student.character.name,
    ]


def _own_rows(board: Board, who: str, news: str, width: int, height: int) -> list[StyledRow]:
    book, student = board.book, board.student(who)
    ability, used = student.character.ability, board.spent(who, "ability")
    gear: list[StyledRow] = [[(book.cards[card].name, "quiet")] for card in student.gear.values()]
    power = [
        ("Ability (used) " if used else "Ability ", "quiet"),
        (ability.name, "quiet" if used else ""),
        (f": {power_text(book, ability)}", "quiet"),
    ]
    told = at_most(wrapped(news, width, "accent"), 2, width) if news else []
    rows = [flowed([*figures(board, student), *gear], width)[0], power][: height - len(told) - 1]
    return [*rows, *hand_rows(board, student, width, height - len(rows) - len(told)), *told]
