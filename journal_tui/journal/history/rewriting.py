"""Changing a record that has been played. A rewrite can be looked over before any of it is written."""

from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec.structs import replace

from journal_tui.errors import Refusal
from journal_tui.journal import chapters, forks
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.entries import (
    add_descriptions,
    add_record,
    close_gap,
    open_gap,
    position_at,
    spot_after,
)
from journal_tui.journal.folding import Placed, Spot
from journal_tui.journal.history import reshaping
from journal_tui.journal.names import read_name
from journal_tui.journal.play.playing import title_of
from journal_tui.rules.interface.play import Play
from journal_tui.storage.edit import Edit
from journal_tui.story.records import Record
from journal_tui.story.rows import Chapter, Entry, Person, Shelf, encode
from journal_tui.story.world import World

FIXED_PAST = "This game's past can't be changed, as each turn depends on all before it; undo, or branch here."


@dataclass
class Proposal:
    """A change to the past that has yet to be made."""

    label: str
    chapter: int
    """Its consequences are followed to the end of this chapter's line."""
    records: dict[int, list[Placed]]
    """Each chapter that it touches, with its records as they would be."""
    cards: list[Record] = field(default_factory=list)
    """What a record would become, if it is played again."""
    newcomers: list[Person] = field(default_factory=list)


@dataclass(kw_only=True)
class Rewrite(Proposal):
    """Of one record."""

    entry: Entry
    write: Callable[[Edit], object]


def world_before(campaign: Campaign, entry: Entry) -> World:
    return campaign.folding.world(Spot(entry.chapter, entry.id))


def commit(campaign: Campaign, rewrite: Rewrite) -> Entry:
    with campaign.edit(rewrite.label, rewrite.entry.chapter) as edit:
        _require_unchanged(campaign, rewrite.entry)
        for person in rewrite.newcomers:
            edit.insert(person)
        rewrite.write(edit)
        return campaign.read.get(Entry, rewrite.entry.id)


def replaying(campaign: Campaign, entry: Entry, play: Play, verb: str) -> Rewrite:
    """The record gives way to a finished replay of it. `verb` is for undo, as in "rerolling"."""
    first, *rest = cards = _cards(play)

    def write(edit: Edit) -> None:
        edit.update(entry, body=encode(first))
        add_descriptions(edit, entry, play.scene.prose, entry.record)
        spot = spot_after(edit, entry)
        for record in rest:
            add_record(edit, spot, record)

    records, index = _without(campaign, entry)
    records[index:index] = [Placed(entry.id, entry.position, record) for record in cards]
    label = f"{verb} “{title_of(campaign, entry.record)}”"
    touched = {entry.chapter: records}
    return Rewrite(label, entry.chapter, touched, cards, play.scene.newcomers, entry=entry, write=write)


def deleting(campaign: Campaign, entry: Entry) -> Rewrite:
    def write(edit: Edit) -> None:
        edit.update(entry, shelf=Shelf.TRASH)
        close_gap(edit, entry)

    records = {entry.chapter: _without(campaign, entry)[0]}
    label = f"deleting “{title_of(campaign, entry.record)}”"
    return Rewrite(label, entry.chapter, records, entry=entry, write=write)


def moving(campaign: Campaign, entry: Entry, spot: Spot) -> Rewrite:
    if spot in (Spot(entry.chapter, entry.id), Spot(entry.chapter, campaign.read.entry_after(entry))):
        raise Refusal("The card is there already.")
    records = {entry.chapter: _without(campaign, entry)[0]}
    there = records.setdefault(spot.chapter, list(campaign.folding.records(spot.chapter)))
    index = sum(placed.entry != entry.id for placed in campaign.folding.records_before(spot))
    there.insert(index, Placed(entry.id, "", entry.record))

    def write(edit: Edit) -> None:
        edit.update(entry, chapter=spot.chapter, position=position_at(edit, open_gap(edit, spot)))
        # An empty row keeps its old place free, for undo.
        place = Entry(chapter=entry.chapter, position=entry.position, kind="prose", body="", shelf=Shelf.GONE)
        edit.insert(place, undoable=False)
        close_gap(edit, entry)

    label = f"moving “{title_of(campaign, entry.record)}”"
    return Rewrite(label, entry.chapter, records, entry=entry, write=write)


