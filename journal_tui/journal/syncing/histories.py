"""A chapter's revisions and trashed passages, as a file for the other devices."""

from collections.abc import Iterable, Iterator
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from journal_tui.errors import Refusal
from journal_tui.journal.archives.archive_bundles import (
    MOST_REVISIONS,
    BundledRevision,
    deflated,
    expanded,
    inflated,
    shrunk,
)
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.entries import position_at
from journal_tui.journal.folding import Spot
from journal_tui.journal.merging.keeping import read_note
from journal_tui.journal.merging.state import digest
from journal_tui.journal.merging.versions import Version, covers
from journal_tui.prose.text import clean_text
from journal_tui.prose.words import count_words
from journal_tui.storage import revisions, whole
from journal_tui.story.rows import Chapter, Entry, Shelf

_OF_MERGES = (revisions.BEFORE_A_MERGE, revisions.AS_RECEIVED)
"""Each device makes its own."""


class _History(Struct):
    chapter: str
    revisions: Annotated[list[BundledRevision], Meta(max_length=MOST_REVISIONS)]
    trash: list[str]
    version: Version
    """Its sender's. Until the story has come that far, a revision's new words would seem deleted."""


class Marked(NamedTuple):
    chapter: str
    marks: set[str]


def unsent(campaign: Campaign, there: set[str]) -> Iterator[tuple[Chapter, bool]]:
    """The chapters that have some whose marks aren't `there`, and whether any is more than routine."""
    pressing: dict[int, bool] = {}
    for chapter, uid, made, reason in revisions.throughout(campaign.read):
        if reason not in _OF_MERGES and _mark(uid, made) not in there:
            pressing[chapter] = pressing.get(chapter) or not revisions.is_routine(reason)
    for passage in campaign.read.entries_of_kind("prose", Shelf.TRASH):
        if _mark(campaign.chapter(passage.chapter).uid, passage.body) not in there:
            pressing[passage.chapter] = True
    return ((campaign.chapter(chapter), soon) for chapter, soon in pressing.items())


def written(campaign: Campaign, chapter: Chapter, elsewhere: set[str]) -> tuple[bytes, set[str]]:
    """The file, without what is in others, and its marks."""
    read, uid = campaign.read, chapter.uid
    with campaign.store.reading():
        made = {each.made for each in revisions.listed(read, chapter.id) if each.reason not in _OF_MERGES}
        made = {each for each in made if _mark(uid, each) not in elsewhere}
        kept = shrunk(each for each in revisions.with_text(read, chapter.id) if each.made in made)
        trash = [
            each.body for each in revisions.shelved_passages(read, chapter.id) if each.shelf == Shelf.TRASH
        ]
    history = _History(
        uid, kept, [text for text in trash if _mark(uid, text) not in elsewhere], read_note(campaign).version
    )
    # One that is damaged counts as sent, or it would be tried at every sync.
    return deflated(msgspec.json.encode(history)), _marks(uid, made, history.trash)


def take(campaign: Campaign, data: bytes, seen: set[str]) -> Marked | None:
    """What was `seen` before stays out, since it may have been thinned or deleted for good."""
    try:
        history = msgspec.json.decode(inflated(data), type=_History)
        with campaign.edit() as edit:
            read, uid = campaign.read, history.chapter
            chapter = whole.chapter_with(read, uid)
            if chapter is None or not covers(read_note(campaign).version, history.version):
                return None
            here = {each.made for each in revisions.listed(read, chapter.id)}
            new = {each.made for each in history.revisions if _mark(uid, each.made) not in seen} - here
            if new and chapter.shelf != Shelf.GONE:
                revisions.add(
                    read, chapter.id, (each for each in expanded(history.revisions) if each.made in new)
                )
            texts = [
                entry.body for entry in whole.entries(read, chapter.id, "prose") if entry.shelf != Shelf.GONE
            ]
            for text in map(clean_text, history.trash if chapter.shelf != Shelf.GONE else ()):
                if _mark(uid, text) not in seen and not any(text.strip() in each for each in texts):
                    position, words = position_at(edit, Spot(chapter.id)), count_words(text)
                    passage = Entry(
                        chapter=chapter.id, position=position, kind="prose", body=text, words=words
                    )
                    edit.insert(msgspec.structs.replace(passage, shelf=Shelf.TRASH))
    except (ValueError, msgspec.DecodeError, Refusal):
        return None
    return Marked(uid, _marks(uid, (each.made for each in history.revisions), history.trash))


def _marks(chapter: str, times: Iterable[float], texts: Iterable[str]) -> set[str]:
    return {_mark(chapter, made) for made in times} | {_mark(chapter, text) for text in texts}


def _mark(chapter: str, made_or_text: float | str) -> str:
    return digest([chapter, made_or_text.strip() if isinstance(made_or_text, str) else made_or_text], 8)
