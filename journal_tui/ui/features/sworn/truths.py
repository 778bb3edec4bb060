"""Picking or rolling each of a setting's truths."""

from journal_tui.formats.datasworn.lore import Truth, TruthOption
from journal_tui.journal.sworn import truths
from journal_tui.journal.sworn.library import SwornExtras
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.rows import StyledRow, wrapped
from journal_tui.ui.shell.dialogs.form import text_prompt
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker

_ROLL, _OWN, _SKIP, _THE_REST = "roll", "own", "skip", "rest"
_OTHER_WAYS = {
    _ROLL: "Roll for it",
    _OWN: "Write my own",
    _SKIP: "Leave it open",
    _THE_REST: "Roll this one and all the rest",
}


async def settle_truths(desk: Desk) -> bool:
    """Those that have no page yet. False if the writer leaves with Esc."""
    campaign, every = desk.campaign, SwornExtras(desk.campaign).truths
    waiting = [truth for truth in every if truths.page_of(campaign, truth) is None]
    if not waiting:
        desk.say(f"Each truth has its page. {desk.key_for('cast')} lists them.")
    while waiting:
        truth, start = waiting[0], None
        picker = _picker(truth, f"Truth {every.index(truth) + 1} of {len(every)}: {truth.name}")
        while (picked := await desk.show(picker)) and picked.value == _ROLL:
            start = str(truth.options.index(truths.rolled(truth)))
            picker.fill(picker.items, start)
            picker.header = "The dice say this one. Enter takes it."
        if picked is None or picked.value is None:
            return False
        if picked.value == _THE_REST:
            with campaign.edit("rolling the truths"):
                for each in waiting:
                    truths.settle(campaign, each, truths.rolled(each))
            return True
        if picked.value == _OWN:
            if not (
                text := await desk.show(
                    text_prompt(truth.name, "", str, hint="Its page can take more later.")
                )
            ):
                continue
            truths.settle(campaign, truth, TruthOption("", text))
        elif picked.value != _SKIP:
            truths.settle(campaign, truth, truth.options[int(picked.value)])
        del waiting[0]
    return True


def _picker(truth: Truth, title: str) -> Picker[str]:
    def preview(key: str, width: int) -> list[StyledRow]:
        if not key.isdecimal():
            return wrapped(truth.question, width, "quiet")
        option = truth.options[int(key)]
        summary = wrapped(option.summary, width, "bold") if option.summary else []
        text = wrapped(
            option.text.replace("\n\n", "\n") + (" … (rolled for you)" if option.details else ""), width
        )
        return [
            *summary,
            *text,
            *(wrapped(f"Quest starter: {option.quest}", width, "quiet") if option.quest else []),
        ]

    items = [
        ListItem(str(number), each.summary or each.text.partition("\n")[0])
        for number, each in enumerate(truth.options)
    ]
    items += [ListItem(key, [(label, "accent")]) for key, label in _OTHER_WAYS.items()]
    return Picker(title, items, search=None, preview=preview, preview_rows=14, placement="full")
