"""The archive of a whole campaign: it restores one, and keeps two copies of one in step."""

from journal_tui.errors import Refusal, StorageError
from journal_tui.journal.archives.archive_format import KINDS, Archive, read_archive, write_archive
from journal_tui.journal.archives.archive_history import Memory, State, stamped
from journal_tui.journal.archives.archive_mending import mend
from journal_tui.journal.archives.archive_merging import Merger
from journal_tui.journal.archives.archive_rows import Rows
from journal_tui.journal.campaign import PACK, Campaign
from journal_tui.journal.journal import Journal
from journal_tui.prose.phrases import counted
from journal_tui.storage import pictures


def export_archive(campaign: Campaign) -> bytes:
    try:
        with campaign.edit():
            memory = Memory(campaign)
            archive = _gather(campaign, memory)
            memory.note(archive.state)
            memory.save()
    except StorageError:  # a read-only journal or a full disk is when an archive is needed most
        with campaign.store.reading():
            campaign.refresh()
            archive = _gather(campaign, Memory(campaign))
    return write_archive(archive)


def import_archive(journal: Journal, name: str, data: bytes) -> list[str]:
    """Restores it under a new name, or brings that copy up to date. Says what happened."""
    archive = read_archive(data)
    with journal.store.writing():
        campaign = journal.find(name)
        if campaign is None:
            return _restore(journal, name, archive)
        if campaign.row.uid != archive.uid:
            raise Refusal(
                f"This is an archive of “{archive.name}”, and “{campaign.name}” is not a copy of that"
                " campaign; import it under a new name."
            )
        return _catch_up(campaign, archive)


def home_of(journal: Journal, data: bytes, preferred: Campaign | None = None) -> str:
    """The name of this journal's copy of the archived campaign, or else a free name for one."""
    archive = read_archive(data)
    rows = [*([preferred.row] if preferred else []), *journal.campaigns()]
    return next((row.name for row in rows if row.uid == archive.uid), "") or journal.unused_name(archive.name)


def _gather(campaign: Campaign, memory: Memory) -> Archive:
    rows = Rows(campaign)
    return Archive(
        campaign.name,
        campaign.row.uid,
        rows.state(memory),
        rows.revisions(),
        [*pictures.every(campaign.read)],
    )


def _restore(journal: Journal, name: str, archive: Archive) -> list[str]:
    campaign = journal.create(name, archive.state["settings"][PACK].fields["value"], None, archive.uid)
    with campaign.edit() as edit:
        Rows(campaign).write(edit, archive.state, {kind: {} for kind in KINDS}, archive)
        memory = Memory(campaign)
        memory.note(archive.state, from_elsewhere=True)
        memory.save()
    chapters, words = campaign.read.totals()
    return [f"Restored “{campaign.name}”: {counted(chapters, 'chapter')}, {counted(words, 'word')}."]


def _catch_up(campaign: Campaign, archive: Archive) -> list[str]:
    with campaign.edit() as edit:
        memory, rows = Memory(campaign), Rows(campaign)
        mine = rows.state(memory)
        memory.note(mine)
        merger = Merger(mine, archive.state, memory)
        remarks = mend(merger.state, mine, archive.state)
        state = {kind: {key: stamped(item) for key, item in merger.state[kind].items()} for kind in KINDS}
        rows.write(edit, state, mine, archive)
        memory.note(archive.state, from_elsewhere=True)
        memory.note(state)
        memory.save()
    clashes = dict.fromkeys(_clash(state, kind, key) for kind, key in merger.clashes)
    return [*clashes, *remarks, _summary(campaign.name, mine, state)]


def _clash(state: State, kind: str, key: str) -> str:
    fields = state[kind][key].fields
    if kind == "entries":
        title = state["chapters"][fields["chapter"]].fields["title"]
        if fields["kind"] == "prose":
            return f"A passage of “{title}” was changed in both copies: both versions are there, marked."
        return f"A roll in “{title}” was changed in both copies: the other version is in the trash."
    name = fields.get("title") or fields.get("name") or key
    return f"“{name}” was changed in both copies: both versions are kept."


def _summary(name: str, before: State, after: State) -> str:
    counts = dict.fromkeys(("chapter", "passage", "roll", "cast page", "setting"), 0)
    nouns = {"chapters": "chapter", "entries": "roll", "people": "cast page", "settings": "setting"}
    for kind, noun in nouns.items():
        for key, (fields, _) in after[kind].items():
            if key not in before[kind] or before[kind][key].fields != fields:
                counts["passage" if kind == "entries" and fields["kind"] == "prose" else noun] += 1
    changes = ", ".join(counted(count, noun) for noun, count in counts.items() if count)
    return f"Brought “{name}” up to date: {changes}." if changes else f"“{name}” is up to date already."
