"""Writes out, as Markdown, whatever can still be read in a damaged journal."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import msgspec

from journal_tui.errors import Refusal
from journal_tui.files import safe_file_name, write_atomically
from journal_tui.journal.exports.export_options import BOOK_SETTINGS
from journal_tui.journal.names import numbered
from journal_tui.journal.rewording import REWORDING
from journal_tui.prose.text import clean_text
from journal_tui.prose.words import count_words
from journal_tui.storage.models import CampaignModel, ChapterModel, EntryModel, PersonModel, SettingModel
from journal_tui.storage.salvage import Found, Wreck
from journal_tui.story.records import fill_mentions
from journal_tui.story.rows import Shelf, decode_record
from journal_tui.story.tree import ChapterTree, Link


def salvage(journal: Path, folder: Path) -> dict[Path, int]:
    """A new file for each campaign, and the words of prose in it."""
    wreck = Wreck(journal)
    campaigns, chapters = wreck.rows(CampaignModel), wreck.rows(ChapterModel)
    people, settings = (list(wreck.rows(model).values()) for model in (PersonModel, SettingModel))
    names = {person["uid"]: person["name"] for person in people}
    entries: dict[int, dict[int, list[Found]]] = defaultdict(lambda: defaultdict(list))
    for key, row in chapters.items():
        if row["shelf"] != Shelf.GONE and _plan(row):
            entries[row["campaign"]][key] = []
    for entry in sorted(wreck.rows(EntryModel).values(), key=lambda entry: entry["position"]):
        if entry["shelf"] == Shelf.LIVE:
            entries[entry["campaign"]][entry["chapter"]].append(entry)
    if not entries:
        raise Refusal(f"No text could be found in {journal}.")
    written = {}
    for campaign, by_chapter in entries.items():
        name = campaigns.get(campaign, {}).get("name", f"Campaign {campaign}")
        parts, words = [f"# {name}"], 0
        for chapter in _in_order(chapters, by_chapter):
            row = chapters.get(chapter, {"title": f"Chapter {chapter}", "shelf": Shelf.LIVE})
            title = f"Notes on {row['title']}" if row.get("about") else row["title"]
            parts.append(f"## {title}{' (deleted)' if row['shelf'] else ''}")
            parts += _plan(row)
            parts += [_text(entry, names) for entry in by_chapter[chapter]]
            words += sum(count_words(each["body"]) for each in by_chapter[chapter] if each["kind"] == "prose")
        parts += _notes([person for person in people if person["campaign"] == campaign])
        parts += _worded_settings([setting for setting in settings if setting["campaign"] == campaign])
        stem = numbered(safe_file_name(name), lambda stem: (folder / f"{stem}.md").exists())
        path = folder / f"{stem}.md"
        write_atomically(path, clean_text("\n\n".join(parts) + "\n").encode(), private=True)
        written[path] = words
    return written


def _in_order(chapters: dict[int, Found], wanted: dict[int, list[Found]]) -> list[int]:
    story = {key: row for key, row in chapters.items() if row.get("kind") != "page"}
    tree = ChapterTree(Link(key, row["parent"], row["rank"], 0, None) for key, row in story.items())
    known = [chapter for chapter, _ in tree.walk() if chapter in wanted]
    return known + sorted(set(wanted) - set(known))


def _text(entry: Found, names: dict[str, str]) -> str:
    if entry["kind"] == "prose":
        return str(entry["body"])
    try:
        lines = [line.text for line in decode_record(entry["body"]).lines if line.role != "prompt"]
    except msgspec.DecodeError:
        lines = ["A card that could not be read"]
    return "\n".join(f"> {fill_mentions(line, lambda who: names.get(who, 'someone'))}" for line in lines)


def _plan(chapter: Found) -> list[str]:
    labels = {"part": "Part: ", "synopsis": "Synopsis: ", "beats": "", "notes": ""}
    return [label + chapter[field] for field, label in labels.items() if chapter.get(field)]


def _notes(people: list[Found]) -> Iterator[str]:
    for person in people:
        facts = _json(person["facts"])
        notes = [f"{label}: {text}" for label, text in facts.items()] if isinstance(facts, dict) else []
        notes += [person[field] for field in ("notes", "secrets") if person.get(field)]
        if notes:
            yield from (f"## Notes on {person['name']}", *notes)


def _worded_settings(settings: list[Found]) -> Iterator[str]:
    """A book's dedication and the like, and moves' rules in the writer's own words."""
    for setting in settings:
        key = setting["key"]
        if not setting["shelf"] and (key in BOOK_SETTINGS.values() or key.startswith(REWORDING)):
            value = _json(setting["value"])
            yield from (f"## {key}", str(value.get("own") if isinstance(value, dict) else value))


def _json(text: str) -> object:
    """If it is damaged, the text as it stands."""
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError:
        return text
