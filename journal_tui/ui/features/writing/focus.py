"""How the text is shown: alone or among the panes, and with how much of its cards."""

from journal_tui.prose.blocks import CardMode
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.panes.panes import Panes
from journal_tui.ui.settings.choices import CARD_MODES
from journal_tui.ui.shell.shell import Shell

_NEXT_MODE: dict[CardMode, CardMode] = {"full": "folded", "folded": "hidden", "hidden": "full"}


async def toggle_focus(panes: Panes, shell: Shell) -> None:
    panes.set_focus_mode(not panes.focus_mode)
    if panes.focus_mode:
        key = shell.key_for
        shell.say(f"{key('focus')} leaves focus mode. {key('move')} still plays a move.", "quiet")


async def cycle_cards(desk: Desk) -> None:
    mode = desk.editor.card_mode = _NEXT_MODE[desk.editor.card_mode]
    desk.say(f"Roll cards are {'shown ' if mode == 'full' else ''}{CARD_MODES[mode]}.")
