"""`open`, `demo` and no command at all: the ways into the app."""

import sys
from typing import TYPE_CHECKING

import click

from journal_tui.cli.common import Session, campaign_argument, chapter_option, echo, pass_session
from journal_tui.errors import JournalError, Refusal

if TYPE_CHECKING:
    from journal_tui.journal.campaign import Campaign


def run_app(session: Session, campaign: "Campaign | None" = None, chapter: int | None = None) -> None:
    journal = session.journal
    if not _in_terminal():
        raise Refusal("The app needs a terminal; “journal-tui --help” lists what works without one.")
    from journal_tui.ui.starting import import_textual

    import_textual()
    from journal_tui.ui.app import run

    if trouble := run(journal, campaign, chapter):
        raise JournalError(trouble)


def _in_terminal() -> bool:
    return sys.stdin.isatty() and (sys.stdout.isatty() or sys.stderr.isatty())


@click.command("open")
@campaign_argument
@chapter_option
@pass_session
def open_(session: Session, name: str, chapter: str | None) -> None:
    """Open the app at the end of a chapter, ready to type.

    \b
    Examples:
      journal-tui open "The Ninth Bell"
      journal-tui open "The Ninth Bell" --chapter "A Debt in the Library"
    """
    campaign = session.journal.campaign(name)
    run_app(session, campaign, campaign.chapter(chapter).id)


@click.command()
@click.option("--no-open", is_flag=True, help="Only add the samples.")
@pass_session
def demo(session: Session, no_open: bool) -> None:
    """Add the sample campaigns if they are missing, and open one.

    \b
    Examples:
      journal-tui demo
      journal-tui --db trial.db demo
    """
    from journal_tui.journal.samples import add_missing

    campaign = add_missing(session.journal)
    if no_open or not _in_terminal():
        echo(f"The sample campaigns are in the journal. Start with “{campaign.name}”.")
    else:
        run_app(session, campaign)
