"""A move's rules as the reference, to be reworded or added to."""

from collections.abc import Iterator
from functools import partial

from journal_tui.journal import rewording
from journal_tui.journal.campaign import OWN
from journal_tui.rules.interface.views import Offer
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.field_text import FieldText
from journal_tui.ui.panes.subject import Listing, Subject, SubjectLine


class RulesSubject(Subject):
    kind = "rules"
    lines_first = True
    text_title = "Rules"
    placeholder = "This move has no rules text. What you write here shows with F1 in play."

    def __init__(self, desk: Desk, key: str) -> None:
        super().__init__(desk, key)
        campaign = desk.campaign
        self._title = self._read_title()
        self.text = FieldText(
            campaign,
            lambda: f"{self._title} · rules",
            partial(rewording.read, campaign, key),
            self._write,
        )

    @classmethod
    def listed(cls, desk: Desk) -> Iterator[Listing]:
        referee, state = desk.campaign.referee, desk.state()
        offers: dict[str, Offer] = {}
        for offer in referee.offers(state, desk.actor):
            offers.setdefault(offer.action, offer)
        return (Listing(action, state.fill(offer.title), "rules") for action, offer in offers.items())

    @classmethod
    def exists(cls, desk: Desk, key: str) -> bool:
        return desk.campaign.referee.owner(key).action_id(key) is not None

    @property
    def title(self) -> str:
        return self._title

    def lines(self, width: int) -> list[SubjectLine]:
        campaign, state = self.desk.campaign, self.desk.state()
        lines = [SubjectLine([("Play it", "accent")], self._play, "play it")]
        if f"{OWN}moves/{self.key}" in campaign.settings:
            lines.append(SubjectLine([("Change its dice and results", "accent")], self._edit_roll))
        if rewording.is_reworded(campaign, self.key):
            undoing = [("Back to the game's words", "accent"), ("  Yours change no roll.", "quiet")]
            lines.append(SubjectLine(undoing, self._put_back, "put them back"))
        for link in campaign.referee.owner(self.key).links(self.key):
            opening = partial(self._open, link.action)
            lines.append(SubjectLine([(f"→ {state.fill(link.title)}", "accent")], opening, "open"))
        return lines

    def _write(self, before: str, text: str) -> str:
        campaign = self.desk.campaign
        was, stored = (
            rewording.is_reworded(campaign, self.key),
            rewording.write(campaign, self.key, before, text),
        )
        if was != rewording.is_reworded(campaign, self.key):
            self.desk.shell.later(0, self.redraw)
        return stored

    def _read_title(self) -> str:
        titles = (each.title for each in self.listed(self.desk) if each.key == self.key)
        return next(titles, self.key.replace("-", " ").title())

    async def _edit_roll(self) -> None:
        await self.desk.shell.call_handler("exchange.own_rules:edit_roll", self.key)
        self._title = self._read_title()
        self.redraw()

    async def _put_back(self) -> None:
        rewording.put_back(self.desk.campaign, self.key, self.title)
        self.desk.say_done("The game's words are back.")

    async def _open(self, action: str) -> None:
        await self.desk.shell.perform("choose_reference", self.kind, action)

    async def _play(self) -> bool:
        from journal_tui.ui.features.play.moves import offer_moves

        await self.desk.shell.perform("reference")
        await offer_moves(self.desk, self._title)
        return True
