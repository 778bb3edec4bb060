"""Reading and writing all of a campaign at once, for an archive."""

from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from journal_tui.storage import revisions as chapter_revisions
from journal_tui.storage.mapping import ROW_MAPS, R
from journal_tui.storage.models import ChapterModel
from journal_tui.storage.reader import Reader


class Kept(NamedTuple):
    chapter: int
    made: float
    reason: str
    words: int
    passages: list[tuple[str, str]]


def rows(reader: Reader, kind: type[R]) -> list[R]:
    """On every shelf, in the order made."""
    model: Any = ROW_MAPS[kind].model
    return ROW_MAPS[kind].select(reader.store, model.campaign == reader.campaign)


def revisions(reader: Reader) -> list[Kept]:
    chapters = reader.store.rows(
        ChapterModel.select(ChapterModel.id).where(ChapterModel.campaign == reader.campaign)
    )
    return [kept for (chapter,) in chapters for kept in _revisions_of(reader, chapter)]


def add_revisions(reader: Reader, more: Iterable[Kept]) -> None:
    """Those that aren't there yet. A chapter's are stored afresh, as each depends on the one before."""
    by_chapter: dict[int, dict[float, Kept]] = {}
    for kept in more:
        by_chapter.setdefault(kept.chapter, {})[kept.made] = kept
    for chapter, given in by_chapter.items():
        if set(given) <= {each.made for each in chapter_revisions.listed(reader, chapter)}:
            continue
        own = _revisions_of(reader, chapter)
        times = {kept.made for kept in own}
        both = sorted([*own, *(given[made] for made in given.keys() - times)], key=lambda kept: kept.made)
        chapter_revisions.replace_all(reader, chapter, (chapter_revisions.Kept(*kept[1:]) for kept in both))


def set_tally(reader: Reader, day: date, words: int) -> None:
    reader.store.run(
        "REPLACE INTO tally (campaign, day, words) VALUES (?, ?, ?)", (reader.campaign, str(day), words)
    )


def _revisions_of(reader: Reader, chapter: int) -> list[Kept]:
    return [Kept(chapter, *each) for each in chapter_revisions.with_text(reader, chapter)]
