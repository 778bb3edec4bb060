"""Two copies change the same words: how that shows, what can be done around it, and settling it."""

from contextlib import suppress
from itertools import pairwise

import pytest

from journal_tui.errors import Refusal
from journal_tui.journal import undoing
from journal_tui.journal.history import reshaping, scene_moves
from journal_tui.journal.history.scenes import scenes_of
from journal_tui.journal.merging import conflicts
from journal_tui.journal.merging.replica import Replica
from tests.support.copies import meet
from tests.support.four_paragraphs import ROLL, TEXT, THREE, TWO, roll, split


@pytest.fixture
def four(new_copy, ann, bob):
    copies = [ann, bob, *(new_copy().join(ann, name) for name in ("Cy", "Dee"))]
    for copy, word in zip(copies, ("Snow", "Hail", "Sleet", "Fog"), strict=True):
        copy.retype("Rain", word)
    for giver, taker in zip(copies, [*copies[1:], ann], strict=True):
        taker.take(giver.changes())
    meet(*copies)
    return copies


def test_four_edits_of_one_word_show_once_each_and_are_never_written_back(four):
    versions = [Replica(copy.campaign).version for copy in four]
    meet(*four)
    assert [Replica(copy.campaign).version for copy in four] == versions
    assert four[0].told()["Chapter 1"] == [
        *("%%Conflict 1 of 4: Ann%%", "Snow fell on the slates."),
        *("%%Conflict 2 of 4: Bob%%", "Hail fell on the slates."),
        *("%%Conflict 3 of 4: Cy%%", "Sleet fell on the slates."),
        *("%%Conflict 4 of 4: Dee%%", "Fog fell on the slates."),
        *TEXT[1:],
    ]


def test_taking_a_side_settles_it_everywhere_and_can_be_undone(four):
    ann, bob, *_ = four
    conflicts.take(bob.campaign, bob.conflicts()[0], 2)
    meet(*four)
    assert ann.told() == {"Chapter 1": ["Sleet fell on the slates.", *TEXT[1:]]}
    undoing.undo(bob.campaign)
    meet(*four)
    assert [choice.writer for choice in ann.conflicts()[0].choices] == ["Ann", "Bob", "Cy", "Dee", "Keep all"]


def test_two_who_keep_all_at_once_double_nothing(four):
    for copy in four[:2]:
        conflicts.take(copy.campaign, copy.conflicts()[0], 4)
    meet(*four)
    words = [paragraph.split()[0] for paragraph in four[3].told()["Chapter 1"]]
    assert words == ["Snow", "Hail", "Sleet", "Fog", "The", "Tess", "Fay"]


def test_a_conflict_can_be_edited_and_settled_by_typing(ann, bob):
    ann.retype("Rain", "Snow")
    bob.retype("Rain", "Hail")
    meet(ann, bob)
    ann.retype("Hail fell", "Hail drummed")
    meet(ann, bob)
    assert [choice.text[:12] for choice in bob.conflicts()[0].choices] == ["Snow fell on", "Hail drummed", ""]
    bob.retype("%%Conflict 1 of 2: Ann%%\nSnow fell on the slates.\n\n%%Conflict 2 of 2: Bob%%\n", "")
    meet(ann, bob)
    assert ann.told() == {"Chapter 1": ["Hail drummed on the slates.", *TEXT[1:]]}


@pytest.mark.parametrize("joined", [False, True])
@pytest.mark.parametrize("side", range(2))
def test_what_is_not_in_dispute_is_on_every_side_and_stays_whichever_is_taken(
    new_copy, ann, bob, side, joined
):
    cy = new_copy().join(ann, "Cy")
    ann.retype(TEXT[0], "Snow fell on the slates.")
    bob.retype(TEXT[0], "Hail fell on the slates. Tess counted thirteen.")
    cy.retype(TEXT[0], f"It was late. {TEXT[0]}")
    if joined:
        cy.retype(f"\n\n{TEXT[1]}", f" {TEXT[1]}")
    meet(ann, bob, cy)
    rest = f" {TEXT[1]}" if joined else ""
    texts = [
        f"It was late. {word} fell on the slates. Tess counted thirteen.{rest}" for word in ("Snow", "Hail")
    ]
    (conflict,) = ann.conflicts()
    assert [choice[:2] for choice in conflict.choices[:-1]] == [("Ann", texts[0]), ("Bob", texts[1])]
    conflicts.take(ann.campaign, conflict, side)
    meet(ann, bob, cy)
    assert bob.told()["Chapter 1"][0] == texts[side]


@pytest.mark.parametrize("more", ["", " Tess counted thirteen."])
@pytest.mark.parametrize("edits", [["Snow fell fast"], ["Snow fell fast", "Snow fell fast again"]])
def test_an_edit_of_the_side_that_another_takes_meanwhile_settles_it_with_the_edit(ann, bob, more, edits):
    ann.retype("Rain", "Snow")
    bob.retype(TEXT[0], f"Hail fell on the slates.{more}")
    meet(ann, bob)
    conflicts.take(ann.campaign, ann.conflicts()[0], 0)
    for old, new in pairwise(["Snow fell", *edits]):
        bob.retype(old, new)
        bob.changes()
    meet(ann, bob)
    assert ann.told() == {"Chapter 1": [f"{edits[-1]} on the slates.{more}", *TEXT[1:]]}


