"""`page`."""

import click

from journal_tui.cli.common import Session, campaign_argument, echo, echo_json, json_option, pass_session
from journal_tui.cli.writing import standard_input
from journal_tui.journal import listings
from journal_tui.journal.notebook import pages
from journal_tui.prose.phrases import counted
from journal_tui.prose.words import count_words


@click.group()
def page() -> None:
    """Add, show and list the notebook's pages."""


@page.command()
@campaign_argument
@click.argument("title")
@click.option("--tag", "tags", metavar="TAG", multiple=True, help="May be repeated.")
@click.option("--append", is_flag=True, help="If the page has text already, add to it.")
@pass_session
def add(session: Session, name: str, title: str, tags: tuple[str, ...], append: bool) -> None:
    """Add a page, with standard input as its text. The name of someone in the cast means their page.

    \b
    Example:
      echo "They meet under [[The Bridge]]." | journal-tui page add Bell "The Guild" --tag lore
    """
    campaign = session.campaign(name)
    text = standard_input()
    known = pages.titled(campaign, title)
    made = pages.add_with_text(campaign, title, text, tags, append)
    words = counted(count_words(text), "word")
    echo(
        f"Added {words} to the page “{made.title}”." if known else f"Added the page “{made.title}” ({words})."
    )


@page.command()
@campaign_argument
@click.argument("title")
@json_option
@pass_session
def show(session: Session, name: str, title: str, as_json: bool) -> None:
    """Print a page, and what links to it.

    \b
    Example:
      journal-tui page show Bell "The Guild" --json
    """
    found = listings.page(session.campaign(name), title)
    if as_json:
        echo_json(found)
        return
    linked = f"Linked from: {', '.join(found['backlinks'])}" if found["backlinks"] else ""
    echo("\n\n".join(filter(None, [_heading(found), found["text"], linked])))


@page.command("list")
@campaign_argument
@click.option("--tag", metavar="TAG", help="Only the pages with this tag.")
@json_option
@pass_session
def list_(session: Session, name: str, tag: str | None, as_json: bool) -> None:
    """List the pages, the cast's included.

    \b
    Example:
      journal-tui page list Bell --tag lore
    """
    found = listings.pages(session.campaign(name), tag)
    if as_json:
        echo_json({"pages": found})
        return
    for each in found:
        echo(_heading(each))
    if not found:
        echo("There is no such page." if tag else "The notebook is empty.", err=True)


def _heading(found: listings.Listed) -> str:
    kind = "" if found["kind"] == "page" else f" ({found['kind']})"
    return " ".join([found["title"] + kind, *(f"#{tag}" for tag in found["tags"])])
