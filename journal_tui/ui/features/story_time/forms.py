"""The forms for the calendar, and for someone's age."""

from journal_tui.chronology.calendars import Calendar, calendar_of, read_calendar
from journal_tui.chronology.time_phrases import birth_of
from journal_tui.chronology.times import time_in
from journal_tui.errors import Refusal
from journal_tui.journal import dates
from journal_tui.prose.phrases import counted
from journal_tui.rules.interface.questions import Field
from journal_tui.story.rows import Person
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.shell.dialogs.form import Form
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker


async def edit_calendar(desk: Desk) -> None:
    held, now = calendar_of(desk.campaign.settings), time_in(desk.state().world)
    fields = [
        Field(
            key="months",
            label="Months",
            value=held.typed_months,
            hint="As Frost 30, Thaw 28. Empty for ours.",
        ),
        Field(
            key="weekdays", label="Weekdays", value=held.typed_weekdays, hint="In order, with commas between"
        ),
        Field(key="era", label="After the year", value=held.era, hint="Optional, such as AE"),
        Field(
            key="leap",
            label="Leap day",
            value=held.typed_leap,
            hint="Optional, as Thaw every 4 years, not every 100",
        ),
    ]

    def read(form: Form[Calendar]) -> Calendar:
        return read_calendar(form["months"], form["weekdays"], form["era"], form["leap"])

    def status(form: Form[Calendar]) -> str:
        try:
            calendar = read(form)
        except Refusal:
            return ""  # it is only half typed; Enter says what is wrong
        months, days = counted(len(calendar.months), "month"), counted(sum(calendar.lengths), "day")
        days += " and one more in a leap year" if calendar.leap_every else ""
        year = f"{months}, {days}." if calendar.lengths else "Our months, with leap years."
        return f"{year} It would now be {now.words(calendar)}." if now and now.since else year

    wanted = await desk.show(Form("Calendar", fields, read, status=status, enter="save"))
    if wanted is None or wanted == held:
        return
    if unreadable := dates.set_calendar(desk.campaign, wanted):
        desk.say(f"The calendar is changed. Set the age of {', '.join(unreadable)} again.", "warning")
    elif not (now and now.since):
        desk.say(f"The calendar is set. Give the story a date: /time 1 {wanted.months[0]} 300", "good")


async def set_age(desk: Desk) -> None:
    campaign, now = desk.campaign, time_in(desk.state().world)
    people = [
        ListItem(person, person.name, birth_of(person.facts))
        for person in campaign.live_cast
        if person.kind in ("pc", "npc")
    ]
    picked = await desk.show(Picker("Whose age?", people, empty="There is no one by that name."))
    if not (picked and (person := picked.value)):
        return
    born = birth_of(person.facts)
    fields = [
        Field(key="age", label="Age now", hint="In years, as of the date at the cursor"),
        Field(key="born", label="Or born", value=born, hint="A date or a year. Empty both to keep no age."),
    ]

    def save(form: Form[Person]) -> Person:
        return dates.set_birth(campaign, person.uid, form["born"], form["age"], now)

    if saved := await desk.show(
        Form(person.name, fields, save, start="born" if born else "age", enter="save")
    ):
        born = birth_of(saved.facts)
        desk.say_done(f"{saved.name}'s birth is noted as {born}." if born else f"{saved.name} keeps no age.")
