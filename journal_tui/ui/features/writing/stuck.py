"""“Stuck?”: a prompt above the text, and another with each press."""

from random import Random
from weakref import WeakKeyDictionary

from journal_tui.journal.writing.prompts import prompts
from journal_tui.ui.desk.desk import Desk

_waiting: WeakKeyDictionary[Desk, tuple[object, list[str]]] = WeakKeyDictionary()
"""The prompts not yet shown, and the state of the story that they came from."""


async def offer_prompt(desk: Desk) -> None:
    campaign = desk.campaign
    state = (desk.chapter.id, desk.actor, campaign.row.play_version, desk.document.next_card())
    made_for, waiting = _waiting.get(desk, (None, []))
    if made_for != state or not waiting:
        waiting = prompts(campaign, desk.state(), desk.chapter.id, desk.actor, Random())
        _waiting[desk] = state, waiting
    desk.notices.set_prompt(waiting.pop(0))
    desk.say(f"{desk.key_for('stuck')} offers another. Esc puts it away.", "quiet")
