"""What this computer has exported. It is kept outside the journal, as paths mean nothing on another."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import msgspec
from msgspec import Struct

from journal_tui.errors import Refusal
from journal_tui.files import reason, write_atomically
from journal_tui.paths import data_folder

if TYPE_CHECKING:
    from journal_tui.journal.campaign import Campaign

T = TypeVar("T")


class InTheWay(Refusal):
    """Files that an export would replace, and that are not its own."""

    def __init__(self, reasons: list[str]) -> None:
        super().__init__(f"{reasons[0]}; --force replaces it.")
        self.reasons = reasons


class Written(Struct, array_like=True):
    digest: str
    owner: str = ""
    """The campaign and format, for the files of a folder export."""
    chapter: str = ""


def recall(key: str, kind: type[T]) -> T | None:
    try:
        return msgspec.json.decode(_memory_file(key).read_bytes(), type=kind)
    except (OSError, msgspec.DecodeError):
        return None


def memorize(key: str, value: object) -> None:
    write_atomically(_memory_file(key), msgspec.json.encode(value), private=True)


def key_for(campaign: "Campaign", what: str) -> str:
    return f"{what} {campaign.row.uid} {campaign.id} {os.path.realpath(campaign.store.path)}"


def folder_is_behind(campaign: "Campaign") -> bool:
    """Whether a folder follows the campaign and has yet to catch up. It loads none of the formats."""
    saved = recall(key_for(campaign, "follow"), tuple[object, int])
    return saved is not None and saved[1] != campaign.row.version


def _memory_file(key: str) -> Path:
    return data_folder() / "exports" / f"{_digest(os.fsencode(key))}.json"


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]


class Ledger:
    """The files that we wrote in one folder. Nothing else there is ever replaced or removed unasked."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._key = os.path.realpath(folder)
        self.files = recall(self._key, dict[str, Written]) or {}

    def objection(self, name: str, data: bytes | None = None) -> str:
        """Why this file must not be replaced by `data`, if there is a reason."""
        present, known = self._contents(name), self.files.get(name)
        if not present or present == data or (known and known.digest == _digest(present)):
            return ""
        why = "has been edited since it was exported" if known else "is there already and is not an export"
        return f"“{self.folder / name}” {why}"

    def write(self, name: str, data: bytes, owner: str = "", chapter: str = "") -> bool:
        """Says whether the file had to be written."""
        changed = self._contents(name) != data
        if changed:
            write_atomically(self.folder / name, data)
        self.files[name] = Written(_digest(data), owner, chapter)
        return changed

    def remove(self, name: str) -> None:
        try:
            (self.folder / name).unlink(missing_ok=True)
        except OSError as error:
            raise Refusal(f"Could not remove “{self.folder / name}”: {reason(error)}.") from error
        del self.files[name]

    def release(self, name: str) -> None:
        """The file's edits are in the journal now, so an export may replace it."""
        if present := self._contents(name):
            self.files[name] = msgspec.structs.replace(
                self.files.get(name, Written("")), digest=_digest(present)
            )

    def save(self) -> None:
        with suppress(Refusal):  # the export itself is whole; the next one will only be more careful
            memorize(self._key, self.files)

    def _contents(self, name: str) -> bytes | None:
        path = self.folder / name
        try:
            return path.read_bytes() if path.is_file() else None
        except OSError as error:
            raise Refusal(f"Could not read “{path}”: {reason(error)}.") from error
