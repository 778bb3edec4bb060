"""Reading a time as a writer types it: “+2 days”, “14 March 1977”, “Friday evening”, “9:30”."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from journal_tui.chronology.calendars import Calendar, Date
from journal_tui.chronology.times import DAY, PARTS_OF_DAY, Hours, StoryTime
from journal_tui.errors import Refusal
from journal_tui.prose.phrases import capital, counted

EXAMPLES = "+2 days, -10 years, evening, 9:30, or a date"
BORN = "Born"
"""The fact on someone's page from which their age is worked out."""

_LONGEST = 200
_UNITS = ("minute", "hour", "day", "week", "month", "year")
_SHORT_UNITS = {"m": "minute", "mins": "minute", "hr": "hour", "hrs": "hour", "yr": "year", "yrs": "year"}
_NUMBERS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "ten": 10}
_AMOUNT = re.compile(rf"(?:(\d{{1,6}}) ?|({'|'.join(_NUMBERS)}) )([a-z]+)(?: and)? ?")
_SPAN = re.compile(r"(?:([-−])|\+|in )? ?(.+?)(?: later| (earlier|ago|before))?")
_CLOCK = re.compile(r"(?:^| )(?:at )?(\d{1,2})(?::(\d\d)(?: ?([ap])m)?| ?([ap])m)$")
_PART_OF_DAY = re.compile(rf"(?:^| )(?:at |that |in the )?({'|'.join(PARTS_OF_DAY)})$")
_ISO = re.compile(r"(-?\d{1,6})-(\d{1,3})-(\d{1,4})")
_DAY_FIRST = re.compile(
    r"(?:the )?(?P<day>\d{1,4})(?:st|nd|rd|th)? (?:of )?(?P<month>\D+?)(?: (?P<year>-?\d{1,6}))?"
)
_MONTH_FIRST = re.compile(r"(?P<month>\D+) (?P<day>\d{1,4})(?:st|nd|rd|th)?(?: (?P<year>-?\d{1,6}))?")


class Passing(NamedTuple):
    to: StoryTime
    words: str
    """For a card. They stay true when the time before it is changed, where they can."""
    relative: bool = True
    """It is so much later than whatever came before."""
    depends: bool = True
    """From another time, the same phrase might have meant something else."""


def read_time(phrase: str, now: StoryTime, calendar: Calendar) -> Passing:
    text = _tidied(phrase, calendar)
    found = _read_day(text, now, calendar)  # first whole, as a month of the writer's may be called Dawn
    if found is None and (split := _split_hour(text)):
        text, minute, hours = split
        if text in ("", "next", "the next"):
            return _next_time_of_day(now, minute, hours, bool(text))
        if day := _read_day(text, now, calendar):
            to = day.to.later(minute - day.to.minutes % DAY)._replace(hours=hours)
            return Passing(to, f"{day.words}, {to.time_of_day}", day.relative, day.depends or day.relative)
    if found is None:
        example = calendar.words(now.date(calendar) or Date(1977, 1, 1))
        raise Refusal(f"“{phrase[:_LONGEST]}” can't be read as a time. Try {EXAMPLES} such as {example}.")
    return found


def read_birth(phrase: str, calendar: Calendar) -> Date | None:
    """A date with its year, or a year alone. None for anything else."""
    text = _tidied(phrase, calendar)
    if re.fullmatch(r"-?\d{1,6}", text):
        return Date(int(text), 1, 1)
    try:
        return _read_date(text, None, calendar)
    except Refusal:
        return None


def born_label(facts: Mapping[str, str]) -> str:
    """As their page spells it."""
    return next((label for label in facts if label.casefold() == BORN.casefold()), BORN)


def birth_of(facts: Mapping[str, str]) -> str:
    return facts.get(born_label(facts), "")


def age_of(facts: Mapping[str, str], now: StoryTime | None, calendar: Calendar) -> int | None:
    """Negative before they are born."""
    today, born = now and now.date(calendar), read_birth(birth_of(facts), calendar)
    return today.year - born.year - (today[1:] < born[1:]) if today and born else None


def _tidied(phrase: str, calendar: Calendar) -> str:
    text = " ".join(phrase[:_LONGEST].casefold().replace(",", " ").split()).rstrip(".")
    era = calendar.era.casefold().rstrip(".")
    return re.sub(rf"(?<=\d) {re.escape(era)}(?= |$)", "", text) if era else text


def _split_hour(text: str) -> tuple[str, int, Hours] | None:
    if found := _PART_OF_DAY.search(text):
        return text[: found.start()], PARTS_OF_DAY[found[1]] * 60, "named"
    if not (found := _CLOCK.search(text)):
        return None
    hour, minute, half = int(found[1]), int(found[2] or 0), found[3] or found[4]
    if minute > 59 or hour > (12 if half else 23):
        raise Refusal(f"No day has the time “{found[0].strip()}”.")
    hour = hour % 12 + (12 if half == "p" else 0) if half else hour
    return text[: found.start()], hour * 60 + minute, "exact"


