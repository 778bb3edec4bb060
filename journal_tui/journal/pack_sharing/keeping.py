"""Adding a pack with the files that it was made from, and removing one without losing it."""

from itertools import count
from pathlib import Path

import msgspec

from journal_tui.errors import Refusal, suggestion
from journal_tui.files import reason, write_atomically
from journal_tui.formats.sources import read_bytes
from journal_tui.journal.campaign import COMPANION
from journal_tui.journal.journal import Journal
from journal_tui.journal.pack_sharing import exporting
from journal_tui.journal.pack_sharing.exporting import kept_path, written_files
from journal_tui.journal.pack_sharing.fetching import Arrival
from journal_tui.prose.phrases import listed
from journal_tui.storage.pack_files import install_pack
from journal_tui.storage.packs import added_folder, is_shipped, pack_paths, read_pack


def add(arrival: Arrival) -> list[str]:
    """Returns what the writer should be told besides."""
    pack, pack_id, told = arrival.pack, arrival.pack["id"], list(arrival.remarks)
    if arrival.shared and is_shipped(pack_id) and pack == read_pack(pack_id):
        return [*told, "It comes with the app, so nothing has changed."]
    if replaces_another(arrival):
        told.append(f"The pack that had this id is kept as {_set_aside(pack_id)}")
    install_pack(pack)
    write_atomically(kept_path(pack_id), exporting.zipped(pack_id, arrival.files))
    return told


def replaces_another(arrival: Arrival) -> bool:
    """Someone else's pack may have the id of the writer's own, whose files may be long gone."""
    pack_id = arrival.pack["id"]
    if not arrival.shared or pack_id not in pack_paths() or is_shipped(pack_id):
        return False
    same_rules = read_bytes(pack_paths()[pack_id]) == msgspec.json.encode(arrival.pack)
    return not (same_rules and written_files(pack_id).items() <= arrival.files.items())


def users_of(journal: Journal, pack_id: str) -> list[str]:
    """Who has a copy of an added pack, as sentences. It refuses a pack that can't be removed."""
    added = [key for key in pack_paths() if not is_shipped(key)]
    if is_shipped(pack_id):
        raise Refusal(f"“{pack_id}” comes with the app, and can't be removed.")
    if pack_id not in added:
        raise Refusal(f"No rules called “{pack_id}” have been added.{suggestion(pack_id, added)}")
    told = []
    if campaigns := sorted(
        f"“{row.name}”"
        for row in journal.campaigns()
        if row.rules == pack_id or COMPANION + pack_id in journal.open(row).settings
    ):
        told.append(f"Campaigns play on with their own copies: {listed(campaigns)}.")
    if heirs := [f"“{key}”" for key in added if exporting.base_of(written_files(key)) == pack_id]:
        told.append(
            f"Packs that extend it play on, but need it to be added again after an edit: {listed(heirs)}."
        )
    return told


def remove(pack_id: str) -> Path:
    """Returns the copy that is kept of it."""
    copy = _set_aside(pack_id)
    try:
        pack_paths()[pack_id].unlink()
        kept_path(pack_id).unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"Could not remove “{error.filename}”: {reason(error)}.") from error
    return copy


def _set_aside(pack_id: str) -> Path:
    try:
        files = exporting.export_pack(pack_id).files
    except Refusal:  # it is damaged, or no longer passes the check: keep whatever there is
        files = written_files(pack_id) or {f"{pack_id}.json": read_bytes(pack_paths()[pack_id])}
    data = exporting.zipped(pack_id, files)
    paths = (
        added_folder() / "removed" / (f"{pack_id}-{n}.zip" if n > 1 else f"{pack_id}.zip") for n in count(1)
    )
    path = next(path for path in paths if not path.exists() or read_bytes(path) == data)
    write_atomically(path, data)
    return path
