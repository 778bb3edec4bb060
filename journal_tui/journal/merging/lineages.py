"""Copies that began their replicas apart, as two journals of format 1 do.

Each beginning is a lineage, with containers of its own in the one Loro document, since a paragraph has
another id in each. The oldest is the campaign. Whoever sees work in another merges it into that one.
"""

import os
import time
from collections.abc import Container, Iterable
from typing import Any

from journal_tui.journal.merging.document import LISTED, SharedDocument
from journal_tui.journal.merging.guessing import guessed
from journal_tui.journal.merging.logbook import Logbook
from journal_tui.journal.merging.marks import MARK_SIZE, mark
from journal_tui.journal.merging.recording import Recorder
from journal_tui.journal.merging.state import Key, State, digest
from journal_tui.journal.merging.three_way import merge_text, three_way
from journal_tui.journal.merging.versions import Version

_LINEAGES = "lineages"
_ABSORBED = "absorbed"
"""A lineage's table of the times that it was absorbed, each with the version then."""


def begin(shared: Logbook, past: Iterable[str]) -> str:
    lineage = f"{time.time_ns() // 1000:014x}{os.urandom(3).hex()}"
    shared.loro.get_map(_LINEAGES).insert(lineage, True)
    document(shared, lineage).table("past").insert("marks", bytes.fromhex("".join(sorted(past))))
    return lineage


def every(shared: Logbook) -> list[str]:
    """The oldest first."""
    return sorted(shared.loro.get_map(_LINEAGES).keys())


def document(shared: Logbook, lineage: str) -> SharedDocument:
    return SharedDocument(shared, lineage[-6:], merge_text)


def note_work(document: SharedDocument, writer: str) -> None:
    """The count of operations only serves to differ from the last."""
    loro = document.shared.loro
    document.table("work").insert(f"{loro.peer_id:016x}", [loro.len_ops, writer])


def writers(document: SharedDocument, devices: Container[str] | None = None) -> list[str]:
    """The names given on these devices, or on any."""
    return sorted(
        {name for device, (_, name) in _work(document) if devices is None or device in devices} - {""}
    )


def absorb(shared: Logbook) -> list[str]:
    """Merges the younger lineages' work into the oldest, and returns remarks."""
    main, *others = (document(shared, lineage) for lineage in every(shared))
    remarks = []
    for other in others:
        latest, this_time = _last_absorbed(other, main), f"{main.prefix} {digest(_work(other))}"
        if latest and all(name.startswith(this_time) for name in latest):
            continue
        # Copies that absorbed it at once have each left what they saw, such as a cut that has been undone.
        starts = [
            SharedDocument(shared.as_it_was(version), other.prefix, merge_text).whole()
            for name, version in sorted(latest.items())
            if not name.startswith(this_time)
        ]
        other.table(_ABSORBED).insert(f"{this_time} {digest(sorted(latest))}", dict(shared.version.items()))
        state, past, ids, writer = other.whole(), past_in(other), _ids(other), _name(other)
        for known in starts or [State()]:
            remarks += merge_into(main, state, known, past, ids, writer)
        note_work(main, "")
    return remarks


def campaign_in(shared: Logbook) -> State:
    return document(shared, every(shared)[0]).whole()


def campaign_at(shared: Logbook, version: Version) -> State:
    """As a copy that had taken in those changes showed it, even if what it absorbed was never sent."""
    absorb(earlier := shared.as_it_was(version))
    return campaign_in(earlier)


def _last_absorbed(other: SharedDocument, main: SharedDocument) -> dict[str, Version]:
    """The times that no later one knew of."""
    table = other.table(_ABSORBED)
    stored: Any = table.get_value()
    times: dict[str, Version] = {name: at for name, at in stored.items() if name.startswith(main.prefix)}

    def was_seen(name: str) -> bool:
        device = f"{table.get_last_editor(name):016x}"
        return any(later.get(device, 0) > times[name].get(device, 0) for later in times.values())

    return {name: version for name, version in times.items() if not was_seen(name)}


def merge_into(
    main: SharedDocument, state: State, known: State, past: set[str], ids: dict[str, str], writer: str = ""
) -> list[str]:
    """Copies that do this at the same time make the same edits, which count once."""
    ours = main.whole()
    # Where the start is on record, whatever it lacks is new, even if it was there once.
    base = guessed(known, ours, state, ((), ()) if known.things else (past_in(main), past), sure=known.texts)
    merged = three_way(base, ours, state, (_name(main), writer or "another copy"))
    Recorder(main, writer, ids=ids).record(merged)
    return merged.remarks


def past_in(document: SharedDocument) -> set[str]:
    """What its first copy had once had when it began, and all that has been superseded in it since."""
    stored: Any = document.table("past").get_value()
    joined = stored.get("marks", b"")
    marks = {joined[at : at + MARK_SIZE].hex() for at in range(0, len(joined), MARK_SIZE)}
    for key in [*_parts(document), *(key for kind in LISTED for key in document.keys(kind))]:
        for name, register in document.registers(key).items():
            for value in (register.side(version).value for version in register.superseded):
                if key.kind == "paragraph":
                    marks.add(mark(value))
                else:
                    marks.add(mark(key.name, name, value[:2] if name == "place" else value))
    return marks


def _parts(document: SharedDocument) -> list[Key]:
    return [document.key(slot) for ids in document.order.chapters().values() for slot in ids]


def _work(document: SharedDocument) -> list[tuple[str, Any]]:
    work: Any = document.table("work").get_value()
    return sorted(work.items())


def _name(document: SharedDocument) -> str:
    return " and ".join(writers(document)) or f"copy {document.prefix[-4:]}"


def _ids(document: SharedDocument) -> dict[str, str]:
    keys = (key for key in _parts(document) if key.kind == "paragraph")
    found = ((key, document.paragraph(key)) for key in keys)
    return {paragraph.text: key.name for key, paragraph in found if paragraph}
