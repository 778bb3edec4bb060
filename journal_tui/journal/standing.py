"""What still stands as an undo step left it. Typing, an import or another copy may have changed the rest.

A step's changes say what each field was left as. For what they can't say, such as all that a new row held,
the step keeps short digests beside the fields.
"""

from collections.abc import Iterator
from typing import Any
from zlib import crc32

import msgspec

from journal_tui.journal.campaign_view import CampaignView
from journal_tui.storage.edit import RowChange
from journal_tui.storage.mapping import ROW_MAPS
from journal_tui.story.rows import Chapter, Entry, Person, Row, Setting, Shelf

LINKS = ("parent", "rank", "as_of")
SCENE_STEP = "scene"
"""Stands for a table in the one change of a step that moved a scene."""

_CONTENT, _NEIGHBOURS, _CLOCK = "#", "#near", "#at"
_KINDS = {row_map.name: kind for kind, row_map in ROW_MAPS.items()}
_NOT_CONTENT = {
    "id",
    "uid",
    "shelf",
    "version",
    "words",
    "acted",
    "chapter",
    "position",
    "writer",
    "origin",
    "meta",
    *LINKS,
}
_encode = msgspec.json.Encoder(order="sorted").encode


def row_of(campaign: CampaignView, change: RowChange) -> Row:
    return campaign.read.get(_KINDS[change.table], change.id)


def fields_of(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if not name.startswith("#")}


def with_digests(campaign: CampaignView, changes: list[RowChange]) -> list[RowChange]:
    """One change for each row, as things stand now."""
    changes = net(changes)
    for change in changes:
        shelving = change.before is None or "shelf" in change.after
        if shelving:
            change.after[_CONTENT] = _content(campaign, change)
        if shelving and change.table == "person":
            change.after.setdefault(_CLOCK, campaign.row.version)
        if relinks(campaign, change):
            change.after[_NEIGHBOURS] = _neighbours(campaign, change)
    return changes


def net(changes: list[RowChange]) -> list[RowChange]:
    """One change for each row, however often it was written."""
    found: dict[tuple[str, int], RowChange] = {}
    for change in changes:
        first = found.setdefault((change.table, change.id), change)
        if first is not change and first.before is not None:
            first.before = None if change.before is None else change.before | first.before
            first.after = {} if change.before is None else first.after | change.after
    return list(found.values())


def relinks(campaign: CampaignView, change: RowChange) -> bool:
    """Whether it gives a chapter its place in the tree."""
    placed = change.before is None or not {"parent", "rank"}.isdisjoint(change.after)
    moved = change.table == "chapter" and (placed or change.after.get("shelf") == Shelf.GONE)
    return moved and change.id in campaign.tree.links


def has_same_neighbours(campaign: CampaignView, change: RowChange) -> bool:
    return change.after.get(_NEIGHBOURS) in (None, _neighbours(campaign, change))


def has_same_content(campaign: CampaignView, change: RowChange) -> bool:
    if _CONTENT in change.after:
        return bool(change.after[_CONTENT] == _content(campaign, change))
    row = row_of(campaign, change)  # a step of format 1 has no digests, so any words may be newer
    words = (getattr(row, name, "") for name in ("synopsis", "notes", "secrets"))
    return change.before is not None or not any(words)


def has_taken_part_since(campaign: CampaignView, change: RowChange, person: Person) -> bool:
    since = campaign.read.entries_since(change.after.get(_CLOCK, person.version), 2**31) or ()
    if any(entry.kind != "prose" and not entry.shelf and person.uid in entry.body for entry in since):
        return change.before is None
    return change.before is None and any(person.uid in chapter.pov for chapter in campaign.read.chapters())


def _content(campaign: CampaignView, change: RowChange) -> int:
    row = row_of(campaign, change)
    values: list[Any] = [getattr(row, name) for name in row.__struct_fields__ if name not in _NOT_CONTENT]
    if isinstance(row, Setting):
        values = [msgspec.json.decode(row.value)]
    if isinstance(row, Chapter) and not relinks(campaign, change):
        values += _told(campaign.read.entries(row.id))
    return crc32(_encode(values))


def _told(entries: list[Entry]) -> Iterator[str]:
    """However its passages are parted, as an undone card leaves them."""
    return (line for entry in entries for line in entry.body.split("\n") if line.strip())


def _neighbours(campaign: CampaignView, change: RowChange) -> int:
    tree = campaign.tree
    parents = [tree.links[tree.handle(change.id)].parent, (change.before or {}).get("parent", change.id)]
    return crc32(_encode([tree.children(each) for each in (change.id, *parents)]))
