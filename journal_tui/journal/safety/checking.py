"""Everything that can be wrong with a journal: its pages, its rows, its caches and its story."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from journal_tui.errors import Damaged, Refusal
from journal_tui.journal.campaign import PACK, Campaign
from journal_tui.journal.history import continuity
from journal_tui.journal.journal import Journal
from journal_tui.journal.merging import conflicts, keeping
from journal_tui.prose.words import count_words
from journal_tui.storage import backups, checkpoints, flaws, opening, search_index
from journal_tui.storage.store import Store
from journal_tui.story.net_effects import net_effects
from journal_tui.story.rows import Chapter, Entry, Shelf, decode_effects, decode_record, encode
from journal_tui.story.world import World

ALL_WELL = "All is well: the file is sound, and the story holds together."
_REPAIR = "“journal-tui check --repair” mends that."


class Finding(NamedTuple):
    campaign: str
    text: str

    @property
    def mendable(self) -> bool:
        return "check --repair" in self.text

    def __str__(self) -> str:
        return f"{self.campaign}: {self.text}" if self.campaign else self.text


def check(journal: Journal, only: Campaign | None = None) -> list[Finding]:
    """Raises `Damaged`, with the ways out, if the file's own pages are."""
    store = journal.store
    require_sound_pages(store)
    with store.reading():
        orphaned = sorted({table for table, *_ in store.rows("PRAGMA foreign_key_check")})
        store.flaws |= set(flaws.find(store.path))
        found = [Finding("", store.flaw_warning())] if store.flaws else []
        found += [Finding("", f"Some rows of the {table} table belong to nothing.") for table in orphaned]
        for row in [only.row] if only else journal.campaigns():
            found += [Finding(row.name, text) for text in _problems(journal.open(row))]
    return found


def require_no_damage(store: Store) -> None:
    try:
        backups.require_good(store.path)
    except Damaged as damage:
        raise store.condemn(damage) from damage


def require_sound_pages(store: Store) -> None:
    try:
        opening.require_sound(store.path)
    except Damaged as damage:
        raise store.condemn(damage) from damage


def repair_journal(journal: Journal, only: Campaign | None = None) -> list[str]:
    """After a backup. Says what became of each damaged row."""
    require_sound_pages(journal.store)
    backups.make(journal.store.path, "before-repair", flaws_too=True)
    told = _mend_rows(journal)
    # A mended row may be in any campaign, whose caches were made from what it seemed to say.
    every = [*journal.campaigns(), *journal.campaigns(Shelf.TRASH)]
    for row in [only.row] if only and not told else every:
        repair(journal.open(row))
    return told


def _mend_rows(journal: Journal) -> list[str]:
    """Puts damaged rows right, by their checksums or from the backups."""
    store, told = journal.store, []
    if not (found := flaws.find(store.path)):
        return []
    copies = [backup.path for backup in backups.listed(store.path)]
    with store.writing():
        for flaw in found:
            name = flaws.name(store.path, flaw)
            mended = flaws.mend(store, flaw, copies)
            told.append(
                f"Mended {name}."
                if mended
                else f"No backup has {name} as it was saved; what could be read stays."
            )
        search_index.discard(store)
    return told


def repair(campaign: Campaign) -> None:
    """Rebuilds the caches and rejoins loose chapters. It changes no word and no record."""
    with campaign.edit() as edit:
        while loose := _loose(campaign):
            end = next(each for each in [*campaign.tree.line()[::-1], None] if each not in loose)
            edit.update(campaign.chapter(loose[0]), parent=end)
        for chapter in _chapters(campaign):
            for entry in campaign.read.entries(chapter.id):
                edit.update(entry, words=_words(entry))
        if _replica(campaign):
            keeping.discard(campaign)
        campaign.folding.invalidate_all()
        edit.wrote = True  # so that other windows read it afresh
    with campaign.edit() as edit:
        for chapter in _chapters(campaign):
            edit.update(chapter, words=sum(entry.words for entry in campaign.read.entries(chapter.id)))


def _problems(campaign: Campaign) -> list[str]:
    try:
        if PACK not in campaign.settings:
            return ["Its rules are missing."]
        found = [*_tree(campaign), *_counts(campaign), *_checkpoints(campaign), *_replica(campaign)]
        return [*found, *map(str, conflicts.find(campaign)), *continuity.report(campaign)]
    except (msgspec.MsgspecError, Refusal) as error:
        return [f"Part of it can't be read: {str(error).rstrip('.')}."]


def _replica(campaign: Campaign) -> list[str]:
    try:
        if (note := keeping.read_note(campaign)).base:
            keeping.load(campaign, note)
    except Damaged as damage:
        return [str(damage)]
    return []


def _chapters(campaign: Campaign) -> list[Chapter]:
    read, shelves = campaign.read, (Shelf.LIVE, Shelf.TRASH)
    return [row for shelf in shelves for row in (*read.chapters(shelf), *read.pages(shelf))]


def _loose(campaign: Campaign) -> list[int]:
    """The chapters that no path from the start reaches, those with a missing parent first."""
    links = campaign.tree.links
    children: dict[int | None, list[int]] = {}
    for link in links.values():
        children.setdefault(link.parent, []).append(link.id)
    waiting = children.pop(None, [])
    while waiting:
        waiting += children.pop(waiting.pop(), [])
    loose = [chapter for group in children.values() for chapter in group]
    return sorted(loose, key=lambda chapter: (links[chapter].parent in links, chapter))


def _tree(campaign: Campaign) -> Iterator[str]:
    if not len(campaign.tree):
        yield "It has no chapters."
    for chapter in _loose(campaign)[:1]:
        yield f"“{campaign.chapter(chapter).title}” is cut off from the chapters before it. {_REPAIR}"


def _words(entry: Entry) -> int:
    return count_words(entry.body) if entry.kind == "prose" else 0


def _counts(campaign: Campaign) -> Iterator[str]:
    for chapter in _chapters(campaign):
        entries = campaign.read.entries(chapter.id)
        counts = [entry.words for entry in entries]
        if chapter.words != sum(counts) or counts != [_words(entry) for entry in entries]:
            yield f"The word count of “{chapter.title}” is wrong. {_REPAIR}"


def _checkpoints(campaign: Campaign) -> Iterator[str]:
    """Folds each from the last one before it, so that together they are checked from the very start."""
    read, tree = campaign.read, campaign.tree
    saved = {
        chapter: checkpoints.load(read, chapter) for chapter in checkpoints.saved(read) if chapter in tree
    }
    for chapter, entities in saved.items():
        world, way = World(campaign.folding.starts), []
        for stop in campaign.folding.way(chapter):
            way.append(stop)
            if stop.chapter in saved and (earlier := checkpoints.load(read, stop.chapter)) is not None:
                world = World(campaign.folding.starts, earlier)
                break
        for stop in reversed(way):
            for entry, _, body in read.record_bodies(stop.chapter):
                if entry == stop.before:
                    break
                world.apply(decode_record(body))
        if msgspec.json.decode(encode(world.entities)) != entities:
            yield f"The sheets cached for “{campaign.chapter(chapter).title}” are wrong. {_REPAIR}"
    for route in (route for route in checkpoints.routes(read) if all(map(tree.__contains__, route))):
        records = [decode_effects(body) for chapter in route[:-1] for *_, body in read.record_bodies(chapter)]
        if checkpoints.load_shortcut(read, route) != net_effects(records):
            yield f"The changes cached for “{campaign.chapter(route[-1]).title}” are wrong. {_REPAIR}"
