"""Plain copies of text that the journal would not take, kept wherever there is room."""

import os
import time
from binascii import crc32
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from journal_tui.errors import Refusal
from journal_tui.files import safe_file_name, write_atomically
from journal_tui.paths import data_folder


class RescueCopy:
    """One file, rewritten as the text grows."""

    def __init__(self, journal: Path, title: str) -> None:
        self.path: Path | None = None
        self._name = f"{_prefix(journal)}{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()} "
        self._name += f"{safe_file_name(title)}.md"

    def write(self, text: str) -> bool:
        """Says whether any place took it."""
        for folder in _folders():
            try:
                write_atomically(folder / self._name, text.encode(errors="replace"), private=True)
            except Refusal:
                continue
            if self.path != folder / self._name:
                self.discard()
            self.path = folder / self._name
            return True
        return False

    def discard(self) -> None:
        if self.path is not None:
            with suppress(OSError):
                self.path.unlink()
        self.path = None


def waiting(journal: Path) -> list[Path]:
    """This journal's copies, newest first."""
    found = set()
    for folder in _folders():
        with suppress(OSError):
            found |= {path for path in folder.glob(f"{_prefix(journal)}* *.md") if _is_ours(path)}
    return sorted(found, key=lambda path: path.name, reverse=True)


def title(copy: Path) -> str:
    return copy.stem.partition(" ")[2]


def _prefix(journal: Path) -> str:
    return f"rescued-{crc32(os.fsencode(journal.resolve())):08x}-"


def _is_ours(path: Path) -> bool:
    """Anyone can put a file in the temporary folder."""
    return path.is_file() and (not hasattr(os, "getuid") or path.lstat().st_uid == os.getuid())


def _folders() -> Iterator[Path]:
    """The temporary folder is often on another disk than the full one."""
    yield data_folder() / "rescued"
    from tempfile import gettempdir

    try:
        yield Path(gettempdir())
    except OSError:
        return
