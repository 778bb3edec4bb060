"""What follows a change without being asked for."""

from pathlib import Path

from journal_tui.errors import Damaged, JournalError, StorageError
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.exports.export_ledger import folder_is_behind
from journal_tui.journal.safety import synced_folders
from journal_tui.storage import backups

BACKED_UP_AT_ONCE = 4_000_000
"""Bytes up to which a backup is quicker than starting a process for it."""


def after_change(campaign: Campaign) -> list[str]:
    """Brings the campaign's followers up to date. It never raises: trouble comes back as warnings."""
    warnings = []
    for what, follower in (("automatic backup", _back_up), ("export that follows this campaign", _follow)):
        try:
            warnings += follower(campaign)
        except (JournalError, OSError) as error:
            warnings.append(f"The {what} failed. {error}")
        except Exception as bug:  # the command itself has succeeded, and must not seem to have failed
            from journal_tui.crashes import report

            warnings.append(f"The {what} failed: {report(bug)}")
    return warnings


def back_up_if_due(journal: Path, wait: bool = False) -> bool:
    """Says whether it was. Without `wait`, what the backup of a large journal finds is told the next time."""
    due = backups.due(journal)
    if due and journal.stat().st_size <= BACKED_UP_AT_ONCE:
        backups.make_automatic(journal)
        return True
    if due:
        from journal_tui.background import start_command

        child = start_command(journal, "backup", "--automatic", keep_errors=wait)
        if wait and (complaint := child.communicate()[1]) and child.returncode:
            backups.require_good(journal)
            raise StorageError(complaint.decode(errors="replace").strip())
    if any(newest.reason == backups.FLAWED for newest in backups.listed(journal)[:1]):
        backups.require_good(journal)
    return due


def _back_up(campaign: Campaign) -> list[str]:
    store = campaign.store
    try:
        made = back_up_if_due(store.path)
    except Damaged as damage:
        store.flaws.clear()  # this names them too
        return [str(store.condemn(damage))]
    return [warning] if made and (warning := synced_folders.warning(store.path)) else []


def _follow(campaign: Campaign) -> list[str]:
    if not folder_is_behind(campaign):
        return []
    from journal_tui.journal.exports.exporting import follow

    return follow(campaign)
