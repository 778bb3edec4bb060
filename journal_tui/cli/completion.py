"""`completion`, and what the shell is offered when Tab is pressed."""

import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from journal_tui.errors import JournalError
from journal_tui.paths import default_journal

if TYPE_CHECKING:
    from journal_tui.journal.campaign import Campaign
    from journal_tui.journal.journal import Journal

Completer = Callable[[click.Context, click.Parameter, str], list[str]]


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> None:
    """Print the script that completes commands, campaigns, people, chapters and moves.

    \b
    Examples:
      eval "$(journal-tui completion bash)"    # in ~/.bashrc; likewise for zsh
      journal-tui completion fish | source
    """
    from journal_tui.cli.shells import SCRIPTS

    click.echo(SCRIPTS[shell].strip().encode())  # as bytes, which keep their line ends on Windows


def _from_journal(names: Callable[["Journal", click.Context], Iterable[str]]) -> Completer:
    def complete(context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
        from journal_tui.journal.journal import Journal

        with suppress(JournalError, RuntimeError):  # the second, for the `~` of someone unknown
            path = (context.find_root().params.get("db") or default_journal()).expanduser()
            if path.exists():
                with Journal(path) as journal:
                    return _starting(names(journal, context), typed)
        return []

    return complete


def _from_campaign(names: Callable[["Campaign"], Iterable[str]]) -> Completer:
    def named(journal: "Journal", context: click.Context) -> Iterable[str]:
        # While an option lacks its value, click leaves the arguments unparsed.
        return names(journal.campaign(context.params.get("name") or next(iter(context.args), "")))

    return _from_journal(named)


def _starting(names: Iterable[str], typed: str) -> list[str]:
    if os.environ.get("_JOURNAL_TUI_COMPLETE") == "bash_complete":  # 1.0.0's script, which quotes nothing
        names = (name for name in names if re.fullmatch(r"[\w.-]+", name))
    return [name for name in dict.fromkeys(names) if name.casefold().startswith(typed.casefold())]


def _actions(campaign: "Campaign") -> list[str]:
    from journal_tui.journal.folding import Spot
    from journal_tui.journal.play.sheets import player_characters, state_at

    actor = next(iter(player_characters(campaign)), None)
    return [
        campaign.referee.short_name(offer.action)
        for offer in campaign.referee.offers(state_at(campaign, Spot(campaign.chapter().id)), actor)
    ]


def packs(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    from journal_tui.storage.packs import pack_paths

    return _starting(pack_paths(), typed)


campaigns = _from_journal(lambda journal, _context: (row.name for row in journal.campaigns()))
people = _from_campaign(lambda campaign: (each.name for each in campaign.live_cast))
chapters = _from_campaign(lambda campaign: (each.title for each in campaign.read.chapters()))
actions = _from_campaign(_actions)
