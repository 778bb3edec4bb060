"""People's sheets: making them, reading them at any spot, and editing them by hand."""

from typing import Any

from journal_tui.errors import Refusal
from journal_tui.journal import clashes
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.entries import add_record
from journal_tui.journal.folding import Spot
from journal_tui.journal.names import read_name, same_name
from journal_tui.journal.notebook import pages
from journal_tui.journal.play import hand_edits
from journal_tui.rules.interface.arguments import Pairs, as_settings
from journal_tui.rules.interface.scene import Scene
from journal_tui.rules.interface.state import GameState
from journal_tui.story.records import ADJUST, ENTER, ENTERS, Line, Record, Request, mention
from journal_tui.story.rows import Entry, Person, PersonKind, new_uid
from journal_tui.story.world import GAME, World


def state_at(campaign: Campaign, spot: Spot) -> GameState:
    return GameState(campaign.folding.world(spot), campaign.cast, campaign.settings, campaign.row.uid)


def find_person(campaign: Campaign, name: str) -> str:
    """The id of whoever has that name, whether or not they have entered the story yet."""
    return GameState(World({}), campaign.cast).require(name)


def player_characters(campaign: Campaign) -> list[str]:
    return [person.uid for person in campaign.live_cast if person.kind == "pc" and not person.retired]


def free_name(campaign: Campaign, name: str, own: str | None = None) -> str:
    name = read_name(name, "A character")
    for person in campaign.live_cast:
        if person.uid != own and same_name(person.name, name):
            raise Refusal(f"There is someone called “{person.name}” in this campaign already.")
    return name


def add_person(
    campaign: Campaign, spot: Spot, name: str, kind: PersonKind = "pc", given: Pairs = (), **page: Any
) -> Person:
    """Adds someone to the cast, and brings them into the story at a spot."""
    with campaign.edit(ENTER, spot.chapter) as edit:
        name = free_name(campaign, name)
        has_sheet = kind in ("pc", "npc")
        sheet = campaign.referee.game.new_sheet(state_at(campaign, spot), kind, given) if has_sheet else {}
        person = pages.enter_cast(campaign, Person(name=name, kind=kind, sheet=sheet, **page))
        bring_in(campaign, spot, person.uid)
        edit.label = edit.label and f"adding {name}"
    return person


def bring_in(campaign: Campaign, spot: Spot, who: str) -> Entry:
    line = Line(mention(who) + ENTERS, role="title")
    with campaign.edit(f"bringing in {campaign.name_of(who)}", spot.chapter) as edit:
        return add_record(edit, spot, Record(Request(ENTER, who), [line], people=[who], group=ENTER))


def adjust(
    campaign: Campaign, spot: Spot, who: str, other: str | None, given: Pairs, occasion: str = ""
) -> Entry:
    """A logged edit by hand: of a sheet, with `other` of a tie, or for `GAME` of the campaign's fields.

    An `occasion` stands in the card's title, where the edit is part of something else.
    """
    if not given:
        raise Refusal("Nothing was given to change.")
    if who == other:
        raise Refusal(f"{campaign.name_of(who)} can't have a tie to themselves.")
    if who == GAME and other:
        raise Refusal("A tie needs someone to have it; name them with --as.")
    actor = None if who == GAME else who
    with campaign.edit(
        f"the edit to {campaign.name_of(who) if actor else 'the campaign'}", spot.chapter
    ) as edit:
        spot = live_spot(campaign, spot)
        scene = Scene(
            state_at(campaign, spot), Request(ADJUST, actor, other, as_settings(given), nonce=new_uid()[:8])
        )
        hand_edits.apply(campaign.referee, scene)
        if occasion:
            scene.title(f"{mention(who)} · {occasion}", "full")
        for person in scene.newcomers:
            edit.insert(person)
        campaign.work_on(spot.chapter)
        clashes.settle_by_hand(campaign, edit, scene.record)
        return add_record(edit, spot, clashes.with_old_items(scene.record, scene.before))


def live_spot(campaign: Campaign, spot: Spot) -> Spot:
    """Where play at this spot lands: there, unless the game's past is fixed and has gone on since."""
    if campaign.referee.game.editable_past:
        return spot
    folding, line = campaign.folding, campaign.tree.line(spot.chapter)
    for chapter in reversed(line[line.index(spot.chapter) :]):
        played = len(folding.records_before(spot)) if chapter == spot.chapter else 0
        if any(placed.record.changes for placed in folding.records(chapter)[played:]):
            return Spot(chapter)
        if chapter != spot.chapter and _is_played_beside(campaign, chapter):
            return Spot(chapter)
    return spot


def _is_played_beside(campaign: Campaign, chapter: int) -> bool:
    """Whether a branch that leaves just before it has turns, which depend on all up to there."""
    tree = campaign.tree
    branches = tree.children(tree.parents[chapter])[1:]
    beside = (each for each in (*branches, *tree.downstream(branches)) if each in tree)
    return any(placed.record.changes for each in beside for placed in campaign.folding.read_records(each))
