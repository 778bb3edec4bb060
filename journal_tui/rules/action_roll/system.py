"""Ironsworn, Starforged and their kin, played from a pack that was read from Datasworn."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

from journal_tui.errors import Refusal
from journal_tui.rules.action_roll import editing, offers
from journal_tui.rules.action_roll.book import Book, Move
from journal_tui.rules.action_roll.hero import Hero
from journal_tui.rules.action_roll.links import plain, targets
from journal_tui.rules.action_roll.offers import ASSET, EXTRA_MOVES
from journal_tui.rules.action_roll.sheet import sheet_json, sheet_rows
from journal_tui.rules.action_roll.tracks import tracks_of
from journal_tui.rules.action_roll.turn import OFFERED, Turn, linked
from journal_tui.rules.interface.arguments import Pairs, slug
from journal_tui.rules.interface.questions import Field
from journal_tui.rules.interface.scene import Asking, Scene
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.system import Pack, System
from journal_tui.rules.interface.views import LooseEnd, Offer, SheetRow
from journal_tui.story.changes import Fields
from journal_tui.story.records import mention
from journal_tui.story.rows import PersonKind

_ANY_MOVE = ("choice", "cost", "track", "vow", "name", "rank", "harm")
_BY_ROLL = {
    "action": ("stat", "bonus", "adds", "burn", "on-hit", "result", "value", "resist"),
    "progress": ("progress",),
    "legacy": ("stat",),
    "none": ("asset", "ability", "kind", "times", "table", "odds"),
}


class ActionRollSystem(System):
    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self.book = Book(pack)

    @cached_property
    def moves(self) -> dict[str, Move]:
        return self.book.moves | {
            key: move for key, move in EXTRA_MOVES.items() if key not in self.book.moves
        }

    def offers(self, table: GameState, actor: str | None, other: str | None) -> list[Offer]:
        return offers.every_offer(self.book, self.moves, table, actor)

    def action_id(self, name: str) -> str | None:
        if name.startswith(ASSET):
            key = self.book.find_asset(name) or self.book.find_asset(name.removeprefix(ASSET))
            return key and ASSET + key
        return self.book.find_move(name) or (slug(name) if slug(name) in self.moves else None)

    def setting_keys(self, action: str) -> Collection[str]:
        move = self.moves.get(action)
        if move is None:
            return ()
        amounts = ("amount", "stress", "damage") if move.group == "suffer" else ()
        return (*_BY_ROLL[move.roll], *amounts, *_ANY_MOVE)

    def play(self, scene: Scene) -> Asking[None]:
        from journal_tui.rules.action_roll.procedures import play_move

        action = scene.request.action
        if action.startswith(ASSET):
            asset = self.book.asset(action.removeprefix(ASSET))
            scene.title(f"{mention(scene.actor)} · {asset.name}")
            for _, ability in self._hero(scene, scene.actor).abilities(action.removeprefix(ASSET)):
                scene.say(plain(ability.text).replace("\n", " "), role="prompt")
            return
        if action not in self.moves:
            raise Refusal(f"These rules have no move called “{action}”.")
        turn = Turn(self.book, scene, self.moves[action])
        if not turn.hero.knows(turn.move):
            name = self.book.asset(turn.move.asset).name
            scene.refuse(f"{turn.move.name} needs ability {turn.move.ability} of the asset {name}.")
        elif turn.move.asset:
            scene.rely(turn.who, "assets", "has", turn.had(turn.move.asset), turn.move.asset)
        yield from play_move(turn)

    def rules_text(self, action: str) -> str:
        text, credit = self._text(action)
        return text and "\n\n".join(filter(None, (plain(text), credit or self.book.credit)))

    def links(self, action: str) -> list[Offer]:
        oracles = self.moves[action].oracles if action in self.moves else ()
        found = linked(self.book, [*targets(self._text(action)[0]), *oracles])
        assets = filter(None, map(self.book.find_asset, targets(self._text(action)[0])))
        leads = [lead for lead in (*found, *(ASSET + key for key in assets)) if lead != action]
        return [offers.lead_offer(self.book, lead) for lead in leads]

    def sheet(self, table: GameState, who: str) -> list[SheetRow]:
        if not table.is_pc(who) and not any(key in table.world.fields(who) for key in self.book.stats):
            return []
        return sheet_rows(self._hero(table, who), tracks_of(table, who))

    def loose_ends(self, table: GameState) -> list[LooseEnd]:
        return [
            LooseEnd(who, track.kind, f"{track.name} ({track.standing})")
            for who in table.present()
            for track in tracks_of(table, who)
            if not track.bonded
        ]

    def creation_form(self, kind: PersonKind, given: Pairs) -> list[Field]:
        return editing.creation_form(self.book, given) if kind == "pc" else []

    def creation_status(self, kind: PersonKind, given: Pairs) -> str:
        return "The usual stats are 3, 2, 2, 1 and 1, in any order." if kind == "pc" else ""

    def new_sheet(self, table: GameState, kind: PersonKind, given: Pairs) -> Fields:
        return editing.new_sheet(self.book, given, kind == "pc")

    def edit_form(self, table: GameState, who: str, other: str | None) -> list[Field]:
        return [] if other else editing.edit_form(self.book, table, who)

    def adjust(self, scene: Scene) -> None:
        editing.adjust(self.book, scene)

    def character_json(self, table: GameState, who: str) -> dict[str, Any]:
        sheet = sheet_json(self._hero(table, who), tracks_of(table, who)) if self.sheet(table, who) else {}
        return {"sheet": sheet, "may": [item["id"] for item in table.world.items(who, OFFERED)]}

    def _hero(self, table: GameState, who: str) -> Hero:
        return Hero(self.book, table.world.fields(who))

    def _text(self, action: str) -> tuple[str, str]:
        """With its links, and its credit if that isn't the pack's."""
        if action.startswith(ASSET):
            asset = self.book.asset(action.removeprefix(ASSET))
            abilities = (f"{number}. {ability.text}" for number, ability in enumerate(asset.abilities, 1))
            return "\n\n".join(filter(None, (asset.group, asset.requirement, *abilities))), asset.credit
        move = self.moves.get(action)
        return (move.text or move.trigger, move.credit) if move else ("", "")
