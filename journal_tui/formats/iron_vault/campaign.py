"""An Iron Vault campaign folder: its cast, where play stands, and which of its notes are the story."""

import re
from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from journal_tui.formats.iron_vault.characters import asset_entries, asset_text, read_sheet
from journal_tui.formats.iron_vault.folders import is_skipped, path_of
from journal_tui.formats.iron_vault.notes import KIND, link_target, split_note, without_links, without_widgets
from journal_tui.formats.iron_vault.playsets import Playset, playset_of, read_playset
from journal_tui.formats.iron_vault.scores import FULL_TRACK, RANKS, boxes_text
from journal_tui.formats.iron_vault.story import as_page
from journal_tui.formats.reading.ordering import natural_key
from journal_tui.prose.phrases import listed
from journal_tui.prose.text import clean_line
from journal_tui.rules.plugins.datasworn.book import SYSTEM
from journal_tui.rules.plugins.datasworn.links import canonical
from journal_tui.rules.plugins.datasworn.system import DataswornSystem
from journal_tui.rules.toolkit.fields import CLOCKS, TRACKS, progress_key
from journal_tui.story.changes import Add, Put, as_number
from journal_tui.story.records import Line, Record, Request
from journal_tui.story.rows import Person, PersonKind, new_uid
from journal_tui.story.world import GAME

_PLAYED = re.compile(r"^[> ]*```(?:iron-vault-)?mechanics|`iv-[a-z-]+:", re.MULTILINE)
_JOURNAL_FOLDER = re.compile(r"journals?|sessions?|chapters?|story|logs?")
_FOLDER_KINDS: dict[PersonKind, str] = {
    "npc": r"npc|character|people|person|connection|creature|foe",
    "faction": r"faction",
    "place": r"location|place|settlement|planet|sector|site|island|derelict",
}
_RULESETS = ("sundered_isles", "delve", "starforged", "classic")
_TRACK_KINDS = {
    "fight": "combat",
    "foe": "combat",
    "quest": "vow",
    "site": "delve",
    "scene": "scene challenge",
}


@dataclass
class VaultCampaign:
    name: str = ""
    playset: Playset = field(default_factory=Playset)
    """What it is played with, as far as its files tell."""
    people: list[Person] = field(default_factory=list)
    """The characters, then a page for each note."""
    texts: dict[str, str] = field(default_factory=dict)
    """What is written on each one's page, by uid."""
    origins: dict[str, PurePosixPath] = field(default_factory=dict)
    """The path of each one's note, by uid."""
    lore: list[str] = field(default_factory=list)
    """The paths of the notes that are about no character, place or faction. They are among the things."""
    opening: Record | None = None
    """Puts the tracks and clocks that are still running in place, at their present values."""
    journals: list[str] = field(default_factory=list)
    """The paths of the story's pages, in reading order."""
    skipped: list[str] = field(default_factory=list)
    """Templates, homebrew and files that aren't notes."""
    warnings: list[str] = field(default_factory=list)


class _Note(NamedTuple):
    path: PurePosixPath
    kind: str
    facts: dict[str, Any]
    body: str

    @property
    def name(self) -> str:
        given = self.facts.get("name")
        return clean_line(without_links(str(given) if isinstance(given, str | int) else "")) or self.path.stem

    @property
    def known_as(self) -> tuple[str, str]:
        return self.path.stem.casefold(), self.name.casefold()

    @property
    def owner(self) -> str:
        """The character whom a track names."""
        return link_target(_text(self.facts.get("character")))

    @property
    def finished(self) -> bool:
        return self.facts.get("complete") is True or "complete" in _tags(self.facts)


def is_vault(files: Mapping[str, str]) -> bool:
    """Whether any note is one of the plugin's campaigns or characters."""
    return any(re.search(rf"(?m)^{KIND}: *['\"]?(?:campaign|character)", text) for text in files.values())


