"""A campaign's rows as an archive has them, with uids in place of ids, and back."""

from collections.abc import Iterable, Iterator
from datetime import date
from itertools import groupby
from typing import Any

import msgspec
from msgspec.structs import replace

from journal_tui.journal.archives.archive_bundles import BundledRevision, shrunk
from journal_tui.journal.archives.archive_format import CURRENT, reachable
from journal_tui.journal.campaign import PACK, Campaign
from journal_tui.journal.merging import reading
from journal_tui.journal.merging.archive_history import ArchivedRow, RowFields, Tables
from journal_tui.journal.merging.state import State
from journal_tui.prose.words import count_words
from journal_tui.storage import revisions, tallies, whole
from journal_tui.storage.edit import Edit
from journal_tui.storage.mapping import R
from journal_tui.story.rows import LOCAL, Chapter, Entry, Person, Row, Setting, Shelf, encode

_PERSON = ("name", "kind", "sheet", "retired", "aliases", "pronouns", "secrets", "tags", "facts")
_PLANS = ("kind", "about", "part", "fork", "notes", "beats", "tags", "planned", "pov_follows")
_CHAPTER = ("title", "pov", "status", "synopsis", "meta")


class Rows:
    """Everything in the campaign, on every shelf, at one moment."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        read = campaign.read
        self.chapters = {row.uid: row for row in whole.rows(read, Chapter)}
        self.entries = {row.uid: row for row in whole.rows(read, Entry)}
        self.people = {row.uid: row for row in whole.rows(read, Person)}
        self.settings = {row.key: row for row in whole.rows(read, Setting) if not row.key.startswith(LOCAL)}
        self.tallies = {str(day): words for day, words in tallies.by_day(read).items()}
        self._uids: dict[int | None, str] = {row.id: uid for uid, row in self.chapters.items()}

    def tables(self) -> Tables:
        rows: dict[str, dict[str, RowFields]] = {
            "bookmarks": {CURRENT: {"chapter": self._uids.get(self.campaign.row.chapter)}},
            "settings": {
                key: _fields(row, value=msgspec.json.decode(row.value)) for key, row in self.settings.items()
            },
            "people": {
                uid: _fields(row, _PERSON, order=n) for n, (uid, row) in enumerate(self.people.items(), 1)
            },
            "chapters": self._chapters(),
            "entries": {uid: self._entry(row) for uid, row in self.entries.items()},
            "tallies": {day: {"words": words} for day, words in self.tallies.items()},
        }
        return {
            kind: {key: ArchivedRow(fields) for key, fields in found.items()} for kind, found in rows.items()
        }

    def revisions(self) -> dict[str, list[BundledRevision]]:
        read = self.campaign.read
        return {uid: shrunk(revisions.with_text(read, row.id)) for uid, row in self.chapters.items()}

    def _chapters(self) -> dict[str, RowFields]:
        """Ranks that tie are told apart by row id, which no other copy shares, so they are made distinct."""
        found: dict[str, RowFields] = {}
        latest: dict[str | None, int] = {}
        for row in sorted(self.chapters.values(), key=lambda row: (row.rank, row.id)):
            parent = self._uids.get(row.parent)
            rank = 0
            if row.kind == "chapter":
                rank = latest[parent] = max(row.rank, latest.get(parent, row.rank - 1) + 1)
            found[row.uid] = _fields(row, _CHAPTER, parent=parent, rank=rank, as_of=self._uids.get(row.as_of))
            found[row.uid] |= _unless_empty(row, _PLANS)
        return found

    def _entry(self, row: Entry) -> RowFields:
        body = row.body.split("\n") if row.kind == "prose" else msgspec.json.decode(row.body)
        own = _fields(row, chapter=self._uids[row.chapter], position=row.position, kind=row.kind, body=body)
        return own | _unless_empty(row, ("writer", "origin"))


def restore(campaign: Campaign, edit: Edit, tables: Tables) -> None:
    """Into a campaign that has nothing but its rules."""
    tables = _with_notes_as_pages(tables)
    for setting in _settings(tables):
        if setting.key != PACK:
            edit.insert(setting)
    for person in _people(tables):
        edit.insert(person)
    chapters = tables["chapters"]
    order = dict.fromkeys([*reachable(chapters), *chapters])
    ids: dict[Any, int] = {uid: edit.insert(Chapter(uid=uid, title="")).id for uid in order}
    for row in _chapters(tables, ids):
        edit.update(
            row,
            **{name: getattr(row, name) for name in ("shelf", "parent", "rank", "as_of", *_CHAPTER, *_PLANS)},
        )
    for entry in _entries(tables, ids):
        edit.insert(replace(entry, words=count_words(entry.body) if entry.kind == "prose" else 0))
    for day, (fields, _) in tables["tallies"].items():
        whole.set_tally(edit.reader, date.fromisoformat(day), fields["words"])
    edit.update(campaign.row, chapter=ids.get(bookmark(tables)))


def bookmark(tables: Tables) -> str | None:
    uid: str | None = tables["bookmarks"].get(CURRENT, ArchivedRow({})).fields.get("chapter")
    return uid


def as_state(tables: Tables, writer: str) -> State:
    """In the merge's terms. An entry's chapter needn't be in the tables."""
    described = [uid for uid, item in tables["people"].items() if "notes" in item.fields]
    tables = _with_notes_as_pages(tables)
    homes = (item.fields["chapter"] for item in tables["entries"].values())
    ids: dict[Any, int] = {uid: n for n, uid in enumerate(dict.fromkeys([*tables["chapters"], *homes]), 1)}
    people = [replace(person, id=n) for n, person in enumerate(_people(tables), 1)]
    state = reading.outline_of(list(_chapters(tables, ids)), people)
    reading.add_settings(state, _settings(tables))
    entries = sorted(_entries(tables, ids), key=lambda entry: (entry.chapter, entry.position, entry.uid))
    reading.add_cards(state, entries, writer)
    live = groupby((entry for entry in entries if not entry.shelf), lambda entry: entry.chapter)
    texts = {chapter: reading.parts_of(own) for chapter, own in live}
    state.texts = {uid: [] for uid in described} | {uid: texts.get(key, []) for uid, key in ids.items()}
    return state


