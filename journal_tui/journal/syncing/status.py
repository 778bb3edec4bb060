"""Which place a campaign has, and how its last sync went. The app reads both, so this loads little."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.syncing.jottings import jot, recall

SYNC = "local/sync"


class SyncReport(Struct, kw_only=True):
    time: float
    state: Literal["synced", "waiting", "offline", "failed"]
    """Waiting: some files are at the place, but not whole, or not with those that they build on."""
    summary: str
    remarks: list[str] = []
    device: str = ""
    clock: int = -1
    """The campaign's clock up to which changes were sent."""


def place_of(campaign: Campaign) -> str:
    """Empty if it has none."""
    return str(campaign.settings.get(SYNC, ""))


def last_report(campaign: Campaign) -> SyncReport | None:
    return recall(_report_file(campaign), SyncReport)


def keep_report(campaign: Campaign, report: SyncReport) -> None:
    jot(_report_file(campaign), report)


def glance(address: str, campaign: str, device: str) -> int:
    """A number that changes when others' files at a place do. It is always 0 for one far away."""
    from journal_tui.storage.places import parcels, place
    from journal_tui.storage.places.folder import Folder

    if not place.is_on_this_computer(address):
        return 0
    try:
        files = Folder(Path(address)).files(
            lambda top: campaign in top or top.casefold() in (place.INBOX, "refs")
        )
    except place.Offline:
        return 0
    return hash(frozenset(item for item in files.items() if not parcels.is_from(device, item[0])))


def _report_file(campaign: Campaign) -> Path:
    from journal_tui.storage.places.place import working_folder

    return working_folder(campaign.store.path, place_of(campaign)) / f"report-{campaign.id}.json"
