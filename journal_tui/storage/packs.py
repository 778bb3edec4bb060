"""Pack files: the ones that we ship, and the ones that the writer has added."""

import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from journal_tui.errors import Refusal, suggestion
from journal_tui.nested import merged
from journal_tui.paths import bundled, data_folder

SHIPPED = "shipped/"
"""Before the id of a pack of ours, where the writer has added one with the same."""


def added_folder() -> Path:
    return data_folder() / "packs"


def _ours() -> dict[str, Path]:
    return {path.name: path for path in sorted((bundled("data") / "packs").iterdir()) if path.is_dir()}


def pack_paths() -> dict[str, Path]:
    """By id. A shipped pack is a folder of TOML files; an added one is its checked data, as JSON."""
    shipped = _ours()
    added = {path.stem: path for path in sorted(added_folder().glob("*.json"))}
    return shipped | added | {SHIPPED + key: path for key, path in shipped.items() if key in added}


def is_shipped(pack_id: str) -> bool:
    """Whether this id means a pack of ours, and not one that the writer has added."""
    return pack_id.removeprefix(SHIPPED) in _ours() and not (added_folder() / f"{pack_id}.json").is_file()


class PackSummary(msgspec.Struct):
    id: str
    title: str
    system: str = "moves"
    about: str = ""
    credit: str = ""
    licence: str = ""
    companion: bool = False


def pack_headings() -> list[PackSummary]:
    """Without reading the packs' bodies. A damaged one is left out, so that the others can be played."""
    headings = []
    for key, path in pack_paths().items():
        with suppress(OSError, msgspec.DecodeError):
            heading = (
                msgspec.json.decode(path.read_bytes(), type=PackSummary) if path.is_file() else _heading(path)
            )
            headings.append(msgspec.structs.replace(heading, id=key))
    return headings


def _heading(folder: Path) -> PackSummary:
    """Its keys stand before the first table of some file."""
    tops: dict[str, Any] = {}
    for file in sorted(folder.glob("*.toml")):
        tops |= tomllib.loads(f"\n{file.read_text(encoding='utf-8')}".partition("\n[")[0])
    return msgspec.convert(tops, PackSummary)


def read_pack(pack_id: str) -> dict[str, Any]:
    paths = pack_paths()
    key = pack_id.casefold()
    path = _ours().get(key.removeprefix(SHIPPED)) if key.startswith(SHIPPED) else paths.get(key)
    if path is None:
        hint = suggestion(pack_id, paths) or f" Choose from {', '.join(paths)}."
        raise Refusal(f"There are no rules called “{pack_id}”.{hint}")
    if path.is_file():
        try:
            return msgspec.json.decode(path.read_bytes(), type=dict[str, Any])
        except msgspec.DecodeError:
            raise Refusal(f"The rules “{pack_id}” are damaged; add them again.") from None
    return read_folder(path) | {"id": key}


def read_folder(folder: Path) -> dict[str, Any]:
    """A folder of our own TOML files, as one."""
    pack: dict[str, Any] = {}
    for file in sorted(folder.rglob("*.toml")):
        pack = merged(pack, tomllib.loads(file.read_text(encoding="utf-8")))
    return pack


def read_supplies() -> dict[str, Any]:
    """The tables and decks that every campaign has."""
    return read_folder(bundled("data") / "tables")
