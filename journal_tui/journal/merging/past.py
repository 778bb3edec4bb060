"""What a copy once had and has no more, which tells a copy that still has it which of the two is newer."""

from collections.abc import Iterable, Iterator

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.merging.guessing import mark
from journal_tui.storage import revisions, whole
from journal_tui.story.rows import Chapter, Shelf


def past_of(campaign: Campaign) -> set[str]:
    """From its revisions, its trash, and what format 1 remembered of its archives."""
    from journal_tui.journal.archives.archive_history import Memory

    read, memory = campaign.read, Memory(campaign)
    once, now = set(paragraphs(memory.passages())), set[str]()
    for chapter in whole.rows(read, Chapter):
        once.update(
            paragraphs({text for each in revisions.with_text(read, chapter.id) for _, text in each.passages})
        )
        for entry in whole.entries(read, chapter.id, "prose"):
            (now if entry.shelf == Shelf.LIVE else once).update(paragraphs([entry.body]))
    return {mark(text) for text in once - now} | {mark(*field) for field in memory.earlier_fields()}


def paragraphs(passages: Iterable[str]) -> Iterator[str]:
    return (line for passage in passages for line in passage.split("\n") if line.strip())
