"""Telling a journal from its copies and its backups, which must never write under the same device's name.

Each time a replica is saved, so is a small file outside the journal, and the journal notes what no copy of
that file can have. If the two disagree for any reason, it goes on as a new device, which costs a few bytes.
"""

import os
from pathlib import Path

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.merging.state import digest
from journal_tui.paths import data_folder


def new_device() -> str:
    return f"{int.from_bytes(os.urandom(8)) >> 1:016x}"


def token(campaign: Campaign) -> str:
    """Empty if there is none."""
    try:
        file, journal = (path := _file(campaign)).stat(), campaign.store.path.stat()
        return digest([path.read_text(encoding="utf-8"), file.st_ino, file.st_ctime_ns, journal.st_ino], 8)
    except (OSError, ValueError):
        return ""


def new_token(campaign: Campaign) -> str:
    try:
        (path := _file(campaign)).parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        path.write_text(os.urandom(8).hex(), encoding="utf-8")
    except OSError:
        return ""
    return token(campaign)


def _file(campaign: Campaign) -> Path:
    return data_folder() / "devices" / digest([os.fsencode(campaign.store.path.resolve()), campaign.id], 10)
