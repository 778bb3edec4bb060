"""The cast's pages: what is written on them, and changes to who someone is."""

from collections.abc import Iterable
from typing import Any, Literal

import msgspec

from journal_tui.errors import Refusal
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.cast.recognising import Recogniser, first_name
from journal_tui.journal.folding import Spot
from journal_tui.journal.names import same_name
from journal_tui.journal.play import sheets
from journal_tui.journal.writing import replacing
from journal_tui.prose.phrases import capital
from journal_tui.prose.text import clean_line, clean_text
from journal_tui.rules.interface.arguments import Pairs
from journal_tui.rules.interface.scene import Scene
from journal_tui.rules.interface.state import GameState
from journal_tui.story.changes import Fields
from journal_tui.story.records import Request
from journal_tui.story.rows import Person, Shelf, encode, new_uid
from journal_tui.story.world import World

Writing = Literal["notes", "secrets"]
Renamings = dict[str, list[replacing.Match]]
"""Places in the prose, by what they are to become."""


def distinct(words: Iterable[str], but: str = "") -> tuple[str, ...]:
    """Aliases or tags: tidied, and each once."""
    kept: list[str] = []
    for word in filter(None, map(clean_line, words)):
        if not any(same_name(word, other) for other in (but, *kept)):
            kept.append(word)
    return tuple(kept)


def describe(campaign: Campaign, who: str, **fields: Any) -> Person:
    """Sets any of the kind, aliases, pronouns, tags and facts."""
    with campaign.edit(f"the edit to {campaign.name_of(who)}'s page") as edit:
        person = campaign.cast[who]
        if fields.get("kind", person.kind) != person.kind:
            require_free_to_change(campaign, person)
        return edit.update(person, **fields)


def set_fact(campaign: Campaign, who: str, old_label: str, label: str, value: str) -> Person:
    """Adds, changes or relabels a free field. One with neither label nor value is removed."""
    facts, label, value = campaign.cast[who].facts, clean_line(label), clean_line(value)
    if value and not label:
        raise Refusal("A field needs a label.")
    if label != old_label and label in facts:
        raise Refusal(f"This page has a field called “{label}” already.")
    pairs = [(label, value) if key == old_label else (key, facts[key]) for key in facts] + [(label, value)]
    return describe(campaign, who, facts={key: text for key, text in pairs if key})


def write(campaign: Campaign, who: str, field: Writing, before: str, text: str, patience: float = 2.0) -> str:
    """Stores typing that began from `before`, keeping what another window wrote. Returns what is stored."""
    with campaign.edit(patience=patience) as edit:
        person = campaign.cast[who]
        text = clean_text(text)
        if (stored := getattr(person, field)) != before:
            from journal_tui.journal.merging.three_way import merge_text

            text = merge_text(before, text, stored, (campaign.writer or "this window", "elsewhere"))
        edit.update(person, undoable=False, **{field: text})
    return text


def names_in_prose(campaign: Campaign, who: str, new_name: str) -> Renamings:
    """Where the prose has someone's name or, if that changes too, their first name alone."""
    person, recogniser = campaign.cast[who], Recogniser(campaign.cast.values())
    renamed = msgspec.structs.replace(person, name=new_name)
    becomes = {capital(person.name): capital(new_name)}
    becomes[person.name] = new_name
    if first := first_name(person):
        becomes[first] = first_name(renamed) or new_name
    becomes = {old: new for old, new in becomes.items() if old != new}
    found: Renamings = {}
    for entry in replacing.passages(campaign):
        if any(old in entry.body for old in becomes):
            for start, end, bearer in recogniser.find(entry.body):
                if bearer == who and (new := becomes.get(entry.body[start:end])):
                    found.setdefault(new, []).append(replacing.Match(entry, start, end))
    return found


def rename(campaign: Campaign, who: str, name: str, prose: Renamings, keep_alias: bool = False) -> Person:
    """Records follow by themselves; of the prose, only the given places change. It is one undo."""
    with campaign.edit(f"renaming {campaign.name_of(who)}") as edit:
        person, name = campaign.cast[who], sheets.free_name(campaign, name, who)
        replacing.replace_each(
            campaign, [(match, new) for new, matches in prose.items() for match in matches]
        )
        aliases = distinct([*person.aliases, *[person.name] * keep_alias], but=name)
        return edit.update(person, name=name, aliases=aliases)


