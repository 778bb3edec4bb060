"""The day's words, up to the last key."""

from journal_tui.journal.writing import goals
from journal_tui.ui.desk.events import CampaignChanged, ChapterOpened
from journal_tui.ui.desk.texts import ChapterText
from journal_tui.ui.shell.events import Events


class WordsToday:
    def __init__(self, text: ChapterText, events: Events) -> None:
        self._text, self._stored = text, 0
        events.on(ChapterOpened, self._follow_chapter)
        events.after(CampaignChanged, self.count)

    @property
    def total(self) -> int:
        return max(0, self._stored + self._text.document.words - self._text.draft.words)

    def count(self) -> None:
        self._stored = goals.words_today(self._text.campaign)

    def _follow_chapter(self, event: ChapterOpened) -> None:
        self._text = event.text
        self.count()
