"""From an address to its place."""

from pathlib import Path

from journal_tui.storage.places.folder import Folder
from journal_tui.storage.places.place import Place, Watch, is_git, working_folder


def open_place(journal: Path, address: str, watch: Watch = lambda percent: None) -> Place:
    if is_git(address):
        from journal_tui.storage.places.git_remote import GitRemote

        return GitRemote(address, working_folder(journal, address) / "mirror.git", watch)
    return Folder(Path(address))
