"""`check`."""

from pathlib import Path

import click

from journal_tui.cli import completion
from journal_tui.cli.common import Session, echo, pass_session
from journal_tui.errors import Refusal
from journal_tui.journal.safety import checking, synced_folders
from journal_tui.paths import default_journal
from journal_tui.prose.phrases import counted


@click.command()
@click.argument("name", metavar="[CAMPAIGN]", required=False, shell_complete=completion.campaigns)
@click.option(
    "--repair", is_flag=True, help="First back up, then mend damaged rows, caches and loose chapters."
)
@click.option(
    "--salvage",
    "folder",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="Instead, write out the text that can still be read in a damaged file.",
)
@pass_session
def check(session: Session, name: str | None, repair: bool, folder: Path | None) -> None:
    """Check the file's integrity and the story's continuity. Exits with 1 if anything is wrong.

    \b
    Examples:
      journal-tui check
      journal-tui check Bell
      journal-tui check --salvage saved/
    """
    if folder is not None:
        from journal_tui.journal.safety.salvaging import salvage

        for path, words in salvage(session.path or default_journal(), folder).items():
            echo(f"Salvaged {counted(words, 'word')} into {path}")
        return
    journal = session.journal
    only = None if name is None else journal.campaign(name)
    if repair:
        for told in checking.repair_journal(journal, only):
            echo(told)
    findings = checking.check(journal, only)
    journal.store.flaws.clear()  # they are among the findings
    if warning := synced_folders.warning(journal.store.path):
        echo(warning, err=True)
    for finding in findings:
        echo(str(finding))
    if findings:
        raise Refusal(f"Found {counted(len(findings), 'problem')}.")
    echo(checking.ALL_WELL)
