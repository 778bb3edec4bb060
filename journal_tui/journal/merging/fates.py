"""Who has taken a chapter or a page out of sight in another copy, or brought it back."""

from collections.abc import Iterator, Mapping

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.merging import deletions, lineages, values
from journal_tui.journal.merging.document import SharedDocument
from journal_tui.journal.merging.news import Fate
from journal_tui.journal.merging.order import Contents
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
    now, named = document.order.chapters(), lineages.writers(document)
    ids = {row.uid: row.id for row in whole.rows(campaign.read, Chapter)}
    for chapter, was in former_shelves.items():
        row = campaign.chapter(chapter)
        registers = document.registers(key := Key("chapter", row.uid))
        sides = registers["shelf"].read(values.shelf)
        writer = next((side.writer for side in sides if side.writer in named), "")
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
