"""The lines above the text: trouble, notices, the game's status and a prompt."""

from collections.abc import Callable

from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.events import CampaignChanged, MomentChanged, NoticesChanged, SaveFailed
from journal_tui.ui.drawing.canvas import Canvas
from journal_tui.ui.drawing.rows import StyledRow, at_most, wrapped


class Banner:
    def __init__(self, desk: Desk, canvas: Canvas, resized: Callable[[], None]) -> None:
        self.height = 0
        self.with_game = True
        self.with_strip = False
        """It stands in for the side panes."""
        self.with_ties = False
        self.with_plan = False
        self._plan_row = -1
        self._desk, self._canvas, self._resized = desk, canvas, resized
        canvas.draw = lambda width, _height: self._rows(width)
        canvas.clicked = lambda _x, y: desk.shell.run("plan" if y == self._plan_row else "sheet")
        desk.events.after((NoticesChanged, MomentChanged, CampaignChanged, SaveFailed), self.redraw)

    def redraw(self) -> None:
        height = len(self._rows(self._desk.shell.size.width - 2))
        self._canvas.display = height > 0
        self._canvas.set_height(height)
        self._canvas.redraw()
        if height != self.height:
            self.height = height
            self._resized()

    def _rows(self, width: int) -> list[StyledRow]:
        desk, moment = self._desk, self._desk.game.moment
        rows: list[StyledRow] = []
        self._plan_row = -1
        if trouble := desk.autosave.trouble:
            rows += wrapped(f"Not saved: {trouble} Trying again.", width, "bad bold")
        if desk.campaign.audience.players and self.with_game:
            rows.append([(f"Player-safe screen · {desk.key_for('player_safe')} ends it", "good")])
        for text, look in desk.notices.lasting.values():
            rows += wrapped(text, width, look)
        if self.with_strip and moment is None:
            rows += [[]] * (1 + self.with_ties)
        elif self.with_strip and moment is not None:
            from journal_tui.ui.panes.strip import strip

            rows += strip(moment, desk.key_for, width, self.with_ties)
        if self.with_game and moment and moment.status:
            rows += at_most(wrapped(moment.status, width, "accent"), 2, width)
        if self.with_plan and desk.chapter.has_plan:
            from journal_tui.ui.panes.plan import plan_line

            keys = (
                desk.shell.name_key(key) if (key := desk.shell.key_of(name)) else ""
                for name in ("tick_beat", "plan")
            )
            self._plan_row = len(rows)
            rows.append(plan_line(desk.chapter, next(keys), next(keys), width))
        if prompt := desk.notices.prompt:
            rows += at_most(wrapped(prompt, width, "warning italic"), 2, width)
        return rows
