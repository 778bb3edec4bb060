"""The archive file: see docs/archive.md."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from itertools import groupby
from operator import itemgetter
from typing import Annotated, Any, Literal, NamedTuple, NotRequired, TypedDict

import msgspec
from fractional_indexing import FIError, validate_order_key
from msgspec import Meta

from journal_tui.decoding import decode_text, json_flaw
from journal_tui.errors import Refusal
from journal_tui.journal.archives.archive_bundles import (
    Bundle,
    BundledRevision,
    compressed,
    shrunk,
    uncompressed,
)
from journal_tui.journal.campaign import PACK
from journal_tui.journal.merging.archive_history import ArchivedRow, ArchivedRows, RowFields, Tables, in_order
from journal_tui.journal.refereeing.referee import Referee
from journal_tui.storage.revisions import Kept
from journal_tui.story.records import Record
from journal_tui.story.rows import LOCAL, EntryKind, PersonKind

FORMAT = "journal-tui archive"
VERSION = 2
KINDS = ("bookmarks", "settings", "people", "chapters", "entries", "tallies")
CURRENT = "current"

_Uid = Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")]
_Count = Annotated[int, Meta(ge=-(2**40), le=2**40)]
_History = Annotated[str, Meta(pattern=r"^[1-9][0-9]{0,8}-[0-9a-f]{12}( [1-9][0-9]{0,8}-[0-9a-f]{12})*\Z")]
_Name = Annotated[str, Meta(min_length=1)]


class _Versioned(TypedDict):
    history: NotRequired[_History]


class _Shelved(_Versioned):
    shelf: Literal["live", "trash", "gone"]


class _Bookmark(_Versioned):
    chapter: _Uid | None


class _Setting(_Shelved):
    value: Any


class _Person(_Shelved):
    name: _Name
    kind: PersonKind
    order: _Count
    sheet: dict[str, Any]
    retired: bool
    aliases: list[str]
    pronouns: str
    notes: NotRequired[str]
    """In version 1."""
    secrets: str
    tags: list[str]
    facts: dict[str, str]


class _Chapter(_Shelved):
    title: _Name
    parent: _Uid | None
    rank: _Count
    pov: list[str]
    status: str
    synopsis: str
    as_of: _Uid | None
    meta: dict[str, Any]
    kind: NotRequired[Literal["chapter", "page"]]
    about: NotRequired[str]
    part: NotRequired[str]
    fork: NotRequired[str]
    notes: NotRequired[str]
    beats: NotRequired[str]
    tags: NotRequired[list[str]]
    planned: NotRequired[bool]
    pov_follows: NotRequired[bool]


class _Entry(_Shelved):
    chapter: _Uid
    position: Annotated[str, Meta(pattern=r"^[0-9A-Za-z]+\Z")]
    kind: EntryKind
    body: list[str] | dict[str, Any]
    writer: NotRequired[str]
    origin: NotRequired[str]


class _Tally(_Versioned):
    words: _Count


class _Passage(TypedDict):
    entry: str
    body: list[str]


class _WholeRevision(TypedDict):
    chapter: _Uid
    made: Annotated[float, Meta(ge=0, le=1e11)]
    reason: str
    words: _Count
    passages: list[_Passage]


class _File(TypedDict):
    name: str
    uid: _Uid
    bookmarks: dict[Literal["current"], _Bookmark]
    settings: dict[str, _Setting]
    people: dict[_Uid, _Person]
    chapters: dict[_Uid, _Chapter]
    entries: dict[_Uid, _Entry]
    tallies: dict[str, _Tally]
    revisions: NotRequired[list[_WholeRevision]]
    """In version 1."""
    bundles: NotRequired[dict[_Uid, bytes]]
    pictures: NotRequired[list[bytes]]
    replica: NotRequired[bytes]


class Archive(NamedTuple):
    name: str
    uid: str
    state: Tables
    revisions: dict[str, list[BundledRevision]]
    """By chapter, oldest first."""
    pictures: Sequence[bytes] = ()
    replica: bytes = b""


def children_of(chapters: ArchivedRows) -> dict[str | None, list[str]]:
    """On every shelf, the one that continues the line first."""
    children: dict[str | None, list[str]] = {}
    story = (uid for uid, item in chapters.items() if item.fields.get("kind") != "page")
    for uid in sorted(story, key=lambda uid: (chapters[uid].fields["rank"], uid)):
        children.setdefault(chapters[uid].fields["parent"], []).append(uid)
    return children


def reachable(chapters: ArchivedRows) -> list[str]:
    """In reading order, each line before its branches."""
    children = children_of(chapters)
    found, waiting = [], children.get(None, [])[::-1]
    while waiting:
        found.append(waiting.pop())
        waiting += children.get(found[-1], [])[::-1]
    return found


def write_archive(archive: Archive) -> bytes:
    """In reading order, so that two archives of one campaign are easy to compare."""
    state = archive.state
    chapters = dict.fromkeys([*reachable(state["chapters"]), *sorted(state["chapters"])])
    places = {uid: place for place, uid in enumerate(chapters)}
    people, entries = state["people"], state["entries"]
    orders = {
        "people": sorted(people, key=lambda uid: (people[uid].fields["order"], uid)),
        "chapters": list(chapters),
        "entries": sorted(
            entries,
            key=lambda uid: (places[entries[uid].fields["chapter"]], entries[uid].fields["position"], uid),
        ),
    }
    document: RowFields = {"format": FORMAT, "version": VERSION, "name": archive.name, "uid": archive.uid}
    for kind in KINDS:
        items = state[kind]
        document[kind] = {key: items[key].fields for key in orders.get(kind) or sorted(items)}
    bundles = {uid: Bundle(revisions=archive.revisions.get(uid, [])) for uid in chapters}
    for uid in [uid for uid, row in document["entries"].items() if row["kind"] != "prose"]:
        card = document["entries"].pop(uid)
        bundles[card["chapter"]].cards[uid] = card
    document["bundles"] = {uid: compressed(each) for uid, each in bundles.items() if each != Bundle()}
    document |= {"pictures": archive.pictures, "replica": archive.replica}
    return msgspec.json.format(msgspec.json.encode(document), indent=2) + b"\n"


def read_archive(data: bytes) -> Archive:
    document = _parsed(data)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise _foreign()
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise Refusal("This archive was made by a newer version of journal-tui; upgrade to import it.")
    if version not in (1, VERSION):
        raise _damaged("it has no version")
    try:
        file: Any = msgspec.convert(document, _File)
        revisions = _from_whole_revisions(file.get("revisions", []))
        for chapter, packed in file.get("bundles", {}).items():
            bundle = uncompressed(packed)
            file["entries"] |= msgspec.convert(bundle.cards, dict[_Uid, _Entry])
            revisions |= {chapter: bundle.revisions} if bundle.revisions else {}
        state = {kind: {key: _item(row) for key, row in file[kind].items()} for kind in KINDS}
        state["settings"] = {k: item for k, item in state["settings"].items() if not k.startswith(LOCAL)}
        archive = Archive(
            file["name"], file["uid"], state, revisions, file.get("pictures", ()), file.get("replica", b"")
        )
        _check(archive)
    except (msgspec.DecodeError, ValueError, FIError, RecursionError) as flaw:
        raise _damaged(str(flaw)[:200].rstrip(".")) from None
    return archive


def _parsed(data: bytes) -> Any:
    with suppress(ValueError, msgspec.DecodeError, RecursionError):
        return msgspec.json.decode(data)
    text = decode_text(data, "The archive").text
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError):
        if "\n<<<<<<< " in text:
            raise Refusal("This archive has git's conflict marks in it; import each side's file.") from None
        raise (_damaged(json_flaw(text)) if FORMAT in text[:200] else _foreign()) from None


def _from_whole_revisions(whole: list[_WholeRevision]) -> dict[str, list[BundledRevision]]:
    def kept(each: _WholeRevision) -> Kept:
        passages = [(passage["entry"], "\n".join(passage["body"])) for passage in each["passages"]]
        return Kept(each["made"], each["reason"], each["words"], passages)

    by_chapter = groupby(sorted(whole, key=itemgetter("chapter", "made")), itemgetter("chapter"))
    return {chapter: shrunk(map(kept, group)) for chapter, group in by_chapter}


def _item(row: RowFields) -> ArchivedRow:
    history = in_order(row.pop("history", "").split())
    return ArchivedRow(row, history)


def _check(archive: Archive) -> None:
    state = archive.state
    rows = [item.fields for kind in ("bookmarks", "chapters", "entries") for item in state[kind].values()]
    named = {row.get(key) for row in rows for key in ("chapter", "parent", "as_of")}
    if (named | archive.revisions.keys()) - {None, *state["chapters"]}:
        raise _damaged("a chapter is missing from it")
    pages = {uid for uid, item in state["chapters"].items() if item.fields.get("kind") == "page"}
    if pages & {row.get(key) for row in rows for key in ("parent", "as_of")}:
        raise _damaged("a chapter follows a page of the notebook")
    if not any(item.live for uid, item in state["chapters"].items() if uid not in pages):
        raise _damaged("it has no chapters")
    for entry, _ in state["entries"].values():
        validate_order_key(entry["position"])
        msgspec.convert(entry["body"], list[str] if entry["kind"] == "prose" else Record)
    if any(str(date.fromisoformat(day)) != day for day in state["tallies"]):
        raise _damaged("a day isn't written like 2030-01-31")
    pack = state["settings"].get(PACK, ArchivedRow({"shelf": "gone"}))
    if not (pack.live and isinstance(rules := pack.fields["value"], dict) and type(rules.get("id")) is str):
        raise _damaged("it has no rules")
    Referee(rules)


def _damaged(why: str) -> Refusal:
    return Refusal(f"This archive is damaged: {why}.")


def _foreign() -> Refusal:
    return Refusal(
        "This JSON file is not a campaign archive; rules and tables have `rules add` and `table add`."
    )
