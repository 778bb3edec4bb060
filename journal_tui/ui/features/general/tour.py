"""The tour in a sample: a line above the text that moves on as the writer does what it says."""

import re
from contextlib import suppress
from typing import NamedTuple

from journal_tui.errors import StorageError
from journal_tui.journal.sample_marks import SAMPLE, TOUR_STEP
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.events import CampaignChanged, KeyPressed
from journal_tui.ui.shell.events import CommandFinished

_TYPED, _PLAYED = "typed", "played"
_KEY = re.compile(r"\{(\w+)\}")


class _Step(NamedTuple):
    done_by: str
    """A command's name, or one of the two events above."""
    text: str


_TOURS = {
    "boarbristle": (
        _Step(_TYPED, "This story is yours now. Type what Tess says next: it saves itself."),
        _Step(_PLAYED, "Will Fay help? {move}, then Enter for the top move, and Enter to roll."),
        _Step("sheet", "The roll is in the text, and the sheet has followed. {sheet} shows it."),
        _Step("undo_play", "^Z undoes typing. Play has its own undo: try {undo_play} ({redo_play} redoes)."),
        _Step("plan", "{plan} opens this chapter's plan. Esc brings you back."),
        _Step("cast", "{cast} is the notebook. Open a page, to keep it by the text."),
        _Step("outline", "{outline} lists the chapters. Open one: the sheets go back too."),
        _Step("export", "{export} exports the story. Have a look at the preview."),
        _Step("palette", "{palette} has the rest. Type “campaigns” for a heist, or your own story."),
    ),
    "forged-in-the-dark": (
        _Step(_PLAYED, "Can Pim talk him round? {move}, then an Action Roll with sway."),
        _Step(
            "choose_reference", "{choose_reference} keeps anything by the text. Try “museum”, or “action”."
        ),
        _Step("tick_beat", "Write what Pim decides, and tick it off the plan with {tick_beat}."),
    ),
}
"""By sample. Each step fits a line of 80 columns."""


def _steps(desk: Desk) -> tuple[_Step, ...]:
    """Those that are still to do."""
    step = desk.campaign.settings.get(TOUR_STEP)
    return () if step is None else _TOURS.get(desk.campaign.settings.get(SAMPLE, ""), ())[step:]


def guide(desk: Desk) -> None:
    campaign = desk.campaign
    words, played = desk.words_today.total, campaign.row.play_version

    def note(event: str) -> None:
        if (left := _steps(desk)) and left[0].done_by == event:
            with suppress(StorageError):
                campaign.set_setting(TOUR_STEP, campaign.settings[TOUR_STEP] + 1 if left[1:] else None)
            _show(desk)

    def stored() -> None:
        nonlocal played
        if campaign.row.play_version != played:
            played = campaign.row.play_version
            note(_TYPED)  # whoever plays at once needn't be told to type
            note(_PLAYED)
        elif desk.words_today.total >= words + 3:
            note(_TYPED)

    def open_paragraph(event: KeyPressed) -> None:
        """The first word typed must not run on from the sample's last."""
        document, character = event.text.document, event.character
        untouched = campaign.settings.get(TOUR_STEP) == 0 and not document.edits and not words
        at_end = document.cursor == len(document.tape) and document.current_line()
        if (
            untouched
            and event.text is desk.text
            and at_end
            and character
            and character.isprintable()
            and character != " "
        ):
            document.insert("\n\n")

    if TOUR_STEP in campaign.settings:
        desk.events.on(KeyPressed, open_paragraph)
        desk.events.after(CampaignChanged, stored)
        desk.events.on(CommandFinished, lambda command: note(command.name))
        _show(desk)


async def end_tour(desk: Desk) -> None:
    running = TOUR_STEP in desk.campaign.settings
    desk.campaign.set_setting(TOUR_STEP, None)
    _show(desk)
    desk.say("The tour is over." if running else "There is no tour here: it comes with the sample stories.")


def _show(desk: Desk) -> None:
    if not (left := _steps(desk)):
        desk.notices.take_down(TOUR_STEP)
    else:
        done, text = (
            desk.campaign.settings[TOUR_STEP],
            _KEY.sub(lambda name: desk.key_for(name[1]), left[0].text),
        )
        desk.notices.post(TOUR_STEP, f"Tour {done + 1}/{done + len(left)}: {text}", "good")
