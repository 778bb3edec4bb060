"""A chapter's plan: opening it, and its beats."""

from journal_tui.errors import Refusal
from journal_tui.journal.notebook import plans
from journal_tui.journal.notebook.plans import Beat
from journal_tui.prose.text import clean_line
from journal_tui.story.rows import Chapter
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.features.cast.page_edits import attempt
from journal_tui.ui.panes.panes import Panes
from journal_tui.ui.panes.plan import beat_row
from journal_tui.ui.shell.dialogs.form import text_prompt
from journal_tui.ui.shell.dialogs.list_writer import ListWriter
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker

_STEPS = {"shift+up": -1, "shift+down": 1}
_KEYS = {"tab": "tick", "f2": "reword", "shift+up": "earlier", "shift+down": "later", "delete": "remove"}


async def show_plan(desk: Desk, panes: Panes, chapter: Chapter | None = None) -> None:
    """From inside the plan, the same key goes back to the chapter."""
    key, reference = str((chapter or desk.chapter).id), panes.reference
    inside = reference.subject if reference and reference.has_keyboard else None
    if reference and inside and inside.address == ("plan", key) and chapter is None:
        reference.give_keyboard(False)
    else:
        await desk.shell.perform("page", key, "plan")


async def tick_next(desk: Desk) -> None:
    waiting = [(at, beat) for at, beat in enumerate(plans.read_beats(desk.chapter.beats)) if not beat.done]
    if not waiting:
        raise Refusal(f"No beat is waiting. {desk.key_for('plan')} opens this chapter's plan.")
    tick(desk, desk.chapter.id, *waiting[0])
    last = "" if waiting[1:] else " That was the last beat."
    desk.say(f"Ticked off “{waiting[0][1].text}”.{last}", "good")


def tick(desk: Desk, chapter: int, at: int, beat: Beat) -> None:
    plans.change_beat(desk.campaign, chapter, at, beat, beat._replace(done=not beat.done))


async def edit_beats(desk: Desk, chapter: Chapter | None = None) -> None:
    campaign, key = desk.campaign, (chapter or desk.chapter).id
    empty = "Type what is to happen, with Enter after each beat."
    undoing = desk.shell.undo_keys
    picker: Picker[tuple[int, Beat]] = Picker("", [], keys=_KEYS | dict.fromkeys(undoing, ""), empty=empty)

    def fill(at: int) -> None:
        row = campaign.chapter(key)
        picker.title = " · ".join(filter(None, [f"Beats of “{row.title}”", plans.progress(row)]))
        picker.index = at
        picker.fill([ListItem(pair, beat_row(pair[1])) for pair in enumerate(plans.read_beats(row.beats))])

    def add(line: str) -> None:
        at = picker.index + 1 if picker.items else 0
        fill(at + plans.add_beats(campaign, key, line, at) - 1)

    at = len(plans.read_beats(campaign.chapter(key).beats))
    while True:
        fill(at)
        picked = await desk.show(ListWriter(picker, "A new beat, after the highlighted one", add))
        if picked is None:
            return
        if picked.key in undoing:
            await attempt(desk, desk.shell.perform(undoing[picked.key]))
            if key not in campaign.tree:
                return
        elif picked.value is not None:
            moved = await attempt(desk, _change(desk, key, picked.key, *picked.value))
            at = picked.value[0] if moved is None else moved


async def _change(desk: Desk, chapter: int, pressed: str, at: int, beat: Beat) -> int:
    """Says where the beat is now."""
    campaign = desk.campaign

    def reword(text: str) -> str:
        plans.change_beat(campaign, chapter, at, beat, beat._replace(text=clean_line(text)) if text else None)
        return text

    if pressed in _STEPS:
        return plans.move_beat(campaign, chapter, at, beat, _STEPS[pressed])
    if pressed == "tab":
        tick(desk, chapter, at, beat)
    elif pressed == "f2":
        await desk.show(text_prompt("Beat", "Words", reword, beat.text))
    else:
        reword("")
        desk.say_done("Removed.")
    return at
