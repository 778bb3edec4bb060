"""The `time` action, and what follows from the time: clocks that fall due."""

from collections.abc import Iterator
from typing import Any

from journal_tui.chronology.calendars import calendar_of
from journal_tui.chronology.time_phrases import EXAMPLES, Passing, age_of, read_time
from journal_tui.chronology.times import HOURS, SINCE, StoryTime, time_in
from journal_tui.errors import Refusal
from journal_tui.rules.interface.questions import Text
from journal_tui.rules.interface.scene import Asking, Scene
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.toolkit.fields import CLOCKS, due_key, progress, progress_key
from journal_tui.story.changes import StoredItem
from journal_tui.story.world import GAME, TIME

_NEVER = "never"


def _now(state: GameState) -> StoryTime:
    return time_in(state.world) or StoryTime()


def _ask(scene: Scene, key: str, prompt: str, note: str) -> Asking[Passing | None]:
    """None if a clock is never to fall due."""
    now, calendar = _now(scene), calendar_of(scene.library)

    def read(typed: str) -> Passing | None:
        return None if key != "when" and typed.casefold() == _NEVER else read_time(typed, now, calendar)

    def checked(typed: str) -> str:
        read(typed)
        return typed

    notes = (f"It is {now.words(calendar)}", note)
    return read((yield Text(id=key, prompt=prompt, notes=notes, read=checked)))


def _rely_on_the_time(scene: Scene) -> None:
    why = f"it was {_now(scene).words(calendar_of(scene.library))}"
    for key in (SINCE, TIME):
        scene.rely(GAME, key, "is", why, scene.world.get(GAME, key), modifier=True)


def pass_time(scene: Scene) -> Asking[None]:
    passing = yield from _ask(scene, "when", "When is it now?", f"Such as {EXAMPLES}")
    assert passing is not None
    now, to, calendar = _now(scene), passing.to, calendar_of(scene.library)
    waiting = list(_waiting_clocks(scene))
    if passing.depends or waiting:
        _rely_on_the_time(scene)
    scene.title(passing.words)
    if passing.relative:
        scene.add(GAME, TIME, to.minutes - now.minutes)
    else:
        scene.set(GAME, SINCE, to.fields[SINCE])
        scene.set(GAME, TIME, to.minutes)
    if to.hours != now.hours or not passing.relative:
        scene.set(GAME, HOURS, to.fields[HOURS])
    for clock, due in waiting:
        if to.since and not due.since:  # the story's first date names the day that it is
            due = to.later(due.minutes - now.minutes)._replace(hours=due.hours)
            scene.set(GAME, due_key(clock), due.fields)
        if to.instant(calendar) >= due.instant(calendar):
            scene.add(GAME, progress_key(clock), clock["size"], 0, clock["size"])
            scene.say(f"{clock['name']} falls due", "brief")
            scene.say("Time is up. What happens?", role="prompt")


def _waiting_clocks(state: GameState) -> Iterator[tuple[StoredItem, StoryTime]]:
    for clock in state.world.items(GAME, CLOCKS):
        if (due := state.world.get(GAME, due_key(clock))) and progress(state, clock) < clock["size"]:
            yield clock, StoryTime.of(due)


def set_due(scene: Scene, clock: StoredItem) -> Asking[None]:
    prompt = f"When does {clock['name']} fall due?"
    passing = yield from _ask(scene, "due", prompt, f"Such as +3 days, a date, or {_NEVER}")
    now, calendar = _now(scene), calendar_of(scene.library)
    if passing is None:
        scene.set(GAME, due_key(clock), None)
        scene.say("It no longer falls due")
        return
    due = passing.to
    if due.since and not now.since:
        raise Refusal("The story has no date yet. Give it one with /time, or say how long, as in +3 days.")
    if due.instant(calendar) <= now.instant(calendar):
        raise Refusal(f"{due.words(calendar)} isn't ahead: it is {now.words(calendar)}.")
    if passing.relative or passing.depends:
        _rely_on_the_time(scene)
    scene.set(GAME, due_key(clock), due.fields)
    scene.say(f"Falls due: {due.words(calendar)}")


def time_json(state: GameState) -> dict[str, Any]:
    now, calendar = _now(state), calendar_of(state.library)
    date = now.date(calendar)
    ages = {state.name(who): age_of(state.cast[who].facts, now, calendar) for who in state.present()}
    return {
        "text": now.words(calendar),
        "date": date and date._asdict(),
        "ages": {name: age for name, age in ages.items() if age is not None},
    }
