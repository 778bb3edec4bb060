"""`timeline` and `calendar`."""

import click

from journal_tui.chronology.calendars import calendar_of
from journal_tui.cli.common import (
    Session,
    campaign_argument,
    chapter_option,
    echo,
    echo_json,
    json_option,
    pass_session,
)
from journal_tui.journal import dates, listings


@click.command()
@campaign_argument
@chapter_option
@json_option
@pass_session
def timeline(session: Session, name: str, chapter: str | None, as_json: bool) -> None:
    """List the scenes in the order in which they happen, and who is in each.

    \b
    Example:
      journal-tui timeline Bell
    """
    campaign = session.campaign(name)
    through = campaign.chapter(chapter).id if chapter else None
    scenes = listings.timeline(campaign, through)
    if as_json:
        echo_json({"scenes": scenes})
        return
    numbers = {each: number for number, each in enumerate(campaign.tree.line(through), 1)}
    for scene in scenes:
        where = f"{numbers[scene['chapter']]}. {campaign.chapter(scene['chapter']).title}"
        echo(" · ".join(filter(None, (scene["time"], where, scene["name"][:60], ", ".join(scene["people"])))))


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
    for warning in dates.change_calendar(campaign, months, leap, weekdays, era):
        echo(warning)
    held = calendar_of(campaign.settings)
    echo(f"Months: {held.typed_months or 'ours, with leap years'}")
    if held.leap_every:
        echo(f"Leap day: {held.typed_leap}")
    echo(f"Weekdays: {', '.join(held.weekdays) or 'none'}")
    if held.era:
        echo(f"After the year: {held.era}")
