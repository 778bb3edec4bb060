"""Undo and redo of everything but typing. Neither ever removes words that the writer has typed."""

from typing import Any, NamedTuple

import msgspec

from journal_tui.errors import Refusal
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.entries import set_prose
from journal_tui.journal.seams import carrying_new_text, seam_of
from journal_tui.prose.merge import merge
from journal_tui.storage import revisions, steps
from journal_tui.storage.edit import Edit, RowChange
from journal_tui.storage.mapping import ROW_MAPS
from journal_tui.story.rows import Chapter, Entry, Person, Row, Shelf

_KINDS = {row_map.name: kind for kind, row_map in ROW_MAPS.items()}


class Undone(NamedTuple):
    message: str
    chapter: int | None
    """Where it happened, if that chapter still stands."""


def undo(campaign: Campaign) -> Undone:
    with campaign.edit() as edit:
        step = steps.top(campaign.read, undone=False)
        if step is None:
            raise Refusal("There is nothing to undo.")
        kept = _written_in_since(campaign, step.changes)
        with carrying_new_text(campaign, edit, step.changes):
            for change in reversed(step.changes):
                if not (kept and _shapes_chapters(change)):
                    before = {"shelf": Shelf.GONE} if change.before is None else change.before
                    _apply(edit, change, change.after, before)
        steps.mark(edit, step, undone=True)
        note = f" “{kept[0].title}” stays, because it has words in it." if kept else ""
        return _report(campaign, "Undid", step, note)


def redo(campaign: Campaign) -> Undone:
    with campaign.edit() as edit:
        step = steps.top(campaign.read, undone=True)
        if step is None:
            raise Refusal("There is nothing to redo.")
        with carrying_new_text(campaign, edit, step.changes):
            for change in step.changes:
                after = {"shelf": Shelf.LIVE} if change.before is None else change.after
                _apply(edit, change, change.before or {}, after)
                if change.before is None and change.table == "chapter":
                    campaign.work_on(change.id)
        steps.mark(edit, step, undone=False)
        return _report(campaign, "Redid", step)


def _report(campaign: Campaign, verb: str, step: steps.Step, note: str = "") -> Undone:
    if step.chapter is None or step.chapter not in campaign.tree:
        return Undone(f"{verb} {step.label}.{note}", None)
    return Undone(f"{verb} {step.label} in “{campaign.chapter(step.chapter).title}”.{note}", step.chapter)


def _written_in_since(campaign: Campaign, changes: list[RowChange]) -> list[Chapter]:
    """The chapters that the step made, and that hold prose which it didn't move there."""
    moved = {change.id for change in changes if change.table == "entry" and "chapter" in change.after}
    seam = seam_of(changes)  # what was typed in a chapter that was split off goes back with the rest
    return [
        campaign.chapter(change.id)
        for change in changes
        if change.table == "chapter"
        and change.before is None
        and (change.id, True) != seam
        and any(
            entry.kind == "prose" and entry.body.strip() and entry.id not in moved
            for entry in campaign.read.entries(change.id)
        )
    ]


def _shapes_chapters(change: RowChange) -> bool:
    return change.table == "chapter" or (change.table == "entry" and "chapter" in change.after)


def _sparing_notes(person: Person, expected: dict[str, Any], wanted: dict[str, Any]) -> dict[str, Any]:
    """A page's notes and secrets are typing too."""
    if wanted.get("shelf") == Shelf.GONE and not expected and (person.notes or person.secrets):
        return wanted | {"shelf": Shelf.TRASH}
    typed = [name for name in ("notes", "secrets") if name in wanted]
    return wanted | {name: merge(expected[name], wanted[name], getattr(person, name)).text for name in typed}


def _apply(edit: Edit, change: RowChange, expected: dict[str, Any], wanted: dict[str, Any]) -> None:
    row: Row = edit.reader.get(_KINDS[change.table], change.id)
    if isinstance(row, Entry) and row.kind == "prose" and "body" in wanted:
        revisions.cut(edit.reader, row.chapter, "before an undo or redo")
        row = set_prose(edit, row, merge(expected["body"], wanted["body"], row.body).text)
        wanted = {name: value for name, value in wanted.items() if name not in ("body", "words")}
    if isinstance(row, Entry) and row.kind == "prose" and wanted.get("shelf") == Shelf.GONE:
        wanted = wanted | {"shelf": Shelf.TRASH}  # it may have been typed in since
    if isinstance(row, Person):
        wanted = _sparing_notes(row, expected, wanted)
    typed = msgspec.convert(msgspec.structs.asdict(row) | wanted, type(row))
    edit.update(row, **{name: getattr(typed, name) for name in wanted})
