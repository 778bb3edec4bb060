"""Fetching a campaign from a place."""

import re
from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple

from journal_tui.errors import Refusal, suggestion
from journal_tui.git import without_password
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.journal import Journal
from journal_tui.journal.merging import replica
from journal_tui.journal.names import LONGEST_NAME, same_name
from journal_tui.journal.syncing.exchanging import start_syncing
from journal_tui.journal.syncing.status import SYNC
from journal_tui.journal.syncing.stock import Stock, in_order, visiting
from journal_tui.prose.text import clean_line
from journal_tui.storage.places.place import read_address

_FOLDER = re.compile(r"campaign-([0-9a-f]{32})")


class Offer(NamedTuple):
    """A campaign that is at a place."""

    uid: str
    names: list[str]
    """Each copy has its own; the latest comes first."""
    writers: list[str]


def offers(
    journal: Journal, given: str, progress: Callable[[int, int], None] = lambda done, total: None
) -> list[Offer]:
    address = read_address(given)
    with visiting(journal.store.path, address, lambda percent: progress(percent, 100)) as (place, folder):
        files = place.files(lambda top: bool(_FOLDER.match(top)))
        found = []
        for uid in sorted({match[1] for path in files if (match := _FOLDER.match(path))}):
            stock = Stock(place, folder, uid, files)
            stock.remember()
            if labels := sorted(stock.labels, key=attrgetter("made"), reverse=True):
                names = [
                    clean_line(label.name)[: LONGEST_NAME - 10].strip() or "Untitled" for label in labels
                ]
                writers = sorted({clean_line(label.writer)[:LONGEST_NAME] for label in labels} - {""})
                found.append(Offer(uid, list(dict.fromkeys(names)), writers))
    if not found:
        raise Refusal(f"There is no campaign at {without_password(address)} yet.")
    return found


def choose(found: list[Offer], name: str | None) -> Offer:
    """By its name, or by the start of its uid where names don't tell them apart."""
    fitting = [
        offer
        for offer in found
        if name is None or any(same_name(name, each) for each in offer.names) or name == offer.uid[:8]
    ]
    if len(fitting) == 1:
        return fitting[0]
    if not fitting:
        names = [offer.names[0] for offer in found]
        hint = suggestion(name or "", names) or f" It has {', '.join(f'“{each}”' for each in names)}."
        raise Refusal(f"That place has no campaign called “{name}”.{hint}")
    listed = ", ".join(f"“{offer.names[0]}” ({offer.uid[:8]})" for offer in fitting)
    raise Refusal(f"That place has several campaigns; name one: {listed}.")


def join(
    journal: Journal,
    given: str,
    offer: Offer,
    writer: str = "",
    progress: Callable[[int, int], None] | None = None,
) -> Campaign:
    """If the journal has a copy of it already, that one starts to sync."""
    address = read_address(given)
    campaign = next((journal.open(row) for row in journal.campaigns() if row.uid == offer.uid), None)
    if campaign is None:
        with visiting(journal.store.path, address) as (place, folder):
            stock = Stock(place, folder, offer.uid, place.files(lambda top: offer.uid in top))
            wanted = in_order(stock.sound, {})[0]
            changes = stock.changes(wanted)
        if not wanted or len(changes) < len(wanted):
            raise Refusal(
                f"“{offer.names[0]}” is not all at that place yet; try again when its files have arrived."
            )
        with journal.store.writing():
            name = journal.unused_name(offer.names[0])
            campaign = replica.join(journal, name, offer.uid, [*changes.values()], writer, progress)
            campaign.set_setting(SYNC, address)
    start_syncing(campaign, address, writer)
    return campaign
