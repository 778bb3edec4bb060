"""The header: where the writer is, how many words there are, and whether they are saved."""

from journal_tui.journal.writing.goals import GOALS
from journal_tui.prose.phrases import counted
from journal_tui.prose.tape import runs_in
from journal_tui.prose.words import count_words
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.events import (
    CampaignChanged,
    ChapterOpened,
    CursorMoved,
    MomentChanged,
    SaveFailed,
    SyncStateChanged,
)
from journal_tui.ui.drawing.canvas import Canvas
from journal_tui.ui.drawing.rows import Styled, StyledRow, bar, chapter_number, row_width, spread

_ROOM_FOR_A_BAR = 98


class Header:
    def __init__(self, desk: Desk, canvas: Canvas) -> None:
        self.blank = False
        self._desk, self._canvas = desk, canvas
        self._number = 0
        """The chapter's. It takes the whole tree to find, so the first paint goes without."""
        canvas.draw = lambda width, _height: [] if self.blank else [self._row(width)]
        canvas.clicked = lambda _x, _y: desk.shell.run("outline")
        desk.events.after(ChapterOpened, self._renumber)
        desk.events.on(CampaignChanged, self._follow_change)
        desk.events.after(MomentChanged, self._follow_moment)
        desk.events.after((CursorMoved, SaveFailed, SyncStateChanged), canvas.redraw)

    def _follow_change(self, event: CampaignChanged) -> None:
        if event.only_typing:
            self._canvas.redraw()
        else:
            self._renumber()

    def _follow_moment(self) -> None:
        if not self._number:
            self._renumber()
        self._canvas.redraw()

    def _renumber(self) -> None:
        tree, chapter = self._desk.campaign.tree, self._desk.chapter.id
        self._number = tree.number(chapter) if chapter in tree else 0
        self._canvas.redraw()

    def _row(self, width: int) -> StyledRow:
        desk = self._desk
        saved = ("NOT SAVED", "bad bold") if desk.autosave.trouble else ("saved", "quiet")
        if desk.autosave.pending and not desk.autosave.trouble:
            saved = ("…    ", "quiet")
        syncing = [desk.notices.sync_state, (" · ", "quiet")] if desk.notices.sync_state else []
        right = [*self._selected(), *self._counts(width), (" · ", "quiet"), *syncing, saved]
        title = desk.chapter.title
        chapter = [(chapter_number(self._number, title) if self._number else "", "quiet"), (title, "bold")]
        if desk.game.moment and (date := desk.game.moment.story_time):
            right = [(date, "accent"), (" · ", "quiet"), *right]
        whole = [(desk.campaign.name, "title"), (" › ", "quiet"), *chapter]
        return spread(whole if row_width([*whole, *right]) < width else chapter, right, width)

    def _selected(self) -> list[Styled]:
        document = self._desk.document
        if not document.selection():
            return []
        return [(f"{sum(map(count_words, runs_in(document.selected_tape()))):,} of ", "accent")]

    def _counts(self, width: int) -> list[Styled]:
        desk = self._desk
        words = counted(desk.document.words, "word")
        if desk.game.moment is None:
            return [(words, "quiet")]
        today, goal = desk.words_today.total, desk.campaign.settings.get(GOALS, {}).get("daily", 0)
        if not goal:
            return [(f"{words} · {today:,} today" if today else words, "quiet")]
        if today >= goal:
            return [(f"{words} · ", "quiet"), (f"{today:,}/{goal:,} today ✓", "good")]
        progress = [(" ", ""), *bar(today, goal, 8)] if width >= _ROOM_FOR_A_BAR else []
        return [(f"{words} · {today:,}/{goal:,} today", "quiet"), *progress]
