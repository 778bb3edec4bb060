"""`import`."""

from pathlib import Path

import click

from journal_tui.cli.common import Session, campaign_argument, echo, pass_session
from journal_tui.journal.imports.importing import ImportOptions, import_files
from journal_tui.journal.writing.searching import Searcher


@click.command("import")
@campaign_argument
@click.argument(
    "paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False)
)
@click.option(
    "--encoding", metavar="E", help="Such as utf-8, utf-16 or cp1252, where it can only be guessed."
)
@click.option("--split/--no-split", default=None, help="Whether headings start chapters, as in a lone file.")
@click.option("--pages", is_flag=True, help="Take the notes that are not the story as notebook pages.")
@click.option("--dry-run", is_flag=True, help="Say what would happen, and change nothing.")
@pass_session
def import_(
    session: Session,
    name: str,
    paths: tuple[Path, ...],
    encoding: str | None,
    split: bool | None,
    pages: bool,
    dry_run: bool,
) -> None:
    """Import Markdown, text or Word files as chapters, or a json archive. A new name makes a campaign.

    \b
    Examples:
      journal-tui import Bell chapters/
      journal-tui import Bell novel.docx --dry-run
      journal-tui import Bell vault/ --pages
    """
    watched = session.campaign(name) if session.journal.find(name) else None
    options = ImportOptions(encoding=encoding, split=split, pages=pages, dry_run=dry_run)
    report = import_files(session.journal, name, paths, options)
    if report.offered:
        echo(report.offer("--pages"), err=not dry_run)
    for line in report.lines:
        echo(line)
    if watched:
        watched.refresh()  # so that what follows the campaign is brought up to date
    if not dry_run and (campaign := session.journal.find(name)):
        Searcher(campaign).catch_up()  # now, so that the first search is as quick as the rest