def promote(campaign: Campaign, spot: Spot, who: str, given: Pairs) -> Person:
    """Makes an NPC a player character. What has happened to them still applies, to the new sheet."""
    with campaign.edit(f"promoting {campaign.name_of(who)}") as edit:
        person, table = campaign.cast[who], sheets.table_at(campaign, spot)
        if person.kind != "npc":
            raise Refusal(f"Only an NPC can be promoted, and {person.name} isn't one.")
        sheet = person.sheet | campaign.referee.game.new_sheet(table, "pc", given)
        if who not in table.world:
            sheets.bring_in(campaign, spot, who)
        return edit.update(person, kind="pc", sheet=sheet, retired=False)


def retire(campaign: Campaign, who: str, retired: bool = True) -> Person:
    with campaign.edit(f"{'retiring' if retired else 'bringing back'} {campaign.name_of(who)}") as edit:
        return edit.update(campaign.cast[who], retired=retired)


def trash(campaign: Campaign, who: str) -> None:
    """Their records stay, and still show their name."""
    with campaign.edit(f"deleting {campaign.name_of(who)}") as edit:
        require_free_to_change(campaign, campaign.cast[who])
        edit.update(campaign.cast[who], shelf=Shelf.TRASH)


def starting_table(campaign: Campaign, who: str) -> GameState:
    """The world before the first record, with just this person in it."""
    require_free_to_change(campaign, campaign.cast[who])
    world = World(campaign.folding.starts)
    world.enter(who)
    return GameState(world, campaign.cast, campaign.settings)


def edit_start(campaign: Campaign, who: str, given: Pairs) -> Person:
    """Changes the sheet that someone began with. Every later sheet follows, and no card is made."""
    with campaign.edit(f"the edit to {campaign.name_of(who)}'s starting sheet") as edit:
        request = Request(sheets.ADJUST, who, None, dict(given), nonce=new_uid()[:8])
        scene, sheet = Scene(starting_table(campaign, who), request), dict(campaign.cast[who].sheet)
        campaign.referee.game.adjust(scene)
        for person in scene.newcomers:
            edit.insert(person)
        for change in scene.record.changes:
            if change.who == who:
                change.apply(sheet)
        return edit.update(campaign.cast[who], sheet=sheet)


def copy_to(campaign: Campaign, spot: Spot, who: str, target: Campaign) -> Person:
    """The page goes whole. Under the same rules so does the sheet as it is here, less its ties to others."""
    person = campaign.cast[who]
    page = {
        name: getattr(person, name) for name in ("aliases", "pronouns", "notes", "secrets", "tags", "facts")
    }
    with_sheet = target.row.rules == campaign.row.rules and target.referee.game.editable_past
    with target.edit(f"copying in {person.name}") as edit:
        kind = "npc" if person.kind == "pc" else person.kind
        copy = sheets.add_person(target, Spot(target.chapter().id), person.name, kind, **page)
        if with_sheet:
            others = [uid for uid in campaign.cast if uid != who]
            sheet = _without(others, dict(campaign.folding.world(spot).fields(who)))
            own = msgspec.json.decode(encode(sheet).replace(who, copy.uid))
            copy = edit.update(copy, kind=person.kind, sheet=own)
    return copy


def _without(people: list[str], sheet: Fields) -> Fields:
    def clear(value: object) -> bool:
        text = encode(value)
        return not any(who in text for who in people)

    lists = {key: [*filter(clear, value)] for key, value in sheet.items() if isinstance(value, list)}
    return {key: value for key, value in (sheet | lists).items() if clear([key, value])}


def require_free_to_change(campaign: Campaign, person: Person) -> None:
    if person.kind == "pc" and not campaign.referee.game.editable_past and _has_played(campaign, person.uid):
        raise Refusal(f"This game's past is fixed, and {person.name} has played in it.")


def _has_played(campaign: Campaign, who: str) -> bool:
    records = (entry for entry in campaign.read.entries_of_kind("record") if who in entry.body)
    return any(entry.record.changes for entry in records)
