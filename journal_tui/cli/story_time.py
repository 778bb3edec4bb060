"""`timeline` and `calendar`."""

import click

from journal_tui.chronology.calendars import calendar_of, read_calendar
from journal_tui.cli.common import Session, campaign_argument, chapter_option, echo, echo_json, pass_session
from journal_tui.journal import dates
from journal_tui.journal.history.timeline import Timeline


@click.command()
@campaign_argument
@chapter_option
@click.option("--json", "as_json", is_flag=True, help="As JSON, for scripts.")
@pass_session
def timeline(session: Session, name: str, chapter: str | None, as_json: bool) -> None:
    """List the scenes in the order in which they happen, and who is in each.

    \b
    Example:
      journal-tui timeline Bell
    """
    campaign = session.campaign(name)
    with campaign.store.reading():
        campaign.refresh()
        line = Timeline(campaign, campaign.chapter(chapter).id if chapter else None)
        for _ in line.read():
            pass
    scenes = []
    for each in line.happenings:
        when, people = each.when and each.when.words(line.calendar), list(map(campaign.name_of, each.people))
        scenes.append({"time": when, "chapter": each.chapter.id, "name": each.name, "people": people})
        if not as_json:
            parts = (when, f"{each.number}. {each.chapter.title}", each.name[:60], ", ".join(people))
            echo(" · ".join(filter(None, parts)))
    if as_json:
        echo_json({"scenes": scenes})


@click.command()
@campaign_argument
@click.option("--months", metavar="LIST", help='Each with its days: "Frost 30, Thaw 28". "" for ours.')
@click.option(
    "--leap", metavar="RULE", help='Which month gains a day, and when: "Thaw every 4 years". "" for none.'
)
@click.option("--weekdays", metavar="LIST", help="In order, with commas between.")
@click.option("--era", metavar="TEXT", help="What follows the year.")
@pass_session
def calendar(
    session: Session, name: str, months: str | None, leap: str | None, weekdays: str | None, era: str | None
) -> None:
    """Show or change the calendar by which the story's days are named.

    \b
    Example:
      journal-tui calendar Bell --months "Frost 90, Thaw 90" --weekdays "Sun, Moon"
    """
    campaign = session.campaign(name)
    held = calendar_of(campaign.settings)
    if any(each is not None for each in (months, leap, weekdays, era)):
        held = read_calendar(
            held.typed_months if months is None else months,
            held.typed_weekdays if weekdays is None else weekdays,
            held.era if era is None else era,
            held.typed_leap if leap is None and months != "" else leap or "",
        )
        for person in dates.set_calendar(campaign, held):
            echo(f"When {person} was born can no longer be read; change it on their page.")
    echo(f"Months: {held.typed_months or 'ours, with leap years'}")
    if held.leap_every:
        echo(f"Leap day: {held.typed_leap}")
    echo(f"Weekdays: {', '.join(held.weekdays) or 'none'}")
    if held.era:
        echo(f"After the year: {held.era}")
