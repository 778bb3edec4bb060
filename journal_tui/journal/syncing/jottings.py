"""Small files in a place's working folder. Losing one costs only time."""

from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from journal_tui.errors import Refusal
from journal_tui.files import write_atomically

T = TypeVar("T")


def recall(path: Path, kind: type[T]) -> T | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except (OSError, ValueError, msgspec.DecodeError):
        return None


def jot(path: Path, value: object) -> None:
    with suppress(Refusal, UnicodeEncodeError):  # a file's name may not be text
        write_atomically(path, msgspec.json.encode(value), private=True)
