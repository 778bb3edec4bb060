"""Reading and writing all of a campaign at once, for an archive."""

from datetime import date
from typing import Any

from journal_tui.storage.mapping import ROW_MAPS, R
from journal_tui.storage.reader import Reader


def rows(reader: Reader, kind: type[R]) -> list[R]:
    """On every shelf, in the order made."""
    model: Any = ROW_MAPS[kind].model
    return ROW_MAPS[kind].select(reader.store, model.campaign == reader.campaign)


def set_tally(reader: Reader, day: date, words: int) -> None:
    reader.store.run(
        "REPLACE INTO tally (campaign, day, words) VALUES (?, ?, ?)", (reader.campaign, str(day), words)
    )
