"""What time it is in the story, as the records up to some point have it.

A date is set, and what passes after it is added, so both still mean the same after an edit of the past.
"""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from journal_tui.chronology.calendars import Calendar, Date
from journal_tui.story.world import GAME, TIME, World

DAY = 24 * 60
SINCE, HOURS = "time/since", "time/hours"
"""With `TIME`, the minutes since that date began: the campaign's fields that hold the time."""
PARTS_OF_DAY = {
    "midnight": 0,
    "dawn": 6,
    "morning": 8,
    "noon": 12,
    "afternoon": 14,
    "evening": 18,
    "night": 21,
}
"""The hour at which each begins."""

Hours = Literal["", "named", "exact"]


class StoryTime(NamedTuple):
    since: Date | None = None
    """Until a date is given, days are counted from the story's first."""
    minutes: int = 0
    hours: Hours = ""
    """How the time of day was last given, if at all."""

    @classmethod
    def of(cls, fields: Mapping[str, Any]) -> "StoryTime":
        since = fields.get(SINCE)
        return cls(Date(*since) if since else None, fields.get(TIME) or 0, fields.get(HOURS) or "")

    @property
    def fields(self) -> dict[str, Any]:
        return {SINCE: self.since and list(self.since), TIME: self.minutes, HOURS: self.hours or None}

    def instant(self, calendar: Calendar) -> int:
        """To compare with another that is dated, or undated, as this one is."""
        return (calendar.number(self.since) * DAY if self.since else 0) + self.minutes

    def date(self, calendar: Calendar) -> Date | None:
        return calendar.date(self.instant(calendar) // DAY) if self.since else None

    def later(self, minutes: int) -> "StoryTime":
        return self._replace(minutes=self.minutes + minutes)

    def words(self, calendar: Calendar, short: bool = False) -> str:
        day = self.instant(calendar) // DAY
        if self.since:
            told = f"{calendar.weekday(day, short)} {calendar.words(calendar.date(day), short)}".lstrip()
        else:
            told = f"Day {day + 1:,}" if day >= 0 else f"Day 1 less {-day:,}"
        return f"{told}, {self.time_of_day}" if self.hours else told

    @property
    def time_of_day(self) -> str:
        hour, minute = divmod(self.minutes % DAY, 60)
        if self.hours != "named":
            return f"{hour:02}:{minute:02}" if self.hours else ""
        if 0 < hour < PARTS_OF_DAY["dawn"]:
            return "night"
        return [name for name, begins in PARTS_OF_DAY.items() if begins <= hour][-1]


def time_in(world: World) -> StoryTime | None:
    """None in a story that keeps no time."""
    return StoryTime.of(world.fields(GAME)) if TIME in world.fields(GAME) else None
