"""The rule packs on this computer, as opposed to a campaign's own copy of one."""

from pathlib import Path

from journal_tui.storage.packs import PackSummary, is_shipped, pack_headings, pack_paths, read_pack

__all__ = ["PackSummary", "is_shipped", "pack_headings", "pack_paths", "read_pack", "start"]


def start(pack_id: str, folder: Path) -> Path:
    """Writes a small, playable pack to edit."""
    from journal_tui.storage.pack_files import write_starter  # it brings the whole checker with it

    return write_starter(pack_id, folder)
