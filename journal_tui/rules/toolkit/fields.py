"""Where the toolkit keeps its state, and how the panes show it.

Clocks, tracks and threads are lists on `GAME`, and belongings a list on their owner. Each item has an
"id" and a "name". Those on `GAME` have the "who" that began them, if any, and a clock or track a "size".
"""

from collections import Counter

from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.views import LooseEnd, SheetRow, Tone
from journal_tui.story.changes import StoredItem
from journal_tui.story.world import GAME, TIME

CLOCKS, TRACKS, THREADS, BELONGINGS = ("clocks", "tracks", "threads", "belongings")


def progress_key(meter: StoredItem) -> str:
    """A field of its own, so that ticks still add up after the past is edited."""
    return f"progress/{meter['id']}"


def due_key(clock: StoredItem) -> str:
    return f"due/{clock['id']}"


def _due(state: GameState, meter: StoredItem) -> str:
    if not state.world.get(GAME, due_key(meter)) or progress(state, meter) >= meter["size"]:
        return ""
    from journal_tui.chronology.calendars import calendar_of
    from journal_tui.chronology.times import StoryTime

    due = StoryTime.of(state.world.get(GAME, due_key(meter)))
    return f"due {due.words(calendar_of(state.library), short=True)}"


def age_rows(state: GameState, who: str) -> list[SheetRow]:
    if who not in state.cast or TIME not in state.world.fields(GAME):
        return []
    from journal_tui.chronology.calendars import calendar_of
    from journal_tui.chronology.time_phrases import age_of
    from journal_tui.chronology.times import time_in

    age = age_of(state.cast[who].facts, time_in(state.world), calendar_of(state.library))
    return [] if age is None else [SheetRow("Age", str(age) if age >= 0 else "not yet born")]


def progress(state: GameState, meter: StoredItem) -> int:
    return state.world.number(GAME, progress_key(meter))


def progress_text(state: GameState, meter: StoredItem) -> str:
    return f"{progress(state, meter)}/{meter['size']}"


def sheet_rows(state: GameState, who: str) -> list[SheetRow]:
    rows = []
    if owned := Counter(item["name"] for item in state.world.items(who, BELONGINGS)):
        rows.append(SheetRow("Belongings"))
        rows += [SheetRow(name, f"×{count}", BELONGINGS) for name, count in owned.items()]
    for kind in (CLOCKS, TRACKS) if who == GAME or state.is_pc(who) else ():
        if meters := state.world.items(GAME, kind):
            rows.append(SheetRow(kind.capitalize()))
            for meter in meters:
                rows.append(_meter_row(state, meter))
                rows += [SheetRow("", due, tone="quiet")] if (due := _due(state, meter)) else []
    return rows


def _meter_row(state: GameState, meter: StoredItem) -> SheetRow:
    filled, size = progress(state, meter), meter["size"]
    tone: Tone = "accent" if filled >= size else "plain"
    return SheetRow(meter["name"], progress_text(state, meter), meter=(filled, size), tone=tone)


def open_ends(state: GameState) -> list[LooseEnd]:
    ends = []
    for kind in (THREADS, CLOCKS, TRACKS):
        for item in state.world.items(GAME, kind):
            how = "" if kind == THREADS else f" {progress_text(state, item)}, {_due(state, item)}"
            ends.append(LooseEnd(item.get("who") or GAME, kind[:-1], item["name"] + how.removesuffix(", ")))
    return ends
