"""What lists and searches need of every chapter or page, read without building a row for each."""

from typing import NamedTuple

import msgspec

from journal_tui.storage.reader import Reader
from journal_tui.story.rows import Chapter

_LIVE = "FROM chapter WHERE campaign = ? AND shelf = 0"
_PROSE = "FROM entry WHERE campaign = ? AND kind = 'prose' AND shelf = 0"
_read_tags = msgspec.json.Decoder(tuple[str, ...]).decode


class PageHeading(NamedTuple):
    id: int
    uid: str
    title: str
    tags: tuple[str, ...]
    words: int
    about: str


def searchable(reader: Reader) -> list[tuple[int, str, str, int]]:
    """Each live chapter's id, its title, status, synopsis and part, its points of view, and its words."""
    return reader.store.rows(
        "SELECT id, title || ' ' || status || ' ' || synopsis || ' ' || part,"
        f" CASE WHEN pov_follows THEN acted ELSE pov END, words {_LIVE} AND kind = 'chapter'",
        (reader.campaign,),
    )


def count(reader: Reader) -> int:
    """Chapters and pages, on any shelf."""
    return int(reader.store.value("SELECT count(*) FROM chapter WHERE campaign = ?", (reader.campaign,)))


def titles(reader: Reader) -> dict[int, str]:
    sql = f"SELECT id, title {_LIVE} AND kind = 'chapter'"
    return dict(reader.store.rows(sql, (reader.campaign,)))


def synopses(reader: Reader) -> dict[int, str]:
    return dict(reader.store.rows(f"SELECT id, synopsis {_LIVE} AND synopsis > ''", (reader.campaign,)))


def planned(reader: Reader) -> set[int]:
    """The chapters that have a plan."""
    sql = f"SELECT id {_LIVE} AND (beats > '' OR notes > '' OR (planned AND synopsis > ''))"
    return {key for (key,) in reader.store.rows(sql, (reader.campaign,))}


def parts(reader: Reader) -> dict[int, str]:
    """Each chapter at which a part begins, with the part's title."""
    return dict(reader.store.rows(f"SELECT id, part {_LIVE} AND part > ''", (reader.campaign,)))


def forks(reader: Reader) -> dict[int, int]:
    """Each chapter, on any shelf, that forks from inside another, with that other."""
    sql = "SELECT id, parent FROM chapter WHERE campaign = ? AND fork > '' AND parent IS NOT NULL"
    return dict(reader.store.rows(sql, (reader.campaign,)))


def home_of_card(reader: Reader, uid: str) -> int | None:
    sql = "SELECT chapter FROM entry WHERE campaign = ? AND kind = 'record' AND shelf = 0 AND uid = ?"
    found: int | None = reader.store.value(sql, (reader.campaign, uid))
    return found


def plans(reader: Reader) -> dict[int, str]:
    """The synopsis, beats and notes of each chapter that has any."""
    sql = (
        f"SELECT id, synopsis || char(10) || beats || char(10) || notes {_LIVE}"
        " AND kind = 'chapter' AND (synopsis > '' OR beats > '' OR notes > '')"
    )
    return dict(reader.store.rows(sql, (reader.campaign,)))


def pages(reader: Reader, uid: str | None = None) -> list[PageHeading]:
    """The live ones, or just one."""
    sql = f"SELECT id, uid, title, tags, words, about {_LIVE} AND kind = 'page'"
    only = ("", ()) if uid is None else (" AND uid = ?", (uid,))
    rows = reader.store.rows(sql + only[0], (reader.campaign, *only[1]))
    return [
        PageHeading(key, uid, title, _tags(reader, key, tags), words, about)
        for key, uid, title, tags, words, about in rows
    ]


def passages_with_links(reader: Reader) -> list[tuple[int, int, str]]:
    """The id, chapter and text of each passage that may hold one, in order within its chapter."""
    return reader.store.rows(
        f"SELECT id, chapter, body {_PROSE} AND body LIKE '%[[%' ORDER BY position", (reader.campaign,)
    )


def passages_with_labels(reader: Reader) -> list[tuple[int, str]]:
    """The chapter and text of each passage that may hold a heading or a note."""
    # One pattern with [#%] would be five times as slow.
    sql = f"SELECT chapter, body {_PROSE} AND (body GLOB '*#*' OR body GLOB '*%*')"
    return reader.store.rows(sql, (reader.campaign,))


def _tags(reader: Reader, page: int, stored: str) -> tuple[str, ...]:
    try:
        return () if stored == "[]" else _read_tags(stored)
    except (msgspec.DecodeError, TypeError):
        return reader.get(Chapter, page).tags  # which mends the damage, or notes it
