"""`rules`."""

from contextlib import suppress
from pathlib import Path

import click

from journal_tui.cli.common import Session, campaign_argument, echo, echo_columns, pass_session


def _pack_path(_context: click.Context, _parameter: click.Parameter, path: Path) -> Path:
    """After `rules new ID`, ID will do for ID.toml."""
    written = Path(f"{path}.toml")
    with suppress(OSError):
        if not path.exists() and written.is_file():
            return written
    return path


_path_argument = click.argument("path", type=click.Path(path_type=Path, readable=False), callback=_pack_path)


@click.group()
def rules() -> None:
    """List, write, check and add rule packs, and Ironsworn's Datasworn files.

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
    echo(f"Wrote a pack to start from. Edit it, then: journal-tui rules add {path}")
    echo(str(path.absolute()))


@rules.command()
@_path_argument
def check(path: Path) -> None:
    """Report every mistake in a pack's file or folder, or in a Datasworn file.

    \b
    Example:
      journal-tui rules check night-ferry.toml
    """
    from journal_tui.journal.play import packs

    echo("\n".join([*packs.describe(packs.sound_pack(path)), "No mistakes found."]))


@rules.command()
@_path_argument
def add(path: Path) -> None:
    """Add a pack or a Datasworn file, or a newer version of one. Prints its id last.

    \b
    Examples:
      journal-tui rules add night-ferry.toml
      journal-tui rules add starforged.json
    """
    from journal_tui.journal.play import packs
    from journal_tui.storage.pack_files import install_pack

    pack = packs.sound_pack(path)
    pack_id = install_pack(pack)
    echo("Added " + "\n".join([*packs.describe(pack), pack_id]))


@rules.command()
@campaign_argument
@pass_session
def show(session: Session, name: str) -> None:
    """Show a campaign's rules, with their credit and licence.

    \b
    Example:
      journal-tui rules show Bell
    """
    from journal_tui.journal.campaign import PACK
    from journal_tui.journal.play import packs

    echo("\n".join(packs.describe(session.campaign(name).settings[PACK])))


@rules.command()
@campaign_argument
@click.argument("pack_id", metavar="[ID]", required=False)
@pass_session
def use(session: Session, name: str, pack_id: str | None) -> None:
    """Take up the campaign's rules as last added, or the rules ID. `undo` takes it back.

    \b
    Examples:
      journal-tui rules use Bell
      journal-tui rules use Bell gentle-boarbristle
    """
    from journal_tui.journal.campaign import PACK
    from journal_tui.journal.play import packs

    campaign = session.campaign(name)
    pack = packs.successor(campaign, pack_id)
    if changes := packs.differences(campaign.settings[PACK], pack):
        packs.take_up(campaign, pack)
        echo("\n".join([*changes, f"“{campaign.name}” now plays by “{pack['title']}”."]))
    else:
        echo(f"“{campaign.name}” has these rules already.")
