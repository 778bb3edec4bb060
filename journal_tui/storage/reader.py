"""Queries over one campaign."""

from peewee import fn

from journal_tui.errors import Refusal
from journal_tui.storage.connection import Connection
from journal_tui.storage.mapping import CAMPAIGNS, CHAPTERS, ENTRIES, PEOPLE, ROW_MAPS, SETTINGS, R
from journal_tui.storage.models import ChapterModel, EntryModel, PersonModel, SettingModel
from journal_tui.storage.packing import Garbled, unpack
from journal_tui.story.rows import CampaignRow, Chapter, Entry, EntryKind, Person, Setting, Shelf
from journal_tui.story.tree import Link


def campaigns(store: Connection, shelf: Shelf = Shelf.LIVE) -> list[CampaignRow]:
    return CAMPAIGNS.select(store, CAMPAIGNS.model.shelf == shelf)


class Reader:
    def __init__(self, store: Connection, campaign: int) -> None:
        self.store = store
        self.campaign = campaign

    def get(self, kind: type[R], row_id: int) -> R:
        """A row on any shelf."""
        row: R | None = ROW_MAPS[kind].get(self.store, row_id)
        if row is None:
            raise Refusal(f"That {ROW_MAPS[kind].name} is no longer in the journal.")
        return row

    def links(self) -> list[Link]:
        model = ChapterModel
        query = model.select(model.id, model.parent, model.rank, model.shelf, model.as_of, model.fork)
        return list(map(Link._make, self.store.rows(query.where(*self._of_kind("chapter")))))

    def chapters(self, shelf: Shelf = Shelf.LIVE) -> list[Chapter]:
        """In the order made; the tree has the reading order."""
        return CHAPTERS.select(self.store, *self._of_kind("chapter"), ChapterModel.shelf == shelf)

    def pages(self, shelf: Shelf = Shelf.LIVE) -> list[Chapter]:
        return CHAPTERS.select(self.store, *self._of_kind("page"), ChapterModel.shelf == shelf)

    def page(self, uid: str) -> Chapter | None:
        """On any shelf."""
        return next(iter(CHAPTERS.select(self.store, *self._of_kind("page"), ChapterModel.uid == uid)), None)

    def _of_kind(self, kind: str) -> tuple[object, ...]:
        return ChapterModel.campaign == self.campaign, ChapterModel.kind == kind

    def has_chapter(self, chapter: int) -> bool:
        sql = "SELECT 1 FROM chapter WHERE id = ? AND campaign = ? AND shelf = 0 AND kind = 'chapter'"
        return bool(self.store.value(sql, (chapter, self.campaign)))

    def titles_like(self, folded: str) -> list[tuple[int, str]]:
        """Ids and titles that may fold to this: SQLite can only rule out those in plain ASCII."""
        return self.store.rows(
            "SELECT id, title FROM chapter WHERE campaign = ? AND shelf = 0 AND kind = 'chapter'"
            " AND (replace(lower(title), ' ', '') = ? OR title GLOB '*[^ -~]*') ORDER BY id",
            (self.campaign, folded.replace(" ", "")),
        )

    def totals(self) -> tuple[int, int]:
        """Chapters and words, on every branch."""
        query = ChapterModel.select(fn.COUNT(), fn.TOTAL(ChapterModel.words)).where(
            *self._of_kind("chapter"), ChapterModel.shelf == Shelf.LIVE
        )
        chapters, words = self.store.rows(query)[0]
        return chapters, int(words)

    def entries(self, chapter: int) -> list[Entry]:
        return ENTRIES.where(self.store, "chapter = ? AND shelf = 0 ORDER BY position, id", chapter)

    def entries_around(self, chapter: int, uid: str, most: int) -> list[Entry]:
        """One entry with so many on either side; nothing if the chapter doesn't have it."""
        live = "chapter = ? AND shelf = 0"
        at = self.store.value(f"SELECT position FROM entry WHERE {live} AND uid = ?", (chapter, uid))
        if at is None:
            return []
        above, below = (
            ENTRIES.where(self.store, f"{live} AND position {side} LIMIT ?", chapter, at, most)
            for side in ("< ? ORDER BY position DESC, id DESC", ">= ? ORDER BY position, id")
        )
        return [*reversed(above), *below]

    def entries_since(self, clock: int, most: int) -> list[Entry] | None:
        """Those written since that time on the campaign's clock, on any shelf; None if too many."""
        conditions = (EntryModel.campaign == self.campaign, EntryModel.version > clock)
        found = ENTRIES.select(self.store, *conditions, order=(EntryModel.version,), limit=most + 1)
        return found if len(found) <= most else None

    def entries_of_kind(self, kind: EntryKind, shelf: Shelf = Shelf.LIVE) -> list[Entry]:
        """From every chapter, in the order made."""
        return ENTRIES.select(
            self.store,
            EntryModel.campaign == self.campaign,
            EntryModel.kind == kind,
            EntryModel.shelf == shelf,
        )

    def record_bodies(self, chapter: int) -> list[tuple[int, str, bytes]]:
        """The id, position and JSON of each finished record, in order. It is the fold's inner loop."""
        rows = self.store.rows(
            "SELECT id, position, body FROM entry"
            " WHERE chapter = ? AND kind = 'record' AND shelf = 0 ORDER BY position, id",
            (chapter,),
        )
        try:
            return [(entry, position, unpack(body)) for entry, position, body in rows]
        except Garbled:
            cards = (entry for entry in self.entries(chapter) if entry.kind == "record")
            return [(card.id, card.position, card.body.encode()) for card in cards]

    def position_before(self, chapter: int, position: str | None) -> str | None:
        """The order key just before this one, or the last. Shelved entries count: they may come back."""
        sql = "SELECT max(position) FROM entry WHERE chapter = ? AND position < ?"
        found: str | None = self.store.value(sql, (chapter, "~" if position is None else position))
        return found

    def neighbour_after(self, entry: Entry) -> int | None:
        """The next entry on any shelf."""
        sql = "SELECT id FROM entry WHERE chapter = ? AND position > ? ORDER BY position LIMIT 1"
        found: int | None = self.store.value(sql, (entry.chapter, entry.position))
        return found

    def entry_after(self, entry: Entry) -> int | None:
        sql = (
            "SELECT id FROM entry WHERE chapter = ? AND position > ? AND shelf = 0 ORDER BY position LIMIT 1"
        )
        found: int | None = self.store.value(sql, (entry.chapter, entry.position))
        return found

    def people(self) -> list[Person]:
        """On every shelf."""
        return PEOPLE.select(self.store, PersonModel.campaign == self.campaign)

    def setting(self, key: str) -> Setting | None:
        """On any shelf."""
        found = SETTINGS.select(self.store, SettingModel.campaign == self.campaign, SettingModel.key == key)
        return found[0] if found else None

    def setting_keys(self) -> list[str]:
        query = SettingModel.select(SettingModel.key).where(
            SettingModel.campaign == self.campaign, SettingModel.shelf == Shelf.LIVE
        )
        return [key for (key,) in self.store.rows(query)]
