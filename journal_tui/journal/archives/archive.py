"""The archive of a whole campaign: it restores one, and keeps two copies of one in step."""

from hashlib import blake2s

import msgspec

from journal_tui.errors import Refusal, StorageError
from journal_tui.journal.archives import archive_rows, without_replica
from journal_tui.journal.archives.archive_bundles import deflated, expanded, inflated
from journal_tui.journal.archives.archive_format import Archive, read_archive, write_archive
from journal_tui.journal.campaign import PACK, Campaign
from journal_tui.journal.journal import Journal
from journal_tui.journal.merging import conflicts, reading
from journal_tui.journal.merging.applying import Applier, Changes
from journal_tui.journal.merging.archive_history import Tables
from journal_tui.journal.merging.replica import Replica, state_in
from journal_tui.journal.merging.three_way import three_way
from journal_tui.prose.phrases import counted
from journal_tui.storage import pictures, revisions, whole
from journal_tui.storage.edit import Edit
from journal_tui.story.rows import Chapter

_SEAL = 8
"""Bytes of a digest of the rows, ahead of the replica. It shows whether they have been edited in the file."""
_encode = msgspec.json.Encoder(order="sorted").encode


def export_archive(campaign: Campaign) -> bytes:
    try:
        (replica := Replica(campaign, for_archive=True)).record()  # the first takes long, and needs no lock
        with campaign.edit():
            replica.record()
            archive = _gather(campaign, replica.changes_since({}))
    except StorageError:  # a read-only or damaged journal, or a full disk, is when an archive is needed most
        with campaign.store.reading():
            campaign.refresh()
            archive = _gather(campaign, b"")
    return write_archive(archive)


def import_archive(journal: Journal, name: str, data: bytes) -> list[str]:
    """Restores it under a new name, or brings that copy up to date. Says what happened."""
    archive = read_archive(data)
    with journal.store.writing():
        campaign = journal.find(name)
        if campaign is None:
            return _restore(journal, name, archive)
        if campaign.row.uid != archive.uid:
            raise Refusal(
                f"This is an archive of “{archive.name}”, and “{campaign.name}” is not a copy of that"
                " campaign; import it under a new name."
            )
        return _catch_up(campaign, archive)


def home_of(journal: Journal, data: bytes, preferred: Campaign | None = None) -> str:
    """The name of this journal's copy of the archived campaign, or else a free name for one."""
    archive = read_archive(data)
    rows = [*([preferred.row] if preferred else []), *journal.campaigns()]
    return next((row.name for row in rows if row.uid == archive.uid), "") or journal.unused_name(archive.name)


def _gather(campaign: Campaign, changes: bytes) -> Archive:
    rows = archive_rows.Rows(campaign)
    tables, images = rows.tables(), [*pictures.every(campaign.read)]
    replica = changes and _seal(tables) + deflated(changes)
    return Archive(campaign.name, campaign.row.uid, tables, rows.revisions(), images, replica)


def _seal(tables: Tables) -> bytes:
    seal = blake2s(digest_size=_SEAL)
    for kind in ("settings", "people", "chapters", "entries"):
        for key in sorted(tables[kind]):
            seal.update(_encode([key, tables[kind][key].fields]))
    return seal.digest()


def _changes_in(archive: Archive) -> bytes:
    """Empty if they can't be unpacked, which a replica refuses like any other damage."""
    try:
        return inflated(archive.replica[_SEAL:])
    except ValueError:
        return b""


def _restore(journal: Journal, name: str, archive: Archive) -> list[str]:
    campaign = journal.create(name, archive.state["settings"][PACK].fields["value"], None, archive.uid)
    remarks = []
    with campaign.edit() as edit:
        archive_rows.restore(campaign, edit, archive.state)
        _add_revisions_and_pictures(campaign, archive)
        if not archive.replica:
            without_replica.remember(campaign, archive)
    edited = archive.replica[:_SEAL] != _seal(archive.state)
    if archive.replica and not Replica(campaign, for_archive=True).start_from(_changes_in(archive), edited):
        remarks.append(
            "The archive's replica is damaged, so the first merge with another copy may keep more."
        )
    chapters, words = campaign.read.totals()
    return [
        *remarks,
        f"Restored “{campaign.name}”: {counted(chapters, 'chapter')}, {counted(words, 'word')}.",
    ]


def _catch_up(campaign: Campaign, archive: Archive) -> list[str]:
    changes = Changes()
    if archive.replica:
        taken = Replica(campaign, for_archive=True).take_in([_changes_in(archive)])
        if taken.refused or taken.waiting:
            raise Refusal("This archive is damaged: its replica can't be read. Import it under a new name.")
        changes = taken.changes
    with campaign.edit() as edit:
        if archive.replica[:_SEAL] != _seal(archive.state):
            _merge_rows(campaign, edit, archive, changes)
        ids = _add_revisions_and_pictures(campaign, archive)
        if (current := ids.get(archive_rows.bookmark(archive.state) or "")) in campaign.tree and changes:
            edit.update(campaign.row, chapter=current)
    if not changes:
        return [*changes.remarks, f"“{campaign.name}” is up to date already."]
    return [*dict.fromkeys(changes.remarks), f"Brought “{campaign.name}” up to date: {changes}."]


def _merge_rows(campaign: Campaign, edit: Edit, archive: Archive, changes: Changes) -> None:
    """Rows that no replica accounts for: they were edited in the file, or it has none."""
    ours, theirs = reading.read_whole(campaign), archive_rows.as_state(archive.state, campaign.writer)
    if archive.replica:
        base = state_in(_changes_in(archive))
        theirs.disputes = {
            (key, name): sides
            for (key, name), sides in base.disputes.items()
            if theirs.things.get(key, {}).get(name) == base.things[key].get(name)
        }
    else:
        base = without_replica.base_of(campaign, archive, ours, theirs)
    applier = Applier(campaign, edit, "before importing an archive", changes)
    applier.apply(three_way(base, ours, theirs, (campaign.writer or "this copy", "the archive")))
    changes.remarks[:0] = conflicts.note(campaign, changes)
    if not archive.replica:
        without_replica.remember(campaign, archive)


def _add_revisions_and_pictures(campaign: Campaign, archive: Archive) -> dict[str, int]:
    """Returns the chapters' ids, by uid."""
    read = campaign.read
    ids = {row.uid: row.id for row in whole.rows(read, Chapter)}
    for uid, given in archive.revisions.items():
        if uid in ids and {each.made for each in given} - {
            each.made for each in revisions.listed(read, ids[uid])
        }:
            revisions.add(read, ids[uid], expanded(given))
    for picture in archive.pictures:
        pictures.add(read, picture)
    return ids
