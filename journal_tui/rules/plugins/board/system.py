"""The board game behind the rules interface."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

from journal_tui.rules.interface.arguments import Pairs, slug
from journal_tui.rules.interface.questions import Field, Question
from journal_tui.rules.interface.scene import Asking, Scene
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.system import Pack, System
from journal_tui.rules.interface.views import Offer, SheetRow, TieRow, View
from journal_tui.rules.plugins.board import offers
from journal_tui.rules.plugins.board.bot import Bot
from journal_tui.rules.plugins.board.legal import legal_moves
from journal_tui.rules.plugins.board.picture import draw_board, status_line
from journal_tui.rules.plugins.board.referee import Referee
from journal_tui.rules.plugins.board.rivalries import rivalries, tie_rows
from journal_tui.rules.plugins.board.rulebook import Rulebook
from journal_tui.rules.plugins.board.setup import start
from journal_tui.rules.plugins.board.sheets import Sheets, card_rows, sheet_json
from journal_tui.rules.plugins.board.sight import sight_of
from journal_tui.rules.plugins.board.state import Board
from journal_tui.rules.plugins.board.turns import take_action
from journal_tui.story.changes import Fields
from journal_tui.story.records import Answer, Request
from journal_tui.story.rows import PersonKind

SETTINGS = {
    "start": ("months", "seed", "bots"),
    "move": ("room",),
    "cast": ("card", "room"),
    "use": ("card", "room"),
    "equip": ("card",),
    "ability": ("room",),
}


class BoardSystem(System):
    editable_past = False
    view_name = "Board"

    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self.book = Rulebook(pack)

    @cached_property
    def bot(self) -> Bot:
        return Bot(self.book)

    @cached_property
    def sheets(self) -> Sheets:
        return Sheets(self.book)

    def board(self, table: GameState) -> Board:
        return Board(self.book, table)

    def offers(self, table: GameState, actor: str | None, other: str | None) -> list[Offer]:
        return offers.offers(self.board(table), actor)

    def action_id(self, name: str) -> str | None:
        return slug(name) if slug(name) in offers.RULES else None

    def setting_keys(self, action: str) -> Collection[str]:
        return SETTINGS.get(action, ())

    def play(self, scene: Scene) -> Asking[None]:
        referee, action = Referee(self.book, scene), scene.request.action
        return start(referee) if action == "start" else take_action(referee, action)

    def rules_text(self, action: str) -> str:
        rulings = self.book.rulings.notes if action == "start" else []
        return "\n".join([offers.RULES.get(action, ""), *rulings])

    def sheet(self, table: GameState, who: str) -> list[SheetRow]:
        return self.sheets.sheet(table, who) + card_rows(self.board(table), who)

    def ties(self, table: GameState, who: str) -> list[TieRow]:
        return tie_rows(table, who)

    def creation_form(self, kind: PersonKind, given: Pairs) -> list[Field]:
        return self.sheets.creation_form(kind, given)

    def new_sheet(self, table: GameState, kind: PersonKind, given: Pairs) -> Fields:
        return self.sheets.new_sheet(table, kind, given)

    def edit_form(self, table: GameState, who: str, other: str | None) -> list[Field]:
        return self.sheets.edit_form(table, who, other)

    def adjust(self, scene: Scene) -> None:
        self.sheets.adjust(scene)

    def character_json(self, table: GameState, who: str) -> dict[str, Any]:
        sheet = sheet_json(self.board(table), who, self.sheets.character_json(table, who)["sheet"])
        return {
            "sheet": sheet,
            "ties": {table.name(other): tally for other, tally in rivalries(table, who).items()},
        }

    def game_json(self, table: GameState) -> dict[str, Any]:
        board = self.board(table)
        game: dict[str, Any] = {
            "month": board.month,
            "over": board.over,
            "winners": [table.name(who) for who in board.leaders()] if board.over else [],
            "turn": board.current and table.name(board.current),
            "weeks-left": board.weeks_left if board.running else 0,
        }
        return {
            "game": game | {key: board.game.get(key) for key in ("months", "exam", "professor", "closet")}
        }

    def whose_turn(self, table: GameState) -> str | None:
        return self.board(table).current

    def automatic(self, table: GameState) -> Request | None:
        board = self.board(table)
        who = board.current
        if who is None or not board.is_computer(who):
            return None
        return self.bot.pick(sight_of(board, who), legal_moves(board, who)).request(who)

    def is_computer(self, table: GameState, who: str) -> bool:
        return self.board(table).is_computer(who)

    def decide(self, table: GameState, question: Question) -> Answer:
        return self.bot.answer(sight_of(self.board(table), question.player or ""), question)

    def hides_secrets(self, table: GameState) -> bool:
        board = self.board(table)
        return board.running and sum(not board.is_computer(who) for who in table.present("pc")) > 1

    def view(self, table: GameState, width: int, height: int) -> View | None:
        return draw_board(self.board(table), width, height)

    def status(self, table: GameState) -> str:
        return status_line(self.board(table))
