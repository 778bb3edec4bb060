"""The notices that a desk may open with, and the key that puts them away."""

from pathlib import Path

from journal_tui.paths import data_folder
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.events import KeyPressed
from journal_tui.ui.shell.events import PreferencesChanged


def start(desk: Desk) -> None:
    def mention_mistakes() -> None:
        desk.notices.post_until_escape("settings", desk.shell.preferences.first_mistake())

    def put_away(event: KeyPressed) -> None:
        if event.key == "escape" and event.text is desk.text and not event.taken:
            event.taken = desk.notices.put_away()

    mention_mistakes()
    mention_leftovers(desk)
    desk.events.after(PreferencesChanged, mention_mistakes)
    desk.events.on(KeyPressed, put_away)


def editing_folder(desk: Desk) -> Path:
    """Where texts lie while the writer's own editor has them."""
    return data_folder() / "editing" / desk.campaign.row.uid


def mention_leftovers(desk: Desk) -> None:
    left = any(editing_folder(desk).glob("*/*.md"))
    text = f"Some text is still with your editor. {desk.key_for('outside_editor')} brings it back."
    desk.notices.post("outside editor", text if left else "")
