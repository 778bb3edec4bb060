"""A campaign's stored undo stack, which every process shares."""

from typing import NamedTuple

import msgspec

from journal_tui.errors import Refusal
from journal_tui.storage.edit import Edit, RowChange
from journal_tui.storage.models import StepModel
from journal_tui.storage.packing import pack
from journal_tui.storage.reader import Reader
from journal_tui.story.rows import encode


class Step(NamedTuple):
    id: int
    label: str
    chapter: int | None
    changes: list[RowChange]


def push(edit: Edit) -> None:
    """Puts a finished action on the stack. What had been undone can no longer be redone."""
    campaign = edit.reader.campaign
    edit.store.run(StepModel.deleting(StepModel.campaign == campaign, StepModel.undone == 1))
    edit.store.run(
        StepModel.insert(
            campaign=campaign,
            undone=False,
            label=edit.label,
            chapter=edit.chapter,
            open_move=edit.open_move,
            body=pack(encode(edit.log)),
        )
    )


def top(reader: Reader, undone: bool) -> Step | None:
    """The step that redo would take, if `undone`; otherwise the one that undo would."""
    query = (
        StepModel.select(StepModel.id, StepModel.label, StepModel.chapter, StepModel.body)
        .where(StepModel.campaign == reader.campaign, StepModel.undone == undone)
        .order_by(StepModel.id if undone else StepModel.id.desc())
        .limit(1)
    )
    for step, label, chapter, body in reader.store.rows(query):
        try:
            changes = reader.store.unpacked("step", step, body) or b""
            return Step(step, label, chapter, msgspec.json.decode(changes, type=list[RowChange]))
        except msgspec.DecodeError:
            raise Refusal(f"What was kept for undoing {label} is damaged.") from None
    return None


def mark(edit: Edit, step: Step, undone: bool) -> None:
    """With the changes that it has now."""
    edit.store.run(
        StepModel.update(undone=undone, body=pack(encode(step.changes))).where(StepModel.id == step.id)
    )


def forget_open_move(edit: Edit, entry: int) -> None:
    """A move is one step, however many sittings it took."""
    edit.store.run(StepModel.deleting(StepModel.open_move == entry))


def clear(edit: Edit) -> None:
    edit.store.run(StepModel.deleting(StepModel.campaign == edit.reader.campaign))
