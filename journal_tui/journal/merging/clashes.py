"""Play that doesn't fit together, because it was made in two copies that hadn't seen each other's.

A card says what each field was before it set it. If that is no longer so, and the card that changed the field
came from another device, the two were made apart.
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.folding import Spot
from journal_tui.storage import whole
from journal_tui.storage.edit import Edit
from journal_tui.story.changes import Set
from journal_tui.story.records import Record
from journal_tui.story.rows import CONFLICTS, Entry, encode
from journal_tui.story.world import World

_BY_HAND = "adjust"


class Overwrite(NamedTuple):
    """A card sets a field that an earlier one has changed unknown to it. One of them is a hand edit."""

    earlier: Entry
    card: Entry
    change: Set
    lost: object
    """The value that the earlier one left."""


class Replay(NamedTuple):
    """The same turns of a game whose past is fixed, played in both copies."""

    first: list[Entry]
    second: list[Entry]


def find(campaign: Campaign, chapters: Collection[int] | None = None) -> Iterator[Overwrite | Replay]:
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
            if stale and _is_fixed(campaign, record):
                if replay := _replay(campaign, card):
                    replayed |= {each.id for each in (*replay.first, *replay.second)}
                    yield replay
            else:
                yield from filter(None, (_overwrite(campaign, card, change, world) for change in stale))
            world.apply(record)


def _openings(campaign: Campaign, chapters: list[int]) -> Iterator[tuple[int, World]]:
    """In reading order, so that each is folded on from the one before."""
    order = campaign.tree.reading_order()
    return (
        (chapter, campaign.folding.opening(chapter)) for chapter in sorted(chapters, key=order.__getitem__)
    )


def accept(edit: Edit, clash: Overwrite) -> None:
    record = edit.reader.get(Entry, clash.card.id).record
    edit.update(clash.card, body=encode(replace(record, accepted=[*record.accepted, _label(clash.change)])))


def settle_by_hand(campaign: Campaign, edit: Edit, record: Record) -> None:
    """A hand edit made with both values in sight settles the matter."""
    fields = {(change.who, change.key) for change in record.changes}
    fields |= {(record.request.actor or "", name) for name in record.request.settings}
    for clash in list(find(campaign, campaign.settings.get(CONFLICTS, ()))):
        if isinstance(clash, Overwrite) and (clash.change.who, clash.change.key) in fields:
            accept(edit, clash)


def _label(change: Set) -> str:
    return f"another copy changed {change.who}/{change.key}"


def _stale(record: Record, world: World) -> list[Set]:
    firsts = {(change.who, change.key): change for change in reversed(record.changes)}
    sets = (change for change in firsts.values() if isinstance(change, Set))
    return [change for change in sets if world.get(change.who, change.key) != change.old]


def _overwrite(campaign: Campaign, card: Entry, change: Set, world: World) -> Overwrite | None:
    record, lost = card.record, world.get(change.who, change.key)
    if lost == change.new or _label(change) in record.accepted:
        return None
    for earlier in _before(campaign, card):
        if any((each.who, each.key) == (change.who, change.key) for each in earlier.record.changes):
            by_hand = _BY_HAND in (record.request.action, earlier.record.request.action)
            apart = earlier.origin not in ("", card.origin)
            return Overwrite(earlier, card, change, lost) if by_hand and apart else None
    return None


def _replay(campaign: Campaign, card: Entry) -> Replay | None:
    """Goes back to where the later run of turns would have fitted."""
    opening, fork = card, None
    for earlier in (each for each in _before(campaign, card) if _is_fixed(campaign, each.record)):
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
    turns = [each for each in since[since.index(fork) :] if _is_fixed(campaign, each.record)]
    own = [each for each in turns if each.origin == card.origin]
    return Replay([each for each in turns if each.origin != card.origin], own)


def _is_fixed(campaign: Campaign, record: Record) -> bool:
    referee = campaign.referee
    return not referee.game.editable_past and referee.owner(record.request.action) is referee.game


def _cards(campaign: Campaign, chapter: int) -> list[Entry]:
    return [entry for entry in campaign.read.entries(chapter) if entry.kind == "record"]


def _before(campaign: Campaign, card: Entry) -> Iterator[Entry]:
    """The latest first."""
    yield from (each for each in _cards(campaign, card.chapter)[::-1] if each.position < card.position)
    for stop in campaign.folding.way(card.chapter):
        yield from _cards(campaign, stop.chapter)[: len(campaign.folding.records_before(stop))][::-1]
