"""Merging two members of the cast who turn out to be one."""

from typing import Any

import msgspec
from msgspec.structs import replace

from journal_tui.errors import Refusal
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.cast.people import require_free_to_change
from journal_tui.journal.names import distinct
from journal_tui.journal.notebook import pages
from journal_tui.story.changes import Fields
from journal_tui.story.rows import Person, Shelf, decode_record, encode
from journal_tui.story.world import tie_key


def merge_people(campaign: Campaign, duplicate: str, kept: str) -> Person:
    """All that named the duplicate now names the one kept, on every branch and in the trash."""
    if duplicate == kept:
        raise Refusal(f"{campaign.name_of(kept)} can't be merged with themselves.")
    with campaign.edit(f"merging {campaign.name_of(duplicate)} into {campaign.name_of(kept)}") as edit:
        gone, read = campaign.cast[duplicate], campaign.read
        require_free_to_change(campaign, gone)
        if any(duplicate in entry.body for entry in read.entries_of_kind("open")):
            raise Refusal(f"Finish the open move first: {gone.name} is in it.")
        for shelf in (Shelf.LIVE, Shelf.TRASH):
            for entry in read.entries_of_kind("record", shelf):
                if duplicate in entry.body:
                    edit.update(entry, body=_tidied(entry.body.replace(duplicate, kept)))
            for chapter in read.chapters(shelf):
                if duplicate in chapter.pov:
                    pov = (kept if who == duplicate else who for who in chapter.pov)
                    edit.update(chapter, pov=tuple(dict.fromkeys(pov)))
        edit.update(campaign.cast[kept], **_joined(campaign.cast[kept], gone))
        if (text := pages.text_of(campaign, duplicate)) != pages.text_of(campaign, kept):
            pages.extend(campaign, kept, text)
        if page := read.page(duplicate):
            edit.update(page, shelf=Shelf.GONE)
        edit.update(gone, shelf=Shelf.GONE)
        for person in list(campaign.cast.values()):
            if person.shelf != Shelf.GONE:
                sheet: Fields = msgspec.json.decode(encode(person.sheet).replace(duplicate, kept))
                sheet = {key: value for key, value in sheet.items() if not _is_self_tie(person.uid, key)}
                if sheet != person.sheet:
                    edit.update(person, sheet=sheet)
    return campaign.cast[kept]


def _is_self_tie(who: str, key: str) -> bool:
    return key.startswith(tie_key(who, ""))


def _tidied(body: str) -> str:
    """What passed between the two stays on its card, but makes no tie."""
    record = decode_record(body)
    return encode(
        replace(
            record,
            people=list(dict.fromkeys(record.people)),
            changes=[each for each in record.changes if not _is_self_tie(each.who, each.key)],
            relies=[each for each in record.relies if not _is_self_tie(each.who, each.key)],
        )
    )


def _joined(kept: Person, gone: Person) -> dict[str, Any]:
    promoted = gone.kind == "pc" and kept.kind != "pc"
    facts = {
        key: _both(kept.facts.get(key, ""), gone.facts.get(key, ""), "; ") for key in kept.facts | gone.facts
    }
    return {
        "kind": "pc" if promoted else kept.kind,
        "sheet": kept.sheet | gone.sheet if promoted else gone.sheet | kept.sheet,
        "retired": kept.retired and gone.retired,
        "aliases": distinct([*kept.aliases, gone.name, *gone.aliases], but=kept.name),
        "pronouns": _both(kept.pronouns, gone.pronouns, "; "),
        "secrets": _both(kept.secrets, gone.secrets, "\n\n"),
        "tags": distinct([*kept.tags, *gone.tags]),
        "facts": facts,
    }


def _both(one: str, other: str, parting: str) -> str:
    return parting.join(dict.fromkeys(filter(None, (one, other))))
