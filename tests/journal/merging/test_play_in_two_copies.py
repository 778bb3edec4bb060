"""Sheets, turns, pages and all that belongs to one writer, in several copies at once."""

import pytest

from journal_tui.journal import chapters, undoing
from journal_tui.journal.cast import people
from journal_tui.journal.draft import Draft
from journal_tui.journal.entries import set_prose
from journal_tui.journal.folding import Spot
from journal_tui.journal.merging import conflicts, news
from journal_tui.journal.notebook import pages, renaming
from journal_tui.journal.play import scripted, sheets
from journal_tui.journal.play.playing import Move, open_entry
from journal_tui.journal.safety import checking
from journal_tui.storage import revisions, tallies
from journal_tui.story.records import Request
from tests.support.commands import CommandLine
from tests.support.copies import meet
from tests.support.stories import append, roll


@pytest.fixture
def ann(new_copy):
    ann = new_copy().begin("Ann", "Rain fell on the slates.")
    who = sheets.add_person(ann.campaign, Spot(1), "Tess", given=[("hp", "10")]).uid
    pages.write(ann.campaign, who, "Tall.\n\nShy.")
    return ann


@pytest.fixture
def bob(new_copy, ann):
    return new_copy().join(ann, "Bob")


def tess(copy):
    return copy.campaign.cast[sheets.find_person(copy.campaign, "Tess")]


def set_hp(copy, hp):
    sheets.adjust(copy.campaign, Spot(1), tess(copy).uid, None, [("hp", str(hp))])


def hp(copy):
    return copy.campaign.folding.world(Spot(1)).get(tess(copy).uid, "hp")


@pytest.fixture
def quarrel(ann, bob):
    set_hp(ann, 7)
    set_hp(bob, 8)
    meet(ann, bob)
    (conflict,) = bob.conflicts()
    return conflict


def test_two_hand_edits_of_one_number_are_a_conflict(quarrel, ann):
    assert {choice.writer: choice.text for choice in quarrel.choices} == {"Ann": "7", "Bob": "8"}
    (finding,) = checking.check(ann.journal)
    assert "“Chapter 1”, over Tess's hp" in finding.text


@pytest.mark.parametrize("side", [0, 1])
def test_either_number_can_be_taken(quarrel, ann, bob, side):
    conflicts.take(bob.campaign, quarrel, side)
    meet(ann, bob)
    assert (hp(ann), checking.check(ann.journal)) == (int(quarrel.choices[side].text), [])


@pytest.mark.parametrize("side", [0, 1])
def test_settled_both_ways_at_once_it_is_the_same_question_again(quarrel, ann, bob, side):
    for copy, number in ((ann, "8"), (bob, "7")):
        conflicts.take(copy.campaign, quarrel, [choice.text for choice in quarrel.choices].index(number))
    meet(ann, bob)
    (again,) = bob.conflicts()
    assert again.about == "in “Chapter 1”, over Tess's hp, which is 8 or 7"
    assert [choice[:2] for choice in again.choices] == [("Ann", "8"), ("Bob", "7")]
    conflicts.take(bob.campaign, again, side)
    meet(ann, bob)
    assert (hp(ann), ann.conflicts()) == ((8, 7)[side], [])


@pytest.mark.parametrize("number", [5, 7, 8])
def test_setting_the_number_again_settles_it_too(quarrel, ann, bob, number):
    set_hp(ann, number)
    meet(ann, bob)
    assert (hp(bob), bob.conflicts()) == (number, [])


