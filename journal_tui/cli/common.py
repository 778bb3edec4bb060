"""What the commands share: the open journal, the usual options, and safe output."""

import os
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

import click

from journal_tui.cli import completion
from journal_tui.paths import default_journal
from journal_tui.prose.text import printable

if TYPE_CHECKING:
    from journal_tui.journal.campaign import Campaign
    from journal_tui.journal.journal import Journal

WAITING = 3
"""The exit code while a move waits for an answer."""


class Session:
    """Opens the journal only for the commands that use it."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._campaigns: list[tuple[Campaign, int]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: object) -> None:
        if "journal" not in self.__dict__:
            return
        with self.journal:
            for campaign, version in self._campaigns:
                if campaign.row.version != version:
                    self._after_change(campaign)
            store = self.journal.store
            if isinstance(error, LookupError | TypeError | ValueError):
                from journal_tui.journal.safety.checking import require_no_damage

                require_no_damage(store)  # which would be its cause, and no bug
            if warning := store.flaw_warning():
                echo(warning, err=True)

    @cached_property
    def journal(self) -> "Journal":
        from journal_tui.journal.journal import Journal

        path = self.path or default_journal()
        missing = not os.access(path, os.F_OK)
        journal = Journal(path)
        if missing:
            _mention_backups(path)
        return journal

    def campaign(self, name: str) -> "Campaign":
        campaign = self.journal.campaign(name)
        self._campaigns.append((campaign, campaign.row.version))
        return campaign

    def _after_change(self, campaign: "Campaign") -> None:
        from journal_tui.journal.upkeep import after_change

        for warning in after_change(campaign):
            echo(warning, err=True)


def _mention_backups(journal: Path) -> None:
    from journal_tui.storage import backups

    if backup := backups.newest_good(journal):
        afresh = f"{journal} was missing, and has been started afresh."
        echo(f"{afresh} “restore” can bring back its newest backup: {backup.path}", err=True)


pass_session = click.make_pass_decorator(Session)
campaign_argument = click.argument("name", metavar="CAMPAIGN", shell_complete=completion.campaigns)
chapter_option = click.option(
    "--chapter",
    metavar="C",
    shell_complete=completion.chapters,
    help="A chapter's id or title. By default the one last added or worked on.",
)
as_option = click.option(
    "--as", "actor", metavar="NAME", shell_complete=completion.people, help="The character who acts."
)
with_option = click.option(
    "--with", "other", metavar="NAME", shell_complete=completion.people, help="The other party."
)
json_option = click.option("--json", "as_json", is_flag=True, help="As JSON, for scripts.")
dice_option = click.option(
    "--dice", metavar="FACES", multiple=True, help="Faces rolled at a real table, such as 4,5."
)
set_option = click.option("--set", "settings", metavar="KEY=VALUE", multiple=True, help="May be repeated.")


def echo(text: str = "", err: bool = False) -> None:
    """Prints text that may be the writer's, with nothing in it that a terminal would obey."""
    click.echo("\n".join(map(printable, text.split("\n"))), err=err)


def echo_json(value: object) -> None:
    import json

    import msgspec

    # Asked to indent, the json module would leave its encoder in C for one ten times as slow.
    click.echo(msgspec.json.format(json.dumps(value, ensure_ascii=False), indent=2))


def echo_columns(rows: Iterable[Iterable[str]]) -> None:
    table = [list(row) for row in rows]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        echo("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
