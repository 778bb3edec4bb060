"""What a journal holds: campaigns, chapters, entries and people."""

import os
from enum import IntEnum
from typing import Any, Literal

import msgspec
from msgspec import Struct

from journal_tui.story.changes import Fields
from journal_tui.story.records import Effects, Record

_decode_record = msgspec.json.Decoder(Record).decode
decode_effects = msgspec.json.Decoder(Effects).decode


def new_uid() -> str:
    """A random (version 4) UUID as 32 hex digits, without the start-up cost of the uuid module."""
    raw = bytearray(os.urandom(16))
    raw[6], raw[8] = raw[6] & 0x0F | 0x40, raw[8] & 0x3F | 0x80
    return raw.hex()


class Shelf(IntEnum):
    """Rows are set aside, not deleted, so that undo and the trash can bring them back."""

    LIVE = 0
    TRASH = 1
    GONE = 2
    """Undone, or merged into another row."""


class Row(Struct, frozen=True, kw_only=True):
    id: int = 0
    uid: str = msgspec.field(default_factory=new_uid)
    """The same in every copy of the campaign, unlike `id`."""
    shelf: Shelf = Shelf.LIVE
    version: int = 0
    """The campaign's clock when this row was last written."""


class CampaignRow(Row, frozen=True, kw_only=True):
    name: str
    rules: str
    chapter: int | None = None
    """The one last added or worked on."""
    opened: float = 0.0
    play_version: int = 0
    """The clock when anything that a fold depends on last changed."""


class Chapter(Row, frozen=True, kw_only=True):
    title: str
    parent: int | None = None
    rank: int = 0
    """Among a chapter's children, the lowest rank continues the line and the others are branches."""
    pov: tuple[str, ...] = ()
    """As the writer has set them. Most readers want `viewpoints`."""
    status: str = ""
    synopsis: str = ""
    as_of: int | None = None
    """A flashback plays on the sheets at the end of this chapter, and its effects don't flow forward."""
    words: int = 0
    meta: dict[str, Any] = {}
    kind: Literal["chapter", "page"] = "chapter"
    """A page has entries and revisions as a chapter does, but no place in the story."""
    about: str = ""
    """The uid of the person whose page it is, which is its own too."""
    part: str = ""
    """The title of the part that begins here."""
    fork: str = ""
    """For a branch from inside its parent: the uid of the first entry there that it leaves out."""
    notes: str = ""
    beats: str = ""
    """A Markdown checklist."""
    tags: tuple[str, ...] = ()
    planned: bool = False
    """It was made ahead of the writing, so readers don't see it while it is empty."""
    pov_follows: bool = False
    """Its points of view are those who act in it, and not `pov`."""
    acted: str = ""
    """A cache, as `words` is: their uids, with spaces between."""

    @property
    def has_plan(self) -> bool:
        return bool(self.beats or self.notes.strip() or (self.planned and self.synopsis))

    @property
    def viewpoints(self) -> tuple[str, ...]:
        return tuple(self.acted.split()) if self.pov_follows else self.pov


EntryKind = Literal["prose", "record", "open"]


class Entry(Row, frozen=True, kw_only=True):
    chapter: int
    position: str
    kind: EntryKind
    body: str
    """The text of a passage, or a record as JSON."""
    words: int = 0
    writer: str = ""
    """Who made it, in a campaign that is shared."""
    origin: str = ""
    """A tag for the device that it was made on, once another copy may have seen it."""

    @property
    def record(self) -> Record:
        return decode_record(self.body)


PersonKind = Literal["pc", "npc", "place", "faction", "thing"]


class Person(Row, frozen=True, kw_only=True):
    """A member of the cast, which takes in places, factions and things. Records know them by `uid`."""

    name: str
    kind: PersonKind = "npc"
    sheet: Fields = {}
    """Their starting sheet. What has happened to them since is in the records."""
    retired: bool = False
    aliases: tuple[str, ...] = ()
    pronouns: str = ""
    secrets: str = ""
    tags: tuple[str, ...] = ()
    facts: dict[str, str] = {}


class Setting(Row, frozen=True, kw_only=True):
    """Anything else that a campaign keeps, such as its pack, a table or a goal."""

    key: str
    value: str
    """As JSON."""


LOCAL = "local/"
"""Settings whose keys start so belong to one copy of the campaign alone."""
WRITER = "local/writer"
NOTE, FILED_NOTE = "note/", "note-filed/"
"""With its key: a note from the inbox, and that it has been filed."""
FORMER_NAME = "former-name/"
"""With "UID/NAME": what a page or a chapter was called, for links that other copies wrote meanwhile."""
NEWS = "local/news"
CONFLICTS = "local/conflicts"
"""The chapters in which a merge has left a conflict."""


def decode_record(body: str | bytes) -> Record:
    return _decode_record(body)


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()
