"""A move's rules as the reference, above the writer's own rulings on it."""

from collections.abc import Iterator
from functools import partial

from journal_tui.journal.play import rulings
from journal_tui.rules.interface.views import Offer
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.field_text import FieldText
from journal_tui.ui.drawing.rows import wrapped
from journal_tui.ui.features.play.moves import offer_moves
from journal_tui.ui.panes.subject import Listing, Subject, SubjectLine


class RulesSubject(Subject):
    kind = "rules"
    lines_first = True
    text_title = "Your rulings"
    placeholder = "House rules and reminders go here. They show wherever these rules do."

    def __init__(self, desk: Desk, key: str) -> None:
        super().__init__(desk, key)
        campaign = desk.campaign
        self._title = next(
            (each.title for each in self.listed(desk) if each.key == key), key.replace("-", " ").title()
        )
        self.text = FieldText(
            campaign,
            lambda: f"{self._title} · rulings",
            partial(rulings.read, campaign, key),
            partial(rulings.write, campaign, key),
        )

    @classmethod
    def listed(cls, desk: Desk) -> Iterator[Listing]:
        referee, table = desk.campaign.referee, desk.table()
        offers: dict[str, Offer] = {}
        for offer in referee.offers(table, desk.actor):
            offers.setdefault(offer.action, offer)
        return (Listing(action, table.fill(offer.title), "rules") for action, offer in offers.items())

    @classmethod
    def exists(cls, desk: Desk, key: str) -> bool:
        return desk.campaign.referee.owner(key).action_id(key) is not None

    @property
    def title(self) -> str:
        return self._title

    def lines(self, width: int) -> list[SubjectLine]:
        actions, table = self.desk.campaign.referee.owner(self.key), self.desk.table()
        text = actions.rules_text(self.key) or "This action has no rules text."
        lines = [SubjectLine(row, self._play, "play it") for row in wrapped(text, width)]
        for link in actions.links(self.key):
            opening = partial(self._open, link.action)
            lines.append(SubjectLine([(f"→ {table.fill(link.title)}", "accent")], opening, "open"))
        return lines

    async def _open(self, action: str) -> None:
        await self.desk.shell.perform("choose_reference", self.kind, action)

    async def _play(self) -> bool:
        await self.desk.shell.perform("reference")
        await offer_moves(self.desk, self._title)
        return True
