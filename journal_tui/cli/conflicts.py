"""`conflicts`."""

import click

from journal_tui.cli.common import Session, campaign_argument, echo, pass_session
from journal_tui.errors import Refusal
from journal_tui.journal.merging import conflicts as merged
from journal_tui.prose.phrases import counted


@click.command()
@campaign_argument
@click.option("--take", type=(int, int), metavar="N SIDE", help="Settle conflict N with that side's version.")
@pass_session
def conflicts(session: Session, name: str, take: tuple[int, int] | None) -> None:
    """List what two copies have changed in different ways, or take a side.

    \b
    Examples:
      journal-tui conflicts Bell
      journal-tui conflicts Bell --take 1 2
    """
    campaign = session.campaign(name)
    found = merged.find(campaign)
    if take is not None:
        number, side = take
        if not 0 < number <= len(found):
            raise Refusal(f"There is no conflict {number}; “{campaign.name}” has {len(found) or 'none'}.")
        if not 0 < side <= len(found[number - 1].choices):
            raise Refusal(f"Conflict {number} has {counted(len(found[number - 1].choices), 'side')}.")
        advice = merged.take(campaign, found[number - 1], side - 1)
        echo(f"Settled the conflict {found[number - 1].about}. {advice}".rstrip())
        return
    for number, conflict in enumerate(found, 1):
        echo(f"{number}. {conflict}")
        for side, choice in enumerate(conflict.choices, 1):
            echo(f"   {side}) {choice.writer}{': ' if choice.text else ''}{choice.text}")
    if not found:
        echo("There are no conflicts.")
