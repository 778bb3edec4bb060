"""Play that doesn't fit together, because it was made in two copies that hadn't seen each other's.

A card says what each value was before it set it. If that is no longer so, and the card that changed the value
came from another device, the two were made apart.
"""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.folding import Spot
from journal_tui.storage import whole
from journal_tui.storage.edit import Edit
from journal_tui.story.changes import Change, Put, Set
from journal_tui.story.records import ADJUST, Record
from journal_tui.story.rows import CONFLICTS, Entry, encode
from journal_tui.story.world import World


class Value(NamedTuple):
    """A field of a sheet, or one item in it."""

    who: str
    key: str
    item: str = ""

    @classmethod
    def of(cls, change: Change) -> "Value":
        item = change.item["id"] if isinstance(change, Put) else getattr(change, "item_id", "")
        return cls(change.who, change.key, item)

    @property
    def holder(self) -> "Value":
        """What play changes in an item is a field of its own, "list/item/part". This is that item."""
        names = self.key.split("/")
        return Value(self.who, *names[:2]) if len(names) == 3 and not self.item else self

    def is_changed_by(self, change: Change) -> bool:
        return self in (value := Value.of(change), value.holder)

    def read(self, world: World) -> Any:
        """An item comes with its parts, and is empty if it isn't there."""
        if not self.item:
            return world.get(self.who, self.key)
        start, fields = f"{self.key}/{self.item}/", world.fields(self.who)
        parts = {key.removeprefix(start): fields[key] for key in fields if key.startswith(start)}
        return next((item | parts for item in world.items(self.who, self.key) if item["id"] == self.item), {})

    @property
    def path(self) -> str:
        return "/".join(filter(None, self))

    @property
    def label(self) -> str:
        """As the card has it among what the writer has accepted."""
        return f"another copy changed {self.path}"


class Overwrite(NamedTuple):
    """A card changes a value that another has changed unknown to it. One of them is a hand edit."""

    overruled: Entry
    card: Entry
    value: Value
    lost: Any
    """What the overruled one left."""
    new: Any


class TwicePlayed(NamedTuple):
    """The same turns of a game whose past is fixed, played in both copies."""

    first: list[Entry]
    second: list[Entry]


def find(campaign: Campaign, chapters: Collection[int] | None = None) -> Iterator[Overwrite | TwicePlayed]:
    """In these chapters, or in all."""
    origins = whole.origins(campaign.read, chapters)
    signed = [chapter for chapter in dict(origins) if chapter in campaign.tree]
    if not signed or (chapters is None and len({origin for _, origin in origins}) < 2):
        return
    replayed: set[int] = set()
    for chapter, world in _openings(campaign, signed):
        for card in _cards(campaign, chapter):
            record = card.record
            stale = _stale(record, world) if card.origin and card.id not in replayed else []
            if any(not value.item for value in stale) and campaign.referee.is_fixed(record):
                if replay := _replay(campaign, card):
                    replayed |= {each.id for each in (*replay.first, *replay.second)}
                    yield replay
            else:
                yield from filter(None, (_overwrite(campaign, card, value, world) for value in stale))
            world.apply(record)


def _openings(campaign: Campaign, chapters: list[int]) -> Iterator[tuple[int, World]]:
    """In reading order, so that each is folded on from the one before."""
    order = campaign.tree.reading_order()
    return (
        (chapter, campaign.folding.opening(chapter)) for chapter in sorted(chapters, key=order.__getitem__)
    )


def accept(edit: Edit, clash: Overwrite) -> None:
    record = edit.reader.get(Entry, clash.card.id).record
    edit.update(clash.card, body=encode(replace(record, accepted=[*record.accepted, clash.value.label])))


def settled_both_ways(campaign: Campaign, card: Entry, records: list[Record]) -> Overwrite | None:
    """For two versions of a card, one accepted and one taken back: what each of them leaves."""
    if len(records) != 2 or records[0].request != records[1].request:
        return None
    changed = [Value.of(change) for record in records for change in record.changes]
    labels = set(records[0].accepted) ^ set(records[1].accepted)
    values = {each for value in changed for each in (value, value.holder) if each.label in labels}
    if len(values) != 1:
        return None
    (value,), before = values, campaign.folding.world(Spot(card.chapter, card.id))
    worlds = [before.fork(), before.fork()]
    for world, record in zip(worlds, records, strict=True):
        world.apply(record)
    one, other = map(value.read, worlds)
    return Overwrite(card, card, value, one, other) if one != other else None


