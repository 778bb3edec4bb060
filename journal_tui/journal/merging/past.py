"""What a copy once had and has no more, which tells a copy that still has it which of the two is newer."""

from collections.abc import Container, Iterable, Iterator

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.merging.archive_history import Memory
from journal_tui.journal.merging.marks import NOVEL, mark
from journal_tui.storage import revisions, whole
from journal_tui.story.rows import Chapter


def past_of(campaign: Campaign, other: Container[str] = ()) -> set[str]:
    """From its revisions, its trash, and what format 1 remembered of its archives.

    It names its passages too. Given the `other` copy's past, it marks those written since they parted.
    """
    read, memory = campaign.read, Memory(campaign)
    marks = {mark(*field) for field in memory.earlier_fields()}
    once, now = set(paragraphs(memory.passages())), set[str]()
    for chapter in whole.rows(read, Chapter):
        kept = revisions.with_text(read, chapter.id)
        once.update(paragraphs({text for each in kept for _, text in each.passages}))
        after_card = related = False
        for entry in whole.entries(read, chapter.id):
            if entry.kind == "prose":
                (once if entry.shelf else now).update(own := list(paragraphs([entry.body])))
                marks.add(mark(entry.uid))
                if mark(entry.uid) in other:
                    related = True
                elif related and not after_card:  # a card may have parted it from an old one
                    marks.update(mark(NOVEL, text) for text in own)
            after_card = entry.kind != "prose"
    return marks | {mark(text) for text in once - now}


def paragraphs(passages: Iterable[str]) -> Iterator[str]:
    return (line for passage in passages for line in passage.split("\n") if line.strip())
