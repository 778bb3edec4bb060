"""From the rows to the document: finding what has been done here since they last agreed."""

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.merging import daily_counts, disputes, lineages, reading
from journal_tui.journal.merging.document import SharedDocument
from journal_tui.journal.merging.keeping import Note
from journal_tui.journal.merging.logbook import Logbook
from journal_tui.journal.merging.past import past_of
from journal_tui.journal.merging.recording import Recorder
from journal_tui.journal.merging.state import Key, State, ThingFields, batches
from journal_tui.storage import whole
from journal_tui.story.rows import LOCAL, Chapter, Person, Setting


def is_behind(campaign: Campaign, note: Note) -> bool:
    read, since = campaign.read, note.clock
    if note.writer != campaign.writer:
        return True
    if campaign.row.version == since:
        return False
    keys = [row.key for row in whole.rows(read, Setting, since)]
    if any(key == disputes.SETTING or not key.startswith(LOCAL) for key in keys):
        return True
    return bool(
        whole.written_in(read, since) or whole.rows(read, Chapter, since) or whole.rows(read, Person, since)
    )


def begin(campaign: Campaign, shared: Logbook, note: Note) -> None:
    """It only reads the journal. The first `record` adds the daily counts."""
    read = campaign.read
    note.lineage = lineages.begin(shared, past_of(campaign))
    document = lineages.document(shared, note.lineage)
    recorder = _recorder(campaign, document, note)
    order, sizes = campaign.tree.reading_order(), whole.sizes(read)
    rows = sorted(whole.rows(read, Chapter), key=lambda chapter: order.get(chapter.id, len(order)))
    for chapters in batches(rows, lambda chapter: sizes.get(chapter.id, 0)):
        reading.add_texts(state := State(), campaign, chapters)
        for fields in state.things.values() if campaign.writer else ():
            fields.setdefault("writer", campaign.writer)
        disputes.add_to(state, campaign)
        recorder.record(state, founding=True)
    reading.add_settings(state := reading.read_outline(campaign), whole.rows(read, Setting))
    disputes.add_to(state, campaign)
    recorder.record(state, founding=True)
    lineages.note_work(document, campaign.writer)
    note.clock, note.sizes = campaign.row.version, sizes


def record(campaign: Campaign, shared: Logbook, note: Note) -> None:
    if not is_behind(campaign, note):
        return
    document, before = lineages.document(shared, note.lineage), shared.version
    state = _written_since(campaign, note)
    _sign_new_cards(campaign, document, state, origin=note.device[-6:])
    _recorder(campaign, document, note).record(state)
    if note.writer != campaign.writer:
        introduce(campaign, document, note)
    daily_counts.record(shared, campaign, note.device, first_time=False)
    if shared.version != before:
        lineages.note_work(document, campaign.writer)


def record_outline(campaign: Campaign, shared: Logbook, note: Note) -> None:
    """For a what-if that has had to follow its fork into the merged text."""
    state = reading.outline_of(whole.rows(campaign.read, Chapter), ())
    disputes.add_to(state, campaign)
    _recorder(campaign, lineages.document(shared, note.lineage), note).record(state)


def introduce(campaign: Campaign, document: SharedDocument, note: Note) -> None:
    """For a writer who is new here, or newly named."""
    daily_counts.record(document.shared, campaign, note.device, first_time=True)
    daily_counts.apply(document.shared, campaign)
    note.writer = campaign.writer


def _recorder(campaign: Campaign, document: SharedDocument, note: Note) -> Recorder:
    return Recorder(document, campaign.writer or f"device {note.device[-4:]}", note.device)


def _written_since(campaign: Campaign, note: Note) -> State:
    """With everything in dispute, since keeping what is shown changes no row."""
    read, since = campaign.read, note.clock
    disputed = [dispute.key for dispute in disputes.kept(campaign)]
    resized = {chapter for chapter, _ in whole.sizes(read).items() ^ note.sizes.items()}
    redrawn = whole.rows(read, Chapter, since)
    ids = sorted({*(row.id for row in redrawn), *whole.written_in(read, since), *resized})
    touched = [campaign.chapter(chapter) for chapter in ids]
    keys = {*disputed, *(Key("person", row.about) for row in touched)}
    # The deleted too, or other copies would take a card or a page of theirs for work that brings them back.
    people = [p for p in read.people() if p.version > since or p.shelf or Key("person", p.uid) in keys]
    needs_all = redrawn or disputed or any(row.as_of for row in touched)
    state = reading.outline_of(whole.rows(read, Chapter) if needs_all else touched, people)
    for fields in () if needs_all else state.things.values():
        fields.pop("place", None)  # places mean something only all together
    reading.add_texts(state, campaign, touched, since)
    settings = (read.setting(key.name) for key in disputed if key.kind == "setting")
    reading.add_settings(state, [*whole.rows(read, Setting, since), *filter(None, settings)])
    cards = whole.cards(read, [key.name for key in disputed if key.kind == "card"])
    reading.add_cards(state, cards, campaign.writer)
    disputes.add_to(state, campaign)
    return state


def _sign_new_cards(campaign: Campaign, document: SharedDocument, state: State, origin: str) -> None:
    new: dict[str, ThingFields] = {}
    for key, fields in state.things.items():
        if key.kind == "card" and "origin" not in fields and "card" not in document.registers(key):
            new[key.name] = {"origin": origin} | ({"writer": campaign.writer} if campaign.writer else {})
            new[key.name] |= {"writer": fields["writer"]} if "writer" in fields else {}
            fields |= new[key.name]
    for card in whole.cards(campaign.read, list(new)):
        whole.sign(campaign.read, card, new[card.uid])
