"""The tables and decks within a campaign's reach."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from journal_tui.rules.interface.state import GameState

if TYPE_CHECKING:
    from journal_tui.dice.tables import TableSet

TABLE_PREFIX = "table/"
"""Starts the library key of each of the writer's own tables."""
CARDS_OUT = "cards-out/"
"""Starts the key of the campaign's list of the cards that are out of a deck."""


class Supplies:
    """Ours, then each pack's, then the writer's; of two with one name, the later wins."""

    def __init__(
        self, packs: Sequence[Mapping[str, Any]], shipped: Callable[[], Mapping[str, Any]] = dict
    ) -> None:
        self._packs = packs
        self._shipped = shipped

    def tables(self, state: GameState) -> "TableSet":
        from journal_tui.dice.tables import TableSet

        return TableSet(*self.table_layers(state.library))

    def table_layers(self, library: Mapping[str, Any]) -> list[Mapping[str, Any]]:
        own = {
            key.removeprefix(TABLE_PREFIX): library[key] for key in library if key.startswith(TABLE_PREFIX)
        }
        return [*(pack.get("tables", {}) for pack in (self._shipped(), *self._packs)), own]

    def decks(self) -> dict[str, Any]:
        """A board game's pack has decks of another kind, which only it deals."""
        packs = [pack for pack in (self._shipped(), *self._packs) if pack.get("format") != 1]
        return {key: deck for pack in packs for key, deck in pack.get("decks", {}).items()}
