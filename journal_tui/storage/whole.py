"""Queries that span a whole campaign, on every shelf, for archives and merges."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from typing import Any

from journal_tui.storage.mapping import ENTRIES, ROW_MAPS, R
from journal_tui.storage.models import EntryModel
from journal_tui.storage.reader import Reader
from journal_tui.story.rows import Chapter, Entry, EntryKind


def rows(reader: Reader, kind: type[R], since: int = -1) -> list[R]:
    """In the order made; all, or those written since that time on the campaign's clock."""
    model: Any = ROW_MAPS[kind].model
    return ROW_MAPS[kind].select(reader.store, model.campaign == reader.campaign, model.version > since)


def chapter_with(reader: Reader, uid: str) -> Chapter | None:
    key = reader.store.value("SELECT id FROM chapter WHERE campaign = ? AND uid = ?", (reader.campaign, uid))
    return None if key is None else reader.get(Chapter, key)


def entries(reader: Reader, chapter: int, kind: EntryKind | None = None) -> list[Entry]:
    conditions = [EntryModel.kind == kind] if kind else []
    return ENTRIES.select(
        reader.store, EntryModel.chapter == chapter, *conditions, order=(EntryModel.position,)
    )


def passages(reader: Reader) -> list[tuple[int, str, str]]:
    """All the prose that is in sight, each passage after its chapter's id and uid."""
    sql = (
        "SELECT chapter.id, chapter.uid, body FROM chapter JOIN entry ON entry.chapter = chapter.id"
        " WHERE chapter.campaign = ? AND chapter.shelf = 0 AND entry.shelf = 0 AND entry.kind = 'prose'"
        " ORDER BY chapter.id, position"
    )
    return reader.store.rows(sql, (reader.campaign,))


def positions(reader: Reader, chapter: int) -> list[str]:
    sql = "SELECT position FROM entry WHERE chapter = ? ORDER BY position"
    return [position for (position,) in reader.store.rows(sql, (chapter,))]


def card_ids(reader: Reader) -> dict[str, int]:
    sql = "SELECT uid, id FROM entry WHERE campaign = ? AND kind IN ('record', 'open')"
    return dict(reader.store.rows(sql, (reader.campaign,)))


def cards(reader: Reader, uids: Sequence[str]) -> list[Entry]:
    ids = card_ids(reader) if uids else {}
    return [reader.get(Entry, ids[uid]) for uid in uids if uid in ids]


def sign(reader: Reader, card: Entry, values: Mapping[str, str]) -> None:
    """Notes who made a card. No screen shows it at once, so the clock stays as it is."""
    ENTRIES.update(reader.store, card.id, values)


def origins(reader: Reader, chapters: Collection[int] | None) -> list[tuple[int, str]]:
    """Each of these chapters, or of all, with each device that has made a card in it."""
    return _distinct(reader, "chapter, origin", "kind = 'record' AND origin > ''", (), chapters)


def sizes(reader: Reader) -> dict[int, int]:
    """The number of entries in each chapter."""
    sql = "SELECT id, (SELECT count(*) FROM entry WHERE chapter = chapter.id) FROM chapter WHERE campaign = ?"
    return dict(reader.store.rows(sql, (reader.campaign,)))


def written_in(reader: Reader, since: int) -> set[int]:
    """The chapters that hold an entry written since that time on the campaign's clock."""
    sql = "SELECT DISTINCT chapter FROM entry WHERE campaign = ? AND version > ?"
    return {chapter for (chapter,) in reader.store.rows(sql, (reader.campaign, since))}


def chapters_saying(reader: Reader, text: str, chapters: Collection[int] | None) -> list[int]:
    found = _distinct(reader, "chapter", "kind = 'prose' AND instr(body, ?)", (text,), chapters)
    return [chapter for (chapter,) in found]


def _distinct(
    reader: Reader, columns: str, condition: str, values: Sequence[str], chapters: Collection[int] | None
) -> list[Any]:
    sql = f"SELECT DISTINCT {columns} FROM entry WHERE shelf = 0 AND {condition}"
    if chapters is None:
        return reader.store.rows(f"{sql} AND campaign = ?", (*values, reader.campaign))
    return [
        row for chapter in chapters for row in reader.store.rows(f"{sql} AND chapter = ?", (*values, chapter))
    ]


def set_tally(reader: Reader, day: date, words: int) -> None:
    reader.store.run(
        "REPLACE INTO tally (campaign, day, words) VALUES (?, ?, ?)", (reader.campaign, str(day), words)
    )
