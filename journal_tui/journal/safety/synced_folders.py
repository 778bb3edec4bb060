"""Noticing that a live journal is in a folder that a sync service copies, which can damage it."""

import os
from pathlib import Path

_MARKERS = {".dropbox": "Dropbox", ".dropbox.cache": "Dropbox", ".stfolder": "Syncthing"}
_MARKERS |= {".sync/ID": "Resilio Sync", ".owncloudsync.log": "ownCloud", ".nextcloudsync.log": "Nextcloud"}
_NAMES = {
    **{name.casefold(): name for name in ("Dropbox", "OneDrive", "Nextcloud", "ownCloud", "Syncthing")},
    **{name.casefold(): name for name in ("Seafile", "MEGAsync", "pCloudDrive", "Google Drive")},
    **dict.fromkeys(("googledrive", "my drive"), "Google Drive"),
    **dict.fromkeys(("mobile documents", "iclouddrive", "icloud drive"), "iCloud"),
}


def service(journal: Path) -> str:
    """The name of the one that syncs the file, or nothing."""
    for folder in journal.resolve().parents:
        name = folder.name.casefold()
        for known, title in _NAMES.items():
            if name == known or name.startswith((f"{known} (", f"{known} - ")):
                return title
        if folder.parent.name == "CloudStorage":
            return folder.name.partition("-")[0]
        for marker, title in _MARKERS.items():
            # A folder called .dropbox is Dropbox's own settings, in the home folder.
            if (os.path.isfile if marker == ".dropbox" else os.path.exists)(folder / marker):
                return title
    return ""


def warning(journal: Path) -> str:
    if not (name := service(journal)):
        return ""
    return (
        f"This journal is in a folder that {name} syncs, which can damage it. Move it elsewhere, "
        "and use “journal-tui sync” with that folder, or sync a backup (“journal-tui backup --out FILE”)."
    )
