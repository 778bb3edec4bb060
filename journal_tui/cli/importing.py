"""`import`."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

from journal_tui.cli.common import Session, campaign_argument, echo, pass_session
from journal_tui.formats.reading.guesses import KINDS
from journal_tui.journal.imports.arranging import Arrangement
from journal_tui.journal.imports.importing import ImportOptions, import_files
from journal_tui.journal.writing.searching import Searcher

F = TypeVar("F", bound=Callable[..., None])


def _guess_options(command: F) -> F:
    for kind, readings in reversed(KINDS.items()):
        command = click.option(f"--{kind}/--no-{kind}", default=None, help=f"{readings.yes}.")(command)
    return command


@click.command("import")
@campaign_argument
@click.argument(
    "paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False)
)
@click.option("--dry-run", is_flag=True, help="Say what would happen, and change nothing.")
@click.option("--pages", is_flag=True, help="Take the notes that are not the story as notebook pages.")
@click.option(
    "--order", metavar="LIST", multiple=True, help="Chapters to put first, by title or place: 3,1-2."
)
@click.option("--join", metavar="LIST", multiple=True, help="Chapters to make one of: 4-6. May be repeated.")
@click.option(
    "--encoding", metavar="E", help="Such as utf-8, utf-16 or cp1252, where it can only be guessed."
)
@click.option("--campaign", metavar="NAME", default="", help="Which to take, of an Iron Vault with several.")
@_guess_options
@pass_session
def import_(
    session: Session,
    /,
    name: str,
    paths: tuple[Path, ...],
    dry_run: bool,
    pages: bool,
    order: tuple[str, ...],
    join: tuple[str, ...],
    encoding: str | None,
    campaign: str,
    **guesses: bool | None,
) -> None:
    """Import Markdown, text or Word files as chapters, or a json archive. A new name makes a campaign.

    The report names each guess, and the flag that turns it round.

    \b
    Examples:
      journal-tui import Bell chapters/
      journal-tui import Bell novel.docx --dry-run
      journal-tui import Bell poems.txt --no-unwrap --order 3,1 --join 4-6
      journal-tui import Bell vault/ --pages
    """
    watched = session.campaign(name) if session.journal.find(name) else None
    answers = {kind.replace("_", "-"): answer for kind, answer in guesses.items() if answer is not None}
    arrangement = Arrangement(order, join) if order or join else None
    options = ImportOptions(
        encoding=encoding,
        answers=answers,
        arrangement=arrangement,
        pages=pages,
        campaign=campaign,
        dry_run=dry_run,
    )
    report = import_files(session.journal, name, paths, options)
    if report.offered:
        echo(report.offer("--pages"), err=not dry_run)
    for line in report.lines:
        echo(line)
    if watched:
        watched.refresh()  # so that what follows the campaign is brought up to date
    if not dry_run and (imported := session.journal.find(name)):
        Searcher(imported).catch_up()  # now, so that the first search is as quick as the rest
