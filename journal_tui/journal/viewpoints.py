"""Who really acts in a chapter. Until the writer sets its points of view, they are these."""

from collections import Counter
from collections.abc import Iterable

from journal_tui.journal.campaign_view import CampaignView
from journal_tui.journal.folding import Folding, Placed
from journal_tui.storage.edit import Edit
from journal_tui.story.rows import Chapter

_NO_ONES_DOING = ("enter", "adjust", "imported", "time", "clock")
_ASIDES = ("oracle", "table", "roll", "draw", "shuffle")
"""Whoever is in play is named on these, though it is the writer who asks. They count if nothing else does."""
_LEAST_SHARE = 3
"""Whoever has less than one in so many of the lead's moves only lends a hand."""


def follow_play(campaign: CampaignView, folding: Folding, edit: Edit, chapters: Iterable[int]) -> None:
    """Brings `acted` up to date, at the end of an edit that has changed these chapters' records."""
    for chapter in chapters:
        row = campaign.read.get(Chapter, chapter)
        if row.pov_follows:
            edit.update(row, undoable=False, acted=" ".join(_leads(campaign, folding.records(chapter))))


def _leads(campaign: CampaignView, records: list[Placed]) -> list[str]:
    """Player characters, the busiest first."""
    moves: Counter[str] = Counter()
    asides: Counter[str] = Counter()
    for placed in records:
        request = placed.record.request
        person = campaign.cast.get(request.actor or "")
        if person and person.kind == "pc" and request.action not in _NO_ONES_DOING:
            (asides if request.action in _ASIDES else moves)[person.uid] += 1
    ranked = (moves or asides).most_common()
    return [who for who, count in ranked if count * _LEAST_SHARE >= ranked[0][1]]