def read_campaign(
    files: Mapping[str, str], pack: dict[str, Any] | None, shared: Container[str] = ()
) -> VaultCampaign:
    """`files` holds each note's text by its relative path. Those `shared` by campaigns are only pages.

    Without an action-roll pack, a sheet is kept as facts on its page and tracks become the toolkit's.
    """
    campaign = VaultCampaign()
    notes = _read_notes(files, shared, campaign)
    game = DataswornSystem(pack) if pack and pack.get("system") == SYSTEM else None
    campaign.playset = _playset(notes)
    campaign.name = next((note.name for note in notes if note.kind == "campaign"), "")
    running = _running(notes, campaign)
    fights = [note for note in running if _track_kind(note) == "combat"]
    characters: dict[str, str] = {}
    for note in (note for note in notes if note.kind == "character"):
        facts = dict(note.facts)
        sheet, unknown = (
            read_sheet(game, facts, any(_is_in(each, note) for each in fights)) if game else ({}, [])
        )
        if assets := unknown if game else asset_entries(facts):
            facts["assets"] = list(map(asset_text, assets))
        campaign.warnings += [
            f"These rules lack an asset of {note.name}: {asset['id']}." for asset in unknown
        ]
        who = _add_page(campaign, note._replace(facts=facts), "pc", sheet)
        characters |= dict.fromkeys(note.known_as, who)
    for note in notes:
        if note.kind not in ("character", "journal") and (note not in running or without_widgets(note.body)):
            _add_page(campaign, note, _page_kind(note), {})
    if running:
        campaign.opening = _opening(running, characters, game is not None)
    return campaign


def _running(notes: list[_Note], campaign: VaultCampaign) -> list[_Note]:
    """The tracks and clocks to go on with. One that is somebody else's must not land on our sheet."""
    heroes = [note for note in notes if note.kind == "character"]
    unfinished = [note for note in notes if note.kind in ("progress", "clock") and not note.finished]
    running = [note for note in unfinished if not heroes or any(_is_in(note, hero) for hero in heroes)]
    if strangers := Counter(note.owner for note in unfinished if note not in running):
        whose = listed([f"{name} ({count})" for name, count in strangers.items()])
        campaign.warnings.append(
            f"These tracks are only pages, as their owners aren't in this campaign: {whose}."
        )
    tracks = [note for note in running if note.kind == "progress"]
    if len(heroes) > 1 and (unowned := [f"“{note.name}”" for note in tracks if not note.owner]):
        campaign.warnings.append(
            f"No character is named in {listed(unowned)}, so {heroes[0].name} was guessed."
        )
    if unranked := [f"“{note.name}”" for note in tracks if not _rank(note, "")]:
        campaign.warnings.append(f"No rank can be read in {listed(unranked)}, so dangerous was guessed.")
    return running


def _is_in(track: _Note, hero: _Note) -> bool:
    return not track.owner or track.owner.casefold() in hero.known_as


def _read_notes(files: Mapping[str, str], shared: Container[str], campaign: VaultCampaign) -> list[_Note]:
    notes = []
    for given in sorted(files, key=natural_key):
        path = path_of(given)
        folders = [part.casefold() for part in path.parts[:-1]]
        if (
            path.suffix.casefold() != ".md"
            or is_skipped(path)
            or "\nexcalidraw-plugin:" in files[given][:200]
        ):
            campaign.skipped.append(given)
            continue
        facts, body = split_note(files[given])
        kind = _text(facts.pop(KIND, ""))
        if kind in ("progress", "clock"):  # whose keys the plugin reads in any letter case
            facts = {key.casefold(): value for key, value in facts.items()}
        if not kind and KIND in body[:2000] and body.lstrip().startswith("---"):
            campaign.warnings.append(f"The properties of {given} can't be read, so it is kept as text.")
        in_journal = any(map(_JOURNAL_FOLDER.fullmatch, folders))
        if given in shared:
            kind = ""
            campaign.lore += [] if _folder_kind(path) else [given]
        elif not kind and (in_journal or (_PLAYED.search(body) and not _folder_kind(path))):
            kind = "journal"
            campaign.journals.append(given)
        elif not kind and not _folder_kind(path):
            campaign.lore.append(given)
        notes.append(_Note(path, kind, facts, body))
    return notes


def _playset(notes: list[_Note]) -> Playset:
    """The campaign's own note says; failing that, its assets and moves do."""
    stated = Playset()
    for note in notes:
        settings = note.facts.get("ironvault") if note.kind == "campaign" else None
        if isinstance(settings, dict) and isinstance(playset := settings.get("playset"), dict):
            stated = read_playset(_text(playset.get("key")), _texts(playset.get("lines")))
    if set(stated.whole) & set(_RULESETS):
        return stated
    ids = [canonical(asset["id"]) for note in notes for asset in asset_entries(note.facts)]
    packages = Counter(given.partition(":")[2].partition("/")[0] for given in ids)
    packages.update(name for note in notes for name in re.findall(r"\bmove:(\w+)\\?/", note.body))
    if any("Quests_Progress" in note.facts for note in notes):
        packages["starforged"] += 1
    used = [known for known in _RULESETS if known in packages] or [*stated.whole, *packages]
    return playset_of([*used[:1], *stated.whole])


