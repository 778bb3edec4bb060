"""The calendar by which a story's days are named: ours, or the writer's own."""

import calendar
import re
from collections.abc import Mapping
from datetime import date
from itertools import pairwise
from typing import Any, NamedTuple

from msgspec import Struct, convert

from journal_tui.errors import Refusal
from journal_tui.prose.text import clean_line

CALENDAR = "calendar"
"""The campaign's setting. Without it, the calendar is ours."""
MOST_MONTHS, LONGEST_MONTH = 100, 1000
MOST_LEAP_RULES, LONGEST_LEAP_CYCLE = 4, 100_000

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
    leap_month: int = 0
    """The one that is a day longer in a leap year of the writer's own calendar."""
    leap_every: tuple[int, ...] = ()
    """Years. Each after the first makes an exception to the one before, so ours would be 4, 100, 400."""

    def length(self, year: int, month: int) -> int:
        if not self.lengths:
            return calendar.monthrange((year - 1) % 400 + 1, month)[1]
        leaps = month == self.leap_month and self._leap_days(year) > self._leap_days(year - 1)
        return self.lengths[month - 1] + leaps

    def _leap_days(self, years: int) -> int:
        """In the first so many years; negative for those before them."""
        return sum((-1) ** nth * (years // every) for nth, every in enumerate(self.leap_every))

    def nearest(self, wanted: Date) -> Date:
        """For a day that isn't there: a month on from the 31st, or after the calendar was changed."""
        month = min(wanted.month, len(self.months))
        return Date(wanted.year, month, min(wanted.day, self.length(wanted.year, month)))

    def number(self, wanted: Date) -> int:
        """Days since the first of year 1, which is also the first day of a week."""
        year, month, day = self.nearest(wanted)
        if self.lengths:
            leap_days = self._leap_days(year if month > self.leap_month else year - 1)
            return (year - 1) * sum(self.lengths) + leap_days + sum(self.lengths[: month - 1]) + day - 1
        cycles, year = divmod(year - 1, 400)
        return cycles * _DAYS_IN_400_YEARS + date(year + 1, month, day).toordinal() - 1

    def date(self, number: int) -> Date:
        if not self.lengths:
            cycles, day = divmod(number, _DAYS_IN_400_YEARS)
            found = date.fromordinal(day + 1)
            return Date(found.year + 400 * cycles, found.month, found.day)
        cycle = max(self.leap_every, default=1)
        year = number * cycle // (cycle * sum(self.lengths) + self._leap_days(cycle)) + 1  # or very near it
        while (day := number - self.number(Date(year, 1, 1))) < 0:
            year -= 1
        month = 1
        while day >= (length := self.length(year, month)):
            day -= length
            year, month = year + (month == len(self.months)), month % len(self.months) + 1
        return Date(year, month, day + 1)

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

    @property
    def typed_weekdays(self) -> str:
        return "" if self.weekdays == OURS.weekdays and not self.lengths else ", ".join(self.weekdays)

    @property
    def typed_leap(self) -> str:
        if not self.leap_every:
            return ""
        first, *others = self.leap_every
        exceptions = (
            f", {'but every' if nth % 2 else 'not every'} {every}" for nth, every in enumerate(others)
        )
        return f"{self.months[self.leap_month - 1]} every {first} years{''.join(exceptions)}"


OURS = Calendar()


def calendar_of(settings: Mapping[str, Any]) -> Calendar:
    return convert(settings[CALENDAR], Calendar) if settings.get(CALENDAR) else OURS


def read_calendar(months: str, weekdays: str, era: str, leap: str = "") -> Calendar:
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
    leaps = _read_leap(clean_line(leap), names) if leap.strip() else (0, ())
    return Calendar(tuple(names) or OURS.months, tuple(lengths), tuple(days), clean_line(era), *leaps)


def _read_leap(text: str, months: list[str]) -> tuple[int, tuple[int, ...]]:
    """From “Thaw every 4 years, not every 100, but every 400”, or just “Thaw 4, 100, 400”."""
    if not months:
        raise Refusal("Our months have their leap years already. Give months of your own, or no leap day.")
    named = [name for name in months if re.match(rf"{re.escape(name)}(?![^\W\d])", text, re.IGNORECASE)]
    periods = tuple(int(digits[:10]) for digits in re.findall(r"\d+", text))
    if not named or not periods:
        raise Refusal(f"Say which month has the leap day and how often, as in “{months[-1]} every 4 years”.")
    if len(periods) > MOST_LEAP_RULES or not 2 <= min(periods) <= max(periods) <= LONGEST_LEAP_CYCLE:
        raise Refusal(f"Leap years take up to {MOST_LEAP_RULES} numbers, from 2 to {LONGEST_LEAP_CYCLE}.")
    for rule, exception in pairwise(periods):
        if exception <= rule or exception % rule:
            raise Refusal(
                f"“Every {exception}” can't be an exception to “every {rule}”: it must be a multiple of it."
            )
    return months.index(max(named, key=len)) + 1, periods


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
