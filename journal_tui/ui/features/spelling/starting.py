"""Starting the spelling check well after the first paint, and only on a real screen."""

from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.events import RightClicked
from journal_tui.ui.shell.events import PreferencesChanged

_DELAY = 1.5


def start(desk: Desk) -> None:
    shell = desk.shell

    def check() -> None:
        if shell.preferences.spelling and not desk.closed and not shell.app.is_headless:
            from journal_tui.ui.features.spelling.checker import checker_of

            checker_of(desk)

    def correct(event: RightClicked) -> None:
        if shell.preferences.spelling and not event.text.document.on_card:
            shell.run_handler("spelling.correcting:correct_clicked_word")

    shell.later(_DELAY, check)
    desk.events.after(PreferencesChanged, check)
    desk.events.on(RightClicked, correct)
