"""`export`."""

import sys
from typing import Any, get_args

import click

from journal_tui.cli import completion
from journal_tui.cli.common import Session, campaign_argument, echo, pass_session
from journal_tui.errors import Refusal
from journal_tui.formats.manuscript import Mechanics, RollPlace
from journal_tui.formats.registry import BOOK_FORMATS, FORMAT_TITLES, FORMATS
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.exports import exporting, scripting
from journal_tui.journal.exports.export_options import ExportOptions
from journal_tui.journal.layout import should_offer

_REMEMBERED = ("author", "subtitle", "dedication", "authors_note", "cover", "language", "one_enter")


@click.command()
@campaign_argument
@click.option(
    "--chapter", metavar="C", shell_complete=completion.chapters, help="One chapter, by id or title."
)
@click.option(
    "--through",
    metavar="C",
    shell_complete=completion.chapters,
    help="The path from the start to this chapter.",
)
@click.option("--all", "every", is_flag=True, help="Every branch.")
@click.option(
    "--pov", metavar="NAME", shell_complete=completion.people, help="Only this character's chapters."
)
@click.option(
    "--format",
    type=click.Choice(list(FORMAT_TITLES), case_sensitive=False),
    help="By default what the extension of --out says, or md.",
)
@click.option("--mechanics", type=click.Choice(get_args(Mechanics), case_sensitive=False), default="brief")
@click.option(
    "--out",
    type=click.Path(readable=False),
    metavar="PATH",
    help="A file, or a folder for a file per chapter.",
)
@click.option("--portable", is_flag=True, help="Escape Markdown for GitHub and pandoc.")
@click.option("--editable", is_flag=True, help="Add markers, so that import brings edits back.")
@click.option("--front-matter", is_flag=True, help="Begin Markdown with YAML front matter.")
@click.option("--contents", "--toc", is_flag=True, help="Add a table of contents.")
@click.option("--cast", is_flag=True, help="Add a cast list.")
@click.option("--pages", is_flag=True, help="Add the notebook's pages, as an appendix.")
@click.option("--keep-links", is_flag=True, help="Leave [[links]] as typed in Markdown, as for Obsidian.")
@click.option("--secrets", is_flag=True, help="Include secrets.")
@click.option("--notes", is_flag=True, help="Include %%notes%%, and the notes on the cast.")
@click.option(
    "--rolls", type=click.Choice(get_args(RollPlace)), default="inline", help="Where BBCode has them."
)
@click.option("--sheets", is_flag=True, help="The character sheets in place of the story.")
@click.option("--author", metavar="NAME", help="For the title page. The campaign remembers it.")
@click.option("--subtitle", metavar="TEXT", help='For the title page. Remembered; "" removes it.')
@click.option("--dedication", metavar="TEXT", help="For a page before the story. Remembered likewise.")
@click.option("--authors-note", metavar="TEXT", help="For after the story. Remembered likewise.")
@click.option("--cover", metavar="FILE", help="A picture for the front. Remembered likewise.")
@click.option("--language", metavar="CODE", help="Such as en or pt-BR. The campaign remembers it.")
@click.option(
    "--one-enter/--no-one-enter",
    default=None,
    help="Whether one Enter starts a paragraph. The campaign remembers it.",
)
@click.option("--previously", is_flag=True, help="Begin a chapter with the synopsis of the one before.")
@click.option(
    "--typography/--no-typography",
    default=True,
    help="Curl quotes and set dashes in html, epub and docx, or leave them as typed.",
)
@click.option("--pictures/--no-pictures", default=True, help="Include pictures, or only their captions.")
@click.option(
    "--follow/--no-follow", default=None, help="Keep the --out folder up to date from now on, or stop."
)
@click.option("--force", is_flag=True, help="Replace files that are not ours, or that were edited.")
@click.option("--catch-up", is_flag=True, help="Only bring the folder that follows the journal up to date.")
@pass_session
def export(
    session: Session,
    /,
    name: str,
    chapter: str | None,
    through: str | None,
    every: bool,
    pov: str | None,
    follow: bool | None,
    **given: Any,
) -> None:
    """Export the main line, a chapter or every branch. Without --out, prints it.

    \b
    Examples:
      journal-tui export Bell --out bell.epub --mechanics none
      journal-tui export Bell --chapter "The Duel" --format bbcode --rolls spoiler
      journal-tui export Bell --out chapters/ --follow
    """
    if (chapter is not None) + (through is not None) + every > 1:
        raise click.UsageError("Give only one of --chapter, --through and --all.")
    if follow and not given["out"]:
        raise click.UsageError("--follow needs a folder: give --out.")
    campaign = session.campaign(name)
    if given.pop("catch_up"):
        for warning in exporting.follow(campaign):
            echo(warning, err=True)
        return
    if follow is False:
        exporting.stop_following(campaign)
        if not given["out"]:
            echo(f"No folder follows “{campaign.name}” now.")
            return
    facts = {key: value for key in _REMEMBERED if (value := given.pop(key)) is not None}
    options = scripting.options_from(campaign, chapter, through, every, pov, follow=bool(follow), **given)
    if not facts:
        _deliver(campaign, options)
        return
    with campaign.edit():  # so that a refused export remembers nothing
        scripting.remember(campaign, **facts)
        _deliver(campaign, options)


def _deliver(campaign: Campaign, options: ExportOptions) -> None:
    if options.out and options.out != "-":
        done = exporting.export(campaign, options)
        for warning in done.warnings:
            echo(warning, err=True)
        echo(done.message)
        if options.format in BOOK_FORMATS and should_offer(campaign, campaign.chapter(options.chapter)):
            echo(
                "The paragraphs seem one Enter apart. Give --one-enter if so, or else --no-one-enter.",
                err=True,
            )
        return
    if sys.stdout.isatty() and options.format in FORMATS and FORMATS[options.format].binary:
        raise Refusal(f"A terminal can't show {options.format}; give --out a file to write.")
    data, warnings = exporting.render_with_warnings(campaign, options)
    if sys.stdout.isatty():
        echo(data.decode().removesuffix("\n"))
    else:
        click.echo(data, nl=False)
    for warning in warnings:
        echo(warning, err=True)
