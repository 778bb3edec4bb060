"""What surrounds the text: the header, the banner under it, and the sheet, moves and relationships."""

import asyncio
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from journal_tui.journal.folding import Placed
from journal_tui.prose.phrases import counted
from journal_tui.storage import tallies
from journal_tui.ui.drawing.rows import Row, Span, chapter_number, row_width, spread, wrapped
from journal_tui.ui.panes.screen import THREE_COLUMNS_FROM
from journal_tui.ui.shell.slicing import PAUSE, SLICE, work_for

if TYPE_CHECKING:
    from journal_tui.ui.desk.desk import Desk
    from journal_tui.ui.desk.moment import Moment

_CURSOR_REST = 0.08
_PAINT_FIRST = 0.03
_FEW_CARDS = 40


class _Point(NamedTuple):
    """What the side panes depend on."""

    generation: int
    chapter: int
    next_card: int | None
    actor: str | None


class Panes:
    def __init__(self, desk: "Desk") -> None:
        self.moment: Moment | None = None
        """The game at the cursor. It is None until the first paint is done."""
        self.problems: dict[int, list[str]] = {}
        self.prompt = ""
        """What the last move asked the writer to write."""
        self.notices: dict[str, tuple[str, str]] = {}
        """Lasting lines above the text, with their looks. Call `redraw_top` after changing them."""
        self.counts: Callable[[], list[Span]] = self._word_counts
        self.hints: list[tuple[str, str]] = []
        """Keys for the footer to show in place of the usual ones."""
        self.hidden = False
        """Show the text alone."""
        self._desk, self._screen = desk, desk.app.main
        self._number = 0
        self._today = self._saved_words = 0
        self._shown: _Point | None = None
        self._checked: tuple[int, int] | None = None
        self._work: asyncio.Task[None] | None = None
        self._rest: asyncio.TimerHandle | None = None
        screen = self._screen
        screen.header.draw = lambda width, _height: [] if self.hidden else [self._header(width)]
        screen.header.clicked = lambda _x, _y: desk.app.run_command("outline")
        screen.banner.draw = lambda width, _height: self._banner(width)
        screen.banner.clicked = lambda _x, _y: desk.app.run_command("sheet")
        for name, canvas in (("sheet", screen.sheet), ("moves", screen.moves), ("ties", screen.ties)):
            canvas.draw = partial(self._side, name)
            canvas.clicked = partial(self._side_clicked, name)
        screen.moves.set_titles("Moves")
        screen.ties.set_titles("Relationships")

    @property
    def folded(self) -> bool:
        return self.hidden or self._desk.app.size.width < THREE_COLUMNS_FROM

    @property
    def words_today(self) -> int:
        return max(0, self._today + self._desk.document.words - self._saved_words)

    def arrange(self) -> None:
        app = self._desk.app
        focus_width = app.preferences.focus_width if self.hidden else 0
        self._screen.arrange_panes(app.size.width, True, not self.folded, focus_width)
        self.redraw_top()

    def start(self) -> None:
        """The first fill, in pieces: the writer may be typing already."""
        self._count_today()
        if self._shown is None and self._work is None:
            self._work = self._desk.shell.spawn(partial(_work_between_keys, self._warm_up()))

    def _warm_up(self) -> Iterator[object]:
        self._number_chapter()
        yield PAUSE
        yield self._desk.campaign.referee
        yield PAUSE
        yield from self._catch_up()

    def _number_chapter(self) -> None:
        tree, chapter = self._desk.campaign.tree, self._desk.chapter.id
        self._number = len(tree.path(chapter)) if chapter in tree else 0

    def follow_change(self) -> None:
        """After a change to the campaign, which may be one that no fold shows, such as a new name."""
        self._shown = self._shown and self._shown._replace(generation=-1)
        self.refresh()

    def refresh(self) -> None:
        """After anything but typing. Short folds are done before the next key; long ones between keys."""
        self._number_chapter()
        self._count_today()
        self.redraw_top()
        if self._work is not None:
            self._work.cancel()
        steps = self._catch_up()
        done = work_for(5 * SLICE, steps)
        self._work = None if done else self._desk.shell.spawn(partial(_work_between_keys, steps))

    def follow_cursor(self) -> None:
        self._screen.header.redraw()
        if self._shown is not None and self._shown.next_card != self._desk.document.next_card():
            if self._rest is not None:
                self._rest.cancel()
            self._rest = self._desk.shell.later(_CURSOR_REST, self.refresh)

    def follow_save(self) -> None:
        if self._shown is not None and self._shown.generation != self._desk.campaign.folding.generation:
            self.refresh()
        else:
            self._count_today()
            self.redraw_top()

    def redraw_top(self) -> None:
        screen = self._screen
        height = len(self._banner(self._desk.app.size.width - 2))
        screen.banner.display = height > 0
        screen.banner.set_height(height)
        screen.banner.redraw()
        screen.header.redraw()

    def _catch_up(self) -> Iterator[object]:
        """The sheets first, and then the marks on cards that no longer hold."""
        from journal_tui.journal.history.continuity import check

        desk = self._desk
        folding, chapter = desk.campaign.folding, desk.chapter.id
        many = len(desk.draft.cards) > _FEW_CARDS
        if many and self._shown is not None and self._shown.chapter != chapter:
            yield PAUSE  # the text first
        yield from folding.catch_up(chapter)
        if desk.closed:
            return
        if self._shown != self._point():
            self._show()
            self._shown = self._point()
        if (wanted := (folding.generation, chapter)) == self._checked:
            return
        cards = [entry for entry in desk.draft.cards.values() if entry.kind == "record"]
        records = (Placed(entry.id, entry.position, entry.record) for entry in cards)
        problems = {}
        if many:
            yield PAUSE
        for problem in check(desk.campaign, chapter, records, folding.opening(chapter)):
            if problem:
                problems[problem.entry] = problem.reasons
            if many:
                yield None
        self._checked = wanted if desk.draft.current else None
        if problems != self.problems:
            self.problems = problems
            desk.editor.redraw(scroll=False)

    def _point(self) -> _Point:
        desk = self._desk
        return _Point(
            desk.campaign.folding.generation, desk.chapter.id, desk.document.next_card(), desk.actor
        )

    def _show(self) -> None:
        from journal_tui.ui.desk.moment import Moment

        desk, screen = self._desk, self._screen
        desk.document.cards_locked = not desk.campaign.referee.game.editable_past
        before_now, self.moment = self.moment, Moment(desk)
        if before_now is None or before_now.hides_secrets != self.moment.hides_secrets:
            desk.editor.redraw(scroll=False)
        screen.sheet.set_titles(self.moment.title, self.moment.when)
        screen.ties.set_titles("Relationships", self.moment.when)
        for canvas in (screen.sheet, screen.moves, screen.ties):
            canvas.redraw()
        self.redraw_top()

    def _count_today(self) -> None:
        desk = self._desk
        self._today = tallies.today(desk.campaign.read)
        self._saved_words = desk.draft.words

    def _side(self, name: str, width: int, height: int) -> list[Row]:
        rows = self.moment.pane(name, width) if self.moment else []
        if len(rows) > height:
            key = self._desk.app.key_for({"moves": "move", "ties": "relationships"}.get(name, name))
            rows[height - 1 :] = [[(f"… {key} shows all", "quiet")]]
        return rows

    def _side_clicked(self, name: str, _x: int, y: int) -> None:
        offers = self.moment.listed_offers if self.moment and name == "moves" else []
        if y < min(len(offers), self._screen.moves.size.height - 1):
            self._desk.app.run_handler("play.moves:play_offer", offers[y])
        else:
            self._desk.app.run_command({"moves": "move", "ties": "relationships"}.get(name, name))

    def _word_counts(self) -> list[Span]:
        today = f" · {self.words_today:,} today" if self.moment and self.words_today else ""
        return [(counted(self._desk.document.words, "word") + today, "quiet")]

    def _header(self, width: int) -> Row:
        desk = self._desk
        saved = ("NOT SAVED", "bad bold") if desk.autosave.trouble else ("saved", "quiet")
        if desk.autosave.pending and not desk.autosave.trouble:
            saved = ("…    ", "quiet")
        right = [*self.counts(), (" · ", "quiet"), saved]
        title = desk.chapter.title
        chapter = [(chapter_number(self._number, title) if self._number else "", "quiet"), (title, "bold")]
        whole = [(desk.campaign.name, "title"), (" › ", "quiet"), *chapter]
        return spread(whole if row_width([*whole, *right]) < width else chapter, right, width)

    def _banner(self, width: int) -> list[Row]:
        rows: list[Row] = []
        if trouble := self._desk.autosave.trouble:
            rows += wrapped(f"Not saved: {trouble} Trying again.", width, "bad bold")
        for text, look in self.notices.values():
            rows += wrapped(text, width, look)
        if not self.hidden:
            if self.folded:
                rows += self.moment.strip(width) if self.moment else [[], []]
            if self.moment and self.moment.status:
                rows.append([(self.moment.status, "accent")])
        return rows + wrapped(self.prompt, width, "warning italic")[:2] if self.prompt else rows


async def _work_between_keys(steps: Iterator[object]) -> None:
    await asyncio.sleep(_PAINT_FIRST)
    while not work_for(SLICE, steps):
        await asyncio.sleep(0.001)
