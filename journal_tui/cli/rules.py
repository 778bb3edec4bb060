"""`rules`."""

from contextlib import suppress
from pathlib import Path

import click

from journal_tui.cli import completion
from journal_tui.cli.common import Session, campaign_argument, echo, echo_columns, pass_session
from journal_tui.files import shell_word


def _pack_place(_context: click.Context, _parameter: click.Parameter, place: str) -> str:
    """After `rules new ID`, ID will do for ID.toml."""
    with suppress(OSError):
        if not Path(place).exists() and Path(f"{place}.toml").is_file():
            return f"{place}.toml"
    return place


_place_argument = click.argument(
    "place", metavar="PATH", type=click.Path(readable=False), callback=_pack_place
)
_id_option = click.option(
    "--id", "pack_id", metavar="ID", help="Which, if a zip or repository holds several."
)


@click.group()
def rules() -> None:
    """List, write, check, add and share rule packs, and Ironsworn's Datasworn files.

    \b
    Examples:
      journal-tui rules new night-ferry
      journal-tui rules add night-ferry.toml
      journal-tui rules add starforged.json
    """


@rules.command("list")
def list_() -> None:
    """Show the rules that a new campaign can have.

    \b
    Example:
      journal-tui rules list
    """
    from journal_tui.storage.packs import pack_headings

    echo_columns((pack.id, pack.title, pack.about) for pack in pack_headings())


@rules.command()
@click.argument("pack_id", metavar="ID")
@click.option(
    "--out", metavar="FOLDER", default=".", type=click.Path(path_type=Path), help="By default here."
)
def new(pack_id: str, out: Path) -> None:
    """Write ID.toml, a small, commented, playable pack. Prints its path last.

    \b
    Example:
      journal-tui rules new night-ferry
    """
    from journal_tui.storage.pack_files import write_starter

    path = write_starter(pack_id, out.expanduser())
    echo(f"Wrote a pack to start from. Edit it, then: journal-tui rules add {shell_word(path)}")
    echo(str(path.absolute()))


@rules.command()
@_place_argument
@_id_option
def check(place: str, pack_id: str | None) -> None:
    """Report every mistake in a pack's file, folder, zip or git URL, or in a Datasworn file.

    \b
    Example:
      journal-tui rules check night-ferry.toml
    """
    from journal_tui.journal.pack_sharing.fetching import fetch_sound
    from journal_tui.journal.play import packs

    arrival = fetch_sound(place, pack_id)
    echo("\n".join([*packs.describe(arrival.pack), *arrival.remarks, "No mistakes found."]))


@rules.command()
@_place_argument
@_id_option
def add(place: str, pack_id: str | None) -> None:
    """Add a pack's file, folder, zip or git URL, or a Datasworn file. Prints its id last.

    \b
    Examples:
      journal-tui rules add night-ferry.toml
      journal-tui rules add https://example.org/ada/night-ferry.git
      journal-tui rules add starforged.json
    """
    from journal_tui.journal.pack_sharing import fetching, keeping
    from journal_tui.journal.play import packs

    arrival = fetching.fetch_sound(place, pack_id)
    told = keeping.add(arrival)
    echo("Added " + "\n".join([*packs.describe(arrival.pack), *told, arrival.pack["id"]]))


@rules.command()
@click.argument("pack_id", metavar="ID", shell_complete=completion.packs)
@click.option(
    "--out", metavar="FILE", default=".", type=click.Path(path_type=Path), help="By default ID.zip."
)
@click.option(
    "--from",
    "name",
    metavar="CAMPAIGN",
    shell_complete=completion.campaigns,
    help="Make the pack ID of this campaign's rules, with all that you added to them.",
)
@pass_session
def export(session: Session, pack_id: str, out: Path, name: str | None) -> None:
    """Write a pack as a zip that `rules add` reads. Prints its path last.

    \b
    Examples:
      journal-tui rules export night-ferry --out night-ferry.zip
      journal-tui rules export bell-rules --from Bell
    """
    from journal_tui.journal.pack_sharing.exporting import export_campaign, export_pack, write_export

    made = export_pack(pack_id) if name is None else export_campaign(session.campaign(name), pack_id)
    path = write_export(made, out.expanduser())
    echo("\n".join([f"Exported “{made.pack_id}”.", *made.remarks, str(path.absolute())]))


@rules.command()
@click.argument("pack_id", metavar="ID", shell_complete=completion.packs)
@pass_session
def remove(session: Session, pack_id: str) -> None:
    """Remove an added pack. Campaigns keep their copies. Prints the path of a spare copy last.

    \b
    Example:
      journal-tui rules remove night-ferry
    """
    from journal_tui.journal.pack_sharing import keeping

    told = keeping.users_of(session.journal, pack_id.casefold())
    copy = keeping.remove(pack_id.casefold())
    echo("\n".join([f"Removed “{pack_id}”.", *told, "A copy is kept, which `rules add` reads:", str(copy)]))


@rules.command()
@campaign_argument
@pass_session
def show(session: Session, name: str) -> None:
    """Show a campaign's rules and companions, with their credit and licence.

    \b
    Example:
      journal-tui rules show Bell
    """
    from journal_tui.journal.campaign import PACK
    from journal_tui.journal.own_rules import keeping
    from journal_tui.journal.play import corrections, packs

    campaign = session.campaign(name)
    echo("\n".join(packs.describe(campaign.settings[PACK])))
    for pack in campaign.companions:
        echo("\nAlso " + "\n".join(packs.describe(pack)))
    if own := [f"{each.name} ({keeping.NOUNS[each.section]})" for each in keeping.additions(campaign)]:
        echo(f"\nYour own: {', '.join(own)}")
    for new in corrections.corrected(campaign):
        echo(f"\n{new['title']} has been corrected. “rules use CAMPAIGN {new['id']}” takes that up.")


@rules.command()
@campaign_argument
@click.argument("pack_id", metavar="ID", shell_complete=completion.packs)
@click.option("--drop", is_flag=True, help="Drop the companion. Its cards stay in the text.")
@pass_session
def also(session: Session, name: str, pack_id: str, drop: bool) -> None:
    """Add a companion to a campaign: oracles, an emulator, another game's tables. `undo` takes it back.

    \b
    Examples:
      journal-tui rules also Bell loom
      journal-tui rules also Bell loom --drop
    """
    from journal_tui.journal import companions

    echo((companions.drop if drop else companions.add)(session.campaign(name), pack_id))


@rules.command()
@campaign_argument
@click.argument("pack_id", metavar="[ID]", required=False, shell_complete=completion.packs)
@pass_session
def use(session: Session, name: str, pack_id: str | None) -> None:
    """Take up the campaign's rules as last added, or the rules ID. `undo` takes it back.

    \b
    Examples:
      journal-tui rules use Bell
      journal-tui rules use Bell gentle-boarbristle
    """
    from journal_tui.journal.play import taking_up

    campaign = session.campaign(name)
    pack = taking_up.successor(campaign, pack_id)
    if changes := taking_up.changes(campaign, pack):
        echo("\n".join([*changes, taking_up.take_up(campaign, pack)]))
    else:
        echo(f"“{campaign.name}” has these rules already.")
