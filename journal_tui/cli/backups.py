"""`backup` and `restore`."""

import os
import time
from pathlib import Path

import click

from journal_tui.cli.common import Session, echo, echo_columns, pass_session
from journal_tui.errors import Damaged
from journal_tui.paths import default_journal
from journal_tui.storage import backups, restoring


@click.command()
@click.option(
    "--out",
    type=click.Path(readable=False),
    metavar="FILE",
    help="A file or a folder. By default, the folder of backups beside the journal.",
)
@click.option("--force", is_flag=True, help="Replace FILE even if it is not a backup.")
@click.option("--list", "listing", is_flag=True, help="Instead, list the backups beside the journal.")
@click.option("--automatic", is_flag=True, help="Make one of those that are thinned by age, as from cron.")
@pass_session
def backup(session: Session, out: str | None, force: bool, listing: bool, automatic: bool) -> None:
    """Make a verified copy of the whole journal, and print its path. The app may be open.

    \b
    Examples:
      journal-tui backup
      journal-tui backup --out bell.db
      journal-tui backup --list
    """
    if automatic and out:
        raise click.UsageError("--automatic and --out don't go together.")
    if listing:
        _list(session.path or default_journal())
        return
    store = session.journal.store
    try:
        if out is not None:
            made = backups.make_at(store.path, Path(out), force, is_folder=out.endswith(("/", os.sep)))
        else:
            made = backups.make_automatic(store.path) if automatic else backups.make(store.path)
    except Damaged as damage:
        raise store.condemn(damage) from damage
    echo(str(made))


def _list(journal: Path) -> None:
    found = backups.listed(journal)
    echo_columns(
        (time.strftime("%Y-%m-%d %H:%M", time.localtime(each.made)), str(each.path)) for each in found
    )
    if not found:
        echo("There are no backups yet; “journal-tui backup” makes one.")


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@pass_session
def restore(session: Session, file: Path) -> None:
    """Replace the whole journal with a backup. What it replaces is kept among the backups.

    \b
    Example:
      journal-tui restore bell.db
    """
    kept = restoring.restore(session.path or default_journal(), file)
    echo(f"Restored {file}." + (f" What it replaced is in {kept}" if kept else ""))
