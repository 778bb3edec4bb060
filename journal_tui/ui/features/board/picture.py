"""Draws the board: the exam, the rooms round the Hall and who is in them, the standings and the hand."""

from rich.cells import cell_len, set_cell_size

from journal_tui.prose.phrases import counted, percent
from journal_tui.rules.plugins.board.pack import CLOSET, DETENTION, HALL, STATS
from journal_tui.rules.plugins.board.state import PLAYING, RETIRED, Board, Student, exam_chance
from journal_tui.rules.plugins.board.wording import exam_text, power_text
from journal_tui.ui.drawing.rows import StyledRow, fit, flowed, row_width, side_by_side, spread
from journal_tui.ui.features.board.grid import Grid

SMALLEST, LARGEST = (76, 20), (132, 34)
LEGEND = "═ door  ▸ to play  ★ exam room  [ ] in the Closet  (9) cards left  ♥ health"
_HEADER, _LEAST_HAND, _MOST_HAND = 2, 4, 8


def draw_board(board: Board, width: int, height: int) -> list[StyledRow]:
    width = max(SMALLEST[0], min(width, LARGEST[0]))
    height = max(SMALLEST[1], min(height, LARGEST[1]))
    tall = 4 + (height - SMALLEST[1]) // 4
    map_height = 3 * tall + 2
    panel = 20 + (width - SMALLEST[0]) // 3
    rooms = _map(board, width - panel - 3, tall)
    middle = side_by_side(rooms, _standings(board, panel, map_height), width - panel - 3, map_height)
    spare = height - _HEADER - map_height
    own = _own_rows(board, width, min(spare - (spare > _LEAST_HAND), _MOST_HAND))
    legend: list[StyledRow] = [[(LEGEND, "quiet")]] if len(own) < spare else []
    return [fit(row, width) for row in (*_header(board, width), *middle, *own, *legend)]


def holder(board: Board) -> str | None:
    """The player whose hand may be on the screen."""
    return next((who for who in board.playing() if board.running and board.shows_hand(who)), None)


def _header(board: Board, width: int) -> list[StyledRow]:
    if board.over:
        winners = " and ".join(map(board.table.name, board.leaders()))
        return [[(f"The year is over. Top Student: {winners}.", "good")], []]
    left = "the last" if board.months_left == 1 else f"{board.months_left} left"
    title = [(f"Month {board.month} of {board.months} ({left}) · Exam: ", ""), (board.exam.name, "accent")]
    flavor = f"  {board.exam.flavor}"
    title += [(flavor, "quiet")] if row_width(title) + cell_len(flavor) <= width else []
    task = [(f"To pass: {exam_text(board.book, board.exam)}.", "")]
    if who := holder(board):
        student = board.student(who)
        chance = exam_chance(board.book, student, board.exam, student.tokens)
        task.append((f"  You, as things stand: {percent(chance)}", "quiet"))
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
        name = board.table.name(who)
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
        name = f"{'▸' if playing else ' '}{board.table.name(student.who)}"
        figures = f"{board.weeks_left} wk  {student.a_plus}" if playing else str(student.a_plus)
        look = "accent" if playing else ""
        details = [*_details(board, student, width - 2), "", "", ""][: each - 1]
        rows += [spread([(name, look)], [(figures, look)], width), *([(f"  {d}", "quiet")] for d in details)]
    return rows


def _details(board: Board, student: Student, width: int) -> list[str]:
    if student.status != PLAYING:
        return ["retired" if student.status == RETIRED else "back for the exam"]
    labels = {stat: f"{stat[:3].title()} " if width >= 26 else stat[0].upper() for stat in STATS}
    stats = " ".join(f"{label}{board.dice(student.who, stat)}" for stat, label in labels.items())
    return [
        f"♥{student.health}/{student.character.health} {stats}",
        f"{counted(len(student.hand), 'card')}, {counted(student.tokens, 'token')}",
        student.character.name,
    ]


def _own_rows(board: Board, width: int, height: int) -> list[StyledRow]:
    if not (who := holder(board)):
        return []
    book, student = board.book, board.student(who)
    ability, used = student.character.ability, board.spent(who, "ability")
    figures: list[StyledRow] = [
        [(board.table.name(who), "title")],
        *([(f"{stat.title()} ", "quiet"), (str(board.dice(who, stat)), "bold")] for stat in STATS),
        [(f"♥{student.health}/{student.character.health}", "bad" if student.health <= 2 else "")],
        [(counted(student.tokens, "token"), "")],
        *([(book.cards[card].name, "quiet")] for card in student.gear.values()),
    ]
    power = [
        ("Ability (used) " if used else "Ability ", "quiet"),
        (ability.name, "quiet" if used else ""),
        (f": {power_text(book, ability)}", "quiet"),
    ]
    return [flowed(figures, width)[0], power, *hand_rows(board, student, width, height - 2)]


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
