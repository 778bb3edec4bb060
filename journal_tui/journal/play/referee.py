"""A campaign's game, together with the toolkit of dice, oracles and tracks that every campaign has."""

from functools import cache
from typing import Any

import msgspec

from journal_tui.errors import Refusal, suggestion
from journal_tui.rules.catalog import load_system
from journal_tui.rules.interface.arguments import slug
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.supplies import Supplies
from journal_tui.rules.interface.system import Actions, Pack
from journal_tui.rules.interface.views import LooseEnd, Offer, SheetRow, TieRow
from journal_tui.rules.toolkit.actions import Toolkit

_STANDINGS = ("next", "owed", "may", "plain", "more")


@cache
def shipped_supplies() -> dict[str, Any]:
    """The tables and decks that every campaign has."""
    from journal_tui.storage.packs import read_supplies

    return read_supplies()


class Referee:
    def __init__(self, pack: Pack) -> None:
        try:
            self.game = load_system(pack)
        except msgspec.ValidationError as mistake:
            raise Refusal(f"The rules “{pack.get('id')}” can't be played: {mistake}.") from None
        self.game.supplies = supplies = Supplies([pack], shipped_supplies)
        self.toolkit = Toolkit(supplies)

    def offers(self, table: GameState, actor: str | None, other: str | None = None) -> list[Offer]:
        """What must come next is first, then what is owed or suggested."""
        offers = self.game.offers(table, actor, other) + self.toolkit.offers(table, actor, other)
        return sorted(offers, key=lambda offer: _STANDINGS.index(offer.standing))

    def owner(self, action: str) -> Actions:
        return (
            self.game if self.game.action_id(action) or not self.toolkit.action_id(action) else self.toolkit
        )

    def action_id(self, name: str, table: GameState, actor: str | None) -> str:
        """The action that a typed id or title means."""
        for candidate in (name, slug(name)):
            if found := self.game.action_id(candidate) or self.toolkit.action_id(candidate):
                return found
        offers = self.offers(table, actor)
        for offer in offers:
            if slug(offer.title) == slug(name):
                return offer.action
        raise Refusal(f"There is no move called “{name}”.{suggestion(name, (o.action for o in offers))}")

    def sheet(self, table: GameState, who: str) -> list[SheetRow]:
        return self.game.sheet(table, who) + self.toolkit.sheet(table, who)

    def ties(self, table: GameState, who: str) -> list[TieRow]:
        rows = self.game.ties(table, who) + self.toolkit.ties(table, who)
        return [row for row in rows if row.other in table.cast and not table.cast[row.other].shelf]

    def loose_ends(self, table: GameState) -> list[LooseEnd]:
        return self.game.loose_ends(table) + self.toolkit.loose_ends(table)

    def game_json(self, table: GameState) -> dict[str, Any]:
        return self.toolkit.game_json(table) | self.game.game_json(table)