def test_hand_edits_made_in_turn_or_to_the_same_number_are_none(ann, bob):
    for copy, number in [(ann, 7), (bob, 8)]:
        set_hp(copy, number)
        meet(ann, bob)
    for copy in (ann, bob):
        set_hp(copy, 3)
    meet(ann, bob)
    assert (hp(ann), ann.conflicts()) == (3, [])


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize(
    ("edits", "about", "results"),
    [
        ([("vest.breaks", "2"), ("remove-item", "Vest")], "Vest", [{"Vest": 2}, {}]),
        ([("remove-item", "Vest"), ("vest.breaks", "2")], "Vest", [{}, {"Vest": 2}]),
        ([("vest.breaks", "2"), ("vest.breaks", "1")], "vest breaks", [{"Vest": 2}, {"Vest": 1}]),
        ([("item", "Rope"), ("item", "ROPE")], "", [{"Vest": 3, "Rope": 1}, {"Vest": 3, "ROPE": 1}]),
    ],
)
def test_so_are_two_hand_edits_of_one_item_in_a_list(new_copy, side, edits, about, results):
    ann = new_copy().begin("Ann", rules="24xx")
    who = sheets.add_person(ann.campaign, Spot(1), "Tess", given=[("items", "Vest:3")]).uid
    bob = new_copy().join(ann, "Bob")
    for copy, setting in zip((ann, bob), edits, strict=True):
        sheets.adjust(copy.campaign, Spot(1), who, None, [setting])
    meet(ann, bob)
    (conflict,) = ann.conflicts()
    assert f"over Tess's {about}" in str(conflict)
    conflicts.take(ann.campaign, conflict, side)
    meet(ann, bob)
    world = bob.campaign.folding.world(Spot(1))
    sheet = {item["name"]: world.get(who, f"items/{item['id']}/breaks") for item in world.items(who, "items")}
    assert (sheet, bob.conflicts()) == (results[conflict.choices[side].writer == "Bob"], [])


def test_hand_edits_of_different_items_or_parts_or_in_turn_are_none(new_copy):
    ann = new_copy().begin("Ann", rules="24xx")
    sheets.add_person(ann.campaign, Spot(1), "Tess", given=[("items", "Vest:3; Rope:3")])
    bob = new_copy().join(ann, "Bob")
    for settings in [
        [("vest.breaks", "2"), ("vest.bulky", "yes")],
        [("remove-item", "Vest"), ("rope.breaks", "1")],
        [("remove-item", "Rope"), ("remove-item", "Rope")],
    ]:
        for copy, setting in zip((ann, bob), settings, strict=True):
            sheets.adjust(copy.campaign, Spot(1), tess(copy).uid, None, [setting])
        meet(ann, bob)
    assert ann.conflicts() == []


@pytest.mark.parametrize("side", [0, 1])
def test_a_month_played_twice_is_found_and_either_can_be_kept(new_copy, side):
    ann, bob = new_copy(), new_copy()
    commands = [CommandLine(copy.journal.store.path) for copy in (ann, bob)]
    ann.begin("Ann", rules="arcane-academy")
    commands[0]("character", "add", "Bell", "Wren", "--set", "character=half-giant")
    commands[0]("character", "add", "Bell", "Eel", "--set", "character=caretakers-kid")
    commands[0]("play", "Bell", "start", "--set", "months=3", "--set", "seed=1", "--dice", "6,1")
    bob.join(ann, "Bob")
    played = {}
    for writer, command, deed in zip(("Ann", "Bob"), commands, ("study", "rest"), strict=True):
        command("play", "Bell", deed)
        while command.show("Bell")["game"]["month"] == 1:
            command("play", "Bell", "pass")
        played[writer] = command.show("Bell")
    meet(ann, bob)
    (conflict,) = ann.conflicts()
    assert "played twice" in commands[1]("check", code=1).out
    conflicts.take(ann.campaign, conflict, side)
    meet(ann, bob)
    last = bob.campaign.tree.line()[-1]
    kept, shown = played[conflict.choices[side].writer], commands[1].show("Bell", "--chapter", last)
    assert (shown["game"], shown["characters"]) == (kept["game"], kept["characters"])
    assert (len(bob.campaign.tree), checking.check(bob.journal)) == (2, [])


