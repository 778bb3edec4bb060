"""The calendar by which a story's days are named: ours, or the writer's own."""

import calendar
import re
from collections.abc import Mapping
from datetime import date
from typing import Any, NamedTuple

from msgspec import Struct, convert

from journal_tui.errors import Refusal
from journal_tui.prose.text import clean_line

CALENDAR = "calendar"
"""The campaign's setting. Without it, the calendar is ours."""
MOST_MONTHS, LONGEST_MONTH = 100, 1000

_MONTHS = "January February March April May June July August September October November December"
_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_DAYS_IN_400_YEARS = 146_097
_MONTH_AND_LENGTH = re.compile(r"(.*?\D)[\s:=]*(\d{1,9})(?: days?)?")


class Date(NamedTuple):
    year: int
    month: int
    day: int


class Calendar(Struct, frozen=True, omit_defaults=True):
    months: tuple[str, ...] = tuple(_MONTHS.split())
    lengths: tuple[int, ...] = ()
    """Without them, ours, with its leap years. Our years repeat after 400, in both directions."""
    weekdays: tuple[str, ...] = tuple(_WEEKDAYS.split())
    era: str = ""

    def length(self, year: int, month: int) -> int:
        return (
            self.lengths[month - 1] if self.lengths else calendar.monthrange((year - 1) % 400 + 1, month)[1]
        )

    def nearest(self, wanted: Date) -> Date:
        """For a day that isn't there: a month on from the 31st, or after the calendar was changed."""
        month = min(wanted.month, len(self.months))
        return Date(wanted.year, month, min(wanted.day, self.length(wanted.year, month)))

    def number(self, wanted: Date) -> int:
        """Days since the first of year 1, which is also the first day of a week."""
        year, month, day = self.nearest(wanted)
        if self.lengths:
            return (year - 1) * sum(self.lengths) + sum(self.lengths[: month - 1]) + day - 1
        cycles, year = divmod(year - 1, 400)
        return cycles * _DAYS_IN_400_YEARS + date(year + 1, month, day).toordinal() - 1

    def date(self, number: int) -> Date:
        if not self.lengths:
            cycles, day = divmod(number, _DAYS_IN_400_YEARS)
            found = date.fromordinal(day + 1)
            return Date(found.year + 400 * cycles, found.month, found.day)
        year, day = divmod(number, sum(self.lengths))
        month = 0
        while day >= self.lengths[month]:
            day, month = day - self.lengths[month], month + 1
        return Date(year + 1, month + 1, day + 1)

    def months_on(self, start: Date, months: int) -> Date:
        years, month = divmod(start.month - 1 + months, len(self.months))
        return self.nearest(Date(start.year + years, month + 1, start.day))

    def words(self, day: Date, short: bool = False) -> str:
        month = self.months[day.month - 1]
        month = month[:3] if short and not self.lengths else month
        return f"{day.day} {month} {day.year} {self.era}".rstrip()

    def weekday(self, number: int, short: bool = False) -> str:
        name = self.weekdays[number % len(self.weekdays)] if self.weekdays else ""
        return name[:3] if short and self.weekdays == OURS.weekdays else name

    @property
    def typed_months(self) -> str:
        """As `read_calendar` takes them."""
        return ", ".join(f"{name} {length}" for name, length in zip(self.months, self.lengths, strict=False))


OURS = Calendar()


def calendar_of(settings: Mapping[str, Any]) -> Calendar:
    return convert(settings[CALENDAR], Calendar) if settings.get(CALENDAR) else OURS


def read_calendar(months: str, weekdays: str, era: str) -> Calendar:
    """From lists such as “Frost 30, Thaw 28”. With no months ours are meant, and with them our weekdays."""
    names, lengths = [], []
    for part in _parts(months):
        if not (found := _MONTH_AND_LENGTH.fullmatch(part)):
            raise Refusal(f"Give “{part}” its number of days, as in “Frost 30, Thaw 28”.")
        names.append(found[1].strip(" :="))
        lengths.append(int(found[2]))
        if not 1 <= lengths[-1] <= LONGEST_MONTH:
            raise Refusal(f"{names[-1]} can't have {lengths[-1]:,} days: a month has 1 to {LONGEST_MONTH:,}.")
    days = _parts(weekdays) or ([] if names else list(OURS.weekdays))
    _require_distinct([*(names or OURS.months), *days])
    return Calendar(tuple(names) or OURS.months, tuple(lengths), tuple(days), clean_line(era))


def _parts(text: str) -> list[str]:
    parts = [part for part in map(clean_line, re.split("[,;\n]", text)) if part]
    if len(parts) > MOST_MONTHS:
        raise Refusal(f"A calendar can have {MOST_MONTHS} months, and as many days in a week.")
    return parts


def _require_distinct(names: list[str]) -> None:
    folded = [name.casefold() for name in names]
    for name in names:
        if not name[:1].isalpha() or any(map(str.isdigit, name)):
            raise Refusal(f"“{name}” must start with a letter and have no digits, or dates couldn't be read.")
        if folded.count(name.casefold()) > 1:
            raise Refusal(f"Two months or days are called “{name}”.")
