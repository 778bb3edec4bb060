"""The tables and decks within a campaign's reach."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from journal_tui.rules.interface.state import GameState

if TYPE_CHECKING:
    from journal_tui.dice.tables import TableSet

TABLE_PREFIX = "table/"
"""Starts the library key of each of the writer's own tables."""
CARDS_OUT = "cards-out/"
"""Starts the key of the campaign's list of the cards that are out of a deck."""
PILE = "pile"
"""Among a deck's keys: the id under which its state is kept, if not its own."""


class Supplies:
    """Ours, then each pack's, then the writer's; of two with one name, the later wins."""

    def __init__(
        self,
        packs: Sequence[Mapping[str, Any]],
        shipped: Callable[[], Mapping[str, Any]] = dict,
        companions: Collection[str] = (),
    ) -> None:
        """`companions` has the ids of those of the packs that are."""
        self._packs, self._shipped, self._companions = packs, shipped, companions

    def tables(self, state: GameState) -> "TableSet":
        from journal_tui.dice.tables import TableSet

        return TableSet(*self.table_layers(state.library))

    def table_layers(self, library: Mapping[str, Any]) -> list[Mapping[str, Any]]:
        own = {
            key.removeprefix(TABLE_PREFIX): library[key] for key in library if key.startswith(TABLE_PREFIX)
        }
        return [*(pack.get("tables", {}) for pack in (self._shipped(), *self._packs)), own]

    def decks(self) -> dict[str, Any]:
        """A companion's deck has its own `PILE`, by which it also goes where another has taken its name."""
        found: dict[str, Any] = {}
        for pack in (self._shipped(), *self._packs):
            decks = pack.get("decks", {}) if pack.get("format") != 1 else {}  # a board game deals its own
            for key, deck in decks.items():
                if PILE in found.get(key, ()):
                    found[found[key][PILE]] = found[key]
                found[key] = (
                    deck | {PILE: f"{pack['id']}/{key}"} if pack.get("id") in self._companions else deck
                )
        return found
