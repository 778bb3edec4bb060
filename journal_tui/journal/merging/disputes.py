"""The fields that copies have given different values, as kept beside the rows that show one of them."""

from typing import Any

import msgspec
from msgspec import Struct

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.merging.state import Key, Side, State

SETTING = "local/disputes"


class Dispute(Struct, array_like=True):
    key: Key
    field: str
    shown: Any
    """Once the row has anything else, the writer has settled it."""
    sides: list[Side]
    """Empty if they have settled it by keeping what is shown."""


def kept(campaign: Campaign) -> list[Dispute]:
    return msgspec.convert(campaign.settings.get(SETTING, []), list[Dispute])


def keep(campaign: Campaign, disputes: list[Dispute]) -> None:
    if disputes != kept(campaign):
        campaign.set_setting(SETTING, disputes)


def add_to(state: State, campaign: Campaign) -> None:
    """Those that still stand, in a state just read from the rows."""
    for key, field, shown, sides in map(msgspec.structs.astuple, kept(campaign)):
        if sides and key in state.things and state.things[key].get(field) == shown:
            state.disputes[key, field] = sides


def take_from(state: State, campaign: Campaign) -> None:
    others = [dispute for dispute in kept(campaign) if dispute.key not in state.things]
    own = [
        Dispute(key, field, state.things[key].get(field), sides)
        for (key, field), sides in state.disputes.items()
        if key in state.things
    ]
    keep(campaign, sorted(others + own, key=lambda dispute: (dispute.key, dispute.field)))
