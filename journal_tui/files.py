"""Writing files safely."""

import errno
import os
import stat
import sys
import time
from contextlib import suppress
from pathlib import Path

from journal_tui.errors import Refusal

_LONGEST_NAME = 120  # bytes, which leaves room for a number, an extension and a deep folder
_WAITS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)  # seconds
_ACCESS_DENIED, _IN_USE = 5, (32, 33)  # as Windows numbers its errors


def write_atomically(path: Path, data: bytes, private: bool = False) -> None:
    """Afterwards the file is whole: all new, or as it was. A `private` one is for its owner alone."""
    try:
        if path.is_dir():
            raise Refusal(f"“{path}” is a folder, not a file.")
        if in_the_way := next((above for above in path.parents if above.is_file()), None):
            raise Refusal(f"“{in_the_way}” is a file, not a folder.")
        if path.exists() and not path.is_file():  # a pipe or a device, which must not be replaced
            path.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data, private)
    except OSError as error:
        raise Refusal(f"Could not write “{path}”: {reason(error)}.") from error


def _replace(path: Path, data: bytes, private: bool) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    mode = 0o600 if private else 0o666
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if not private and path.exists() and os.name == "posix":  # Windows can't remove a read-only draft
            draft.chmod(stat.S_IMODE(path.stat().st_mode))
        move_over(draft, path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise


def move_over(source: Path, target: Path) -> None:
    """Windows refuses while anyone has either open, as a virus scanner or a sync service has for a moment."""
    for wait in (*_WAITS, None):
        try:
            source.replace(target)
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in (_ACCESS_DENIED, *_IN_USE):
                raise
            if wait is None:
                why = "It is open in another program, or read-only"
                raise PermissionError(error.errno, why, str(target)) from error
            time.sleep(wait)


def remove_folder(folder: Path) -> None:
    """As much of it as will go. Windows keeps read-only files, which git's are, unless told twice."""
    import shutil

    shutil.rmtree(folder, ignore_errors=True)
    if folder.exists() and not folder.is_symlink():
        for path in folder.rglob("*"):
            with suppress(OSError):
                if not path.is_symlink():
                    path.chmod(0o700)
        shutil.rmtree(folder, ignore_errors=True)


def shell_word(path: Path) -> str:
    """For a command that we print: quoted if need be, as this system's shells read it."""
    import re
    import shlex

    if os.name == "posix":
        return shlex.quote(str(path))
    return str(path) if re.fullmatch(r"[\w:\\./~-]+", str(path)) else f'"{path}"'


def reason(error: OSError) -> str:
    """The system's own words for what went wrong, to end a sentence with."""
    if getattr(error, "winerror", None) in _IN_USE:
        return "it is open in another program"
    if hasattr(error, "winerror") and error.errno == errno.ENOENT:  # Windows has three ways to say it
        return "no such file or directory"
    return (error.strerror or str(error)).lower()


def safe_file_name(title: str) -> str:
    """A name, without extension, that is legal on every system, visible, and stays in its folder."""
    from pathvalidate import sanitize_filename

    spaced = "".join(" " if c in "/\\" or not (c.isprintable() or c == "\u200d") else c for c in title)
    encoding = sys.getfilesystemencoding()
    short = spaced.strip(" .").encode(encoding, "ignore")[:_LONGEST_NAME].decode(encoding, "ignore")
    name = " ".join(sanitize_filename(short, platform="universal").split()).lstrip(" .-").rstrip(" .")
    return sanitize_filename(name, platform="universal") or "Untitled"
