"""A desk's panes together: which are in view, and how the text is shown among them."""

from typing import TYPE_CHECKING

from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.events import MomentChanged
from journal_tui.ui.panes.banner import Banner
from journal_tui.ui.panes.header import Header
from journal_tui.ui.panes.screen import THREE_COLUMNS_FROM, MainScreen
from journal_tui.ui.shell.events import PreferencesChanged, ScreenResized

if TYPE_CHECKING:
    from journal_tui.ui.panes.side_pane import SidePane


class Panes:
    def __init__(self, desk: Desk, screen: MainScreen) -> None:
        self.focus_mode = False
        """The text stands alone."""
        self._desk, self._screen = desk, screen
        self._header, self._banner = Header(desk, screen.header), Banner(desk, screen.banner)
        self._sides: list[SidePane] = []
        desk.events.after(MomentChanged, self._show_moment)
        desk.events.after(ScreenResized, self.arrange)
        desk.events.after(PreferencesChanged, self._follow_preferences)
        desk.shell.footer.borrowers.append(lambda: [] if self.focus_mode else None)
        self._follow_preferences()

    def set_focus_mode(self, on: bool) -> None:
        self.focus_mode = on
        self._follow_preferences()

    def arrange(self) -> None:
        shell, focus = self._desk.shell, self.focus_mode
        narrow = shell.size.width < THREE_COLUMNS_FROM
        focus_width = shell.preferences.focus_width if focus else 0
        self._screen.arrange_panes(shell.size.width, True, not (focus or narrow), focus_width)
        self._header.blank = focus
        self._banner.with_game, self._banner.with_strip = not focus, narrow and not focus
        self._banner.redraw()
        self._screen.header.redraw()

    def _follow_preferences(self) -> None:
        preferences, editor = self._desk.shell.preferences, self._screen.editor
        editor.keys = preferences.editor_keys()
        editor.smart_punctuation = preferences.smart_punctuation
        editor.typewriter = self.focus_mode or preferences.typewriter
        editor.card_mode = preferences.focus_cards if self.focus_mode else preferences.cards
        self.arrange()

    def _show_moment(self) -> None:
        """The side panes need the rules, so they come after the first paint."""
        from journal_tui.ui.panes.moves import MovesPane
        from journal_tui.ui.panes.sheet import SheetPane
        from journal_tui.ui.panes.ties import TiesPane

        desk, screen, moment = self._desk, self._screen, self._desk.game.moment
        assert moment is not None
        self._sides = self._sides or [
            SheetPane(desk, screen.sheet, moment),
            MovesPane(desk, screen.moves, moment),
            TiesPane(desk, screen.ties, moment),
        ]
        for pane in self._sides:
            pane.show(moment)
