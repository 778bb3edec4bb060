"""A folder as a place. Whatever carries it may deliver its files late, twice, or in part."""

import os
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from journal_tui.files import move_over, reason
from journal_tui.storage.places.place import INBOX, Listed, Offline, PlaceError

_DEEPEST = 3


class Folder:
    def __init__(self, root: Path) -> None:
        self._root = root

    def make(self) -> None:
        """Only when it is first named: later, a missing folder is a stick that isn't plugged in."""
        try:
            (self._root / INBOX).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise PlaceError(f"Could not use “{self._root}” as a place: {reason(error)}.") from error

    def files(self, wanted: Callable[[str], bool]) -> dict[str, Listed]:
        try:
            with os.scandir(self._root) as entries:
                tops = [
                    each.name for each in entries if wanted(each.name) and each.is_dir(follow_symlinks=False)
                ]
        except OSError as error:
            raise Offline(f"“{self._root}” can't be reached: {reason(error)}.") from error
        return {path: listed for top in tops for path, listed in self._walk(top)}

    def read(self, path: str, most: int = -1) -> bytes:
        try:
            with (self._root / path).open("rb") as file:
                return file.read(most)
        except OSError:
            return b""

    def change(self, added: Mapping[str, bytes], removed: Collection[str]) -> None:
        try:
            for path, data in added.items():
                self._write(self._root / path, data)
        except OSError as error:
            failure = PlaceError if self._root.is_dir() else Offline
            raise failure(f"Could not write in “{self._root}”: {reason(error)}.") from error
        for path in removed:
            with suppress(OSError):
                (self._root / path).unlink()

    def _write(self, path: Path, data: bytes) -> None:
        """The draft is named for its file, so that after a kill its owner can tell it and clear it away."""
        path.parent.mkdir(exist_ok=True)
        if path.parent.is_symlink():
            raise PlaceError(f"“{path.parent}” is a link, which a place must not hold.")
        draft = path.with_name(f".{path.name}.part")
        draft.unlink(missing_ok=True)
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            move_over(draft, path)
        finally:
            with suppress(OSError):
                draft.unlink()

    def _walk(self, folder: str) -> Iterator[tuple[str, Listed]]:
        """Links are passed over: someone else could aim one at a private file."""
        with suppress(OSError), os.scandir(self._root / folder) as entries:
            for each in entries:
                with suppress(OSError):
                    if each.is_file(follow_symlinks=False):
                        status = each.stat()
                        stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
                        yield f"{folder}/{each.name}", Listed(status.st_size, stamp)
                    elif each.is_dir(follow_symlinks=False) and folder.count("/") < _DEEPEST:
                        yield from self._walk(f"{folder}/{each.name}")
