"""What the story has left open, and where each of those things began."""

import re
from bisect import bisect_left
from collections.abc import Callable
from typing import NamedTuple

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.folding import Spot
from journal_tui.journal.play.sheets import state_at
from journal_tui.journal.writing.searching import Searcher
from journal_tui.rules.interface.views import LooseEnd

LONG_ABSENCE = 5
"""Chapters."""

_PROGRESS = re.compile(r" \d+/\d+$| \([^()]*\)$")


class Absence(NamedTuple):
    who: str
    chapter: int
    """Where they were last seen."""
    chapters_since: int


def open_ends(campaign: Campaign, spot: Spot) -> list[LooseEnd]:
    cast, ends = campaign.cast, campaign.referee.loose_ends(state_at(campaign, spot))
    return [
        end for end in ends if not any(who in cast and cast[who].shelf for who in (end.who, end.other or ""))
    ]


def absences(searcher: Searcher, spot: Spot) -> list[Absence]:
    """Characters whom no record or paragraph on this line has named for a while, longest gone first."""
    campaign = searcher.campaign
    path = campaign.tree.path(spot.chapter)
    ages = {chapter: age for age, chapter in enumerate(reversed(path))}
    recent = {who for chapter in path[-LONG_ABSENCE:] for who in campaign.chapter(chapter).viewpoints}
    for chapter in path[-LONG_ABSENCE:]:
        recent.update(who for placed in campaign.folding.records(chapter) for who in placed.record.people)
    found = []
    for who in state_at(campaign, spot).present() if len(path) > LONG_ABSENCE else ():
        seen = (
            []
            if who in recent
            else [ages[chapter] for chapter in searcher.appearances(who) if chapter in ages]
        )
        if seen and (age := min(seen)) >= LONG_ABSENCE:
            found.append(Absence(who, path[-1 - age], age))
    return sorted(found, key=lambda absence: -absence.chapters_since)


def beginning(campaign: Campaign, spot: Spot, end: LooseEnd) -> Spot | None:
    """The record that opened a loose end; None if it was on a starting sheet.

    Rules only say what is open at a given moment, so this probes earlier and earlier moments.
    """

    def is_open(at: Spot) -> bool:
        return _identity(end) in map(_identity, campaign.referee.loose_ends(state_at(campaign, at)))

    stops = [spot, *campaign.folding.way(spot.chapter)]
    stop = stops[_run_length(len(stops) - 1, lambda back: is_open(stops[back + 1]))]
    before = [Spot(stop.chapter, placed.entry) for placed in reversed(campaign.folding.records_before(stop))]
    back = _run_length(len(before), lambda back: is_open(before[back]))
    return before[back] if back < len(before) else None


def _identity(end: LooseEnd) -> tuple[str, str, str]:
    """What stays the same while a clock ticks or favors mount up."""
    return end.who, end.kind, end.other or _PROGRESS.sub("", end.text)


def _run_length(count: int, holds: Callable[[int], bool]) -> int:
    """For how many of 0, 1, 2… it holds: probed one by one at first, and then by leaps."""
    low = probe = 0
    while probe < count and holds(probe):
        low = probe + 1
        probe = low + low // 4
    return bisect_left(range(count), True, low, min(probe, count), key=lambda index: not holds(index))
