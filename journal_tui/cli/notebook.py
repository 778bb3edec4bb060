"""`page`."""

import click

from journal_tui.cli.common import Session, campaign_argument, echo, echo_json, pass_session
from journal_tui.cli.writing import standard_input
from journal_tui.errors import Refusal
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.notebook import pages
from journal_tui.journal.notebook.links import Links
from journal_tui.journal.notebook.pages import Page
from journal_tui.prose.phrases import counted
from journal_tui.prose.text import name_key
from journal_tui.prose.words import count_words

_as_json = click.option("--json", "as_json", is_flag=True, help="As JSON, for scripts.")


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
    with campaign.edit(f"adding the page “{title}”") as edit:
        known = pages.titled(campaign, title)
        if known and not append and pages.text_in(campaign, known.row).strip():
            raise Refusal(f"There is a page called “{known.title}” already. --append adds to it.")
        made = known or pages.add(campaign, title, tags)
        if known:
            edit.label = f"the edit to the tags of “{known.title}”"
            if tags:
                pages.set_tags(campaign, known, [*known.tags, *tags])
        if text.strip():
            pages.write(campaign, made.key, text)
    words = counted(count_words(text), "word")
    echo(
        f"Added {words} to the page “{made.title}”." if known else f"Added the page “{made.title}” ({words})."
    )


@page.command()
@campaign_argument
@click.argument("title")
@_as_json
@pass_session
def show(session: Session, name: str, title: str, as_json: bool) -> None:
    """Print a page, and what links to it.

    \b
    Example:
      journal-tui page show Bell "The Guild" --json
    """
    campaign = session.campaign(name)
    links = Links(campaign)
    found = _named(campaign, links, title)
    text = pages.text_in(campaign, found.row)
    sources = (backlink.source for backlink in links.to("page", found.key))
    backlinks = list({source.key: source.title for source in sources}.values())
    if as_json:
        echo_json(_described(found) | {"text": text, "backlinks": backlinks})
        return
    linked = f"Linked from: {', '.join(backlinks)}" if backlinks else ""
    echo("\n\n".join(filter(None, [_heading(found), text, linked])))


@page.command("list")
@campaign_argument
@click.option("--tag", metavar="TAG", help="Only the pages with this tag.")
@_as_json
@pass_session
def list_(session: Session, name: str, tag: str | None, as_json: bool) -> None:
    """List the pages, the cast's included.

    \b
    Example:
      journal-tui page list Bell --tag lore
    """
    found = sorted(pages.every_page(session.campaign(name)), key=lambda each: name_key(each.title))
    if tag is not None:
        found = [each for each in found if name_key(tag.removeprefix("#")) in map(name_key, each.tags)]
    if as_json:
        echo_json({"pages": list(map(_described, found))})
        return
    for each in found:
        echo(_heading(each))
    if not found:
        echo("There is no such page." if tag else "The notebook is empty.", err=True)


def _named(campaign: Campaign, links: Links, title: str) -> Page:
    """By its title, or by whatever else a link to it may say."""
    if found := pages.titled(campaign, title):
        return found
    target = links.resolve(title)
    if target is None or target.kind != "page":
        raise pages.missing(campaign, title)
    return pages.require(campaign, target.key)


def _heading(found: Page) -> str:
    kind = f" ({found.person.kind})" if found.person else ""
    return " ".join([found.title + kind, *(f"#{tag}" for tag in found.tags)])


def _described(found: Page) -> dict[str, object]:
    kind = found.person.kind if found.person else "page"
    return {"title": found.title, "kind": kind, "tags": found.tags, "words": found.words}
