"""Above the text: what has come from other copies, whose turn it is, and how many conflicts there are."""

import time

from journal_tui.prose.paragraphs import SIGN
from journal_tui.prose.phrases import counted
from journal_tui.story.rows import CONFLICTS, NEWS
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.events import CampaignChanged, DeskClosed

_READ_IN = 8.0
"""Seconds after which writing on shows that the news has been seen."""


class Notifier:
    """A campaign that has never been merged has neither setting, and loads none of the merge."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._news: object = None
        self._signs = 0
        self._shown_at: float | None = None
        desk.events.on(CampaignChanged, self._follow)
        desk.events.after(DeskClosed, self._forget_news)
        self._show_news(opening=True)
        self._count_conflicts()

    def _follow(self, change: CampaignChanged) -> None:
        if self._desk.campaign.settings.get(NEWS) not in (None, self._news):
            self._show_news(opening=False)
        elif self._shown_at is not None and time.monotonic() - self._shown_at > _READ_IN:
            self._forget_news()
        if not change.only_typing or self._signs != self._signs_in_sight():
            self._count_conflicts()

    def _show_news(self, opening: bool) -> None:
        campaign = self._desk.campaign
        self._news = campaign.settings.get(NEWS)
        if self._news or (opening and campaign.writer):
            from journal_tui.journal.merging import news

            text = " ".join(filter(None, [news.sentence(campaign), news.whose_turn(campaign)]))
            self._desk.notices.post("news", text, "good")
            self._shown_at = time.monotonic()

    def _forget_news(self) -> None:
        desk = self._desk
        desk.notices.take_down("news")
        if self._news and self._news == desk.campaign.settings.get(NEWS):
            desk.remember(NEWS, None)
        self._news = self._shown_at = None

    def _signs_in_sight(self) -> int:
        """Typing can make or settle a conflict only by changing these."""
        return sum(text.document.tape.count(SIGN) for text in self._desk.autosave.texts)

    def _count_conflicts(self) -> None:
        desk, count, self._signs = self._desk, 0, self._signs_in_sight()
        if self._signs or CONFLICTS in desk.campaign.settings:
            from journal_tui.journal.merging import conflicts

            count = len(conflicts.noted(desk.campaign, also=desk.chapter.id))
        key = desk.key_for("next_problem")
        text = f"{counted(count, 'conflict')} to settle: {key} shows {'it' if count == 1 else 'each'}."
        desk.notices.post("conflicts", text if count else "")
