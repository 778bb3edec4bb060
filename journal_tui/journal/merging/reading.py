"""A campaign's rows as a state."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Any

import msgspec

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.merging import disputes
from journal_tui.journal.merging.chapter_places import APART, dead_ends
from journal_tui.journal.merging.state import Key, Part, State, ThingFields
from journal_tui.prose.paragraphs import BREAK, read_parts
from journal_tui.storage import whole
from journal_tui.story.rows import LOCAL, Chapter, Entry, Person, Row, Setting, Shelf

_OWN = {"id", "uid", "version", "words", "acted", "parent", "rank", "key"}
"""Columns that mean nothing to another copy, or that it is told in another way."""


def read_whole(campaign: Campaign) -> State:
    state = read_outline(campaign)
    add_settings(state, whole.rows(campaign.read, Setting))
    add_texts(state, campaign, whole.rows(campaign.read, Chapter))
    disputes.add_to(state, campaign)
    return state


def read_outline(campaign: Campaign) -> State:
    """Every chapter's details and place, and the whole cast."""
    return outline_of(whole.rows(campaign.read, Chapter), campaign.read.people())


def outline_of(chapters: list[Chapter], people: Iterable[Person]) -> State:
    state, uids = State(), {chapter.id: chapter.uid for chapter in chapters}
    places = places_of(chapters)
    for chapter in chapters:
        fields = state.things[Key("chapter", chapter.uid)] = fields_of(chapter) | {
            "place": places[chapter.uid]
        }
        if (as_of := fields.pop("as_of", None)) in uids:
            fields["as_of"] = uids[as_of]
    state.things |= {Key("person", person.uid): fields_of(person) | {"order": person.id} for person in people}
    return state


def places_of(chapters: list[Chapter]) -> dict[str, list[Any]]:
    """Ranks that tie are told apart by id, which no other copy shares, so here they are made distinct."""
    places: dict[str, list[Any]] = {each.uid: list(APART) for each in chapters if each.kind == "page"}
    chapters = [chapter for chapter in chapters if chapter.uid not in places]
    uids: dict[int | None, str] = {chapter.id: chapter.uid for chapter in chapters}
    gone = {chapter.id for chapter in chapters if chapter.shelf == Shelf.GONE}
    idle = dead_ends({chapter.id: chapter.parent for chapter in chapters}, gone)
    counts = Counter[str | None]()
    for chapter in sorted(chapters, key=lambda each: (bool(each.fork), each.rank, each.id)):
        parent = uids.get(chapter.parent)
        places[chapter.uid] = [parent, chapter.rank if chapter.id in idle else counts[parent]]
        counts[parent] += chapter.id not in idle
    return places


def add_settings(state: State, settings: Iterable[Setting]) -> None:
    for row in settings:
        if not row.key.startswith(LOCAL):
            state.things[Key("setting", row.key)] = fields_of(row) | {"value": msgspec.json.decode(row.value)}


def add_texts(state: State, campaign: Campaign, chapters: Iterable[Chapter], since: int = -1) -> None:
    """With those of their cards that have been written since then, on every shelf."""
    for chapter in chapters:
        entries = whole.entries(campaign.read, chapter.id)
        state.texts[chapter.uid] = parts_of(entry for entry in entries if not entry.shelf)
        add_cards(state, (entry for entry in entries if entry.version > since), campaign.writer)


def add_cards(state: State, entries: Iterable[Entry], writer: str) -> None:
    for entry in entries:
        if entry.kind == "record" or (entry.kind == "open" and entry.writer in ("", writer)):
            state.things[Key("card", entry.uid)] = card_fields(entry)


def card_fields(card: Entry) -> ThingFields:
    fields = {name: getattr(card, name) for name in ("writer", "origin")} | {"shelf": int(card.shelf)}
    return {"card": [card.kind, msgspec.json.decode(card.body)]} | {k: v for k, v in fields.items() if v}


def parts_of(entries: Iterable[Entry]) -> list[Part]:
    blocks: list[str | Key] = []
    for entry in entries:
        if entry.kind != "prose":
            blocks.append(Key("card", entry.uid))
        elif blocks and isinstance(blocks[-1], str):
            blocks[-1] += BREAK + entry.body
        else:
            blocks.append(entry.body)
    return read_parts(blocks)


def fields_of(row: Row) -> ThingFields:
    found = {}
    for name, default in shared_fields(type(row)).items():
        if (value := getattr(row, name)) != default:
            found[name] = (
                list(value) if isinstance(value, tuple) else int(value) if name == "shelf" else value
            )
    return found


@cache
def shared_fields(kind: type[Row]) -> dict[str, Any]:
    """With their defaults."""
    return {
        field.name: field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
        for field in msgspec.structs.fields(kind)
        if field.name not in _OWN
    }
