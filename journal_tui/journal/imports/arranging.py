"""Putting an import's chapters in the writer's order, and joining some, before any is written."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from journal_tui.errors import Refusal
from journal_tui.formats.escaping import escape
from journal_tui.formats.passages import heading_shift, shift_headings
from journal_tui.formats.reading.drafts import FileChapter
from journal_tui.journal.imports.import_report import FoundChapter, ImportReport
from journal_tui.prose.notes import as_note
from journal_tui.prose.phrases import counted
from journal_tui.prose.text import name_key
from journal_tui.prose.words import count_words
from journal_tui.story.records import Record

_OPENING = 1500

Selection = str | Sequence[int]
"""Chapters as the writer has typed them, or by their places from 0."""


class Arrangement(NamedTuple):
    order: Sequence[Selection] = ()
    """Those that it leaves out follow, in their own order."""
    join: Sequence[Selection] = ()
    """Each becomes one chapter, where the first of them stands."""


def arrange(drafts: list[FileChapter], wanted: Arrangement, report: ImportReport) -> list[FileChapter]:
    report.found = [_found(draft) for draft in drafts]
    titles = [draft.title for draft in drafts]
    first = _once([place for each in wanted.order for place in _places(each, titles)], titles)
    joins = [_places(each, titles) for each in wanted.join]
    _once([place for places in joins for place in places], titles)
    groups = {places[0]: places for places in joins}
    taken_in = {place for places in joins for place in places[1:]}
    order = [place for place in dict.fromkeys([*first, *range(len(drafts))]) if place not in taken_in]
    report.groups = [groups.get(place, [place]) for place in order]
    parts = parts_of(report.groups, [draft.part for draft in drafts])
    return [
        _joined([drafts[place] for place in group], names)
        for group, names in zip(report.groups, parts, strict=True)
    ]


def parts_of(groups: list[list[int]], parts: list[str]) -> list[list[str]]:
    """The parts that begin at each group. They stay where they are as chapters move past them."""
    begun: list[list[str]] = []
    at = 0
    waiting: list[str] = []
    for group in groups:
        begun.append([name for name in [*waiting, parts[at]] if name])
        waiting, at = parts[at + 1 : at + len(group)], at + len(group)
    if any(waiting):  # it would have begun within the last
        begun[-1] = [*filter(None, waiting), *(begun[-1] or [""])]
    return begun


def _found(draft: FileChapter) -> FoundChapter:
    prose = [block for block in draft.blocks if isinstance(block, str)]
    opening = prose[0][:_OPENING] if prose else ""
    return FoundChapter(draft.title, sum(map(count_words, prose)), draft.part, opening, draft.source.name)


def _places(selection: Selection, titles: list[str]) -> list[int]:
    """Titles, if all of them are; or else numbers stand for places."""
    if not isinstance(selection, str):
        if any(place >= len(titles) for place in selection):
            raise Refusal("The files have changed since they were read. Look at them again.")
        return list(selection)
    known = {name_key(title): place for place, title in reversed(list(enumerate(titles)))}
    items = [selection] if name_key(selection) in known else [item.strip() for item in selection.split(",")]
    if all(name_key(item) in known for item in items):
        return [known[name_key(item)] for item in items]
    places: list[int] = []
    for item in items:
        span = re.fullmatch(r"([0-9]{1,9})(?: ?- ?([0-9]{1,9}))?", item)
        if span and 0 < int(span[1]) <= int(span[2] or span[1]) <= len(titles):
            places += range(int(span[1]) - 1, int(span[2] or span[1]))
        elif name_key(item) in known:
            places.append(known[name_key(item)])
        else:
            there = counted(len(titles), "chapter")
            raise Refusal(f"“{item}” is no title or place among the {there} to import; --dry-run lists them.")
    return places


def _once(places: list[int], titles: list[str]) -> list[int]:
    seen: set[int] = set()
    for place in places:
        if place in seen:
            raise Refusal(f"“{titles[place]}” is named twice.")
        seen.add(place)
    return places


def _joined(drafts: list[FileChapter], parts: list[str]) -> FileChapter:
    """Each title but the first becomes a heading. A part that is left with no chapter becomes a note."""
    first, *others = drafts
    if others and (edited := next((draft for draft in drafts if draft.edited), None)):
        raise Refusal(
            f"“{edited.title}” was exported for editing, so it can't be joined. Merge it afterwards."
        )
    blocks = list(first.blocks)
    for draft in others:
        shift = heading_shift(draft.blocks, 2)
        details = "\n".join(
            f"{key}: {draft.matter.text(key)}"
            for key in ("synopsis", "status", "pov", "previously")
            if draft.matter.text(key)
        )
        own = [shift_headings(block, shift) if isinstance(block, str) else block for block in draft.blocks]
        for block in filter(None, [f"## {escape(draft.title)}", as_note(details), *own]):
            _append(blocks, block)
    book = {key: value for draft in reversed(drafts) for key, value in draft.book.items()}
    whole = replace(first, blocks=blocks, part=parts[-1] if parts else "", book=book, joined=others)
    whole.put_first(as_note("\n".join(parts[:-1])))
    return whole


def _append(blocks: list[str | Record], block: str | Record) -> None:
    if isinstance(block, str) and blocks and isinstance(blocks[-1], str):
        blocks[-1] += f"\n\n{block}"
    else:
        blocks.append(block)
