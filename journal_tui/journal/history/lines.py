"""A line of chapters as a reader has it. One that a what-if forks from ends at the fork."""

from collections.abc import Iterable
from itertools import pairwise

from msgspec.structs import replace

from journal_tui.journal import forks
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.folding import Spot
from journal_tui.prose.words import count_words
from journal_tui.story.rows import Entry


def fork_spot(campaign: Campaign, branch: int) -> Spot | None:
    """Where a what-if leaves its parent. None for any other chapter."""
    tree = campaign.tree
    if branch not in tree.forked_by or (parent := tree.parents[branch]) is None:
        return None
    rest = forks.left_out(campaign.read, campaign.chapter(tree.forked_by[branch]), parent)
    return Spot(parent, rest[0].entry.id, rest[0].offset) if rest else Spot(parent)


def early_ends(campaign: Campaign, line: Iterable[int]) -> dict[int, Spot]:
    """For each chapter that the line leaves before its end."""
    forked = campaign.tree.forked_by
    spots = (fork_spot(campaign, later) for _, later in pairwise(line) if later in forked)
    return {spot.chapter: spot for spot in spots if spot is not None and spot.before is not None}


def entries_before(campaign: Campaign, spot: Spot) -> list[Entry]:
    return parted(campaign.read.entries(spot.chapter), spot)[0]


def parted(entries: list[Entry], spot: Spot) -> tuple[list[Entry], list[Entry]]:
    """Those before a spot and the rest. A passage that it cuts is on both sides, each with its share."""
    at = next((at for at, entry in enumerate(entries) if entry.id == spot.before), len(entries))
    if at == len(entries) or not spot.offset:
        return entries[:at], entries[at:]
    body = entries[at].body
    head, tail = (
        replace(entries[at], body=text, words=count_words(text))
        for text in (body[: spot.offset].rstrip("\n"), body[spot.offset :])
    )
    return [*entries[:at], head], [tail, *entries[at + 1 :]]


def reads_nothing(entries: list[Entry]) -> bool:
    return not any(entry.body.strip() for entry in entries)
