"""Text files from a place's inbox, kept as notes until they are filed into a chapter.

A note is named for its text, and never changes, so devices that take or file the same one agree.
The files themselves are left alone.
"""

from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from journal_tui.errors import Refusal
from journal_tui.journal import entries
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.folding import Spot
from journal_tui.journal.names import same_name
from journal_tui.journal.syncing.jottings import jot, recall
from journal_tui.prose.text import clean_line, clean_text
from journal_tui.story.rows import FILED_NOTE, NOTE, Entry

if TYPE_CHECKING:
    from journal_tui.storage.places.place import Listed, Place

LARGEST_NOTE = 1_000_000

_TEXT_FILES = ("", ".txt", ".text", ".md", ".markdown")


class Note(NamedTuple):
    key: str
    title: str
    text: str


def collect(
    campaign: Campaign, place: "Place", files: "Mapping[str, Listed]", folder: Path, remarks: list[str]
) -> int:
    """Returns how many are new. Those in a folder that has another campaign's name are left to that one."""
    from journal_tui.storage.places.place import INBOX

    memory = folder / f"inbox-{campaign.row.uid}.json"
    known, keys, new = recall(memory, dict[str, str]) or {}, {}, {}
    for path in sorted(files, key=lambda path: (len(path), path)):
        top, *folders, name = path.split("/")
        if top.casefold() != INBOX or any(part.startswith((".", "~")) for part in (*folders, name)):
            continue
        if folders and not same_name(folders[0], campaign.name):
            continue
        state = f"{files[path].stamp} {_printable(path)}"
        if state in known and campaign.read.setting(NOTE + known[state]):
            keys[state] = known[state]
            continue
        try:
            text = _text_of(place, path, files[path].size)
        except Refusal as refusal:
            remarks.append(f"Left in the inbox: {refusal}")
            continue
        key = keys[state] = sha256(text.encode()).hexdigest()[:32]
        if text.strip() and key not in new and campaign.read.setting(NOTE + key) is None:
            new[key] = {"title": _printable(PurePosixPath(name).stem), "text": text}
    if new:
        with campaign.edit():
            for key, note in new.items():
                campaign.set_setting(NOTE + key, note)
    if keys != known:
        jot(memory, keys)
    return len(new)


def waiting(campaign: Campaign) -> list[Note]:
    """A file that has grown, as when it was half copied, shows only what hasn't been filed yet."""
    keys = set(campaign.settings)
    notes = [
        Note(key.removeprefix(NOTE), str(note.get("title", "")), str(note.get("text", "")))
        for key in sorted(keys)
        if key.startswith(NOTE) and isinstance(note := campaign.settings.get(key), dict)
    ]
    found = []
    for note in notes:
        if FILED_NOTE + note.key in keys:
            continue
        versions = [other for other in notes if other.title == note.title and other != note]
        if not any(other.text.startswith(note.text) for other in versions):
            filed = [
                len(o.text) for o in versions if FILED_NOTE + o.key in keys and note.text.startswith(o.text)
            ]
            found.append(note._replace(text=note.text[max(filed, default=0) :].strip()))
    return sorted((note for note in found if note.text), key=lambda note: (note.title, note.key))


def file(campaign: Campaign, note: Note, spot: Spot) -> Entry:
    with campaign.edit(f"filing the note “{note.title}”", spot.chapter) as edit:
        _strike_off(campaign, note)
        edit.claim(passage := entries.add_prose(edit, spot, note.text))
    return passage


def discard(campaign: Campaign, note: Note) -> None:
    with campaign.edit(f"discarding the note “{note.title}”"):
        _strike_off(campaign, note)


def _strike_off(campaign: Campaign, note: Note) -> None:
    if FILED_NOTE + note.key in campaign.settings:
        raise Refusal("That note has been filed already.")
    campaign.set_setting(FILED_NOTE + note.key, True)


def _text_of(place: "Place", path: str, size: int) -> str:
    from journal_tui.decoding import decode_text

    name = _printable(path)
    if PurePosixPath(path).suffix.lower() not in _TEXT_FILES:
        raise Refusal(f"“{name}” is not a text file.")
    if size > LARGEST_NOTE:
        raise Refusal(f"“{name}” is too large for a note: the limit is {LARGEST_NOTE // 10**6} MB.")
    return clean_text(decode_text(place.read(path, LARGEST_NOTE), name).text).strip("\n")


def _printable(name: str) -> str:
    return clean_line(name.encode(errors="replace").decode())