def test_a_page_is_merged_paragraph_by_paragraph_and_fact_by_fact(ann, bob):
    for copy, notes, facts in [
        (ann, "Very tall.\n\nShy.", {"Age": "15"}),
        (bob, "Tall.\n\nBold.", {"Pet": "owl"}),
    ]:
        Draft(copy.campaign, pages.titled(copy.campaign, "Tess").row).save([notes])
        people.describe(copy.campaign, tess(copy).uid, facts=facts, aliases=(copy.campaign.writer,))
    meet(ann, bob)
    person = tess(ann)
    assert (pages.text_of(ann.campaign, person.uid), person.facts) == (
        "Very tall.\n\nBold.",
        {"Age": "15", "Pet": "owl"},
    )
    assert (sorted(person.aliases), ann.conflicts()) == (["Ann", "Bob"], [])


@pytest.mark.parametrize("side", [0, 1])
def test_a_conflict_in_a_page_is_listed_and_can_be_settled(ann, bob, side):
    for copy, word in [(ann, "Bold"), (bob, "Sly")]:
        Draft(copy.campaign, pages.titled(copy.campaign, "Tess").row).save([f"Tall.\n\n{word}."])
    meet(ann, bob)
    (conflict,) = bob.conflicts()
    assert str(conflict) == "A conflict in “Tess”, over “Bold.” (Ann and Bob)."
    conflicts.take(bob.campaign, conflict, side)
    meet(ann, bob)
    assert pages.text_of(ann.campaign, tess(ann).uid) == f"Tall.\n\n{['Bold', 'Sly'][side]}."


@pytest.mark.parametrize("side", [0, 1])
def test_either_of_two_names_can_be_taken_even_the_one_shown(ann, bob, side):
    who = tess(ann).uid
    for copy, name in [(ann, "Tessa"), (bob, "Tansy")]:
        renaming.rename(copy.campaign, who, name, [])
    meet(ann, bob)
    conflicts.take(ann.campaign, ann.conflicts()[0], side)
    meet(ann, bob)
    assert (bob.campaign.name_of(who), bob.conflicts()) == (["Tessa", "Tansy"][side], [])


def test_someone_deleted_in_one_copy_and_played_in_the_other_stays(ann, bob):
    append(bob.campaign, bob.campaign.chapter(), roll(tess(bob).uid))
    people.trash(ann.campaign, tess(ann).uid)
    meet(ann, bob)
    assert [person.name for person in ann.campaign.live_cast] == ["Tess"]


def test_a_move_that_ends_after_its_actor_was_deleted_leaves_all_copies_with_one_cast(ann, bob):
    move = Move.start(bob.campaign, Spot(1), Request("roll", tess(bob).uid, settings={"dice": "1d6"}))
    people.trash(ann.campaign, tess(ann).uid)
    meet(ann, bob)
    move.play.answer([4])
    move.save()
    meet(ann, bob)
    assert ann.campaign.live_cast == []


def test_someone_who_stayed_for_new_words_on_their_page_stays_when_those_go(ann, bob):
    pages.write(bob.campaign, who := tess(bob).uid, "Keeps bees.")
    people.trash(ann.campaign, who)
    meet(ann, bob)
    Draft(bob.campaign, bob.campaign.read.page(who).id).save(["Tall.\n\nShy."])
    meet(ann, bob)
    assert [person.name for person in ann.campaign.live_cast] == ["Tess"]


def test_two_people_given_one_name_can_be_told_apart(ann, bob):
    for copy in (ann, bob):
        sheets.add_person(copy.campaign, Spot(1), "Fay", "npc")
    meet(ann, bob)
    assert len({person.name for person in ann.campaign.live_cast}) == 3


def test_an_open_move_is_its_writers_on_any_of_their_devices(new_copy, ann, bob):
    desktop = new_copy().join(ann, "Ann")
    Move.start(ann.campaign, Spot(1), Request("roll", settings={"dice": "1d6"})).save()
    meet(ann, bob, desktop)
    assert open_entry(bob.campaign) is None
    bob.write("Bob writes on.")
    meet(ann, bob, desktop)
    move = Move.resume(campaign := desktop.campaign, open_entry(campaign))
    move.play.answer([4])
    move.save()
    meet(ann, bob, desktop)
    assert open_entry(ann.campaign) is None
    assert bob.told()["Chapter 1"][-2:] == [["roll"], "Bob writes on."]


