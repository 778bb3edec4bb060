"""Saved states of the fold, so that no one waits for years of records. All of it can be rebuilt."""

from collections.abc import Collection

import msgspec

from journal_tui.storage.models import CheckpointModel
from journal_tui.storage.packing import Garbled, pack, unpack
from journal_tui.storage.reader import Reader
from journal_tui.story.changes import Fields
from journal_tui.story.rows import encode


def saved(reader: Reader) -> set[int]:
    query = CheckpointModel.select(CheckpointModel.chapter).where(CheckpointModel.campaign == reader.campaign)
    return {chapter for (chapter,) in reader.store.rows(query)}


def load(reader: Reader, chapter: int) -> dict[str, Fields] | None:
    body = reader.store.value(
        CheckpointModel.select(CheckpointModel.body).where(CheckpointModel.chapter == chapter)
    )
    try:
        return msgspec.json.decode(unpack(body), type=dict[str, Fields])
    except (Garbled, msgspec.DecodeError):
        return None


def save(reader: Reader, chapter: int, entities: dict[str, Fields]) -> None:
    reader.store.run(
        CheckpointModel.insert(
            chapter=chapter, campaign=reader.campaign, body=pack(encode(entities))
        ).on_conflict_replace()
    )


def discard(reader: Reader, chapters: Collection[int] | None = None) -> None:
    """Those chapters' checkpoints, or all."""
    stale = [chapter for chapter in saved(reader) if chapters is None or chapter in chapters]
    if stale:
        reader.store.run(CheckpointModel.deleting(CheckpointModel.chapter.in_(stale)))
