"""Finding the file that a picture's address means, without leaving the folder that was given."""

import os
import re
import unicodedata
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from journal_tui.errors import Refusal
from journal_tui.files import reason
from journal_tui.formats.pictures import LARGEST_PICTURE, PICTURE_SUFFIXES

_ON_THE_WEB = re.compile(r"(?!file:)[a-z][a-z0-9+.-]+:|//", re.I)
_MOST_FOLDERS_SEARCHED = 5000
"""A lone file may stand in the home folder, with everything that its writer owns below it."""


def inside(path: Path, folder: Path) -> Path | None:
    """Where it really is, through any links, if that is within the folder."""
    real = Path(os.path.realpath(path))
    return real if real.is_relative_to(folder) else None


class PictureFinder:
    def __init__(self) -> None:
        self.taken: dict[Path, str] = {}
        """The addresses in the journal of those that have been read."""
        self._by_name: dict[Path, dict[str, list[Path]]] = {}

    def find(self, address: str, beside: Path, folder: Path) -> Path:
        """Beside the text; or from the top of the folder; or, as Obsidian does, anywhere in it by name."""
        if _ON_THE_WEB.match(address):
            raise Refusal("an import fetches nothing from the web.")
        typed = re.sub(r"(?i)^file:/*(?=/)", "", address).replace("\\", "/").replace("\0", "")
        names = dict.fromkeys([typed, unquote(typed.partition("?")[0].partition("#")[0]).replace("\0", "")])
        for name in names:
            for path in (beside / name, folder / name.lstrip("/")):
                # The first test is of the name alone, so that not even a network drive is asked.
                within = Path(os.path.normpath(path)).is_relative_to(folder) and inside(path, folder)
                if within and os.path.isfile(within):  # noqa: PTH113 (a name that is too long isn't an error)
                    return within
        for name in names:
            ending = _key("/" + re.sub(r"^(?:\.\.?/)+", "", name))
            for path in self._named(folder).get(_key(PurePosixPath(name).name), ()):
                if (
                    _key(path.as_posix()).endswith(ending)
                    and (real := inside(path, folder))
                    and real.is_file()
                ):
                    return real
        raise Refusal(f"“{address[:80]}” is not in the folder that was given.")

    def read(self, path: Path) -> bytes:
        try:
            with path.open("rb") as file:
                return file.read(LARGEST_PICTURE + 1)
        except OSError as error:
            raise Refusal(f"“{path.name}” could not be read: {reason(error)}.") from error

    def _named(self, top: Path) -> dict[str, list[Path]]:
        if top not in self._by_name:
            found = self._by_name[top] = {}
            for _, (folder, folders, names) in zip(range(_MOST_FOLDERS_SEARCHED), os.walk(top), strict=False):
                folders[:] = sorted(name for name in folders if not name.startswith("."))
                for name in names:
                    if name.lower().endswith(PICTURE_SUFFIXES):
                        found.setdefault(_key(name), []).append(Path(folder, name))
        return self._by_name[top]


def _key(name: str) -> str:
    """Windows and macOS find a file whatever its letter case, so their users' links don't keep to it."""
    return unicodedata.normalize("NFC", name).casefold()
