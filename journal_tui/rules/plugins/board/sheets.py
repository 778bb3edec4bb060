"""A player's sheet. The engine shows and edits it by data/board-sheet.toml; the cards are the board's."""

from typing import Any

from journal_tui.paths import shipped_toml
from journal_tui.prose.phrases import counted, percent
from journal_tui.rules.engine.rulebook import CatalogEntry
from journal_tui.rules.interface.questions import RANDOM
from journal_tui.rules.interface.system import Pack
from journal_tui.rules.interface.views import SheetRow
from journal_tui.rules.plugins.board.pack import SLOTS, STATS
from journal_tui.rules.plugins.board.rulebook import BoardRules
from journal_tui.rules.plugins.board.state import PLAYING, Board, exam_chance
from journal_tui.rules.plugins.board.wording import card_text, character_text, power_text


def schema(book: BoardRules) -> Pack:
    characters = {RANDOM: {"name": "Dealt at random", "aliases": [""]}} | {
        key: {"name": each.name, "about": character_text(book, each)} for key, each in book.characters.items()
    }
    rooms = {
        key: {"name": room.name, "short": room.short, "aliases": [room.short, room.place]}
        for key, room in book.pack.rooms.items()
    }
    return shipped_toml("board-sheet") | {"catalogs": {"characters": characters, "rooms": rooms}}


def seat(board: Board, who: str) -> dict[str, Any] | None:
    """What the schema reads as `student()`."""
    if who not in board.players:
        return None
    student = board.student(who)
    stats = {
        stat: {"value": board.dice(who, stat), "base": getattr(student.character, stat)} for stat in STATS
    }
    sitting = student.status == PLAYING and board.running and board.month and board.shows_hand(who)
    return {
        "character": board.world.get(who, "character"),
        "name": student.character.name,
        "status": student.status,
        "max-health": student.character.health,
        "stats": [CatalogEntry(stat, facts) for stat, facts in stats.items()],
        "exam-chance": percent(exam_chance(board.book, student, board.exam)) if sitting else None,
    }


def card_rows(board: Board, who: str) -> list[SheetRow]:
    """The ability, the equipment and the hand."""
    if who not in board.playing():
        return []
    book, student = board.book, board.student(who)
    ability, used = student.character.ability, " (used)" if board.spent(who, "ability") else ""
    rows = [
        SheetRow(f"Ability{used}"),
        SheetRow(ability.name, power_text(book, ability)),
        SheetRow("Equipment"),
    ]
    for slot in SLOTS:
        if card := book.cards.get(student.gear.get(slot, "")):
            rows.append(SheetRow(card.name, power_text(book, card)))
        else:
            rows.append(SheetRow(slot.title(), "none", tone="quiet"))
    if not board.shows_hand(who):
        return [*rows, SheetRow("Hand", f"{counted(len(student.hand), 'card')}, hidden", tone="quiet")]
    hand = sorted((book.cards[card] for card in student.hand), key=lambda card: card.kind, reverse=True)
    rows.append(SheetRow(f"Hand ({len(hand)})"))
    return rows + [SheetRow(card.name, card_text(book, card), secret=board.running) for card in hand]


def sheet_json(board: Board, who: str, sheet: dict[str, Any]) -> dict[str, Any]:
    """The engine's, with the cards; or for someone who isn't seated, the little that they have."""
    if who not in board.players:
        unseated = {"bot": False, "character": None, "room": None, "health": 0, "a-plus": 0}
        return unseated | {key: sheet[key] for key in ("bot", "character") if key in sheet}
    student = board.student(who)
    hand = student.hand if board.over or not board.is_computer(who) else None
    return (
        sheet
        | {slot: student.gear.get(slot) for slot in SLOTS}
        | {"hand-size": len(student.hand), "hand": hand}
    )
