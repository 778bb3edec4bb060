"""Writing files safely."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

from journal_tui.errors import Refusal

_LONGEST_NAME = 120  # bytes, which leaves room for a number, an extension and a deep folder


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
        if not private and path.exists():
            draft.chmod(stat.S_IMODE(path.stat().st_mode))
        draft.replace(path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise


def reason(error: OSError) -> str:
    """The system's own words for what went wrong, to end a sentence with."""
    return (error.strerror or str(error)).lower()


def safe_file_name(title: str) -> str:
    """A name, without extension, that is legal on every system, visible, and stays in its folder."""
    from pathvalidate import sanitize_filename

    spaced = "".join(" " if c in "/\\" or not (c.isprintable() or c == "\u200d") else c for c in title)
    encoding = sys.getfilesystemencoding()
    short = spaced.strip(" .").encode(encoding, "ignore")[:_LONGEST_NAME].decode(encoding, "ignore")
    name = " ".join(sanitize_filename(short, platform="universal").split()).lstrip(" .-").rstrip(" .")
    return sanitize_filename(name, platform="universal") or "Untitled"
