"""A player's sheet, their rivalries, and editing a sheet by hand."""

from typing import Any

from journal_tui.errors import Refusal
from journal_tui.prose.phrases import counted, percent
from journal_tui.rules.interface.arguments import Pairs, check_keys, read_flag, read_number, slug
from journal_tui.rules.interface.questions import RANDOM, Field, Option
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.views import SheetRow, TieRow, Tone
from journal_tui.rules.plugins.board.pack import SLOTS, STATS, Stat
from journal_tui.rules.plugins.board.referee import Referee
from journal_tui.rules.plugins.board.rulebook import Rulebook
from journal_tui.rules.plugins.board.state import PLAYING, RETIRED, Board, Student, exam_chance
from journal_tui.rules.plugins.board.wording import card_text, character_text, power_text
from journal_tui.story.changes import Fields
from journal_tui.story.records import mention
from journal_tui.story.world import tie_key

PLAYER_KEYS = ("bot", "character")
LABELS = {"health": "Health", "a-plus": "A+ tokens", "duel-tokens": "Duel tokens", "room": "Room"}
MOST_TOKENS = 999


def sheet_rows(board: Board, who: str) -> list[SheetRow]:
    rows = [SheetRow("Player", "computer", "bot", tone="quiet")] if board.is_computer(who) else []
    if who not in board.players:
        if not board.table.is_pc(who):
            return []
        pick = board.book.pack.characters.get(board.world.get(who, "pick", ""))
        waiting = "next year" if board.running else "at the start"
        return [*rows, SheetRow("Character", pick.name if pick else "dealt"), SheetRow("Joins", waiting)]
    book, student = board.book, board.student(who)
    a_plus = SheetRow(LABELS["a-plus"], str(student.a_plus), "a-plus", key_figure=True)
    if student.status != PLAYING:
        fate = "retired" if student.status == RETIRED else "back for the exam"
        return [*rows, SheetRow("Died", fate, tone="bad", key_figure=True), a_plus]
    character, health = student.character, (student.health, student.character.health)
    tone: Tone = "bad" if student.health <= 2 else "plain"
    rows = [
        SheetRow(character.name),
        *rows,
        SheetRow("Room", book.pack.rooms[student.room].short, "room", key_figure=True),
        SheetRow("Health", "{}/{}".format(*health), "health", health, tone, key_figure=True),
        *(SheetRow(stat.title(), _stat_text(board, student, stat)) for stat in STATS),
        a_plus,
        SheetRow(LABELS["duel-tokens"], str(student.tokens), "duel-tokens"),
    ]
    if board.running and "exam" in board.game and board.shows_hand(who):
        rows.append(SheetRow("Exam chance", percent(exam_chance(book, student, board.exam)), tone="accent"))
    rows.append(SheetRow("Ability" + (" (used)" if board.spent(who, "ability") else "")))
    rows.append(SheetRow(character.ability.name, power_text(book, character.ability)))
    rows.append(SheetRow("Equipment"))
    for slot in SLOTS:
        card = book.cards.get(student.gear.get(slot, ""))
        rows.append(
            SheetRow(card.name, power_text(book, card))
            if card
            else SheetRow(slot.title(), "none", tone="quiet")
        )
    if not board.shows_hand(who):
        return [*rows, SheetRow("Hand", f"{counted(len(student.hand), 'card')}, hidden", tone="quiet")]
    hand = sorted((book.cards[card] for card in student.hand), key=lambda card: card.kind, reverse=True)
    rows.append(SheetRow(f"Hand ({len(hand)})"))
    return rows + [SheetRow(card.name, card_text(book, card), secret=board.running) for card in hand]


def _stat_text(board: Board, student: Student, stat: Stat) -> str:
    dice, base = board.dice(student.who, stat), getattr(student.character, stat)
    return str(dice) if dice == base else f"{dice} (base {base})"


def sheet_json(board: Board, who: str) -> dict[str, Any]:
    sheet: dict[str, Any] = {"bot": board.is_computer(who)}
    if who not in board.players:
        return sheet | {"character": board.world.get(who, "pick"), "room": None, "health": 0, "a-plus": 0}
    student = board.student(who)
    return sheet | {
        "character": board.world.get(who, "character"),
        "status": student.status,
        "room": student.room or None,
        "health": student.health,
        "max-health": student.character.health,
        **{str(stat): board.dice(who, stat) for stat in STATS},
        "a-plus": student.a_plus,
        "duel-tokens": student.tokens,
        **{slot: student.gear.get(slot) for slot in SLOTS},
        "hand-size": len(student.hand),
        "hand": student.hand if board.over or not board.is_computer(who) else None,
    }


