"""What has been deleted: looking at it, getting it back, and deleting it for good."""

from typing import Literal, NamedTuple

from journal_tui.errors import Refusal
from journal_tui.journal import pictures
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.entries import set_prose
from journal_tui.journal.journal import Journal
from journal_tui.journal.names import numbered
from journal_tui.journal.notebook import pages
from journal_tui.journal.pictures import Unused
from journal_tui.journal.play.playing import open_entry
from journal_tui.prose.phrases import counted
from journal_tui.storage import replicas, revisions, steps
from journal_tui.storage.edit import Edit
from journal_tui.storage.models import CampaignModel
from journal_tui.story.records import fill_mentions
from journal_tui.story.rows import CampaignRow, Chapter, Entry, Person, Shelf

Kind = Literal["passage", "card", "chapter", "page", "person", "picture", "campaign"]
Trashed = Entry | Chapter | Person | Unused | CampaignRow

_TITLE_LENGTH = 80


class Deleted(NamedTuple):
    kind: Kind
    title: str
    row: Trashed
    campaign: Campaign


def contents(journal: Journal, campaign: Campaign | None = None) -> list[Deleted]:
    """What one campaign has lost, the latest first; then its unused pictures, and the deleted campaigns."""
    found = []
    if campaign is not None:
        read = campaign.read
        rows: list[Entry | Chapter | Person] = [
            *(
                entry
                for kind in ("prose", "record", "open")
                for entry in read.entries_of_kind(kind, Shelf.TRASH)
            ),
            *read.chapters(Shelf.TRASH),
            *read.pages(Shelf.TRASH),
            *(person for person in read.people() if person.shelf == Shelf.TRASH),
        ]
        found = [_describe(campaign, row) for row in sorted(rows, key=lambda row: -row.version)]
        found += [Deleted("picture", each.title, each, campaign) for each in pictures.unused(campaign)]
    return found + [
        Deleted("campaign", row.name, row, journal.open(row)) for row in journal.campaigns(Shelf.TRASH)
    ]


def preview(item: Deleted) -> str:
    campaign, row = item.campaign, item.row
    match row:
        case Entry():
            return f"From “{campaign.chapter(row.chapter).title}”\n\n{text_of(campaign, row)}"
        case Chapter():
            texts = (text_of(campaign, entry) for entry in campaign.read.entries(row.id))
            return "\n\n".join((counted(row.words, "word"), *texts))
        case Person():
            return pages.text_of(campaign, row.uid) or "No notes."
        case Unused():
            return "No text has this picture now. Restoring puts it at the end of the open chapter."
        case CampaignRow():
            chapters, words = campaign.read.totals()
            return f"{campaign.game_title} · {counted(chapters, 'chapter')} · {counted(words, 'word')}"


def text_of(campaign: Campaign, entry: Entry) -> str:
    if entry.kind == "prose":
        return entry.body
    lines = (fill_mentions(line.text, campaign.name_of) for line in entry.record.lines if not line.secret)
    return "\n".join(f"> {line}" for line in lines)


def restore(journal: Journal, item: Deleted) -> None:
    """To the place that it had. A passage or card brings its chapter back with it."""
    campaign, row = item.campaign, item.row
    if isinstance(row, Unused):
        pictures.attach(campaign, pictures.picture_of(campaign, row))
        return
    with campaign.edit(
        "" if item.kind == "campaign" else f"restoring the {item.kind} “{item.title}”"
    ) as edit:
        _require_in_trash(item, row)
        if isinstance(row, CampaignRow):
            journal.restore(campaign)
        elif isinstance(row, Person):
            edit.update(row, shelf=Shelf.LIVE, name=_unused_name(campaign, row.name))
        elif isinstance(row, Entry):
            _require_room_for(campaign, row)
            _bring_back(campaign, edit, campaign.chapter(row.chapter))
            edit.update(row, shelf=Shelf.LIVE)
        else:
            _bring_back(campaign, edit, row)


def _bring_back(campaign: Campaign, edit: Edit, row: Chapter) -> None:
    person = campaign.cast.get(row.about)
    if person is not None and person.shelf == Shelf.TRASH:
        edit.update(person, shelf=Shelf.LIVE, name=_unused_name(campaign, person.name))
    elif row.kind == "page" and row.shelf:
        edit.update(row, title=_unused_name(campaign, row.title))
    edit.update(row, shelf=Shelf.LIVE)


def purge(item: Deleted) -> None:
    """Rows stay behind as empty shells, since cards and other windows may still refer to them."""
    campaign, row = item.campaign, item.row
    if isinstance(row, Unused):
        pictures.delete_for_good(campaign, row)
        return
    if isinstance(row, CampaignRow):
        with campaign.store.writing():
            _require_in_trash(item, row)
            campaign.store.run(CampaignModel.deleting(CampaignModel.id == row.id))
        replicas.drop_aside(campaign.read, row.uid)
        return
    with campaign.edit() as edit:
        _require_in_trash(item, row)
        steps.clear(edit)  # or an undo would bring a shell back
        if isinstance(row, Entry):
            _empty(edit, row)
        elif isinstance(row, Person):
            edit.update(row, shelf=Shelf.GONE, secrets="", facts={}, aliases=(), tags=())
            if page := campaign.read.page(row.uid):
                _empty_chapter(campaign, edit, page)
        else:
            _empty_chapter(campaign, edit, row)


def _empty_chapter(campaign: Campaign, edit: Edit, row: Chapter) -> None:
    cards = (e for kind in ("record", "open") for e in campaign.read.entries_of_kind(kind, Shelf.TRASH))
    shelved = [*revisions.shelved_passages(campaign.read, row.id), *cards]
    for entry in (*campaign.read.entries(row.id), *(e for e in shelved if e.chapter == row.id)):
        _empty(edit, entry)
    revisions.forget(campaign.read, row.id)
    edit.update(row, shelf=Shelf.GONE, synopsis="", notes="", beats="", tags=())


def _empty(edit: Edit, entry: Entry) -> None:
    edit.update(set_prose(edit, entry, "") if entry.kind == "prose" else entry, shelf=Shelf.GONE)


def _describe(campaign: Campaign, row: Entry | Chapter | Person) -> Deleted:
    if isinstance(row, Chapter):
        return Deleted(row.kind, row.title, row, campaign)
    if isinstance(row, Person):
        return Deleted("person", row.name, row, campaign)
    if row.kind == "prose":
        return Deleted("passage", " ".join(row.body.lstrip()[:_TITLE_LENGTH].split()), row, campaign)
    return Deleted("card", fill_mentions(row.record.title, campaign.name_of), row, campaign)


def _require_in_trash(item: Deleted, row: Entry | Chapter | Person | CampaignRow) -> None:
    if item.campaign.read.get(type(row), row.id).shelf != Shelf.TRASH:
        raise Refusal(f"That {item.kind} is no longer in the trash.")


def _require_room_for(campaign: Campaign, entry: Entry) -> None:
    if entry.kind == "open" and open_entry(campaign) is not None:
        raise Refusal("That move is unfinished, and so is another; finish or undo that one first.")
    if entry.kind == "record" and entry.record.changes and not campaign.referee.game.editable_past:
        raise Refusal("This game's past can't be edited; undo brings a card back.")


def _unused_name(campaign: Campaign, wanted: str) -> str:
    return numbered(wanted, lambda name: pages.titled(campaign, name))
