"""What every kind of place does, and which kind an address names."""

import os
from collections.abc import Callable, Collection, Mapping
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple, Protocol

from journal_tui.errors import JournalError, Refusal
from journal_tui.git import check_address, check_folder, is_git_address
from journal_tui.storage.opening import beside

INBOX = "inbox"
ATTACHED = "attached-"
"""With a campaign's uid: the folder of its pictures and revisions."""


Watch = Callable[[int], None]
"""Told often, during a wait, what percentage has come. It may raise to stop the wait."""


class PlaceError(JournalError):
    """The place turned us away, and will until someone does something."""


class Offline(PlaceError):
    """The place can't be reached just now."""


class Listed(NamedTuple):
    size: int
    stamp: str
    """Changes whenever the file does."""


class Place(Protocol):
    def files(self, wanted: Callable[[str], bool]) -> dict[str, Listed]:
        """The ordinary files under the top folders that are `wanted`, by path with forward slashes."""

    def read(self, path: str, most: int = -1) -> bytes:
        """Empty if it has gone since it was listed."""

    def change(self, added: Mapping[str, bytes], removed: Collection[str]) -> None:
        """Nothing is removed until all that is added is there."""


def is_git(address: str) -> bool:
    """Takes one that `read_address` has given."""
    return not is_on_this_computer(address) or address.endswith(".git")


def is_on_this_computer(address: str) -> bool:
    return Path(address).is_absolute()


def read_address(given: str) -> str:
    """As it is remembered: a path is made absolute."""
    given = given.strip()
    if not given or not given.isprintable():
        raise Refusal("A place is a folder, or a git remote.")
    if is_git_address(given) and not os.path.lexists(given):
        check_address(given)
        return given
    path = os.path.abspath(os.path.expanduser(given))  # noqa: PTH100, PTH111
    check_folder(Path(path))
    return path


def working_folder(journal: Path, address: str) -> Path:
    """Beside the journal. All that it holds can be made again."""
    return beside(journal, ".sync") / sha256(os.fsencode(address)).hexdigest()[:16]
