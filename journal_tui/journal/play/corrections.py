"""Finds the packs of ours that have been corrected since a campaign took its copy."""

from hashlib import sha256

import msgspec

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.own_rules.keeping import plain_pack
from journal_tui.rules.interface.system import Pack
from journal_tui.storage.packs import is_shipped, read_pack
from journal_tui.story.rows import LOCAL

_OFFERED = f"{LOCAL}offered/"
"""Starts the key of the digest of the copy that has been offered."""


def corrected(campaign: Campaign) -> list[Pack]:
    """Our packs of which the campaign holds another copy than we ship."""
    held = [each for each in (plain_pack(campaign), *campaign.companions) if is_shipped(each["id"])]
    ours = [(old, read_pack(old["id"])) for old in held]
    return [new for old, new in ours if old != new and old["title"] == new["title"]]


def untold(campaign: Campaign) -> Pack | None:
    """One of those that hasn't been offered on this device. It counts as offered from now on."""
    for pack in corrected(campaign):
        key, digest = _OFFERED + pack["id"], sha256(msgspec.json.encode(pack)).hexdigest()[:16]
        if campaign.settings.get(key) != digest:
            campaign.set_setting(key, digest)
            return pack
    return None
