"""Typing that began from a chapter which another window, or a sync, has changed since."""

from collections.abc import Iterable

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.merging import conflicts, reading
from journal_tui.journal.merging.applying import Applier
from journal_tui.journal.merging.guessing_text import guessed_text
from journal_tui.journal.merging.state import Key, Part, State
from journal_tui.journal.merging.three_way import three_way
from journal_tui.prose.blocks import Block
from journal_tui.prose.paragraphs import Paragraph, conflict_count, read_parts
from journal_tui.storage import whole
from journal_tui.storage.edit import Edit
from journal_tui.story.rows import Entry, Shelf


def merge_typing(
    campaign: Campaign,
    edit: Edit,
    chapter: int,
    before: list[Block],
    after: list[Block],
    cards: dict[int, Entry],
    since: int,
) -> bool:
    """Stores the edit from `before` to `after`, and says whether it made a conflict.

    `cards` are those of `before`, as they were at the time `since` on the campaign's clock.
    """
    read, uid = campaign.read, campaign.chapter(chapter).uid
    now = {block: read.get(Entry, block) for block in (*before, *after) if isinstance(block, int)}
    base, typed = (
        State(texts={uid: read_parts([b if isinstance(b, str) else Key("card", now[b].uid) for b in blocks])})
        for blocks in (before, after)
    )
    stored = State(texts={uid: reading.parts_of(read.entries(chapter))})
    if _texts(base.texts[uid]) - _texts(stored.texts[uid]):  # they may have gone to another chapter
        for other in sorted(whole.written_in(read, since) - {chapter}):
            stored.texts[campaign.chapter(other).uid] = reading.parts_of(read.entries(other))
    base.texts[uid] = guessed_text(base.texts[uid], typed.texts[uid], stored.texts[uid], alike=False)
    for block, card in now.items():
        key, was = Key("card", card.uid), reading.card_fields(cards.get(block, card))
        base.things[key], stored.things[key] = was, reading.card_fields(card)
        typed.things[key] = {name: value for name, value in was.items() if name != "shelf"}
        typed.things[key] |= {} if block in after else {"shelf": Shelf.TRASH.value}
    merged = three_way(base, typed, stored, (campaign.writer or "this window", "elsewhere"))
    (applier := Applier(campaign, edit)).apply(merged)
    applier.keep_in_sight()
    conflicts.note(campaign, applier.changes)
    earlier = max(sum(map(conflict_count, side.texts.values())) for side in (typed, stored))
    return sum(map(conflict_count, merged.texts.values())) > earlier


def _texts(parts: Iterable[Part]) -> set[object]:
    return {part.wordings if isinstance(part, Paragraph) else part for part in parts}
