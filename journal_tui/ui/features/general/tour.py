"""The tour in the first sample: a line above the text that moves on as the writer does what it says."""

from contextlib import suppress
from typing import NamedTuple

from journal_tui.errors import StorageError
from journal_tui.journal.sample_marks import TOUR_STEP
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.events import CampaignChanged, KeyPressed
from journal_tui.ui.shell.events import CommandFinished

_TYPED, _PLAYED = "typed", "played"


class _Step(NamedTuple):
    done_by: str
    """A command's name, or one of the two events above."""
    text: str


_STEPS = (
    _Step(_TYPED, "This story is yours now. Type what Tess says next: it saves itself."),
    _Step(_PLAYED, "Will Fay help? Press {move}, then Enter to take the top move, and Enter to roll."),
    _Step("sheet", "The roll is part of the text, and the sheet has followed. See it with {sheet}."),
    _Step("undo_play", "^Z undoes typing. Play has its own undo: try {undo_play} ({redo_play} redoes)."),
    _Step("outline", "{outline} lists the chapters. Open an earlier one: the sheets go back too."),
    _Step("export", "{export} exports the story. Have a look at the preview."),
    _Step("palette", "Everything else is in {palette}. Type “campaigns” there to start your own."),
)


def guide(desk: Desk) -> None:
    campaign = desk.campaign
    words, played = desk.words_today.total, campaign.row.play_version

    def note(event: str) -> None:
        step = campaign.settings.get(TOUR_STEP)
        if step is not None and _STEPS[step].done_by == event:
            with suppress(StorageError):
                campaign.set_setting(TOUR_STEP, step + 1 if step + 1 < len(_STEPS) else None)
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
    desk.say(
        "The tour is over." if running else "There is no tour here: it comes with the first sample story."
    )


def _show(desk: Desk) -> None:
    step = desk.campaign.settings.get(TOUR_STEP)
    if step is None:
        desk.notices.take_down(TOUR_STEP)
    else:
        keys = {
            name: desk.key_for(name) for name in ("move", "redo_play", *(each.done_by for each in _STEPS[2:]))
        }
        text = _STEPS[step].text.format_map(keys)
        desk.notices.post(TOUR_STEP, f"Tour {step + 1}/{len(_STEPS)}: {text}", "good")
