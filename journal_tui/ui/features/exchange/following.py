"""Keeping the folder that follows the journal up to date, in a child process and never while typing."""

import asyncio
from typing import TYPE_CHECKING

from journal_tui.errors import Refusal
from journal_tui.journal.campaign import Campaign
from journal_tui.paths import data_folder
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.events import CampaignChanged, DeskClosed
from journal_tui.ui.shell.shell import Shell

if TYPE_CHECKING:
    from subprocess import Popen

PAUSE = 3.0
"""Seconds without a change after which the folder catches up."""


class Follower:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._timer: asyncio.TimerHandle | None = None
        self._child: Popen[bytes] | None = None
        self._warned = ""
        desk.events.after(CampaignChanged, self._put_off)
        desk.events.after(DeskClosed, self._close)
        self._put_off()

    def _put_off(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._timer = self._desk.shell.later(PAUSE, self._at_pause)

    def _behind(self) -> bool:
        if not (data_folder() / "exports").is_dir():
            return False
        from journal_tui.journal.exports.export_ledger import folder_is_behind

        return folder_is_behind(self._desk.campaign)

    def _at_pause(self) -> None:
        if self._desk.closed:
            return
        if self._desk.autosave.pending or self._child is not None:
            self._put_off()
        elif self._behind():
            from journal_tui.background import start_command

            campaign = self._desk.campaign
            arguments = ("export", "--catch-up", "--", campaign.name)
            try:
                self._child = child = start_command(campaign.store.path, *arguments, keep_errors=True)
            except OSError as error:
                self._warn(f"The folder that follows this campaign is out of date: {error}.")
                return
            self._desk.shell.spawn(lambda: self._finish(child))

    async def _finish(self, child: "Popen[bytes]") -> None:
        _, said = await asyncio.to_thread(child.communicate)
        self._child = None
        self._warn(said.decode(errors="replace").strip())

    def _warn(self, warning: str) -> None:
        """Once, not at every pause."""
        if warning and warning != self._warned and not self._desk.closed:
            self._desk.say(warning, "warning")
        self._warned = warning

    def _close(self) -> None:
        """Here rather than in a child, so that the folder is ready for a commit when the app has gone."""
        if self._child is not None:
            self._child.wait()
        if self._behind():
            from journal_tui.journal.exports.exporting import follow

            follow(self._desk.campaign)


async def stop(campaign: Campaign, shell: Shell) -> None:
    from journal_tui.journal.exports import exporting

    options = exporting.following(campaign)
    if options is None:
        raise Refusal(f"No folder follows this campaign. {shell.key_for('export')} can start one.")
    exporting.stop_following(campaign)
    shell.say(f"{options.path} no longer follows the journal. Its files stay.")
