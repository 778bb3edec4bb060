"""The game as it stands at the cursor, ready for the side panes."""

from functools import cached_property
from typing import TYPE_CHECKING

from journal_tui.journal.sheets import player_characters
from journal_tui.rules.views import Offer, SheetRow
from journal_tui.ui import game_rows
from journal_tui.ui.rows import Row, flowed, row_width, spread, wrapped

if TYPE_CHECKING:
    from journal_tui.ui.desk import Desk


class Moment:
    def __init__(self, desk: "Desk") -> None:
        campaign = desk.campaign
        self._key_for = desk.app.key_for
        self._referee = campaign.referee
        self.table = table = desk.table()
        party = player_characters(campaign)
        if desk.actor not in party:
            preferred = [who for who in (*desk.chapter.pov, *table.present("pc"), *party) if who in party]
            desk.actor = preferred[0] if preferred else None
        self.actor = actor = desk.actor
        self.title = "Character" if actor is None else table.name(actor)
        if actor is not None and len(party) > 1:
            self.title += f" ‹{party.index(actor) + 1}/{len(party)}›"
        self.when = ""
        """Says so when this isn't the latest moment of the story."""
        if desk.document.next_card() is not None:
            self.when = "as of the cursor"
        elif campaign.tree.children(desk.chapter.id):
            self.when = "as of this chapter"
        self.status = table.fill(self._referee.game.status(table, actor))

    @cached_property
    def sheet(self) -> list[SheetRow]:
        return self._referee.sheet(self.table, self.actor) if self.actor else []

    @cached_property
    def listed_offers(self) -> list[Offer]:
        offers = self._referee.offers(self.table, self.actor)
        return sorted(
            (offer for offer in offers if offer.standing != "more"), key=lambda offer: bool(offer.blocked)
        )

    def pane(self, name: str, width: int) -> list[Row]:
        table = self.table
        if name == "moves":
            return [game_rows.offer_line(table, offer, width) for offer in self.listed_offers]
        if self.actor is None:
            hint = f"No one yet. {self._key_for('switch_character')} makes a character."
            return wrapped(hint if name == "sheet" else "Friends and enemies will show here.", width, "quiet")
        if name == "sheet":
            hint = f"Nothing on this sheet yet. {self._key_for('sheet')} adds to it."
            return game_rows.sheet_lines(table, self.sheet, width) or wrapped(hint, width, "quiet")
        ties = game_rows.ties_by_person(table, self._referee.ties(table, self.actor))
        rows = [
            row for other, spans in ties.items() for row in game_rows.tie_lines(table, other, spans, width)
        ]
        return rows or wrapped(
            f"None yet. Moves make them, and so does {self._key_for('relationships')}.", width, "quiet"
        )

    def strip(self, width: int) -> Row:
        """The gist of the side panes, in one line."""
        if self.actor is None:
            return [(f"No character yet: {self._key_for('switch_character')} makes one.", "quiet")]
        right: Row = [(self.when, "warning")] * bool(self.when)
        if not right and self.listed_offers and self.listed_offers[0].standing in ("next", "owed"):
            right = game_rows.offer_label(self.table, self.listed_offers[0])
        parts = [[(self.title, "title")], *game_rows.key_figures(self.table, self.sheet)]
        return spread(flowed(parts, width - row_width(right) - 1)[0], right, width)