def _add_page(campaign: VaultCampaign, note: _Note, kind: PersonKind, sheet: dict[str, Any]) -> str:
    taken = {person.name.casefold() for person in campaign.people}
    names = [note.name, f"{note.name} ({note.path.parent.name or 'note'})", f"{note.name} ({len(taken) + 1})"]
    facts = {key: without_links(_text(value)) for key, value in note.facts.items()}
    aliases = (*_texts(note.facts.get("aliases")), facts.get("callsign", ""), note.path.stem)
    name = next(name for name in names if name.casefold() not in taken)
    description = facts.get("description", "")
    placed = ("name", "aliases", "tags", "pronouns", "description", "ironvault")
    person = Person(
        name=name,
        kind=kind,
        sheet=sheet,
        aliases=tuple(
            dict.fromkeys(
                a for a in map(clean_line, aliases) if a and a.casefold() not in (*taken, name.casefold())
            )
        ),
        pronouns=facts.get("pronouns", ""),
        tags=tuple(_tags(note.facts)),
        facts={key: value for key, value in facts.items() if value and key not in placed},
    )
    campaign.people.append(person)
    campaign.origins[person.uid] = note.path
    campaign.texts[person.uid] = "\n\n".join(
        filter(None, (description.strip(), as_page(without_widgets(note.body))))
    )
    return person.uid


def _opening(notes: list[_Note], characters: dict[str, str], ranked: bool) -> Record:
    title = Line("Tracks and clocks from Iron Vault", role="title")
    record = Record(Request("imported"), [title], people=[*dict.fromkeys(characters.values())], fixed=True)
    for note in notes:
        filled, item_id = max(as_number(note.facts.get("progress")), 0), new_uid()[:12]
        owner = characters.get(note.owner.casefold())
        owner = owner or next(iter(characters.values()), None)
        if note.kind == "progress" and ranked and owner:
            kind, rank, boxes = _track_kind(note), _rank(note), boxes_text(min(filled, FULL_TRACK))
            track = {"id": item_id, "name": note.name, "kind": kind, "rank": rank, "bonded": False}
            record.changes += [
                Put(owner, "progress", track),
                Add(owner, f"ticks.{item_id}", filled, 0, FULL_TRACK),
            ]
            record.lines.append(Line(f"{kind.capitalize()}: {note.name} ({rank}, {boxes})"))
            continue
        clock = note.kind == "clock"
        size, filled = (
            (max(as_number(note.facts.get("segments")) or 6, 2), filled) if clock else (10, filled // 4)
        )
        item = {"id": item_id, "name": note.name, "size": size, "who": owner}
        record.changes += [
            Put(GAME, CLOCKS if clock else TRACKS, item),
            Add(GAME, progress_key(item), filled, 0, size),
        ]
        about = "Clock" if clock else f"{_rank(note).capitalize()} {_track_kind(note)}"
        record.lines.append(Line(f"{about}: {note.name} ({min(filled, size)}/{size})"))
    return record


def _track_kind(note: _Note) -> str:
    kind = clean_line(_text(note.facts.get("track-type") or note.facts.get("tracktype"))).casefold()
    return _TRACK_KINDS.get(kind, kind or "track")


def _rank(note: _Note, usual: str = "dangerous") -> str:
    by_number = {str(number): rank for number, rank in enumerate(RANKS, 1)}
    rank = _text(note.facts.get("rank") or note.facts.get("difficulty")).strip().casefold()
    return rank if rank in RANKS else by_number.get(rank, usual)


def _page_kind(note: _Note) -> PersonKind:
    return "thing" if note.kind else _folder_kind(note.path) or "thing"


def _folder_kind(path: PurePosixPath) -> PersonKind | None:
    for folder in reversed(path.parts[:-1]):
        for kind, words in _FOLDER_KINDS.items():
            if re.search(rf"\b(?:{words})s?\b", folder.casefold()):
                return kind
    return None


def _tags(facts: Mapping[str, Any]) -> list[str]:
    return [clean_line(tag).removeprefix("#") for tag in _texts(facts.get("tags"))]


def _texts(value: object, depth: int = 0) -> list[str]:
    """The plain values in a property. It looks only so deep, as YAML can make a list hold itself."""
    if isinstance(value, dict) and depth < 2:
        return [f"{key}: {', '.join(_texts(inner, depth + 1))}" for key, inner in value.items()]
    if isinstance(value, list) and depth < 2:
        return [text for inner in value for text in _texts(inner, depth + 1)]
    return [] if value is None or isinstance(value, dict | list) else [str(value)]


def _text(value: object) -> str:
    return ", ".join(_texts(value))
