"""How the text is shown: alone or among the panes, and with how much of its cards."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from journal_tui.prose.blocks import CardMode
    from journal_tui.ui.desk import Desk

_NEXT_MODE: "dict[CardMode, CardMode]" = {"full": "folded", "folded": "hidden", "hidden": "full"}


def follow_preferences(desk: "Desk") -> None:
    """Keeps the settings file's first mistake above the text, until it is mended."""

    def show() -> None:
        mistakes, notices = desk.app.preferences.mistakes, desk.panes.notices
        if mistakes:
            more = f" ({len(mistakes) - 1} more in Settings.)" * (len(mistakes) > 1)
            notices["settings"] = mistakes[0] + more, "warning"
        if mistakes or notices.pop("settings", None):
            desk.panes.redraw_top()

    desk.preference_hooks.append(show)
    show()


async def toggle_focus(desk: "Desk") -> None:
    desk.panes.hidden = not desk.panes.hidden
    desk.app.apply_preferences()
    if desk.panes.hidden:
        key = desk.app.key_for
        desk.say(f"{key('focus')} leaves focus mode. {key('move')} still plays a move.", "quiet")


async def cycle_cards(desk: "Desk") -> None:
    from journal_tui.ui.settings.choices import CARD_MODES

    mode = desk.editor.card_mode = _NEXT_MODE[desk.editor.card_mode]
    desk.say(f"Roll cards are {'shown ' * (mode == 'full')}{CARD_MODES[mode]}.")
