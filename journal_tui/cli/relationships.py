"""`map`."""

from pathlib import Path

import click

from journal_tui.cli import completion
from journal_tui.cli.common import Session, campaign_argument, chapter_option, echo, pass_session
from journal_tui.journal.cast.relationships import Web
from journal_tui.journal.folding import Spot
from journal_tui.journal.play.sheets import find_person


@click.command("map")
@campaign_argument
@chapter_option
@click.option(
    "--around",
    metavar="NAME",
    shell_complete=completion.people,
    help="Only this person and those tied to them.",
)
@click.option("--secrets", is_flag=True, help="Include ties that the game keeps secret.")
@click.option("--out", type=click.Path(path_type=Path), metavar="FILE", help="By default, standard output.")
@click.option("--force", is_flag=True, help="Replace FILE even if it is not an earlier export.")
@pass_session
def map_(
    session: Session,
    name: str,
    chapter: str | None,
    around: str | None,
    secrets: bool,
    out: Path | None,
    force: bool,
) -> None:
    """Print the relationships at the end of a chapter, as a Mermaid flowchart.

    \b
    Example:
      journal-tui map Bell --around Tess --out tess.mmd
    """
    campaign = session.campaign(name)
    web = Web(campaign, Spot(campaign.chapter(chapter).id), secrets)
    if out is None:
        echo(web.mermaid(around and find_person(campaign, around)).rstrip("\n"))
    else:
        web.save(out, around and find_person(campaign, around), force)
        echo(f"Wrote {out}.")
