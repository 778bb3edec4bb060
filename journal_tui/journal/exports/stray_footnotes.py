"""Splitting a chapter or moving a scene can part a footnote's mark from its text. An export rejoins them."""

from journal_tui.formats.manuscript import BookChapter
from journal_tui.journal.campaign import Campaign
from journal_tui.prose.footnotes import has_loose_ends, reunited


def with_strays_returned(campaign: Campaign, printed: list[BookChapter], ids: list[int]) -> list[BookChapter]:
    """`ids` are the exported chapters. Those before and after them on their line are looked in too."""
    own = [chapter.passages for chapter in printed]
    if not any(map(has_loose_ends, own)):
        return printed
    line = campaign.tree.line(ids[-1])
    end = line.index(ids[-1])
    before, after = (
        [
            [entry.body for entry in campaign.read.entries(chapter) if entry.kind == "prose"]
            for chapter in side
            if chapter not in ids
        ]
        for side in (line[:end], line[end:])
    )
    whole = reunited([*before, *own, *after])[len(before) :]
    return [chapter.with_passages(texts) for chapter, texts in zip(printed, whole, strict=False)]
