"""When a split or a merge is undone or redone, what has been typed since stays with the text around it."""

from collections.abc import Iterator
from contextlib import contextmanager

from fractional_indexing import generate_key_between

from journal_tui.journal.campaign import Campaign
from journal_tui.storage import whole
from journal_tui.storage.edit import Edit, RowChange
from journal_tui.storage.reader import Reader
from journal_tui.story.rows import Entry, Shelf


def seam_of(campaign: Campaign, changes: list[RowChange]) -> tuple[int, bool] | None:
    """The chapter that a step split off or merged away, and whether it split it off."""
    receivers = {change.after.get("chapter") for change in changes if change.table == "entry"}
    for change in changes:
        if change.table == "chapter" and change.id in campaign.tree.links:
            if change.before is None and change.id in receivers:
                return change.id, True
            if change.after.get("shelf") == Shelf.GONE:
                return change.id, False
    return None


@contextmanager
def carrying_new_text(campaign: Campaign, edit: Edit, changes: list[RowChange]) -> Iterator[None]:
    """Around the undoing or redoing of a step."""
    seam = seam_of(campaign, changes)
    if seam is None:
        yield
        return
    tail, read = seam[0], campaign.read
    tree = campaign.tree
    parted, head = tail in tree, tree.links[tree.handle(tail)].parent
    placed = {change.id for change in changes if change.table == "entry"}
    before = [key for chapter in (head, tail) if chapter for key in _travelling(read, chapter, placed)]
    yield
    if head is None:
        return
    entries = [entry for key in before if (entry := read.get(Entry, key)).chapter in (head, tail)]
    if tail not in campaign.tree:
        _line_up(edit, head, entries, placed)
    elif not parted:
        cut = next((index for index, entry in enumerate(entries) if entry.chapter == tail), len(entries))
        _line_up(edit, tail, entries[cut:], placed)


def _travelling(read: Reader, chapter: int, placed: set[int]) -> list[int]:
    """Its text and its trash, and any undone card just above a newer passage, which it may have parted."""
    keys: list[int] = []
    above_newer = False
    for entry in reversed(whole.entries(read, chapter)):
        if not entry.shelf:
            above_newer = entry.id not in placed
        if entry.shelf != Shelf.GONE or (above_newer and entry.kind != "prose"):
            keys.append(entry.id)
    return keys[::-1]


def _line_up(edit: Edit, chapter: int, entries: list[Entry], placed: set[int]) -> None:
    """Puts entries in a chapter in this order. Those that the step placed keep their keys where they can."""
    limits: list[str | None] = [None]
    for entry in reversed(entries[1:]):
        limits.append(entry.position if entry.id in placed else limits[-1])
    last: str | None = None
    for entry, limit in zip(entries, reversed(limits), strict=False):
        position = entry.position
        if limit is not None and last is not None and limit <= last:
            limit = None
        if (last is not None and position <= last) or (limit is not None and position >= limit):
            position = generate_key_between(last, limit)
        last = edit.update(entry, chapter=chapter, position=position).position
