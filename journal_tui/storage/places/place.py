"""What every kind of place does, and which kind an address names."""

import os
import re
from collections.abc import Callable, Collection, Mapping
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple, Protocol

from journal_tui.errors import JournalError, Refusal
from journal_tui.storage.opening import companion

INBOX = "inbox"

_URL = re.compile(r"[a-z][a-z0-9+.-]+(://|::)|[\w.-]+@[\w.-]+:", re.IGNORECASE)
_HOST_AND_PATH = re.compile(r"[\w.-]{2,}:")
_CREDENTIALS = re.compile(r"(?<=://)[^/@\s]+@")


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
    return bool(_URL.match(address)) or address.rstrip("/\\").endswith(".git")


def is_on_this_computer(address: str) -> bool:
    return Path(address).is_absolute()


def read_address(given: str) -> str:
    """As it is remembered: a path is made absolute."""
    given = given.strip()
    if not given or not given.isprintable():
        raise Refusal("A place is a folder, or a git remote.")
    if _URL.match(given) or (is_git(given) and _HOST_AND_PATH.match(given)):
        if given.startswith("-"):
            raise Refusal(f"“{given}” is not the address of a git remote.")
        return given
    return os.path.abspath(os.path.expanduser(given))  # noqa: PTH100, PTH111


def shown(text: str) -> str:
    """Without any password or token that an address in it holds."""
    return _CREDENTIALS.sub("", text)


def working_folder(journal: Path, address: str) -> Path:
    """Beside the journal. All that it holds can be made again."""
    return companion(journal, ".sync") / sha256(os.fsencode(address)).hexdigest()[:16]
