"""Words written each day, added up over a writer's devices. Each device writes only figures of its own."""

from collections import Counter
from datetime import date
from typing import Any

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.merging.logbook import Logbook
from journal_tui.storage import tallies, whole

_TABLE = "days"
_EARLIER = "~"
"""In place of a device, with a figure: what a copy had counted before it first met the others.

Copies may have counted those same words each for itself, so the greatest figure stands for all.
"""


def record(shared: Logbook, campaign: Campaign, device: str, first_time: bool) -> None:
    table, writer = shared.loro.get_map(_TABLE), campaign.writer
    earlier, since, own = _figures(shared, writer, device)
    for when, words in tallies.by_day(campaign.read).items():
        day = str(when)
        if first_time:
            if (before := words - since[day]) and before > earlier.get(day, before - 1):
                table.insert(f"{day} {_EARLIER}{before} {writer}", before)
        elif more := words - since[day] - earlier.get(day, 0):
            table.insert(f"{day} {device} {writer}", own[day] + more)


def apply(shared: Logbook, campaign: Campaign) -> None:
    earlier, since, _ = _figures(shared, campaign.writer, "")
    here = tallies.by_day(campaign.read)
    for day in earlier.keys() | since.keys():
        if (words := earlier.get(day, 0) + since[day]) != here.get(when := date.fromisoformat(day), 0):
            whole.set_tally(campaign.read, when, words)


def _figures(shared: Logbook, writer: str, device: str) -> tuple[dict[str, int], Counter[str], Counter[str]]:
    """By day: from before, from every device since, and from this one."""
    earlier: dict[str, int] = {}
    since, own = Counter[str](), Counter[str]()
    stored: Any = shared.loro.get_map(_TABLE).get_value()
    for key, words in stored.items():
        day, source, name = key.split(" ", 2)
        if name == writer and source.startswith(_EARLIER):
            earlier[day] = max(words, earlier.get(day, words))
        elif name == writer:
            since[day] += words
            own[day] += words if source == device else 0
    return earlier, since, own
