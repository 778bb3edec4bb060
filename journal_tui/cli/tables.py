"""`table`."""

from pathlib import Path
from typing import Literal

import click

from journal_tui.cli.common import (
    WAITING,
    Session,
    campaign_argument,
    chapter_option,
    dice_option,
    echo,
    echo_columns,
    pass_session,
)
from journal_tui.cli.showing import echo_record
from journal_tui.errors import Refusal
from journal_tui.journal.folding import Spot
from journal_tui.journal.play import scripted, tables
from journal_tui.journal.play.sheets import state_at
from journal_tui.rules.interface.play import read_faces


@click.group()
def table() -> None:
    """Add random tables to a campaign, and roll on them.

    \b
    Examples:
      journal-tui table add Bell rumors.csv
      journal-tui table roll Bell rumors --dice 4
    """


@table.command()
@campaign_argument
@click.argument("path", type=click.Path(path_type=Path, readable=False))
@click.option("--encoding", metavar="E", help="Such as cp1251, where it can only be guessed.")
@click.option(
    "--numbers", type=click.Choice(["rolls", "text"]), help="What the 2 of a line such as “2 geese” is."
)
@pass_session
def add(
    session: Session, name: str, path: Path, encoding: str | None, numbers: Literal["rolls", "text"] | None
) -> None:
    """Add the tables of a list, a CSV or TSV file, Markdown or Foundry JSON.

    \b
    Example:
      journal-tui table add Bell rumors.csv
    """
    from journal_tui.formats.tables.reader import Ambiguous, other_reading, read_tables

    campaign = session.campaign(name)
    try:
        read = read_tables(path, encoding, numbers)
    except Ambiguous as refusal:
        raise Refusal(f"{refusal} If the numbers are part of the results, add --numbers text.") from None
    echo("\n".join(tables.add(campaign, read.tables)))
    if read.encoding:
        echo(f"Its encoding was guessed to be {read.encoding}; if letters look wrong, give --encoding.")
    if not numbers and (other := other_reading(path, read, encoding)):
        guess = "the rolls" if read.numbers == "rolls" else "part of the results"
        echo(f"Its numbers were guessed to be {guess}, so {tables.example(read.tables, other.tables)}.")
        echo(f"With --numbers {other.numbers}, {tables.example(other.tables, read.tables)}.")


@table.command()
@campaign_argument
@click.argument("wanted", metavar="NAME")
@chapter_option
@dice_option
@pass_session
def roll(session: Session, name: str, wanted: str, chapter: str | None, dice: tuple[str, ...]) -> int:
    """Roll on a table of your own, the game's or ours, and log the result.

    \b
    Examples:
      journal-tui table roll Bell rumors
      journal-tui table roll Bell rumors --dice 4
    """
    if not wanted.strip():
        raise Refusal("Name the table to roll on; `table list` shows them.")
    campaign = session.campaign(name)
    script = scripted.Script(
        "table",
        chapter=None if chapter is None else campaign.chapter(chapter).id,
        dice=read_faces(",".join(dice)),
        settings={"table": wanted},
    )
    played = scripted.play(campaign, script)
    for card in played.cards:
        echo_record(card.record, campaign.name_of)
    if played.waiting is None:
        return 0
    echo("It needs more dice: go on with `play CAMPAIGN --dice FACES`.")
    return WAITING


@table.command("list")
@campaign_argument
@pass_session
def list_(session: Session, name: str) -> None:
    """Show every table that can be rolled on.

    \b
    Example:
      journal-tui table list Bell
    """
    campaign = session.campaign(name)
    found = campaign.referee.toolkit.tables(state_at(campaign, Spot(campaign.chapter().id)))
    echo_columns((key, found.title(key), tables.shape(found[key])) for key in found)


@table.command()
@campaign_argument
@click.argument("wanted", metavar="NAME")
@pass_session
def remove(session: Session, name: str, wanted: str) -> None:
    """Remove a table that you added. `undo` brings it back.

    \b
    Example:
      journal-tui table remove Bell rumors
    """
    echo(f"Removed the table “{tables.remove(session.campaign(name), wanted)}”.")