def _with_notes_as_pages(tables: Tables) -> Tables:
    """In version 1 the notes on someone were a field of theirs."""
    chapters, entries = dict(tables["chapters"]), dict(tables["entries"])
    for uid, (fields, _) in tables["people"].items():
        if (notes := fields.get("notes")) and uid not in chapters:
            shelf = "gone" if fields["shelf"] == "gone" else "live"
            place = {"parent": None, "as_of": None, "shelf": shelf}
            chapters[uid] = ArchivedRow({"kind": "page", "about": uid, "title": fields["name"], **place})
            passage = {"chapter": uid, "position": "a0", "kind": "prose", "body": notes.split("\n")}
            entries[uid] = ArchivedRow(passage | {"shelf": "live"})
    return tables | {"chapters": chapters, "entries": entries}


def _settings(tables: Tables) -> Iterator[Setting]:
    for key, (fields, _) in tables["settings"].items():
        yield _row(Setting, fields, key=key, value=encode(fields["value"]))


def _people(tables: Tables) -> Iterator[Person]:
    for uid, (fields, _) in sorted(tables["people"].items(), key=lambda pair: pair[1].fields["order"]):
        yield _row(Person, fields, uid=uid)


def _chapters(tables: Tables, ids: dict[Any, int]) -> Iterator[Chapter]:
    for uid, (fields, _) in tables["chapters"].items():
        yield _row(
            Chapter, fields, id=ids[uid], uid=uid, **{k: ids.get(fields[k]) for k in ("parent", "as_of")}
        )


def _entries(tables: Tables, ids: dict[Any, int]) -> Iterator[Entry]:
    for uid, (fields, _) in tables["entries"].items():
        body = "\n".join(fields["body"]) if fields["kind"] == "prose" else encode(fields["body"])
        yield _row(Entry, fields, uid=uid, chapter=ids[fields["chapter"]], body=body)


def _row(kind: type[R], fields: RowFields, **own: Any) -> R:
    return msgspec.convert(fields | own | {"shelf": Shelf[fields["shelf"].upper()]}, kind)


def _fields(row: Row, names: Iterable[str] = (), **more: Any) -> RowFields:
    own = {name: getattr(row, name) for name in names}
    plain = {name: list(value) if isinstance(value, tuple) else value for name, value in own.items()}
    return plain | more | {"shelf": Shelf(row.shelf).name.lower()}


def _unless_empty(row: Row, names: Iterable[str]) -> RowFields:
    """Fields that version 1 didn't have are left out while they are unused."""
    own = _fields(row, names)
    return {
        name: value
        for name, value in own.items()
        if name != "shelf" and value and (name, value) != ("kind", "chapter")
    }
