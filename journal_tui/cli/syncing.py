"""`sync`, `join` and `inbox`."""

import sys

import click

from journal_tui.cli.common import Session, campaign_argument, chapter_option, echo, pass_session
from journal_tui.errors import Refusal
from journal_tui.prose.phrases import counted

_writer_option = click.option(
    "--name",
    "writer",
    metavar="WRITER",
    default="",
    help="What friends see you called. Use one name on all your own computers.",
)


@click.command()
@campaign_argument
@click.option(
    "--with", "place", metavar="PLACE", help="A folder, or a git remote: a URL, or a path ending in .git."
)
@_writer_option
@click.option("--stop", is_flag=True, help="Forget the place. What is there stays.")
@pass_session
def sync(session: Session, name: str, place: str | None, writer: str, stop: bool) -> None:
    """Exchange changes with a campaign's place. Everyone there can read the whole campaign.

    \b
    Examples:
      journal-tui sync Bell --with ~/Dropbox/stories --name Ada
      journal-tui sync Bell
    """
    from journal_tui.journal.syncing import exchanging

    if stop and place is not None:
        raise click.UsageError("--stop and --with don't go together.")
    campaign = session.campaign(name)
    if stop:
        echo(exchanging.stop_syncing(campaign))
        return
    report = (
        exchanging.sync(campaign, writer)
        if place is None
        else exchanging.start_syncing(campaign, place, writer)
    )
    for line in (*report.remarks, report.summary):
        echo(line)


@click.command()
@click.argument("place")
@click.argument("name", metavar="[CAMPAIGN]", required=False)
@_writer_option
@pass_session
def join(session: Session, place: str, name: str | None, writer: str) -> None:
    """Fetch a campaign from a place, and sync with that from now on.

    \b
    Examples:
      journal-tui join ~/Dropbox/stories --name Ben
      journal-tui join git@example.org:us/stories.git Bell
    """
    from journal_tui.journal.syncing import joining

    offer = joining.choose(joining.offers(session.journal, place), name)
    with click.progressbar(
        length=100, label="Joining", file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        campaign = joining.join(
            session.journal,
            place,
            offer,
            writer,
            lambda done, total: bar.update(99 * done // max(total, 1) - bar.pos),
        )
        bar.update(100 - bar.pos)
    chapters, words = campaign.read.totals()
    echo(f"Joined “{campaign.name}”: {counted(chapters, 'chapter')}, {counted(words, 'word')}.")


@click.command()
@campaign_argument
@click.option(
    "--file", "filed", type=click.IntRange(1), metavar="N", help="Add note N to the end of a chapter."
)
@chapter_option
@click.option("--discard", type=click.IntRange(1), metavar="N", help="Take note N off the list.")
@pass_session
def inbox(session: Session, name: str, filed: int | None, chapter: str | None, discard: int | None) -> None:
    """List the notes that came from the place's inbox folder, or file one.

    \b
    Examples:
      journal-tui inbox Bell
      journal-tui inbox Bell --file 1 --chapter "The Duel"
    """
    from journal_tui.journal.folding import Spot
    from journal_tui.journal.syncing import inbox as notes

    if filed and discard:
        raise click.UsageError("--file and --discard don't go together.")
    campaign = session.campaign(name)
    waiting = notes.waiting(campaign)
    if (number := filed or discard) is None:
        listing = (f"{number}. {note.title}\n{note.text}" for number, note in enumerate(waiting, 1))
        echo("\n\n".join(listing) or "No notes are waiting.")
    elif number > len(waiting):
        raise Refusal(f"There is no note {number}: the inbox has {counted(len(waiting), 'note')}.")
    elif filed:
        target = campaign.chapter(chapter)
        notes.file(campaign, waiting[number - 1], Spot(target.id))
        echo(f"Filed “{waiting[number - 1].title}” in “{target.title}”.")
    else:
        notes.discard(campaign, waiting[number - 1])
        echo(f"Discarded “{waiting[number - 1].title}”; undo brings it back.")