def test_but_an_edit_of_the_side_that_another_drops_keeps_the_conflict(ann, bob):
    quarrel(ann, bob, "Rain", "Snow", "Hail")
    conflicts.take(ann.campaign, ann.conflicts()[0], 0)
    bob.retype("Hail fell", "Hail drummed")
    meet(ann, bob)
    assert [choice.text[:12] for choice in bob.conflicts()[0].choices] == ["Snow fell on", "Hail drummed", ""]


def test_settling_is_not_redone_by_half_once_a_side_has_been_edited(ann, bob):
    quarrel(ann, bob, "Rain", "Snow", "Hail")
    conflicts.take(ann.campaign, ann.conflicts()[0], 0)
    undoing.undo(ann.campaign)
    bob.retype("Hail fell", "Hail drummed")
    meet(ann, bob)
    with suppress(Refusal):
        undoing.redo(ann.campaign)
    meet(ann, bob)
    assert [choice.text[:12] for choice in ann.conflicts()[0].choices] == ["Snow fell on", "Hail drummed", ""]


def quarrel(ann, bob, word, *others):
    for copy, other in zip((ann, bob), others, strict=True):
        copy.retype(word, other)
    meet(ann, bob)


@pytest.mark.parametrize("line", ["Snow", "%%Conflict 2", "Hail"])
def test_a_card_played_inside_a_conflict_lands_after_it_and_a_split_there_is_refused(ann, bob, line):
    quarrel(ann, bob, "Rain", "Snow", "Hail")
    sides = ann.told()["Chapter 1"][:4]
    with pytest.raises(Refusal, match="sides of a conflict"):
        split(ann, line)
    roll(ann, line)
    meet(ann, bob)
    assert bob.told() == {"Chapter 1": [*sides, ROLL, *TEXT[1:]]}


def test_a_chapter_can_be_split_on_either_side_of_a_conflict(ann, bob):
    quarrel(ann, bob, "nine", "ten", "six")
    split(ann, THREE, "Three")
    split(ann, "%%Conflict 1")
    meet(ann, bob)
    assert [each.about for each in bob.conflicts()] == ["in “Two”, over “The bell rang ten. Nobody stirred.”"]


def test_scenes_that_a_conflict_over_a_heading_makes_are_not_parted(ann, bob):
    ann.retype(THREE, f"## At night\n\n{THREE}")
    meet(ann, bob)
    quarrel(ann, bob, "night", "dawn", "dusk")
    campaign, told = ann.campaign, ann.told()
    first, *_, last = scenes_of(campaign, 1)
    for deed in (
        lambda: scene_moves.trash(campaign, first),
        lambda: scene_moves.move(campaign, last, scene_moves.Berth(1, 0)),
        lambda: reshaping.split_at_scene(campaign, last, "Two"),
    ):
        with pytest.raises(Refusal, match="sides of a conflict"):
            deed()
    assert ann.told() == told


def test_a_conflict_stands_when_one_side_is_broken_into_two_paragraphs(ann, bob):
    quarrel(ann, bob, "nine", "ten", "six")
    ann.retype("ten. Nobody", "ten.\n\nNobody")
    bob.take(ann.changes())
    for copy in (ann, bob):
        (conflict,) = copy.conflicts()
        assert [each.text[:18] for each in conflict.choices] == [
            "The bell rang ten.",
            "The bell rang six.",
            "",
        ]


@pytest.mark.parametrize("crossed", [False, True])
@pytest.mark.parametrize("side", ["Snow", "Hail"])
def test_what_is_added_to_one_side_of_a_conflict_in_joined_paragraphs_stays_on_that_side(
    new_copy, ann, side, crossed
):
    desktop = new_copy().join(ann, "Ann")
    ann.retype(f"\n\n{TWO}", f" {TWO}")
    if crossed:
        desktop.retype("Nobody", "No one")
    meet(ann, desktop)
    quarrel(ann, desktop, "Rain", "Snow", "Hail")
    (text,) = [each.text for each in ann.conflicts()[0].choices if side in each.text]
    ann.retype(text, f"{text} A dog barked.")
    meet(ann, desktop)
    assert [each.text[:4] for each in desktop.conflicts()[0].choices if "dog" in each.text] == [side]


def test_notes_left_over_from_two_conflicts_do_not_make_a_third(ann, bob):
    quarrel(ann, bob, "Rain", "Snow", "Hail")
    quarrel(ann, bob, "door", "gate", "well")
    ann.retype("%%Conflict 2 of 2: Bob%%\nHail fell on the slates.\n\n", "")
    ann.retype("%%Conflict 1 of 2: Ann%%\nFay was at the gate.\n\n", "")
    bob.take(ann.changes())
    assert ann.conflicts() == bob.conflicts() == []
    assert bob.told() == {"Chapter 1": ["Snow fell on the slates.", TWO, THREE, "Fay was at the well."]}
