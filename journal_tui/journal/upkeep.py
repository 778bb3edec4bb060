"""What follows a change without being asked for."""

from journal_tui.errors import JournalError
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


def _back_up(campaign: Campaign) -> list[str]:
    journal = campaign.store.path
    if not backups.due(journal):
        return []
    if journal.stat().st_size <= BACKED_UP_AT_ONCE:
        backups.make_automatic(journal)
    else:
        from journal_tui.background import start_command

        start_command(journal, "backup", "--automatic")
    return [warning] if (warning := synced_folders.warning(journal)) else []


def _follow(campaign: Campaign) -> list[str]:
    if not folder_is_behind(campaign):
        return []
    from journal_tui.journal.exports.exporting import follow

    return follow(campaign)
