"""What-ifs that fork from inside a chapter, just before one of its cards. That chapter is never cut.

The branch's `fork` is the card's uid, and its parent follows the card from chapter to chapter. The card may
be deleted, so the branch also keeps its bearings: what stands on either side of the fork. Both are worked
out from the text at the end of each edit, so they are no part of any undo step.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple
from zlib import crc32

import msgspec
from msgspec import Struct

from journal_tui.journal.campaign_view import CampaignView
from journal_tui.storage import headings
from journal_tui.storage.edit import Edit
from journal_tui.storage.reader import Reader
from journal_tui.story.rows import Chapter, Entry

BEARINGS = "fork"
"""Their key in the branch's `meta`."""
_NEIGHBOURS = 3
_NEAR_ENTRIES = 12
_MOST_SEARCHED = 50
"""Chapters, for a fork whose card is gone."""


class ForkPlace(Struct):
    """Each list has the nearest first, and ends with the nearest card."""

    at: int = 0
    """How many of the parent's paragraphs and cards come before the fork. Exact once the card is gone."""
    above: list[str] = []
    below: list[str] = []


class Landmark(NamedTuple):
    """A card, known by its uid, or a paragraph, known by a digest."""

    name: str
    entry: Entry
    offset: int = 0


def left_out(read: Reader, branch: Chapter, parent: int) -> list[Landmark]:
    """All of the parent that the branch doesn't have."""
    if branch.parent != parent:  # its own has been deleted, and the line has closed up
        return []
    marks = list(_landmarks(read.entries(parent)))
    names = [mark.name for mark in marks]
    return marks[names.index(branch.fork) if branch.fork in names else _bearings(branch).at :]


def has_shifted(old: Chapter, new: Chapter) -> bool:
    """Whether the fork now lies between other cards."""
    was, now = (
        [next(filter(_is_card, side), "") for side in (each.above, each.below)]
        for each in (_bearings(old), _bearings(new))
    )
    return was != now


def forked_like(branch: Chapter, chapter: Chapter) -> dict[str, Any]:
    """The fields that give a chapter a branch's fork."""
    return {"fork": branch.fork, "meta": chapter.meta | {BEARINGS: branch.meta.get(BEARINGS)}}


def follow_text(campaign: CampaignView, edit: Edit, branches: dict[int, int], written: set[int]) -> bool:
    """`branches` gives each what-if's parent. `written` are the chapters that the edit has touched."""
    landmarks = cache(lambda chapter: list(_landmarks(campaign.read.entries(chapter))))
    changed = False
    for key, parent in branches.items():
        if key not in written and parent not in written:
            continue
        branch, homes = campaign.read.get(Chapter, key), [parent]
        if _stands(campaign.read, branch, parent):
            continue
        if written != {parent} and all(mark.name != branch.fork for mark in landmarks(parent)):
            card = headings.home_of_card(campaign.read, branch.fork)
            near = [*sorted(written)[:_MOST_SEARCHED], *campaign.tree.children(parent)[:1]]
            homes += [each for each in ([card] if card else near) if _may_hold(campaign, each, key)]
        home, at = _find(branch, {each: [mark.name for mark in landmarks(each)] for each in homes})
        bearings = ForkPlace(at, _nearest(landmarks(home)[:at][::-1]), _nearest(landmarks(home)[at:]))
        meta = branch.meta | {BEARINGS: msgspec.to_builtins(bearings)}
        as_of = _as_of(campaign, branch, home)
        changed |= edit.update(branch, undoable=False, parent=home, meta=meta, as_of=as_of) != branch
    return changed


def _stands(read: Reader, branch: Chapter, parent: int) -> bool:
    """Whether the card is there with the same neighbours. It spares an autosave a long chapter's rows."""
    near = list(_landmarks(read.entries_around(parent, branch.fork, _NEAR_ENTRIES)))
    at, old = next((at for at, mark in enumerate(near) if mark.name == branch.fork), None), _bearings(branch)
    return at is not None and (_nearest(near[:at][::-1]), _nearest(near[at:])) == (old.above, old.below)


def _may_hold(campaign: CampaignView, chapter: int, branch: int) -> bool:
    """A branch can't fork from itself, from what follows it, or from a page."""
    links, passed = campaign.tree.links, {branch}
    link = links.get(chapter)
    while link is not None and link.id not in passed:
        if link.parent is None:
            return True
        passed.add(link.id)
        link = links.get(link.parent)
    return False


def _as_of(campaign: CampaignView, branch: Chapter, home: int) -> int | None:
    """A what-if in a flashback goes on with that flashback, wherever its fork has got to."""
    if home == branch.parent or branch.as_of not in (None, branch.parent):
        return branch.as_of
    return None if campaign.read.get(Chapter, home).as_of is None else home


def _find(branch: Chapter, texts: dict[int, list[str]]) -> tuple[int, int]:
    """The chapter and the place of the fork. The parent comes first among `texts`."""
    for chapter, names in texts.items():
        if branch.fork in names:
            return chapter, names.index(branch.fork)
    old, parent = _bearings(branch), next(iter(texts))
    above, below = old.above, [name for name in old.below if name != branch.fork]
    clues = [(rank, False, name) for rank, name in enumerate(above)]
    clues += [(rank, True, name) for rank, name in enumerate(below)]
    found = []
    for chapter, names in texts.items():
        for rank, is_below, name in clues:
            for at in (at for at, each in enumerate(names) if each == name):
                if is_below:
                    at -= _reworded(names[max(at - rank, 0) : at][::-1], above)
                else:
                    at += 1 + _reworded(names[at + 1 : at + 1 + rank], below)
                fits = bool(above and below) and names[max(at - 1, 0) : at + 1] == [above[0], below[0]]
                found.append(((not fits, chapter != parent, rank, is_below, abs(at - old.at)), chapter, at))
    return min(found)[1:] if found else (parent, min(old.at, len(texts[parent])))


def _reworded(names: list[str], other_side: list[str]) -> int:
    """Strange paragraphs that stand where neighbours of the fork stood are taken to be those neighbours."""
    return next((at for at, name in enumerate(names) if name in other_side or _is_card(name)), len(names))


def _is_card(name: str) -> bool:
    return len(name) > 8


def _nearest(marks: list[Landmark]) -> list[str]:
    names = [mark.name for mark in marks]
    return list(dict.fromkeys([*names[:_NEIGHBOURS], *[name for name in names if _is_card(name)][:1]]))


def _bearings(branch: Chapter) -> ForkPlace:
    with suppress(msgspec.ValidationError):
        return msgspec.convert(branch.meta.get(BEARINGS), ForkPlace)
    return ForkPlace()


def _landmarks(entries: list[Entry]) -> Iterator[Landmark]:
    for entry in entries:
        if entry.kind == "record":  # an open move is its writer's alone, so other copies don't count it
            yield Landmark(entry.uid, entry)
        offset = 0
        for line in entry.body.split("\n") if entry.kind == "prose" else ():
            if line.strip():
                yield Landmark(f"{crc32(line.encode()):08x}", entry, offset)
            offset += len(line) + 1
