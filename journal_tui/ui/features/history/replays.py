"""Playing a finished move again: with other dice, another choice, or in a branch of its own."""

from journal_tui.errors import Refusal
from journal_tui.journal.history import rewriting
from journal_tui.journal.history.replaying import (
    Asked,
    Decision,
    DicePlan,
    Replay,
    decisions,
    overriding,
    replayable,
)
from journal_tui.rules.interface.play import Play
from journal_tui.rules.interface.questions import Choose, Who
from journal_tui.story.records import Record, fill_mentions
from journal_tui.story.rows import Entry
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.features.history.consequences import review
from journal_tui.ui.features.play.questions import ask
from journal_tui.ui.shell.dialogs.form import text_prompt
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker


async def mend(desk: Desk, entry: Entry) -> None:
    await _rewrite(desk, entry, "mending")


async def reroll(desk: Desk, entry: Entry) -> None:
    await _rewrite(desk, entry, "rerolling", "roll")


async def retype(desk: Desk, entry: Entry) -> None:
    await _rewrite(desk, entry, "retyping the dice of", "ask")


async def choose_again(desk: Desk, entry: Entry) -> None:
    if not (made := _decisions(desk, entry)):
        raise Refusal("That move left nothing to choose.")
    if asked := await _pick_decision(desk, made):
        await _rewrite(desk, entry, "choosing again in", reopen=asked)


async def what_if(desk: Desk, entry: Entry) -> None:
    """With another choice; where there was none, with other dice; failing that, without the card."""
    campaign, record, play = desk.campaign, entry.record, None
    if replayable(record) and not campaign.referee.is_fixed(record):
        if made := _decisions(desk, entry):
            asked = await _pick_decision(desk, made)
            if asked is None or (play := await _replay(desk, entry, "keep", asked)) is None:
                return
        elif record.roll is not None and (play := await _replay(desk, entry, "ask")) is None:
            return
    form = text_prompt(
        "New branch",
        "Title",
        lambda title: rewriting.branch_at(campaign, entry, title, play),
        f"{desk.chapter.title[:900]}: what if",
        "It forks just before the card. This chapter stays as it is.",
    )
    if branch := await desk.show(form):
        desk.reload()
        desk.open_chapter(branch.id)
        desk.say(f"You are on a new branch. {desk.key_for('outline')} shows both lines.")


async def _rewrite(
    desk: Desk, entry: Entry, verb: str, dice: DicePlan = "keep", reopen: Asked | None = None
) -> None:
    if play := await _replay(desk, entry, dice, reopen):
        await review(desk, rewriting.replaying(desk.campaign, entry, play, verb))


async def _replay(desk: Desk, entry: Entry, dice: DicePlan, reopen: Asked | None = None) -> Play | None:
    """The finished replay, or None if the writer gives up. Nothing is written."""
    world = rewriting.world_before(desk.campaign, entry)

    async def attempt(record: Record) -> Play | None:
        replay = Replay(desk.campaign, world, record, dice, reopen)
        while (question := replay.advance()) is not None:
            if not await ask(desk, replay, question, played=replay.reopened_answer(question)):
                return None
        return replay.play

    try:
        return await attempt(entry.record)
    except Refusal as refusal:
        if entry.record.request.override:
            raise
        Replay(desk.campaign, world, overriding(entry.record))  # refuses too, if it is more than "not now"
        if not await desk.shell.confirm("The rules now say no", str(refusal), "play it anyway"):
            return None
    return await attempt(overriding(entry.record))


def _decisions(desk: Desk, entry: Entry) -> list[Decision]:
    return decisions(desk.campaign, rewriting.world_before(desk.campaign, entry), entry.record)


async def _pick_decision(desk: Desk, made: list[Decision]) -> Asked | None:
    if len(made) == 1:
        return made[0].asked
    name_of = desk.campaign.name_of

    def answer(decision: Decision) -> str:
        question, given = decision.question, "nothing" if decision.answer is None else str(decision.answer)
        if isinstance(question, Choose):
            return next((option.label for option in question.options if option.id == given), given)
        return name_of(given) if isinstance(question, Who) and decision.answer else given

    items = [
        ListItem(
            each.asked,
            fill_mentions(each.question.prompt, name_of),
            fill_mentions(answer(each), name_of)[:32],
        )
        for each in made
    ]
    start = next((each.asked for each in made if isinstance(each.question, Choose)), None)
    picked = await desk.show(Picker("Which choice?", items, search=None, start=start, placement="bottom"))
    return picked.value if picked else None