def rivalries(table: GameState, who: str) -> dict[str, dict[str, int]]:
    """Each side keeps only its own deeds, so the other half of a tie is read from the other sheet."""
    found = {}
    for other in table.present("pc"):
        mine, theirs = (
            {
                deed: table.world.number(one, tie_key(two, deed))
                for deed in ("beat", "tied", "robbed", "felled")
            }
            for one, two in ((who, other), (other, who))
        )
        if any(mine.values()) or any(theirs.values()):
            found[other] = {
                "won": mine["beat"],
                "lost": theirs["beat"],
                "tied": mine["tied"] + theirs["tied"],
                "cards-taken": mine["robbed"],
                "cards-lost": theirs["robbed"],
                "felled": mine["felled"],
                "felled-by": theirs["felled"],
            }
    return found


def tie_rows(table: GameState, who: str) -> list[TieRow]:
    rows = []
    for other, tally in rivalries(table, who).items():
        duels = ", ".join(f"{result} {tally[result]}" for result in ("won", "lost", "tied") if tally[result])
        parts = [
            duels and f"duels: {duels}",
            tally["cards-taken"] and f"took {counted(tally['cards-taken'], 'card')}",
            tally["cards-lost"] and f"robbed of {counted(tally['cards-lost'], 'card')}",
            tally["felled"] and "felled them",
            tally["felled-by"] and "felled by them",
        ]
        lead = tally["won"] + tally["cards-taken"] - tally["lost"] - tally["cards-lost"]
        tone: Tone = "good" if lead > 0 else "bad" if lead else "plain"
        rows.append(TieRow(other, "; ".join(str(part) for part in parts if part), tone))
    return rows


def player_form(book: Rulebook, bot: str, pick: str) -> list[Field]:
    characters = book.pack.characters
    options = (
        Option(RANDOM, "Dealt at random"),
        *(
            Option(key, character.name, character_text(book, character))
            for key, character in characters.items()
        ),
    )
    return [
        Field(key="bot", label="Computer player", kind="flag", value=bot),
        Field(key="character", label="Character", kind="choice", value=pick or RANDOM, options=options),
    ]


def read_player(book: Rulebook, table: GameState, given: Pairs, who: str = "") -> Fields:
    settings, sheet = dict(given), Fields()
    if "bot" in settings:
        sheet["bot"] = read_flag("bot", settings["bot"])
    if "character" in settings:
        sheet["pick"] = None
        if slug(settings["character"]) not in ("", RANDOM):
            sheet["pick"] = pick = book.character_id(settings["character"])
            for other in table.present("pc"):
                if other != who and table.world.get(other, "pick") == pick:
                    raise Refusal(
                        f"{table.name(other)} has already picked {book.pack.characters[pick].name}."
                    )
    return sheet


def edit_form(board: Board, who: str) -> list[Field]:
    if not board.table.is_pc(who):
        return []
    book, world = board.book, board.world
    form = player_form(book, str(board.is_computer(who)).lower(), world.get(who, "pick", ""))
    if not board.running or who not in board.players:
        return form
    keys = ("health", "a-plus", "duel-tokens") if who in board.playing() else ("a-plus",)
    form[1:] = [
        Field(key=key, label=LABELS[key], kind="number", value=str(world.number(who, key))) for key in keys
    ]
    if who in board.playing():
        rooms = tuple(Option(room_id, room.name) for room_id, room in book.pack.rooms.items())
        form.append(
            Field(key="room", label="Room", kind="choice", value=world.get(who, "room"), options=rooms)
        )
    return form


def adjust(referee: Referee) -> None:
    scene, book = referee.scene, referee.book
    who = scene.actor
    if scene.other:
        raise Refusal("Rivalries are a tally of the duels played, and can't be edited by hand.")
    check_keys(scene.settings, [field.key for field in edit_form(referee, who)], f"{scene.name(who)}'s sheet")
    values = read_player(book, scene, list(scene.settings.items()), who)
    for key, text in scene.settings.items():
        if key == "room":
            values[key] = book.room_id(text)
        elif key == "health":
            values[key] = read_number(key, text, 1, referee.student(who).character.health)
        elif key in LABELS:
            values[key] = read_number(key, text, 0, MOST_TOKENS)
    scene.title(f"{mention(who)} · edited by hand", "full")
    for key, value in values.items():
        label = LABELS.get(key) or {"bot": "Computer player", "pick": "Character"}[key]
        scene.say(f"{label}: {_shown(referee.world.get(who, key))} → {_shown(value)}")
        referee.set(who, key, value)


def _shown(value: object) -> str:
    return "none" if value is None else {"True": "yes", "False": "no"}.get(str(value), str(value))
