"""`character add` and `adjust`."""

import click

from journal_tui.cli import completion
from journal_tui.cli.common import (
    Session,
    campaign_argument,
    chapter_option,
    echo,
    pass_session,
    set_option,
    with_option,
)
from journal_tui.cli.showing import echo_record
from journal_tui.journal.folding import Spot
from journal_tui.journal.play import sheets
from journal_tui.rules.interface.arguments import read_pairs
from journal_tui.story.world import GAME


@click.group()
def character() -> None:
    """Add a character."""


@character.command()
@campaign_argument
@click.argument("person", metavar="NAME")
@click.option("--npc", is_flag=True, help="Not a player character: a name is enough.")
@chapter_option
@set_option
@pass_session
def add(
    session: Session, name: str, person: str, npc: bool, chapter: str | None, settings: tuple[str, ...]
) -> None:
    """Add a character, who enters the story at the end of the chapter.

    \b
    Examples:
      journal-tui character add Bell Tess --set house=minerval
      journal-tui character add Bell Morgan --npc
    """
    campaign = session.campaign(name)
    spot = Spot(campaign.chapter(chapter).id)
    added = sheets.add_person(campaign, spot, person, "npc" if npc else "pc", read_pairs(settings))
    echo(f"{added.name} enters the story.")


@click.command()
@campaign_argument
@click.option(
    "--as",
    "actor",
    metavar="NAME",
    shell_complete=completion.people,
    help="Whose sheet to edit. Without it, the campaign's own fields.",
)
@with_option
@chapter_option
@click.option("--set", "settings", metavar="KEY=VALUE", multiple=True, required=True, help="May be repeated.")
@pass_session
def adjust(
    session: Session,
    name: str,
    actor: str | None,
    other: str | None,
    chapter: str | None,
    settings: tuple[str, ...],
) -> None:
    """Edit a sheet by hand, or with --with a tie. The log shows it.

    \b
    Examples:
      journal-tui adjust Bell --as Tess --set xp=5
      journal-tui adjust Bell --as Tess --with Morgan --set friend=true --set favors=2
      journal-tui adjust Bell --set tension=6
    """
    campaign = session.campaign(name)
    who = GAME if actor is None else sheets.find_person(campaign, actor)
    whom = sheets.find_person(campaign, other) if other else None
    entry = sheets.adjust(campaign, Spot(campaign.chapter(chapter).id), who, whom, read_pairs(settings))
    echo_record(entry.record, campaign.name_of)
