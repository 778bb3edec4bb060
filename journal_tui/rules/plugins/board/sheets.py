"""A player's sheet. The engine shows and edits it by data/board-sheet.toml; the cards are the board's."""

import tomllib
from typing import Any

from journal_tui.errors import Refusal
from journal_tui.paths import bundled
from journal_tui.prose.phrases import counted, percent
from journal_tui.rules.engine.expressions.scope import Function, Scope
from journal_tui.rules.engine.obstacles import sheet_of
from journal_tui.rules.engine.rulebook import Entry
from journal_tui.rules.engine.system import Engine
from journal_tui.rules.interface.arguments import Pairs
from journal_tui.rules.interface.questions import RANDOM
from journal_tui.rules.interface.scene import Scene
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.views import SheetRow
from journal_tui.rules.plugins.board.pack import SLOTS, STATS
from journal_tui.rules.plugins.board.rulebook import Rulebook
from journal_tui.rules.plugins.board.state import PLAYING, Board, exam_chance
from journal_tui.rules.plugins.board.wording import card_text, character_text, power_text
from journal_tui.story.changes import Fields
from journal_tui.story.rows import PersonKind


class Sheets(Engine):
    def __init__(self, book: Rulebook) -> None:
        characters = {RANDOM: {"name": "Dealt at random", "aliases": [""]}} | {
            key: {"name": each.name, "about": character_text(book, each)}
            for key, each in book.pack.characters.items()
        }
        rooms = {
            key: {"name": room.name, "short": room.short, "aliases": [room.short, room.place]}
            for key, room in book.pack.rooms.items()
        }
        schema = tomllib.loads((bundled("data") / "board-sheet.toml").read_text(encoding="utf-8"))
        super().__init__(schema | {"catalogs": {"characters": characters, "rooms": rooms}})
        self.book = book
        self.rules.functions = {
            **self.rules.functions,
            "student": Function(0, 0, self._student),
            "year-running": Function(0, 0, lambda scope: Board(book, sheet_of(scope).state).running),
        }

    def _student(self, scope: Scope) -> dict[str, Any] | None:
        board, who = Board(self.book, sheet_of(scope).state), sheet_of(scope).id
        if who not in board.players:
            return None
        student = board.student(who)
        stats = {
            stat: {"value": board.dice(who, stat), "base": getattr(student.character, stat)} for stat in STATS
        }
        sitting = (
            student.status == PLAYING and board.running and "exam" in board.game and board.shows_hand(who)
        )
        return {
            "character": board.world.get(who, "character"),
            "name": student.character.name,
            "status": student.status,
            "max-health": student.character.health,
            "stats": [Entry(stat, facts) for stat, facts in stats.items()],
            "exam-chance": percent(exam_chance(self.book, student, board.exam)) if sitting else None,
        }

    def new_sheet(self, table: GameState, kind: PersonKind, given: Pairs) -> Fields:
        """The rest of a sheet is dealt when the year starts."""
        sheet = super().new_sheet(table, kind, given)
        self._require_free(table, sheet.get("pick", ""))
        return {key: sheet[key] for key in ("bot", "pick") if sheet.get(key, RANDOM) != RANDOM}

    def adjust(self, scene: Scene) -> None:
        if scene.other:
            raise Refusal("Rivalries are a tally of the duels played, and can't be edited by hand.")
        super().adjust(scene)
        if "character" in scene.settings:
            self._require_free(scene, scene.world.get(scene.actor, "pick"), scene.actor)

    def _require_free(self, table: GameState, pick: str, who: str = "") -> None:
        for other in table.present("pc") if pick in self.book.pack.characters else ():
            if other != who and table.world.get(other, "pick") == pick:
                raise Refusal(f"{table.name(other)} has already picked {self.book.characters[pick].name}.")


def card_rows(board: Board, who: str) -> list[SheetRow]:
    """The ability, the equipment and the hand."""
    if who not in board.playing():
        return []
    book, student = board.book, board.student(who)
    ability = student.character.ability
    rows = [
        SheetRow("Ability" + (" (used)" if board.spent(who, "ability") else "")),
        SheetRow(ability.name, power_text(book, ability)),
        SheetRow("Equipment"),
    ]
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


def sheet_json(board: Board, who: str, sheet: dict[str, Any]) -> dict[str, Any]:
    """The engine's, with the cards; or for someone who isn't seated, the little that they have."""
    if who not in board.players:
        unseated = {"bot": False, "character": None, "room": None, "health": 0, "a-plus": 0}
        return unseated | {key: sheet[key] for key in ("bot", "character") if key in sheet}
    student = board.student(who)
    return sheet | {
        **{slot: student.gear.get(slot) for slot in SLOTS},
        "hand-size": len(student.hand),
        "hand": student.hand if board.over or not board.is_computer(who) else None,
    }
