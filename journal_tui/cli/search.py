"""`search`."""

import click

from journal_tui.cli import completion
from journal_tui.cli.common import Session, campaign_argument, echo, pass_session
from journal_tui.journal.writing.searching import Searcher
from journal_tui.prose.text import printable


class _TakesAnyWords(click.Command):
    """A word such as "-huh" is searched for, so -h asks for help only when it stands by itself."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.help_option_names, ctx.ignore_unknown_options = ["--help"], True
        return super().parse_args(ctx, ["--help" if word == "-h" else word for word in args])


@click.command(cls=_TakesAnyWords)
@campaign_argument
@click.argument("words", nargs=-1, required=True)
@click.option(
    "--person",
    metavar="NAME",
    shell_complete=completion.people,
    help="Only paragraphs and records in which they appear.",
)
@click.option(
    "--pov",
    metavar="NAME",
    shell_complete=completion.people,
    help="Only the chapters of this character's storyline.",
)
@click.option(
    "--limit",
    type=click.IntRange(0, 10**9),
    default=200,
    metavar="N",
    help="At most N matches (200); 0 for all.",
)
@pass_session
def search(
    session: Session, name: str, words: tuple[str, ...], person: str | None, pov: str | None, limit: int
) -> None:
    """Find words in the prose, the records, the notes, the chapters' plans and the notebook.

    Letter case, accents and punctuation don't matter, and the last word may be unfinished.

    \b
    Examples:
      journal-tui search Bell silver key
      journal-tui search Bell '"the ninth bell"' --pov Tess
    """
    campaign = session.campaign(name)
    if person or pov:
        from journal_tui.journal.play.sheets import find_person

        person, pov = (find_person(campaign, each) if each else None for each in (person, pov))
    searcher = Searcher(campaign)
    searcher.catch_up()
    hits, total = searcher.search(" ".join(words), person or None, pov or None, limit or None)
    for hit in hits:
        parts = (
            click.style(printable(text), bold=True) if matched else printable(text)
            for text, matched in hit.snippet(60, 160)
        )
        click.echo(f"{printable(hit.where(campaign))}: {''.join(parts)}")
    if not hits:
        echo("Nothing matches.", err=True)
    elif total > len(hits):
        echo(f"These are {len(hits):,} of {total:,} matches. --limit 0 prints them all.", err=True)
