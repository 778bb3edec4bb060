"""What one copy deleted and another worked on stays.

A deletion is a field like any other, and beside it is a list of the work that its writer had seen. It counts
only for as long as there is no other.
"""

from journal_tui.journal.merging import values
from journal_tui.journal.merging.families import LINED_UP, Family
from journal_tui.journal.merging.registers import Registers
from journal_tui.journal.merging.state import Key, digest

_SEEN = "seen"
_USED = "used "
"""Beside a person, with a device: the latest card of its making that they take part in."""
_NOT_WORK = (_SEEN, LINED_UP, "shelf", "place", "meta", "order", "writer", "origin", "gap")


def is_bookkeeping(field: str) -> bool:
    return field == _SEEN or field.startswith(_USED)


def shelf_of(registers: Registers) -> int:
    """As it was put, whatever has been done since."""
    return values.shown("shelf", registers["shelf"].read(values.shelf)) or 0


def work_in(key: Key, registers: Registers, tangle: Family | None = None) -> set[str]:
    """A mark for each of its versions that stands."""
    standing = [
        (field, head)
        for field, register in registers.items()
        if field not in _NOT_WORK
        for head in register.heads
        if register.side(head).value is not None
    ]
    standing += [("text", version) for version in tangle.standing(key.name)] if tangle else []
    return {digest([key.name, field, version], 4) for field, version in standing}


def seen(registers: Registers) -> set[str]:
    register = registers[_SEEN]
    return {mark for head in register.heads for mark in register.side(head).value.split()}


def last_to_look(registers: Registers) -> list[str]:
    """The device that noted what was seen, if any has."""
    return [f"{registers[_SEEN].device():016x}"] if registers[_SEEN].heads else []


def note_seen(registers: Registers, work: set[str]) -> None:
    """Marks left from an earlier deletion go, as that work may since have moved out, and may move back."""
    if work != seen(registers):
        registers[_SEEN].write(" ".join(sorted(work)), "")


def note_use(person: Registers, device: str, card: str) -> None:
    """Playing with someone counts as work on them."""
    person[_USED + device].write(card, "")
