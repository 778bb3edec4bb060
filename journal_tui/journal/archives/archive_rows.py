"""A campaign's rows as an archive has them, with uids in place of ids, and back."""

from collections.abc import Iterable
from datetime import date
from typing import Any

import msgspec

from journal_tui.journal.archives.archive_bundles import BundledRevision, expanded, shrunk
from journal_tui.journal.archives.archive_format import CURRENT, LOCAL, Archive, reachable
from journal_tui.journal.archives.archive_history import Fields, Item, Items, Memory, State, stamped
from journal_tui.journal.campaign import PACK, Campaign
from journal_tui.prose.words import count_words
from journal_tui.storage import pictures, revisions, tallies, whole
from journal_tui.storage.edit import Edit
from journal_tui.story.rows import Chapter, Entry, Person, Row, Setting, Shelf, encode

_PERSON = ("name", "kind", "sheet", "retired", "aliases", "pronouns", "notes", "secrets", "tags", "facts")
_PLANS = ("kind", "about", "part", "fork", "notes", "beats", "tags")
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

    def state(self, memory: Memory) -> State:
        rows: dict[str, dict[str, Fields]] = {
            "bookmarks": {CURRENT: {"chapter": self._uids.get(self.campaign.row.chapter)}},
            "settings": {
                key: _fields(row, value=msgspec.json.decode(row.value)) for key, row in self.settings.items()
            },
            "people": self._people(memory),
            "chapters": self._chapters(),
            "entries": {uid: self._entry(row) for uid, row in self.entries.items()},
            "tallies": {day: {"words": words} for day, words in self.tallies.items()},
        }
        return {
            kind: {key: stamped(Item(fields, memory.history(kind, key))) for key, fields in found.items()}
            for kind, found in rows.items()
        }

    def revisions(self) -> dict[str, list[BundledRevision]]:
        read = self.campaign.read
        return {uid: shrunk(revisions.with_text(read, row.id)) for uid, row in self.chapters.items()}

    def write(self, edit: Edit, state: State, before: State, archive: Archive) -> None:
        """Makes the campaign what `state` says. `before` is what it is now."""

        def changed(kind: str) -> Items:
            old = before[kind]
            return {k: item for k, item in state[kind].items() if k not in old or old[k][0] != item.fields}

        entries = changed("entries")
        rewritten = (self.entries[uid] for uid in entries if uid in self.entries)
        for chapter in sorted({row.chapter for row in rewritten if row.kind == "prose" and not row.shelf}):
            revisions.cut(edit.reader, chapter, "before importing an archive")
        for key, (fields, _) in changed("settings").items():
            _put(
                edit, Setting, self.settings.get(key), fields | {"key": key, "value": encode(fields["value"])}
            )
        for uid, (fields, _) in sorted(changed("people").items(), key=lambda pair: pair[1].fields["order"]):
            _put(edit, Person, self.people.get(uid), fields | {"uid": uid})
        ids = self._write_chapters(edit, state["chapters"])
        for uid, (fields, _) in entries.items():
            prose = fields["kind"] == "prose"
            body = "\n".join(fields["body"]) if prose else encode(fields["body"])
            own = {
                "chapter": ids[fields["chapter"]],
                "body": body,
                "words": count_words(body) if prose else 0,
            }
            _put(edit, Entry, self.entries.get(uid), fields | own | {"uid": uid})
        for day, (fields, _) in changed("tallies").items():
            whole.set_tally(edit.reader, date.fromisoformat(day), fields["words"])
        for uid, given in archive.revisions.items():
            if {each.made for each in given} - {
                each.made for each in revisions.listed(edit.reader, ids[uid])
            }:
                revisions.add(edit.reader, ids[uid], expanded(given))
        for picture in archive.pictures:
            pictures.add(edit.reader, picture)
        edit.update(
            self.campaign.row,
            rules=state["settings"][PACK].fields["value"]["id"],
            chapter=ids.get(state["bookmarks"].get(CURRENT, Item({})).fields.get("chapter")),
        )

    def _write_chapters(self, edit: Edit, chapters: Items) -> dict[Any, int]:
        ids = {uid: row.id for uid, row in self.chapters.items()}
        rows = dict(self.chapters)
        for uid in dict.fromkeys([*reachable(chapters), *chapters]):
            if uid not in rows:
                rows[uid] = edit.insert(Chapter(uid=uid, title=""))
                ids[uid] = rows[uid].id
        for uid, (fields, _) in chapters.items():
            links = {key: ids.get(fields[key]) for key in ("parent", "as_of")}
            _put(edit, Chapter, rows[uid], fields | links)
        return ids

    def _people(self, memory: Memory) -> dict[str, Fields]:
        """`order` keeps the cast in the order made, which row ids do only within one copy."""
        orders = {uid: memory.latest("people", uid).get("order", 0) for uid in self.people}
        last = max(orders.values(), default=0)
        orders |= {uid: last + n for n, uid in enumerate((uid for uid in orders if not orders[uid]), 1)}
        return {uid: _fields(row, _PERSON, order=orders[uid]) for uid, row in self.people.items()}

    def _chapters(self) -> dict[str, Fields]:
        """Ranks that tie are told apart by row id, which no other copy shares, so they are made distinct."""
        found: dict[str, Fields] = {}
        latest: dict[str | None, int] = {}
        for row in sorted(self.chapters.values(), key=lambda row: (row.rank, row.id)):
            parent = self._uids.get(row.parent)
            rank = latest[parent] = max(row.rank, latest.get(parent, row.rank - 1) + 1)
            found[row.uid] = _fields(row, _CHAPTER, parent=parent, rank=rank, as_of=self._uids.get(row.as_of))
            found[row.uid] |= _unless_empty(row, _PLANS)
        return found

    def _entry(self, row: Entry) -> Fields:
        body = row.body.split("\n") if row.kind == "prose" else msgspec.json.decode(row.body)
        own = _fields(row, chapter=self._uids[row.chapter], position=row.position, kind=row.kind, body=body)
        return own | _unless_empty(row, ("writer",))


def _fields(row: Row, names: Iterable[str] = (), **more: Any) -> Fields:
    own = {name: getattr(row, name) for name in names}
    plain = {name: list(value) if isinstance(value, tuple) else value for name, value in own.items()}
    return plain | more | {"shelf": Shelf(row.shelf).name.lower()}


def _put(edit: Edit, kind: type[Row], old: Row | None, fields: Fields) -> None:
    row = msgspec.convert(fields | {"shelf": Shelf[fields["shelf"].upper()]}, kind)
    if old is None:
        edit.insert(row)
    else:
        edit.update(old, **{name: getattr(row, name) for name in fields if name in kind.__struct_fields__})


def _unless_empty(row: Row, names: Iterable[str]) -> Fields:
    """Fields that version 1 didn't have are left out while they are unused."""
    own = _fields(row, names)
    return {
        name: value
        for name, value in own.items()
        if name != "shelf" and value and (name, value) != ("kind", "chapter")
    }
