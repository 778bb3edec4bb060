"""`chapter` and `write`."""

import sys

import click

from journal_tui.cli import completion
from journal_tui.cli.common import Session, campaign_argument, chapter_option, echo, pass_session
from journal_tui.decoding import decode_text
from journal_tui.errors import Refusal
from journal_tui.journal import chapters, entries
from journal_tui.journal.history import reshaping
from journal_tui.journal.play.sheets import find_person
from journal_tui.prose.phrases import counted


@click.group()
def chapter() -> None:
    """Add, split or trash a chapter."""


@chapter.command()
@campaign_argument
@click.argument("title")
@click.option(
    "--after", metavar="C", shell_complete=completion.chapters, help="Insert it right after this chapter."
)
@click.option("--branch", is_flag=True, help="Make it an alternative to what follows that chapter.")
@click.option(
    "--pov",
    metavar="NAME",
    shell_complete=completion.people,
    multiple=True,
    help="A point of view. May be repeated.",
)
@pass_session
def add(
    session: Session, name: str, title: str, after: str | None, branch: bool, pov: tuple[str, ...]
) -> None:
    """Add a chapter at the end of the current line, and print its id.

    \b
    Examples:
      journal-tui chapter add Bell "The Duel" --pov Tess
      journal-tui chapter add Bell "She Walks Away" --after "The Library" --branch
    """
    campaign = session.campaign(name)
    parent = None if after is None else campaign.chapter(after).id
    people = [find_person(campaign, person) for person in pov]
    echo(str(chapters.add(campaign, title, parent, branch, people).id))


@chapter.command()
@campaign_argument
@click.argument("title")
@click.option("--before", metavar="TEXT", required=True, help="How the new chapter's first paragraph starts.")
@chapter_option
@pass_session
def split(session: Session, name: str, title: str, before: str, chapter: str | None) -> None:
    """Begin a new chapter at a paragraph of an old one, and print its id.

    \b
    Example:
      journal-tui chapter split Bell "The Morning After" --before "Dawn came" --chapter "The Duel"
    """
    campaign = session.campaign(name)
    spot = reshaping.paragraph_starting(campaign, campaign.chapter(chapter), before)
    echo(str(reshaping.split(campaign, spot, title).id))


@chapter.command()
@campaign_argument
@click.argument("chapter", metavar="C", shell_complete=completion.chapters)
@pass_session
def trash(session: Session, name: str, chapter: str) -> None:
    """Move a chapter to the trash. `undo` brings it back.

    \b
    Example:
      journal-tui chapter trash Bell "She Walks Away"
    """
    campaign = session.campaign(name)
    chapters.trash(campaign, row := campaign.chapter(chapter))
    echo(f"Moved “{row.title}” to the trash.")


@click.command()
@campaign_argument
@chapter_option
@pass_session
def write(session: Session, name: str, chapter: str | None) -> None:
    """Append standard input to a chapter, as prose.

    \b
    Example:
      echo "The bell rang nine." | journal-tui write Bell
    """
    campaign = session.campaign(name)
    target = campaign.chapter(chapter)
    entry = entries.write(campaign, target.id, standard_input())
    echo(f"Added {counted(entry.words, 'word')} to “{target.title}”.")


def standard_input() -> str:
    most_bytes = 4 * entries.LONGEST_PASSAGE
    data = sys.stdin.buffer.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise Refusal(f"A passage can hold {entries.LONGEST_PASSAGE:,} characters, and this has more.")
    return decode_text(data, "Standard input").text
