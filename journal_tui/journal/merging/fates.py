"""Who has taken a chapter or a page out of sight in another copy, or brought it back."""

from collections.abc import Iterator, Mapping

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.merging import deletions, lineages, values
from journal_tui.journal.merging.document import SharedDocument
from journal_tui.journal.merging.news import Fate
from journal_tui.journal.merging.order import Contents
from journal_tui.journal.merging.registers import Registers
from journal_tui.journal.merging.state import Key
from journal_tui.storage import whole
from journal_tui.story.rows import Chapter, Shelf


def find(
    campaign: Campaign,
    document: SharedDocument,
    before: Contents,
    former_shelves: Mapping[int, Shelf],
    senders: list[str],
) -> Iterator[Fate]:
    if not former_shelves:
        return
    now = document.order.chapters()
    ids = {row.uid: row.id for row in whole.rows(campaign.read, Chapter)}
    for chapter, was in former_shelves.items():
        row = campaign.chapter(chapter)
        registers = document.registers(key := Key("chapter", row.uid))
        writer = _shelver(document, registers, senders)
        if row.about or (row.shelf and was):
            continue
        if row.shelf == Shelf.TRASH:
            yield Fate(chapter, "trashed", writer)
        elif row.shelf == Shelf.GONE:
            held = set(before.get(row.uid, ()))
            heir = next((uid for uid in now if uid != row.uid and not held.isdisjoint(now[uid])), "")
            yield Fate(chapter, "merged" if heir in ids else "removed", writer, ids.get(heir))
        elif was == Shelf.TRASH and not deletions.shelf_of(registers):
            yield Fate(chapter, "restored", writer)
        elif was == Shelf.TRASH and document.unseen_work(key, registers, now):
            yield Fate(chapter, "used", senders[0] if len(senders) == 1 else "")


def _shelver(document: SharedDocument, registers: Registers, senders: list[str]) -> str:
    """Deleting what outlived another's deletion leaves their name on it, and only notes more as seen."""
    names = {side.writer for side in registers["shelf"].read(values.shelf)}
    if deletions.shelf_of(registers):
        names |= set(lineages.writers(document, deletions.last_to_look(registers)) or [""])
    names = {name for name in names if name in senders or not name}
    return names.pop() if len(names) == 1 else ""
