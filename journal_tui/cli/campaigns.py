"""`list` and `new`."""

import click

from journal_tui.cli import completion
from journal_tui.cli.common import Session, echo, echo_columns, pass_session
from journal_tui.prose.phrases import counted, listed


@click.command("list")
@pass_session
def list_(session: Session) -> None:
    """List the campaigns, with their rules, chapters and words.

    \b
    Example:
      journal-tui list
    """
    summaries = session.journal.summaries()
    echo_columns(
        (row.name, row.rules, counted(chapters, "chapter"), counted(words, "word"))
        for row, chapters, words in summaries
    )
    if not summaries:
        echo("No campaigns yet. Start one with “journal-tui new”, or try “journal-tui demo”.")


@click.command()
@click.argument("name")
@click.option(
    "--rules",
    required=True,
    metavar="ID",
    shell_complete=completion.packs,
    help="A pack from “rules list”; freeform for no rules.",
)
@click.option(
    "--also",
    multiple=True,
    metavar="ID",
    shell_complete=completion.packs,
    help="A companion: oracles, an emulator, another game's tables. May be repeated.",
)
@pass_session
def new(session: Session, name: str, rules: str, also: tuple[str, ...]) -> None:
    """Start a campaign with one empty chapter.

    \b
    Example:
      journal-tui new "The Ninth Bell" --rules boarbristle
    """
    campaign = session.journal.create(name, rules, also=also)
    beside = listed([pack["id"] for pack in campaign.companions])
    echo(f"Started “{campaign.name}” with the {campaign.row.rules} rules{beside and f', and also {beside}'}.")
