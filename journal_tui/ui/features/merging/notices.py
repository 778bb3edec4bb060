"""Above the text: what has come from other copies, whose turn it is, and how many conflicts there are."""

import time

from journal_tui.prose.paragraphs import SIGN
from journal_tui.prose.phrases import counted
from journal_tui.story.rows import CONFLICTS, NEWS, Shelf
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.events import CampaignChanged, ChapterLost, ChapterOpened, DeskClosed
from journal_tui.ui.shell.events import BackInTheText, LeftTheText

_READ_IN = 8.0
"""Seconds after which writing on shows that the news has been seen."""


class Notifier:
    """A campaign that has never been merged has neither setting, and loads none of the merge."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._news: object = None
        self._signs = 0
        self._shown_at: float | None = None
        self._lost: int | None = None
        """The chapter that was taken from under the writer."""
        self._in_a_command = False
        desk.events.on(LeftTheText, self._follow_commands)
        desk.events.on(BackInTheText, self._follow_commands)
        desk.events.on(ChapterLost, self._tell_of_loss)
        desk.events.after(ChapterOpened, self._forget_loss)
        desk.events.on(CampaignChanged, self._follow)
        desk.events.after(DeskClosed, self._forget_news)
        for name in ("lost", "news", "conflicts"):  # their order on the screen
            desk.notices.post(name, "")
        self._show_news(opening=True)
        self._count_conflicts()

    def _follow(self, change: CampaignChanged) -> None:
        if self._desk.campaign.settings.get(NEWS) not in (None, self._news):
            self._show_news(opening=False)
        elif self._shown_at is not None and time.monotonic() - self._shown_at > _READ_IN:
            self._forget_news()
        if not change.only_typing or self._signs != self._signs_in_sight():
            self._count_conflicts()
        if self._lost is not None and self._lost in self._desk.campaign.tree:
            self._forget_loss()

    def _follow_commands(self, event: LeftTheText | BackInTheText) -> None:
        self._in_a_command = isinstance(event, LeftTheText)

    def _tell_of_loss(self, event: ChapterLost) -> None:
        """Unless it was the writer's own doing."""
        desk, told = self._desk, ""
        row = desk.campaign.chapter(event.chapter)
        if NEWS in desk.campaign.settings:
            from journal_tui.journal.merging import news

            told = news.fate_of(desk.campaign, row.id)
        if told or not self._in_a_command:
            trashed = row.shelf == Shelf.TRASH
            told = told or f"Another window {'trashed' if trashed else 'merged or removed'} “{row.title}”."
            way_back = f" {desk.key_for('trash')} restores it." if trashed else ""
            self._lost = row.id
            text = f"{told}{way_back} You are now in “{desk.chapter.title}”. Esc puts this away."
            desk.notices.post_until_escape("lost", text)

    def _forget_loss(self) -> None:
        self._lost = None
        self._desk.notices.take_down("lost")

    def _show_news(self, opening: bool) -> None:
        campaign = self._desk.campaign
        self._news = campaign.settings.get(NEWS)
        if self._news or (opening and campaign.writer):
            from journal_tui.journal.merging import news

            fates = [fate for fate in news.standing_fates(campaign) if fate.chapter != self._lost]
            trashed = any(fate.what == "trashed" for fate in fates)
            way_back = f"To restore, see {self._desk.key_for('trash')}." if trashed else ""
            told = news.sentence(campaign, but=self._lost)
            text = " ".join(filter(None, [told, way_back, news.whose_turn(campaign)]))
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
