"""The rule packs on this computer, as opposed to a campaign's own copy of one."""

from pathlib import Path
from typing import Any

from journal_tui.storage.packs import pack_headings

__all__ = ["install", "pack_headings", "start"]


def start(pack_id: str, folder: Path) -> Path:
    """Writes a small, playable pack to edit."""
    from journal_tui.storage.pack_files import write_starter  # it brings the whole checker with it

    return write_starter(pack_id, folder)


def install(pack: dict[str, Any]) -> None:
    from journal_tui.storage.pack_files import install_pack

    install_pack(pack)
