"""The fields that the cast's pages have beyond any page's, and changes to who someone is."""

from typing import Any

import msgspec

from journal_tui.errors import Refusal
from journal_tui.journal import pictures
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.folding import Spot
from journal_tui.journal.notebook import pages
from journal_tui.journal.play import sheets
from journal_tui.prose.text import clean_line
from journal_tui.rules.interface.arguments import Pairs
from journal_tui.rules.interface.scene import Scene
from journal_tui.rules.interface.state import GameState
from journal_tui.story.changes import Fields
from journal_tui.story.records import ADJUST, Request
from journal_tui.story.rows import Person, Shelf, encode, new_uid
from journal_tui.story.world import World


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


def promote(campaign: Campaign, spot: Spot, who: str, given: Pairs) -> Person:
    """Makes an NPC a player character. What has happened to them still applies, to the new sheet."""
    with campaign.edit(f"promoting {campaign.name_of(who)}") as edit:
        person, state = campaign.cast[who], sheets.state_at(campaign, spot)
        if person.kind != "npc":
            raise Refusal(f"Only an NPC can be promoted, and {person.name} isn't one.")
        sheet = person.sheet | campaign.referee.game.new_sheet(state, "pc", given)
        if who not in state.world:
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


def starting_state(campaign: Campaign, who: str) -> GameState:
    """The world before the first record, with just this person in it."""
    require_free_to_change(campaign, campaign.cast[who])
    world = World(campaign.folding.starts)
    world.enter(who)
    return GameState(world, campaign.cast, campaign.settings)


def edit_start(campaign: Campaign, who: str, given: Pairs) -> Person:
    """Changes the sheet that someone began with. Every later sheet follows, and no card is made."""
    with campaign.edit(f"the edit to {campaign.name_of(who)}'s starting sheet") as edit:
        request = Request(ADJUST, who, None, dict(given), nonce=new_uid()[:8])
        scene, sheet = Scene(starting_state(campaign, who), request), dict(campaign.cast[who].sheet)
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
    page = {name: getattr(person, name) for name in ("aliases", "pronouns", "secrets", "tags", "facts")}
    with_sheet = target.row.rules == campaign.row.rules and target.referee.game.editable_past
    with target.edit(f"copying in {person.name}") as edit:
        kind = "npc" if person.kind == "pc" else person.kind
        copy = sheets.add_person(target, Spot(target.chapter().id), person.name, kind, **page)
        pages.extend(target, copy.uid, text := pages.text_of(campaign, who))
        pictures.copy_to(target, campaign, f"{text}\n{person.secrets}")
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
