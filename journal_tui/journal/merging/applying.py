"""Writing a merged state into a campaign's rows."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import msgspec

from journal_tui.journal.campaign import PACK, Campaign
from journal_tui.journal.entries import keep_in_sight, position_at
from journal_tui.journal.folding import Spot
from journal_tui.journal.merging import disputes, reading
from journal_tui.journal.merging.passages import lay_out
from journal_tui.journal.merging.state import Key, Part, State, ThingFields
from journal_tui.journal.merging.values import is_pack
from journal_tui.prose.paragraphs import Paragraph, spell_parts
from journal_tui.prose.phrases import counted
from journal_tui.prose.words import count_words
from journal_tui.rules.interface.supplies import TABLE_PREFIX
from journal_tui.storage import revisions, whole
from journal_tui.storage.edit import Edit
from journal_tui.story.records import Record
from journal_tui.story.rows import (
    FILED_NOTE,
    FORMER_NAME,
    NOTE,
    Chapter,
    Entry,
    Person,
    Row,
    Setting,
    Shelf,
    encode,
)

_NOUNS = ("chapter", "page", "paragraph", "card", "cast page", "note", "filed note", "table", "setting")
_KEPT_AS_SETTINGS = {
    NOTE: "note",
    FILED_NOTE: "filed note",
    TABLE_PREFIX: "table",
    FORMER_NAME: "former name",
}


@dataclass
class Changes:
    counts: Counter[str] = field(default_factory=Counter)
    """By noun. Only `_NOUNS` are told."""
    chapters: set[int] = field(default_factory=set)
    """Those whose text or cards changed."""
    words: Counter[int] = field(default_factory=Counter)
    cards: Counter[int] = field(default_factory=Counter)
    """How many more each chapter has, so that in all, what only moved counts for nothing."""
    former_shelves: dict[int, Shelf] = field(default_factory=dict)
    """Of the chapters and pages that are on another now."""
    remarks: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.chapters or +self.counts)

    def __str__(self) -> str:
        counts = [counted(self.counts[noun], noun) for noun in _NOUNS if self.counts[noun]]
        return ", ".join(counts) or "the order of the text"


class Applier:
    """Inside an edit. It may be given a large state a part at a time, the outline first."""

    def __init__(
        self, campaign: Campaign, edit: Edit, reason: str = "", changes: Changes | None = None
    ) -> None:
        """With a `reason`, text that is about to be replaced is first kept as a revision."""
        self.changes = Changes() if changes is None else changes
        self._campaign, self._edit, self._reason = campaign, edit, reason
        self._written_in: list[int] = []
        self._chapters = {row.uid: row for row in whole.rows(campaign.read, Chapter)}

    def apply(self, state: State) -> None:
        for key, fields in state.things.items():
            if key.kind == "setting":
                self._apply_setting(key.name, fields)
        people = {key.name: fields for key, fields in state.things.items() if key.kind == "person"}
        for uid in sorted(people, key=lambda uid: (people[uid].get("order", 0), uid)):
            self._put(Person, self._campaign.cast.get(uid), people[uid], "cast page", uid=uid)
        self._apply_chapters(
            {key.name: fields for key, fields in state.things.items() if key.kind == "chapter"}
        )
        self._apply_texts(state)
        disputes.take_from(state, self._campaign)
        self.changes.remarks += [remark for remark in state.remarks if remark not in self.changes.remarks]

    def keep_in_sight(self) -> None:
        """For a state with no outline, which can't itself bring back a deleted chapter."""
        for chapter in self._written_in:
            keep_in_sight(self._campaign, self._edit, chapter)

    def _put(self, kind: type[Row], old: Row | None, fields: ThingFields, noun: str, **own: Any) -> Any:
        names = reading.shared_fields(kind)
        row = msgspec.convert({name: fields[name] for name in names if name in fields} | own, kind)
        values = {name: getattr(row, name) for name in names}
        if old is not None and all(getattr(old, name) == value for name, value in values.items()):
            return old
        self.changes.counts[noun] += 1
        return self._edit.insert(row) if old is None else self._edit.update(old, **values)

    def _apply_setting(self, key: str, fields: ThingFields) -> None:
        campaign, value = self._campaign, fields.get("value")
        old = campaign.read.setting(key)
        same = old is not None and msgspec.json.decode(old.value) == value
        noun = next((noun for start, noun in _KEPT_AS_SETTINGS.items() if key.startswith(start)), "setting")
        self._put(Setting, old, fields, noun, key=key, value=old.value if old and same else encode(value))
        if is_pack(Key("setting", key)) and not same:
            campaign.referee  # noqa: B018  (rules that can't be played are refused here)
            self._edit.update(campaign.row, rules=campaign.settings[PACK]["id"])

    def _apply_chapters(self, wanted: dict[str, ThingFields]) -> None:
        rows, edit = self._chapters, self._edit
        for uid in [uid for uid in wanted if uid in rows and rows[uid].shelf != wanted[uid].get("shelf", 0)]:
            self.changes.former_shelves[rows[uid].id] = rows[uid].shelf
        for uid in [uid for uid in wanted if uid not in rows]:
            rows[uid] = edit.insert(Chapter(uid=uid, title=""))
        ids: dict[Any, int] = {uid: row.id for uid, row in rows.items()}
        for uid, fields in wanted.items():
            noun = fields.get("kind", "chapter")
            rows[uid] = self._put(Chapter, rows[uid], fields, noun, as_of=ids.get(fields.get("as_of")))
        places = {uid: fields["place"] for uid, fields in wanted.items() if rows[uid].kind == "chapter"}
        moved = [uid for uid, (parent, _) in places.items() if rows[uid].parent != ids.get(parent)]
        for uid in moved:
            rows[uid] = edit.update(rows[uid], parent=ids.get(places[uid][0]))
        now = reading.places_of(list(rows.values())) if wanted else {}
        reordered = {place[0] for uid, place in places.items() if place != now[uid]}
        for uid in [uid for uid, place in places.items() if place[0] in reordered]:
            rows[uid] = edit.update(rows[uid], rank=places[uid][1])
        if not self.changes.counts["chapter"]:
            self.changes.counts["chapter"] = len(moved) or len(reordered)

    def _apply_texts(self, state: State) -> None:
        read = self._campaign.read
        texts = {self._chapters[uid].id: parts for uid, parts in state.texts.items() if uid in self._chapters}
        stored = {chapter: read.entries(chapter) for chapter in texts}
        cards = {Key("card", e.uid): e for entries in stored.values() for e in entries if e.kind != "prose"}
        homes = {part: chapter for chapter, parts in texts.items() for part in parts if isinstance(part, Key)}
        for key in dict.fromkeys([*homes, *(key for key in state.things if key.kind == "card")]):
            old = cards.get(key) or (read.get(Entry, self._ids[key.name]) if key.name in self._ids else None)
            if card := self._apply_card(key, old, state.things.get(key), homes.get(key)):
                cards[key] = card
        wanted: dict[int, list[Paragraph | Entry]] = {}
        for chapter, parts in texts.items():
            live = [p for p in parts if not isinstance(p, Key) or (p in cards and not cards[p].shelf)]
            before = reading.parts_of(stored[chapter])
            if spell_parts(live) != spell_parts(before):
                wanted[chapter] = [cards[part] if isinstance(part, Key) else part for part in live]
                self._note_text(chapter, before, live, stored[chapter])
        lay_out(self._edit, {chapter: stored[chapter] for chapter in wanted}, wanted)

    def _apply_card(
        self, key: Key, old: Entry | None, fields: ThingFields | None, home: int | None
    ) -> Entry | None:
        """A new card that is live is returned without an id, to be inserted in its place."""
        if not fields or (old is None and ("card" not in fields or home is None)):
            return old
        values: ThingFields = {"shelf": Shelf(fields.get("shelf", 0))}
        values |= {name: str(fields[name]) for name in ("writer", "origin") if name in fields}
        if "card" in fields and (old is None or reading.card_fields(old)["card"] != fields["card"]):
            kind, record = fields["card"]
            msgspec.convert(record, Record)
            values |= {"kind": "open" if kind == "open" else "record", "body": encode(record)}
        if values.get("kind", old and old.kind) == "open" and values.get("writer", "") not in (
            "",
            self._campaign.writer,
        ):
            values["shelf"] = Shelf.GONE  # an open move is its writer's alone
        if old is not None:
            if values["shelf"] != old.shelf or "body" in values:
                self.changes.counts["card"] += 1
                self.changes.chapters.add(old.chapter)
            return self._edit.update(old, **values)
        card = Entry(uid=key.name, chapter=home or 0, position="", **values)
        if card.shelf == Shelf.TRASH:
            position = position_at(self._edit, Spot(card.chapter))
            return self._edit.insert(msgspec.structs.replace(card, position=position))
        self.changes.counts["card"] += not card.shelf
        return card

    @cached_property
    def _ids(self) -> dict[str, int]:
        return whole.card_ids(self._campaign.read)

    def _note_text(self, chapter: int, before: list[Part], after: list[Part], stored: list[Entry]) -> None:
        old, new = (
            Counter(t for p in parts if isinstance(p, Paragraph) for t in p.texts)
            for parts in (before, after)
        )
        gone, come = old - new, new - old
        if come or any(isinstance(part, Key) for part in set(after) - set(before)):
            self._written_in.append(chapter)
        if gone and self._reason:
            revisions.cut(self._campaign.read, chapter, self._reason, stored)
        self.changes.counts["paragraph"] += max(gone.total(), come.total())
        self.changes.chapters.add(chapter)
        self.changes.words[chapter] += _words_in(after) - _words_in(before)
        self.changes.cards[chapter] += _cards_in(after) - _cards_in(before)


def _words_in(parts: list[Part]) -> int:
    return sum(count_words(part.text) for part in parts if isinstance(part, Paragraph))


def _cards_in(parts: list[Part]) -> int:
    return sum(isinstance(part, Key) for part in parts)
