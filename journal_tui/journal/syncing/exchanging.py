"""One sync: take what the place has and we lack, then leave there what we have and it lacks.

Nothing is remembered about what was sent or taken. Both follow from the replica's version and the parcels
that are there now, so a kill, a restored backup or a lost file needs no special care.
"""

import time
from functools import reduce
from pathlib import Path

from journal_tui.errors import JournalError, Refusal
from journal_tui.git import without_password
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.merging.replica import Replica
from journal_tui.journal.merging.versions import covers, shared_version
from journal_tui.journal.merging.writers import senders, set_writer
from journal_tui.journal.syncing import attachments, inbox
from journal_tui.journal.syncing.status import SYNC, SyncReport, keep_report, place_of
from journal_tui.journal.syncing.stock import Stock, in_order, visiting
from journal_tui.prose.phrases import counted
from journal_tui.storage.places import parcels
from journal_tui.storage.places.folder import Folder
from journal_tui.storage.places.parcels import Label
from journal_tui.storage.places.place import INBOX, Offline, Place, is_git, read_address

MOST_PARCELS = 16
"""That one device keeps at a place, for one campaign."""


def start_syncing(campaign: Campaign, given: str, writer: str = "") -> SyncReport:
    """The place is remembered only if it works."""
    address = read_address(given)
    if not is_git(address):
        Folder(Path(address)).make()
    return _exchange(campaign, address, writer)


def sync(campaign: Campaign, writer: str = "") -> SyncReport:
    if not (address := place_of(campaign)):
        raise Refusal(f"“{campaign.name}” has no place to sync with yet; name one with --with.")
    try:
        return _exchange(campaign, address, writer)
    except JournalError as error:
        offline = isinstance(error, Offline)
        keep_report(
            campaign,
            SyncReport(time=time.time(), state="offline" if offline else "failed", summary=str(error)),
        )
        raise


def stop_syncing(campaign: Campaign) -> str:
    if not (address := place_of(campaign)):
        raise Refusal(f"“{campaign.name}” has no place to sync with.")
    campaign.set_setting(SYNC, None)
    return f"“{campaign.name}” no longer syncs with {without_password(address)}. What is there stays."


def _exchange(campaign: Campaign, address: str, writer: str) -> SyncReport:
    if writer and writer != campaign.writer:
        set_writer(campaign, writer)
    with visiting(campaign.store.path, address) as (place, folder):
        uid = campaign.row.uid
        files = place.files(lambda top: uid in top or top.casefold() == INBOX)
        campaign.refresh()
        stock, replica = Stock(place, folder, uid, files), Replica(campaign)
        told, remarks = _take(campaign, replica, stock)
        if notes := inbox.collect(campaign, place, files, folder, remarks):
            told.append(f"{counted(notes, 'note')} came from the inbox.")
        replica.record()  # only now, so that a copy with no replica yet takes up the place's
        clock = campaign.row.version
        told += attachments.exchange(campaign, place, files, folder, replica.device)
        if _send(campaign, replica, place, stock):
            told.append(f"Sent your changes to {without_password(address)}.")
        stock.remember()
        if waiting := stock.has_more_than(replica.version):
            told.append("More is on its way: some files at the place are not all there yet.")
        if place_of(campaign) != address:
            campaign.set_setting(SYNC, address)
        report = SyncReport(
            time=time.time(),
            state="waiting" if waiting else "synced",
            summary=" ".join(told) or f"“{campaign.name}” is up to date.",
            device=replica.device,
            clock=clock,
            remarks=[*stock.remarks(replica.version), *remarks],
        )
        keep_report(campaign, report)
    return report


def _take(campaign: Campaign, replica: Replica, stock: Stock) -> tuple[list[str], list[str]]:
    """What to say of it, and what needs a look."""
    told, remarks = [], []
    while wanted := in_order(stock.sound, replica.version)[0]:
        changes = stock.changes(wanted)
        if len(changes) < len(wanted):
            continue
        taken = replica.take_in(changes.values())
        writers = f" from {senders(campaign, taken.writers)}" if taken.writers else ""
        told += [f"Took changes{writers}: {taken.changes}."] if taken.changes else []
        remarks += taken.changes.remarks
        # Those after the first bad one may only have been waiting for it.
        for path in [path for path in wanted if not covers(replica.version, stock.sound[path].until)][:1]:
            stock.distrust(path)
    return told, remarks


def _send(campaign: Campaign, replica: Replica, place: Place, stock: Stock) -> bool:
    version, reach = replica.version, stock.reach
    ours = {path for path in stock.files if parcels.is_from(replica.device, path)}
    sound = {
        path: label for path, label in stock.sound.items() if path in ours and covers(version, label.until)
    }
    stock.forget(unwanted := ours - stock.sound.keys())
    if covers(reach, version):
        if unwanted:
            place.change({}, unwanted)
        return False
    gathered = _to_gather(
        {path: stock.files[path].size for path in sorted(sound, key=lambda p: sum(sound[p].until.values()))}
    )
    since = reduce(shared_version, (sound[path].since for path in gathered), shared_version(reach, version))
    changes = replica.changes_since(since)
    label = Label(campaign.row.uid, campaign.name, campaign.writer, time.time(), since, version)
    path, data = parcels.wrap(replica.device, label, changes)
    place.change({path: data}, {*unwanted, *gathered} - {path})
    return True


def _to_gather(sizes: dict[str, int]) -> list[str]:
    """Which of our parcels, given oldest first, the next one takes the place of.

    The latest go, and as many earlier ones as are not much larger, so a large one is seldom written again.
    """
    paths = list(sizes)
    if len(paths) < MOST_PARCELS:
        return []
    first = MOST_PARCELS // 2
    while first and sizes[paths[first - 1]] <= sum(sizes[path] for path in paths[first:]):
        first -= 1
    return paths[first:]
