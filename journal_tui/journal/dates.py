"""Setting the calendar, and when people were born."""

import msgspec

from journal_tui.chronology.calendars import CALENDAR, OURS, Calendar, calendar_of, read_calendar
from journal_tui.chronology.time_phrases import birth_of, born_label, read_birth
from journal_tui.chronology.times import StoryTime
from journal_tui.errors import Refusal
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.cast.people import set_fact
from journal_tui.story.rows import Person


def set_calendar(campaign: Campaign, calendar: Calendar) -> list[str]:
    """Dates in the story keep their numbers. Returns whose dates of birth can no longer be read."""
    before = calendar_of(campaign.settings)
    with campaign.edit("changing the calendar"):
        campaign.set_setting(CALENDAR, None if calendar == OURS else msgspec.to_builtins(calendar))
    births = {person.name: birth_of(person.facts) for person in campaign.live_cast}
    return [
        name for name, born in births.items() if read_birth(born, before) and not read_birth(born, calendar)
    ]


def change_calendar(
    campaign: Campaign, months: str | None, leap: str | None, weekdays: str | None, era: str | None
) -> list[str]:
    """What is None stays as it is. Returns warnings."""
    if all(each is None for each in (months, leap, weekdays, era)):
        return []
    held = calendar_of(campaign.settings)
    wanted = read_calendar(
        held.typed_months if months is None else months,
        held.typed_weekdays if weekdays is None else weekdays,
        held.era if era is None else era,
        held.typed_leap if leap is None and months != "" else leap or "",
    )
    return [
        f"When {person} was born can no longer be read; change it on their page."
        for person in set_calendar(campaign, wanted)
    ]


def set_birth(campaign: Campaign, who: str, born: str, age: str, now: StoryTime | None) -> Person:
    """From a date or a year, or else from how old they are now."""
    calendar, label = calendar_of(campaign.settings), born_label(campaign.cast[who].facts)
    today = now and now.date(calendar)
    if age and not (age.isdecimal() and len(age) < 6):
        raise Refusal(f"An age is a number of years, not “{age}”.")
    if age and not today:
        raise Refusal("The story has no date here. Give it one first, with /time.")
    if age and today:
        born = str(today.year - int(age))
    if born and not read_birth(born, calendar):
        raise Refusal(f"“{born}” is neither a year nor a date such as 1 {calendar.months[0]} 1960.")
    return set_fact(campaign, who, label, label if born else "", born)
