"""From the document to the rows: finding what other copies' changes have touched, and writing that."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.merging import daily_counts, lineages, outgoing, reading
from journal_tui.journal.merging.applying import Applier, Changes
from journal_tui.journal.merging.document import Document
from journal_tui.journal.merging.keeping import Note
from journal_tui.journal.merging.past import past_of
from journal_tui.journal.merging.state import Key, State, batches
from journal_tui.journal.merging.twins import drop_twins
from journal_tui.journal.merging.versions import covers, version_of
from journal_tui.storage import revisions
from journal_tui.storage.edit import Edit

if TYPE_CHECKING:
    from loro import LoroDoc

Progress = Callable[[int, int], None]


class Before:
    """The document just before an import, when it agreed with the rows."""

    def __init__(self, shared: "LoroDoc", note: Note) -> None:
        self.version = version_of(shared)
        self.contents = lineages.document(shared, note.lineage).order.chapters() if note.lineage else {}


def merge(
    campaign: Campaign, edit: Edit, shared: "LoroDoc", note: Note, before: Before, progress: Progress | None
) -> Changes:
    remarks = lineages.absorb(shared)
    followed, note.lineage = note.lineage, lineages.every(shared)[0]
    document = lineages.document(shared, note.lineage)
    if not followed and len(campaign.tree):  # a copy from before there was a replica
        own, past = reading.read_whole(campaign), past_of(campaign, lineages.past_of(document))
        remarks += lineages.merge_into(document, own, State(), past, {}, campaign.writer)
        lineages.note_work(document, campaign.writer)
    slots = document.changed_slots(before.version) if followed == note.lineage else None
    if slots is not None and not covers(before.version, note.lost):
        slots |= drop_twins(document, before.version, before.contents, note.lost)
    regrouped = [
        n for n in document.regrouped if slots is None or document.slot(Key("paragraph", n)) in slots
    ]
    kin = document.line_up_families(regrouped)
    if note.writer != campaign.writer:
        outgoing.introduce(campaign, document, note)
    contents, things = document.order.chapters(), document.keys("setting")
    outline = True
    if slots is not None:
        slots |= kin
        things = [key for key in (*things, *document.keys("card")) if document.slot(key) in slots]
        contents = {
            uid: ids
            for uid in contents | before.contents
            if (ids := contents.get(uid, [])) != before.contents.get(uid) or not slots.isdisjoint(ids)
        }
        outline = any(slot.startswith(document.outline_slots) for slot in slots) or any(
            "shelf" in document.registers(Key("chapter", uid)) for uid in contents
        )
    else:
        contents = {key.name: contents.get(key.name, []) for key in document.keys("chapter")}
        things += document.keys("card")
    applier, done = Applier(campaign, edit, revisions.BEFORE_A_MERGE), 0
    for state in states(document, things, contents, outline):
        applier.apply(state)
        if progress and contents:
            progress(done := done + len(state.texts), len(contents))
    daily_counts.apply(shared, campaign)
    changes = applier.changes
    told, note.told = note.told, list(dict.fromkeys(remarks + changes.remarks))
    changes.remarks = [remark for remark in note.told if remark not in told]
    return changes


def states(
    document: Document, things: list[Key], contents: dict[str, list[str]], outline: bool = True
) -> Iterator[State]:
    """The outline and these settings and cards, and then these chapters' texts a few at a time."""
    state = State()
    if outline:
        document.read_outline(state, document.order.chapters())
    document.read_things(state, things)
    yield state
    for chapters in batches(contents, lambda uid: len(contents[uid])):
        document.read_texts(state := State(), contents, chapters)
        yield state
