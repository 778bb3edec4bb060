"""What an archive and a campaign started from, if the archive has no replica to say: as in version 1."""

from datetime import date

from journal_tui.journal.archives.archive_bundles import expanded
from journal_tui.journal.archives.archive_format import KINDS, Archive
from journal_tui.journal.archives.archive_rows import Rows, as_state
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.merging.archive_history import (
    ArchivedRow,
    Memory,
    RowFields,
    Tables,
    digest,
    stamped,
)
from journal_tui.journal.merging.guessing import guessed
from journal_tui.journal.merging.marks import mark
from journal_tui.journal.merging.past import paragraphs, past_of
from journal_tui.journal.merging.state import Key, State
from journal_tui.journal.notebook.pages import text_of
from journal_tui.prose.paragraphs import Paragraph
from journal_tui.storage import whole


def base_of(campaign: Campaign, archive: Archive, ours: State, theirs: State) -> State:
    """The rows' histories tell what they can, and the rest is guessed. It adds up the daily counts too."""
    memory, own = Memory(campaign), Rows(campaign).tables()
    for uid, item in own["people"].items():  # as version 1 has them, so that their digests can match
        item.fields["notes"] = text_of(campaign, uid)
    known: Tables = {kind: {} for kind in KINDS}
    unsure = set()
    for kind, items in _stamped(archive).items():
        for key, item in items.items():
            if (fields := _shared(memory, kind, key, own[kind].get(key), item)) is not None:
                known[kind][key] = ArchivedRow(fields)
            elif kind == "entries" and (key in own[kind] or not memory):
                unsure.add(item.fields["chapter"])
    _add_up_tallies(campaign, own, archive.state, known, bool(memory))
    base = as_state(known, campaign.writer)
    for uid, (fields, _) in known["chapters"].items():  # as written, whichever of its siblings are known
        if fields == archive.state["chapters"][uid].fields:
            base.things[Key("chapter", uid)]["place"] = theirs.things[Key("chapter", uid)]["place"]
    past = _past_in(archive, theirs)
    pasts = past_of(campaign, past), past
    return guessed(base, ours, theirs, pasts, sure=theirs.texts.keys() - unsure)


def remember(campaign: Campaign, archive: Archive) -> None:
    """For the next archive from the same copy."""
    if any(item.history for item in archive.state["chapters"].values()):
        memory = Memory(campaign)
        memory.note(_stamped(archive))
        memory.save()


def _stamped(archive: Archive) -> Tables:
    """A row that was edited in the file counts as a newer version of it."""
    return {
        kind: {key: stamped(item) for key, item in items.items()} for kind, items in archive.state.items()
    }


def _shared(
    memory: Memory, kind: str, key: str, own: ArchivedRow | None, theirs: ArchivedRow
) -> RowFields | None:
    history = memory.history(kind, key)
    if theirs.history[-1] in history:
        return theirs.fields
    if own is not None:
        order = {"order": theirs.fields["order"]} if kind == "people" else {}
        fields = {name: value for name, value in own.fields.items() if name in theirs.fields} | order
        by_digest = not history and any(stamp.endswith(digest(fields)) for stamp in theirs.history)
        if by_digest or theirs.knows(stamped(ArchivedRow(fields, history))):
            return fields
    return memory.base(kind, key, theirs)


def _add_up_tallies(campaign: Campaign, own: Tables, theirs: Tables, known: Tables, met_before: bool) -> None:
    """Copies that have never met may have counted the same words."""
    for day, (fields, _) in theirs["tallies"].items():
        here, before = (
            side["tallies"].get(day, ArchivedRow({"words": 0})).fields["words"] for side in (own, known)
        )
        apart = met_before or day in known["tallies"] or day not in own["tallies"]
        words = here + fields["words"] - before if apart else max(here, fields["words"])
        if words != here:
            whole.set_tally(campaign.read, date.fromisoformat(day), words)


def _past_in(archive: Archive, state: State) -> set[str]:
    texts = {
        text for kept in archive.revisions.values() for each in expanded(kept) for _, text in each.passages
    }
    entries = (item.fields for item in archive.state["entries"].values() if not item.live)
    texts.update("\n".join(fields["body"]) for fields in entries if fields["kind"] == "prose")
    now = {part.text for parts in state.texts.values() for part in parts if isinstance(part, Paragraph)}
    return set(map(mark, (set(paragraphs(texts)) - now) | archive.state["entries"].keys()))
