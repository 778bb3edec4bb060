"""Pictures, revisions and trashed passages. They never change, so they need no merge, and go as plain files.

A file is named for the device that wrote it and for its SHA-256. Each thing in it has a mark, and a device
sends what it has whose mark is in no file at the place.
"""

import re
import time
from collections.abc import Iterator, Mapping
from hashlib import sha256
from pathlib import Path

from msgspec import Struct

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.pictures import follow_deletions
from journal_tui.journal.syncing import histories
from journal_tui.journal.syncing.jottings import jot, recall
from journal_tui.prose.phrases import counted
from journal_tui.storage import pictures
from journal_tui.storage.places.parcels import is_from
from journal_tui.storage.places.place import ATTACHED, Listed, Place
from journal_tui.storage.thinning import DAY

LARGEST = 50_000_000

_NAME = re.compile(r"[0-9a-f]{16}-([0-9a-f]{64}).*\.(picture|history)")
_PICTURE, _HISTORY = "picture", "history"


class _Known(Struct, array_like=True):
    """A file that is whole, and that has been taken in."""

    stamp: str
    """Empty for one just written, which is read back the next time."""
    since: float
    marks: set[str]
    chapter: str = ""


def exchange(
    campaign: Campaign, place: Place, files: Mapping[str, Listed], folder: Path, device: str
) -> list[str]:
    """Returns what to say of it."""
    top, memory = ATTACHED + campaign.row.uid, folder / f"attached-{campaign.id}.json"
    files = {path: listed for path, listed in files.items() if path.startswith(top) and path.isprintable()}
    gone = follow_deletions(campaign)
    unwanted = {path for path in files if (name := _NAME.match(path.rpartition("/")[2])) and name[1] in gone}
    # A restored backup is a new device, and may lack what was taken.
    reader, before = recall(memory, tuple[str, dict[str, _Known]]) or ("", {})
    before = before if reader == device else {}
    had, known, passed_over = len(pictures.digests(campaign.read)), {}, []
    seen = {mark for each in before.values() for mark in each.marks}
    for path, listed in files.items():
        if path in unwanted:
            passed_over.append(path)
        elif path in before and before[path].stamp == listed.stamp:
            known[path] = before[path]
        elif taken := _take(campaign, place, path, listed, seen):
            known[path] = taken
        else:
            passed_over.append(path)
    come = len(pictures.digests(campaign.read)) - had
    added: dict[str, bytes] = {}
    removed = {path for path in passed_over if is_from(device, path)}
    for kind, data, file, replaced in _to_send(campaign, known, device):
        path = f"{top}/{device}-{sha256(data).hexdigest()}.{kind}"
        added[path], known[path] = data, file
        removed = (removed | replaced) - added.keys()
        if sum(map(len, added.values())) > LARGEST:
            place.change(added, removed)
            added, removed = {}, set()
    if added or removed:
        place.change(added, removed)
    if known != before:
        jot(memory, (device, known))
    return [f"Took {counted(come, 'picture')}."] if come else []


def _take(campaign: Campaign, place: Place, path: str, listed: Listed, seen: set[str]) -> _Known | None:
    """None if it is damaged, not all there yet, or ahead of the changes that it goes with."""
    name = _NAME.match(path.rpartition("/")[2])
    if not name or listed.size > LARGEST or sha256(data := place.read(path)).hexdigest() != name[1]:
        return None
    if name[2] == _PICTURE:
        with campaign.edit():
            return _Known(listed.stamp, time.time(), {pictures.add(campaign.read, data)})
    taken = histories.take(campaign, data, seen)
    return taken and _Known(listed.stamp, time.time(), taken.marks, taken.chapter)


def _to_send(
    campaign: Campaign, known: dict[str, _Known], device: str
) -> Iterator[tuple[str, bytes, _Known, set[str]]]:
    """Each file's kind, its bytes, what to know of it, and those of ours that it takes the place of."""
    there, now = {mark for each in known.values() for mark in each.marks}, time.time()
    for digest in pictures.digests(campaign.read):
        if digest not in there and (data := pictures.get(campaign.read, digest)):
            yield _PICTURE, data, _Known("", now, {digest}), set()
    for chapter, pressing in histories.unsent(campaign, there):
        ours = {path for path, each in known.items() if each.chapter == chapter.uid and is_from(device, path)}
        if pressing or all(abs(now - known[path].since) > DAY for path in ours):
            others = {mark for path, each in known.items() if path not in ours for mark in each.marks}
            data, marks = histories.written(campaign, chapter, others)
            yield _HISTORY, data, _Known("", now, marks, chapter.uid), ours
