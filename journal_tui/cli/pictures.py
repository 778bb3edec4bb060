"""`picture`."""

from pathlib import Path

import click

from journal_tui.cli import completion
from journal_tui.cli.common import (
    Session,
    campaign_argument,
    chapter_option,
    echo,
    echo_columns,
    pass_session,
)
from journal_tui.formats.pictures import LIMIT_IN_WORDS
from journal_tui.journal import pictures
from journal_tui.journal.exports.illustrating import pictures_in_use
from journal_tui.journal.play.sheets import find_person
from journal_tui.prose.phrases import counted


@click.group()
def picture() -> None:
    """Attach pictures, list them, and delete the unused."""


@picture.command(epilog=f"A picture is a PNG, JPEG, GIF, WebP, BMP or TIFF file of up to {LIMIT_IN_WORDS}.")
@campaign_argument
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--caption", default="", metavar="TEXT", help="Readers see it under the picture.")
@chapter_option
@click.option("--page", metavar="TITLE", help="To a page of the notebook instead.")
@click.option("--portrait", metavar="NAME", shell_complete=completion.people, help="As someone's portrait.")
@pass_session
def add(
    session: Session,
    name: str,
    file: Path,
    caption: str,
    chapter: str | None,
    page: str | None,
    portrait: str | None,
) -> None:
    """Keep a picture in the journal, and append it to a chapter. For a cover, see `export --cover`.

    \b
    Examples:
      journal-tui picture add Bell map.png --caption "The old town"
      journal-tui picture add Bell tess.jpg --portrait Tess
    """
    if sum(each is not None for each in (chapter, page, portrait)) > 1:
        raise click.UsageError("Give only one of --chapter, --page and --portrait.")
    campaign, new = session.campaign(name), pictures.from_file(file)
    if portrait is not None:
        pictures.set_portrait(campaign, who := find_person(campaign, portrait), new, caption)
        echo(f"“{file.name}” is now the portrait of {campaign.name_of(who)}.")
        return
    target = campaign.chapter(chapter)
    pictures.attach(campaign, new, caption, target.id, page)
    echo(f"Added “{file.name}” to “{page or target.title}”.")


@picture.command("list")
@campaign_argument
@pass_session
def list_(session: Session, name: str) -> None:
    """List the pictures in use: the address of each, its size, where it is, and its caption.

    \b
    Example:
      journal-tui picture list Bell
    """
    campaign, rows = session.campaign(name), []
    for use in pictures_in_use(campaign):
        kept = pictures.find(campaign, use.address)
        size = pictures.in_kilobytes(len(kept.data)) if kept else "missing"
        rows.append([use.address, size, use.where, use.caption])
    echo_columns(rows or [[f"“{campaign.name}” has no pictures in use."]])
    if spare := pictures.unused(campaign):
        echo(f"The trash has {_amount(spare)} that no text uses.", err=True)


@picture.command()
@campaign_argument
@pass_session
def purge(session: Session, name: str) -> None:
    """Delete for good the pictures that no text uses. Revisions lose them, and the undo history ends.

    \b
    Example:
      journal-tui picture purge Bell
    """
    spare = pictures.purge(session.campaign(name))
    echo(f"Deleted {_amount(spare)} for good." if spare else "The trash has no pictures.")


def _amount(spare: list[pictures.Unused]) -> str:
    return f"{counted(len(spare), 'picture')} ({pictures.in_kilobytes(sum(each.size for each in spare))})"
