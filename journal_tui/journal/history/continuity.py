"""Records that no longer hold, because the past before them has been edited."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from journal_tui.errors import Refusal
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.folding import Placed
from journal_tui.story.changes import Add, Change, Put, Set
from journal_tui.story.records import AGAINST_THE_RULES, Record, Roll, fill_mentions
from journal_tui.story.world import World

if TYPE_CHECKING:
    from journal_tui.rules.interface.play import Play


class Problem(NamedTuple):
    chapter: int
    entry: int
    title: str
    reasons: list[str]
    """Plain sentences. Like the title, they may hold mentions."""

    def describe(self, campaign: Campaign) -> str:
        text = fill_mentions(f"{self.title}: {' '.join(self.reasons)}", campaign.name_of)
        return f"“{campaign.chapter(self.chapter).title}”: {text}"


def report(campaign: Campaign) -> list[str]:
    """A line for each problem on every branch, in reading order."""
    return [problem.describe(campaign) for problem in in_reading_order(campaign, scan(campaign))]


def scan(campaign: Campaign) -> Iterator[Problem | None]:
    """Every problem, in one pass over the tree. A None is a chance to attend to something else."""
    for chapter, world in campaign.folding.sweep():
        yield from check(campaign, chapter, campaign.folding.read_records(chapter), world)


def in_reading_order(campaign: Campaign, found: Iterable[Problem | None]) -> list[Problem]:
    problems = list(filter(None, found))
    order = campaign.tree.reading_order() if problems else {}
    return sorted(problems, key=lambda problem: order[problem.chapter])


def check(
    campaign: Campaign, chapter: int, records: Iterable[Placed], world: World
) -> Iterator[Problem | None]:
    """Folds a chapter's records into `world`, judging each on the way.

    A bonus for the next roll is held against the first roll that misses it, as mending that one uses it up.
    """
    told: set[tuple[str, str]] = set()
    for index, (entry, _, record) in enumerate(records):
        if record.relies and (broken := {(each.who, each.key) for each in world.broken(record)} - told):
            if found := reasons(campaign, world, record):
                fields = campaign.referee.game.rules.fields
                told |= {(who, key) for who, key in broken if key in fields and fields[key].next_roll}
            yield Problem(chapter, entry, record.title, found) if found else None
        elif index % 50 == 49:
            yield None
        world.apply(record)
    yield None


def reasons(campaign: Campaign, world: World, record: Record) -> list[str]:
    """Why a record doesn't hold in this world. An action that would come out the same still holds."""
    broken = list(world.broken(record))
    outcome = ""
    if any(reliance.modifier for reliance in broken) and (now := _replayed(campaign, world, record)):
        outcome = _roll_difference(record, now.scene.record)
        if not outcome and all(reliance.modifier for reliance in broken):
            outcome = _other_difference(record, now)
        if not outcome:
            broken = [reliance for reliance in broken if not reliance.modifier]
    whys = "; ".join(dict.fromkeys(reliance.why for reliance in broken))
    return [f"No longer so: {whys}.", *([outcome] if outcome else [])] if broken else []


def _replayed(campaign: Campaign, world: World, record: Record) -> "Play | None":
    """The action with the same dice in this world, at least as far as its roll. New offers are declined."""
    from journal_tui.journal.history.replaying import Replay, overriding, replayable

    if not replayable(record):
        return None
    try:
        replay = Replay(campaign, world, overriding(record))
        while (waiting := replay.advance()) is not None and waiting.optional:
            replay.play.answer(None)
    except Refusal:
        return None
    return replay.play if waiting is None or replay.play.scene.record.roll is not None else None


def _other_difference(old: Record, play: "Play") -> str:
    """What else would change, where the roll wouldn't."""
    now, told = play.scene.record, {line.text for line in old.lines}
    fresh = [line.text for line in now.lines if line.text not in told and line.role != "prompt"]
    if barred := [text for text in fresh if text.startswith(AGAINST_THE_RULES) and not old.request.override]:
        return f"The rules would now say no: {barred[0].removeprefix(AGAINST_THE_RULES)}"
    if play.question is not None:
        return f"It would now ask: {play.question.prompt}"
    if _deeds(old) == _deeds(now):
        return ""
    return (
        f"It would now be: {'; '.join(fresh)}." if fresh else "It would now change the sheet in another way."
    )


def _deeds(record: Record) -> set[tuple[object, ...]]:
    """Its changes, without the values that they replaced or the suggestions that it cleared away."""
    return {(change.who, change.key, _deed(change)) for change in record.changes if change.key != "may"}


def _deed(change: Change) -> str:
    match change:
        case Add():
            return f"add {change.amount}"
        case Set():
            return f"set {change.new!r}"
        case Put():
            return f"put {change.item['id']}"
    return f"drop {change.item_id}"


def _roll_difference(old: Record, now: Record) -> str:
    if old.roll is None or now.roll is None:
        before, after = ([line.text for line in each.lines if line.role == "dice"] for each in (old, now))
        return "" if before == after else f"It would now be: {'; '.join([now.title, *after])}."
    if old.roll.sides != now.roll.sides:
        dice = " ".join(f"d{sides}" for sides in now.roll.sides)
        return f"It would now roll {dice}; the same faces give {_outcome(now.roll, old.roll)}."
    if (old.roll.modifier, old.roll.total, old.roll.result) == (
        now.roll.modifier,
        now.roll.total,
        now.roll.result,
    ):
        return ""
    return f"The same dice would now give {_outcome(now.roll, old.roll)}."


def _outcome(now: Roll, old: Roll) -> str:
    def figures(roll: Roll) -> str:
        result = f", {roll.result.replace('_', ' ').replace('-', ' ')}" if roll.result else ""
        return f"modifier {roll.modifier:+}, total {roll.total}{result}"

    return f"{figures(now)} (was {figures(old).removeprefix('modifier ')})"
