"""The game as it stands at the cursor, ready for the side panes."""

from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from rich.cells import cell_len

from journal_tui.journal.play.sheets import player_characters
from journal_tui.rules.interface.views import Offer, SheetRow
from journal_tui.ui.drawing import game_rows
from journal_tui.ui.drawing.rows import Row, Span, flowed, row_width, spread, wrapped

if TYPE_CHECKING:
    from journal_tui.ui.desk.desk import Desk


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
        self.hides_secrets = self._referee.game.hides_secrets(table)
        self.status = table.fill(self._referee.game.status(table))

    @cached_property
    def sheet(self) -> list[SheetRow]:
        return self._referee.sheet(self.table, self.actor) if self.actor else []

    @cached_property
    def listed_offers(self) -> list[Offer]:
        offers = self._referee.offers(self.table, self.actor)
        return sorted(
            (offer for offer in offers if offer.standing != "more"), key=lambda offer: bool(offer.blocked)
        )

    @cached_property
    def ties(self) -> dict[str, list[Span]]:
        return game_rows.ties_by_person(
            self.table, self._referee.ties(self.table, self.actor) if self.actor else []
        )

    def pane(self, name: str, width: int) -> list[Row]:
        table = self.table
        if name == "moves":
            return [game_rows.offer_line(table, offer, width) for offer in self.listed_offers]
        if self.actor is None:
            lack = "No one yet." if name == "sheet" else "Friends and enemies will show here."
            return wrapped(f"{lack} {self._key_for('switch_character')} makes a character.", width, "quiet")
        if name == "sheet":
            hint = f"Nothing on this sheet yet. {self._key_for('sheet')} adds to it."
            return game_rows.sheet_lines(table, self.sheet, width) or wrapped(hint, width, "quiet")
        rows = [
            row
            for other, spans in islice(self.ties.items(), 100)
            for row in game_rows.tie_lines(table, other, spans, width)
        ]
        return rows or wrapped(
            f"None yet. Moves make them, and so does {self._key_for('relationships')}.", width, "quiet"
        )

    def strip(self, width: int) -> list[Row]:
        """The gist of the side panes, in two lines."""
        table = self.table
        if self.actor is None:
            return [[(f"No character yet: {self._key_for('switch_character')} makes one.", "quiet")]]
        due: Row = [(self.when, "warning")] * bool(self.when)
        if not due and self.listed_offers and self.listed_offers[0].standing in ("next", "owed"):
            due = game_rows.offer_label(table, self.listed_offers[0])
        ties = [[(f"{table.name(other)} ", ""), *spans] for other, spans in islice(self.ties.items(), 12)]
        ties = ties or [[(f"No ties yet: {self._key_for('relationships')} makes one.", "quiet")]]
        figures = game_rows.gist(table, self.sheet, width - cell_len(self.title) - 2)
        figures = figures or [(f"{self._key_for('sheet')} opens the sheet.", "quiet")]
        return [
            [(self.title, "title"), ("  ", ""), *figures],
            spread(flowed(ties, width - row_width(due) - 1, " · ")[0], due, width),
        ]