def next_door(campaign: Campaign, entry: Entry, later: bool) -> Spot:
    """The spot past the neighbouring card or passage, or in the neighbouring chapter."""
    entries = [each for each in campaign.read.entries(entry.chapter) if each.body.strip()]
    index = [each.id for each in entries].index(entry.id)
    if later and index + 1 < len(entries):
        return Spot(entry.chapter, campaign.read.entry_after(entries[index + 1]))
    if not later and index:
        return Spot(entry.chapter, entries[index - 1].id)
    if later and (following := campaign.tree.children(entry.chapter)):
        return Spot(following[0], next((each.id for each in campaign.read.entries(following[0])), None))
    if not later and (parent := campaign.tree.parents[entry.chapter]) is not None:
        return Spot(parent)
    raise Refusal(f"The card is at the very {'end' if later else 'start'} of the story already.")


def accept(campaign: Campaign, entry: Entry, accepted: bool = True) -> None:
    """Quiets what is wrong with a record now. Anything else that goes wrong later is still reported."""
    record = entry.record
    label = f"{'accepting' if accepted else 'checking again'} “{title_of(campaign, record)}”"
    with campaign.edit(label, entry.chapter) as edit:
        _require_unchanged(campaign, entry)
        broken = [reliance.why for reliance in world_before(campaign, entry).broken(record)]
        whys = list(dict.fromkeys(record.accepted + broken)) if accepted else []
        edit.update(entry, body=encode(replace(record, accepted=whys)))


def branch_at(campaign: Campaign, entry: Entry, title: str, play: Play | None = None) -> Chapter:
    """Starts a branch just before a card, with a replay of it or empty. The card's chapter stays as it is."""
    title = read_name(title, "A chapter")
    with campaign.edit(f"the branch “{title}”") as edit:
        _require_unchanged(campaign, entry)
        head, entries = campaign.chapter(entry.chapter), campaign.read.entries(entry.chapter)
        first = _first_of_its_move(entries, entry)
        row = replace(reshaping.sequel(head, title), status="")
        if first.id != entries[0].id:
            branch = edit.insert(replace(row, fork=first.uid, rank=len(campaign.tree.links)))
        else:
            branch = _beside(campaign, edit, head, replace(row, as_of=head.as_of))
        if play is not None:
            for person in play.scene.newcomers:
                edit.insert(person)
            cards = [add_record(edit, Spot(branch.id), record) for record in _cards(play)]
            add_descriptions(edit, cards[0], play.scene.prose, entry.record)
        campaign.work_on(branch.id)
    return branch


def _beside(campaign: Campaign, edit: Edit, chapter: Chapter, row: Chapter) -> Chapter:
    """Adds an alternative to a whole chapter."""
    tree = campaign.tree
    row = replace(row, parent=tree.parents[chapter.id], part=chapter.part)
    if chapter.id not in tree.forked_by:
        return chapters.insert(edit, tree, row, branch=True)
    first = campaign.chapter(tree.forked_by[chapter.id])
    return edit.insert(
        replace(row, parent=first.parent, rank=len(tree.links), **forks.forked_like(first, row))
    )


def _first_of_its_move(entries: list[Entry], entry: Entry) -> Entry:
    """A move that left several cards is never cut in two."""
    nonce = entry.record.request.nonce
    alike = (each for each in entries if each.kind == "record" and each.record.request.nonce == nonce)
    return next(alike) if nonce and entry.record.fixed else entry


def _cards(play: Play) -> list[Record]:
    cards = [part for part in play.output() if isinstance(part, Record)]
    if not cards:
        raise Refusal("Played that way, the move would leave nothing; delete it instead.")
    return cards


def _without(campaign: Campaign, entry: Entry) -> tuple[list[Placed], int]:
    """Its chapter's other records, and where it stands among them."""
    if campaign.referee.is_fixed(entry.record):
        raise Refusal(FIXED_PAST)
    _require_unchanged(campaign, entry)
    records = list(campaign.folding.records(entry.chapter))
    index = [placed.entry for placed in records].index(entry.id)
    del records[index]
    return records, index


def _require_unchanged(campaign: Campaign, entry: Entry) -> None:
    stored = campaign.read.get(Entry, entry.id)
    if stored.shelf or (stored.body, stored.chapter) != (entry.body, entry.chapter):
        raise Refusal("That card has been changed in the meantime.")
