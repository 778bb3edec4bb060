"""`show`, and how a card is printed."""

from collections.abc import Callable

import click

from journal_tui.cli.common import (
    Session,
    campaign_argument,
    chapter_option,
    echo,
    echo_json,
    json_option,
    pass_session,
)
from journal_tui.journal.folding import Spot
from journal_tui.journal.play.playing import open_entry, title_of
from journal_tui.journal.play.sheets import state_at
from journal_tui.journal.play.state import state
from journal_tui.prose.phrases import counted
from journal_tui.story.records import Record, fill_mentions
from journal_tui.story.world import GAME


def echo_record(record: Record, name_of: Callable[[str], str]) -> None:
    for index, line in enumerate(record.lines):
        echo(("  " if index else "") + fill_mentions(line.text, name_of))


@click.command()
@campaign_argument
@chapter_option
@json_option
@pass_session
def show(session: Session, name: str, chapter: str | None, as_json: bool) -> None:
    """Show the sheets and relationships at the end of a chapter.

    \b
    Example:
      journal-tui show Bell --chapter "The Duel" --json
    """
    campaign = session.campaign(name)
    shown = campaign.chapter(chapter)
    if as_json:
        echo_json(state(campaign, shown))
        return
    referee, now = campaign.referee, state_at(campaign, Spot(shown.id))
    echo(f"{campaign.name} › {shown.title} (id {shown.id}, {counted(shown.words, 'word')})")
    if status := referee.status(now):
        echo(now.fill(status))
    for who in now.present():
        echo(f"\n{now.name(who)}{'' if now.is_pc(who) else ' (NPC)'}")
        for row in referee.sheet(now, who):
            echo(now.fill(f"  {row.text}"))
        for tie in referee.ties(now, who):
            echo(now.fill(f"  {now.name(tie.other)}: {tie.text}"))
    if not now.present("pc") and (rows := referee.sheet(now, GAME)):
        echo("\n".join(["\nThe campaign", *(now.fill(f"  {row.text}") for row in rows)]))
    if waiting := open_entry(campaign):
        echo(f"\nWaiting for an answer: {title_of(campaign, waiting.record)}")
