"""The rules interface for any pack of moves. What the first paint doesn't need is imported on use."""

from collections.abc import Collection
from typing import Any

import msgspec

from journal_tui.errors import Refusal
from journal_tui.rules.interface.arguments import Pairs, slug
from journal_tui.rules.interface.questions import Field
from journal_tui.rules.interface.scene import Asking, Scene
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.system import Pack, System
from journal_tui.rules.interface.views import LooseEnd, Offer, SheetRow, TieRow
from journal_tui.rules.moves import display, offers, wording
from journal_tui.rules.moves.character import Character
from journal_tui.rules.moves.pack import WAIVE, Rules, name_of
from journal_tui.story.changes import Fields
from journal_tui.story.rows import PersonKind

_PLAYERS_ONLY = "Only a player character can make a move."


class MovesSystem(System):
    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self.rules = msgspec.convert(pack, Rules)

    def _character(self, table: GameState, who: str) -> Character:
        return Character(self.rules, table, who)

    def offers(self, table: GameState, actor: str | None, other: str | None) -> list[Offer]:
        if actor and table.is_pc(actor):
            return offers.offers(self._character(table, actor), None if other == actor else other)
        return [
            Offer(
                action=key,
                title=name_of(self.rules.moves, key),
                standing="more" if move.minor else "plain",
                summary=move.about,
                blocked=_PLAYERS_ONLY,
            )
            for key, move in self.rules.moves.items()
        ]

    def action_id(self, name: str) -> str | None:
        wanted, moves = slug(name), self.rules.moves
        if wanted == WAIVE or wanted in moves:
            return wanted
        return next(
            (key for key, move in moves.items() if wanted in map(slug, [move.name, *move.aliases])), None
        )

    def setting_keys(self, action: str) -> Collection[str]:
        from journal_tui.rules.moves import playing

        move = self.rules.moves.get(action)
        return playing.setting_keys(self.rules, move) if move else ["move"]

    def play(self, scene: Scene) -> Asking[None]:
        from journal_tui.rules.moves import follow_ups, playing, turn

        action = scene.request.action
        if not scene.is_pc(scene.actor):
            raise Refusal(
                f"Only a player character can make a move, and {scene.name(scene.actor)} isn't one."
            )
        if action == WAIVE:
            yield from follow_ups.waive(turn.Turn(self.rules, scene))
        elif action in self.rules.moves:
            yield from playing.play(turn.Turn(self.rules, scene), action)
        else:
            raise Refusal(f"These rules have no move called “{action}”.")

    def rules_text(self, action: str) -> str:
        if action == WAIVE:
            return "Lets go of the move that must come next, or else of an owed one. The log shows it."
        move = self.rules.moves.get(action)
        return wording.rules_text(self.rules, move) if move else ""

    def sheet(self, table: GameState, who: str) -> list[SheetRow]:
        return display.sheet(self._character(table, who))

    def ties(self, table: GameState, who: str) -> list[TieRow]:
        return display.ties(self._character(table, who))

    def loose_ends(self, table: GameState) -> list[LooseEnd]:
        return [end for who in table.present("pc") for end in display.loose_ends(self._character(table, who))]

    def creation_form(self, kind: PersonKind, given: Pairs) -> list[Field]:
        from journal_tui.rules.moves import creation

        return creation.form(self.rules, kind, given)

    def creation_status(self, kind: PersonKind, given: Pairs) -> str:
        from journal_tui.rules.moves import creation

        return creation.status(self.rules, kind, given)

    def new_sheet(self, table: GameState, kind: PersonKind, given: Pairs) -> Fields:
        from journal_tui.rules.moves import creation

        return creation.new_sheet(self.rules, kind, given)

    def edit_form(self, table: GameState, who: str, other: str | None) -> list[Field]:
        from journal_tui.rules.moves import editing

        return editing.form(self._character(table, who), other)

    def adjust(self, scene: Scene) -> None:
        from journal_tui.rules.moves import editing

        editing.adjust(scene, self._character(scene, scene.actor))

    def character_json(self, table: GameState, who: str) -> dict[str, Any]:
        return display.as_json(self._character(table, who))