def test_undo_and_the_place_in_the_text_are_each_writers_own(ann, bob):
    scripted.play(ann.campaign, scripted.Script("1d6", dice=[1]))
    meet(ann, bob)
    chapters.add(bob.campaign, "Two")
    scripted.play(bob.campaign, scripted.Script("1d6", dice=[6]))
    meet(ann, bob)
    undoing.undo(ann.campaign)
    meet(ann, bob)
    assert bob.told() == {"Chapter 1": ["Rain fell on the slates.", ["enter"]], "Two": [["roll"]]}
    assert [copy.campaign.chapter().title for copy in (ann, bob)] == ["Chapter 1", "Two"]


def test_a_daily_count_adds_up_over_a_writers_devices_and_no_further(new_copy, ann, bob):
    desktop = new_copy().join(ann, "Ann")
    for copy, words in [(ann, 2), (desktop, 2), (bob, 30)]:
        copy.write("word " * words)
    meet(ann, bob, desktop)
    assert [tallies.today(copy.campaign.read) for copy in (ann, desktop, bob)] == [5 + 2 + 2, 5 + 2 + 2, 30]


def test_cards_revisions_and_the_news_say_who(ann, bob):
    bob.write("Bob wrote five words here.")
    scripted.play(bob.campaign, scripted.Script("1d6", dice=[6]))
    ann.take(bob.changes())
    assert [[e.writer for e in copy.campaign.read.entries_of_kind("record")][-1] for copy in (ann, bob)] == [
        "Bob"
    ] * 2
    assert bob.campaign.read.entries_of_kind("record")[0].writer == "Ann"
    assert revisions.listed(ann.campaign.read, 1)[0].writer == "Bob"
    assert news.sentence(ann.campaign) == "New from Bob: 5 words and 1 card in “Chapter 1”."
    assert news.sentence(bob.campaign) == ""


def test_someone_whom_one_deleted_and_the_other_wrote_about_stays(ann, bob):
    who = tess(ann).uid
    people.trash(ann.campaign, who)
    pages.write(bob.campaign, who, "Keeps bees.")
    meet(ann, bob)
    assert [pages.page_at(copy.campaign, who).words for copy in (ann, bob)] == [4, 4]
    people.trash(ann.campaign, who)
    meet(ann, bob)
    assert bob.campaign.live_cast == []


@pytest.mark.parametrize("overtaken", [False, True])
def test_so_does_someone_whose_page_is_being_typed_on_as_their_deletion_arrives(ann, bob, overtaken):
    who = tess(ann).uid
    pages.write(ann.campaign, who, "Keeps bees.")
    meet(ann, bob)
    draft = Draft(bob.campaign, pages.row_for(bob.campaign, who).id)
    if overtaken:
        pages.write(ann.campaign, who, "Sings.")
    people.trash(ann.campaign, who)
    bob.take(ann.changes())
    draft.save([f"{draft.blocks()[0]} And goats."])
    assert [person.uid for person in bob.campaign.live_cast] == [who]
    meet(ann, bob)
    assert "Keeps bees. And goats." in pages.text_of(ann.campaign, who)


def test_a_change_to_the_page_of_someone_known_to_be_deleted_brings_them_back_nowhere(ann, bob):
    who = tess(ann).uid
    pages.write(ann.campaign, who, "Keeps bees.")
    people.trash(ann.campaign, who)
    meet(ann, bob)
    with (campaign := ann.campaign).edit() as edit:
        passage = campaign.read.entries(campaign.read.page(who).id)[-1]
        set_prose(edit, passage, "Keeps [[Bees]].")
    meet(ann, bob)
    assert bob.campaign.live_cast == []


def test_the_news_names_pages_and_the_cast(ann, bob):
    people.describe(bob.campaign, tess(bob).uid, facts={"Eyes": "grey"})
    ann.take(bob.changes())
    assert news.sentence(ann.campaign) == "New from Bob: changes to the cast."
    pages.write(bob.campaign, tess(bob).uid, "Keeps bees.")
    ann.take(bob.changes())
    assert news.sentence(ann.campaign) == "New from Bob: 2 words in the page “Tess”."