def _next_time_of_day(now: StoryTime, minute: int, hours: Hours, next_day: bool) -> Passing:
    """Today's, unless that has gone by."""
    ahead = minute - now.minutes % DAY
    next_day = next_day or (ahead < 0 and bool(now.hours))
    to = now.later(ahead + DAY * next_day)._replace(hours=hours)
    return Passing(to, f"The next day, {to.time_of_day}" if next_day else capital(to.time_of_day))


def _read_day(text: str, now: StoryTime, calendar: Calendar) -> Passing | None:
    if text in ("tomorrow", "next day", "the next day"):
        return Passing(now.later(DAY), "The next day", depends=False)
    if weekday := _named(text.removeprefix("next "), calendar.weekdays):
        if now.since is None:
            raise Refusal("The story has no date yet, and so no weekday. Give it a date first.")
        ahead = (weekday - 2 - now.instant(calendar) // DAY) % len(calendar.weekdays) + 1
        return Passing(now.later(ahead * DAY), calendar.weekdays[weekday - 1])
    if (found := re.fullmatch(r"day (\d{1,6})", text)) and now.since is None:
        to = StoryTime(None, (int(found[1]) - 1) * DAY)
        return Passing(to, to.words(calendar), relative=False, depends=False)
    text = next(
        (text[len(day) + 1 :] for day in calendar.weekdays if text.startswith(f"{day.casefold()} ")), text
    )
    if date := _read_date(text, now.date(calendar), calendar):
        to, whole = StoryTime(date), read_birth(text, calendar) is not None
        return Passing(to, to.words(calendar), relative=False, depends=not whole)
    return _read_span(text, now, calendar)


def _read_date(text: str, today: Date | None, calendar: Calendar) -> Date | None:
    """Without a year, the next such day from `today`."""
    if found := _ISO.fullmatch(text):
        year, month, day = found[1], int(found[2]), int(found[3])
    elif found := _DAY_FIRST.fullmatch(text) or _MONTH_FIRST.fullmatch(text):
        year, month, day = found["year"], _named(found["month"], calendar.months), int(found["day"])
        if not month:
            return None
    else:
        return None
    if not 1 <= month <= len(calendar.months):
        raise Refusal(f"There is no month {month}: the year has {len(calendar.months)}.")
    name = calendar.months[month - 1]
    if year:
        date = Date(int(year), month, day)
    elif today:
        first = today.year + ((month, day) < today[1:])
        years = range(first, first + 2 * calendar.leap_every[0] if calendar.leap_every else first + 8)
        date = Date(next((each for each in years if day <= calendar.length(each, month)), first), month, day)
    else:
        raise Refusal(f"The story's first date needs its day and its year, as in “1 {name} 1977”.")
    if not 1 <= day <= (length := calendar.length(date.year, month)):
        raise Refusal(f"There is no {day} {name}: in {date.year} it has {length} days.")
    return date


def _named(text: str, names: Sequence[str]) -> int:
    """From 1, or 0 for none. Three letters are enough, where only one starts with them."""
    folded = [name.casefold() for name in names]
    starting = [name for name in folded if name.startswith(text.rstrip(".")) and len(text) >= 3]
    wanted = text if text in folded else starting[0] if len(starting) == 1 else None
    return folded.index(wanted) + 1 if wanted else 0


def _read_span(text: str, now: StoryTime, calendar: Calendar) -> Passing | None:
    span = _SPAN.fullmatch(text)
    if span is None or _AMOUNT.sub("", span[2]):
        return None
    sign, to, told = -1 if span[1] or span[3] else 1, now, []
    for digits, word, typed in _AMOUNT.findall(span[2]):
        meant = _SHORT_UNITS.get(typed, typed)
        if not (unit := next((unit for unit in _UNITS if f"{unit}s".startswith(meant)), None)):
            return None
        count = int(digits) if digits else _NUMBERS[word]
        to = to.later(_minutes(sign * count, unit, to, calendar))
        told.append((count, unit))
    words = " and ".join(counted(*each) for each in told)
    uneven = any(unit in ("month", "year") for _, unit in told)
    return Passing(to, f"{words} {'later' if sign > 0 else 'earlier'}", depends=uneven)


def _minutes(count: int, unit: str, now: StoryTime, calendar: Calendar) -> int:
    if unit not in ("month", "year"):
        return (
            count * {"minute": 1, "hour": 60, "day": DAY, "week": DAY * (len(calendar.weekdays) or 7)}[unit]
        )
    start = calendar.date(now.instant(calendar) // DAY)
    end = calendar.months_on(start, count * (len(calendar.months) if unit == "year" else 1))
    return (calendar.number(end) - calendar.number(start)) * DAY