def settle_by_hand(campaign: Campaign, edit: Edit, record: Record) -> None:
    """A hand edit made with both values in sight settles the matter."""
    values = set(map(Value.of, record.changes))
    values |= {Value(record.request.actor or "", name) for name in record.request.settings}
    for clash in list(find(campaign, campaign.settings.get(CONFLICTS, ()))):
        if isinstance(clash, Overwrite) and clash.value in {*values, *(value.holder for value in values)}:
            accept(edit, clash)


def with_old_items(record: Record, before: World) -> Record:
    """For a hand edit, so that it says what it replaced in lists too."""
    values = map(Value.of, record.changes)
    items = (each.holder for each in values if each.item or (each.holder.item and each.holder.read(before)))
    return replace(record, replaced={item.path: item.read(before) for item in items})


def _stale(record: Record, world: World) -> list[Value]:
    """The values that aren't what the record found."""
    firsts = {Value.of(change): change for change in reversed(record.changes)}
    found = {value: change.old for value, change in firsts.items() if isinstance(change, Set)}
    items = (value.holder for value in firsts)
    found |= {item: record.replaced[item.path] for item in items if item.path in record.replaced}
    return [value for value, old in found.items() if value.read(world) != old]


def _overwrite(campaign: Campaign, card: Entry, value: Value, world: World) -> Overwrite | None:
    record, after = card.record, world.fork()
    after.apply(record)
    lost, new = value.read(world), value.read(after)
    earlier = next(
        (e for e in _before(campaign, card) if any(map(value.is_changed_by, e.record.changes))), None
    )
    if earlier is None or earlier.origin in ("", card.origin):
        return None
    if ADJUST not in (record.request.action, earlier.record.request.action):
        return None
    clash = Overwrite(earlier, card, value, lost, new)
    if value.item:
        entire = [value in map(Value.of, each.record.changes) for each in (earlier, card)]
        if not (lost or entire[1]):  # it changes a part of what is no longer there
            clash = Overwrite(card, earlier, value, record.replaced[value.path], {})
        elif new and not all(entire):  # parts are values of their own
            return None
    return None if clash.lost == clash.new or value.label in clash.card.record.accepted else clash


def _replay(campaign: Campaign, card: Entry) -> TwicePlayed | None:
    """Goes back to where the later run of turns would have fitted."""
    opening, fork = card, None
    for earlier in (each for each in _before(campaign, card) if campaign.referee.is_fixed(each.record)):
        if earlier.origin == card.origin and fork is None:
            opening = earlier
        elif earlier.origin in ("", card.origin):
            break
        else:
            fork, world = earlier, campaign.folding.world(Spot(earlier.chapter, earlier.id))
            if not _stale(opening.record, world) and not any(world.broken(opening.record)):
                break
    if fork is None:
        return None
    line = campaign.tree.line(card.chapter)
    since = [each for chapter in line[line.index(fork.chapter) :] for each in _cards(campaign, chapter)]
    turns = [each for each in since[since.index(fork) :] if campaign.referee.is_fixed(each.record)]
    own = [each for each in turns if each.origin == card.origin]
    return TwicePlayed([each for each in turns if each.origin != card.origin], own)


def _cards(campaign: Campaign, chapter: int) -> list[Entry]:
    return [entry for entry in campaign.read.entries(chapter) if entry.kind == "record"]


def _before(campaign: Campaign, card: Entry) -> Iterator[Entry]:
    """The latest first."""
    yield from (each for each in _cards(campaign, card.chapter)[::-1] if each.position < card.position)
    for stop in campaign.folding.way(card.chapter):
        yield from _cards(campaign, stop.chapter)[: len(campaign.folding.records_before(stop))][::-1]
