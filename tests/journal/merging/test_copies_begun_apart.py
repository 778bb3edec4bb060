"""Copies with no record of a common start, as two journals of format 1 are."""

from pathlib import Path

import pytest

from journal_tui.journal import chapters
from journal_tui.journal.archives.archive import export_archive, import_archive
from journal_tui.journal.history import reshaping
from journal_tui.journal.merging import keeping
from journal_tui.journal.safety import revising
from journal_tui.storage import backups, restoring
from tests.support.copies import meet, story

TEXT = ["Rain fell on the slates.", "The bell rang nine times.", "Tess woke in the dark."]
FORMAT_1 = Path(__file__).parents[2] / "saved_journals" / "format-1.db"


@pytest.fixture
def ann(new_copy):
    return new_copy().begin("Ann", "\n\n".join(TEXT))


def hand_over(one, two, way):
    if way == "in turn":
        two.take(one.changes())
    elif way == "by archives that cross":
        files = [export_archive(copy.campaign) for copy in (one, two)]
        for copy, file in zip((two, one), files, strict=True):
            import_archive(copy.journal, "Bell", file)
    meet(one, two)


WAYS = ["in turn", "at once", "by archives that cross"]


@pytest.mark.parametrize("way", WAYS)
def test_two_copies_of_a_format_1_journal_upgraded_apart_double_nothing(new_copy, way):
    copies = [new_copy(FORMAT_1), new_copy(FORMAT_1)]
    for copy in copies:
        copy.journal.rename(copy.journal.open(copy.journal.campaigns()[0]), "Bell")
    before = story(copies[0].campaign)
    hand_over(*copies, way)
    assert story(copies[1].campaign) == before


@pytest.mark.parametrize("way", WAYS)
def test_copies_that_went_separate_ways_before_any_replica_keep_all_once(new_copy, ann, way):
    ann.write("This line is soon deleted.\n\nThis line is soon reworded.")
    bob = new_copy(backups.make(ann.journal.store.path))
    ann.retype("This line is soon deleted.\n\n", "")
    ann.retype("reworded", "improved")
    campaign = ann.campaign
    reshaping.split(campaign, reshaping.paragraph_starting(campaign, campaign.chapter(), "Tess"), "Two")
    bob.retype(TEXT[0], f"{TEXT[0]}\n\nBob added this near the top.")
    chapters.add(bob.campaign, "Three")
    hand_over(ann, bob, way)
    assert list(bob.told().items()) == [
        ("Chapter 1", [TEXT[0], "Bob added this near the top.", TEXT[1]]),
        ("Two", [TEXT[2], "This line is soon improved."]),
        ("Three", []),
    ]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("first", [0, 1])
def test_in_such_copies_too_an_edit_follows_a_split(new_copy, ann, way, first):
    ann.write("* * *\n\nDawn came up.")
    copies = [ann, bob := new_copy(backups.make(ann.journal.store.path))]
    campaign = ann.campaign
    reshaping.split(campaign, reshaping.paragraph_starting(campaign, campaign.chapter(), "The bell"), "Two")
    bob.retype("in the dark", "in the cold")
    hand_over(copies[first], copies[1 - first], way)
    assert ann.told() == {
        "Chapter 1": TEXT[:1],
        "Two": [TEXT[1], "Tess woke in the cold.", "* * *", "Dawn came up."],
    }


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("seam", [("slates.\n\nThe", "slates. The"), ("times. A", "times.\n\nA")])
def test_and_an_edit_follows_paragraphs_that_were_joined_or_parted(new_copy, ann, way, seam):
    ann.retype("nine times.", "nine times. A dog barked in the yard.")
    bob = new_copy(backups.make(ann.journal.store.path))
    ann.retype(*seam)
    bob.retype("the yard", "the far yard")
    hand_over(ann, bob, way)
    told = " ".join(bob.told()["Chapter 1"])
    assert told == " ".join(TEXT).replace("times.", "times. A dog barked in the far yard.")


@pytest.mark.parametrize("way", WAYS)
def test_words_that_both_such_copies_once_parted_off_are_not_taken_for_deleted(new_copy, ann, way):
    bark = "A dog barked in the yard."
    ann.retype("nine times.", f"nine times. {bark}")
    bob = new_copy(backups.make(ann.journal.store.path))
    for copy in (ann, bob):
        revising.keep(copy.campaign, 1, "saved by hand")
        copy.retype(f" {bark}", f"\n\n{bark}")
        revising.keep(copy.campaign, 1, "saved by hand")
    bob.retype(f"\n\n{bark}", f" {bark}")
    ann.retype(f"\n\n{bark}", "")
    ann.write(bark)
    hand_over(ann, bob, way)
    assert bark in " ".join(bob.told()["Chapter 1"])


@pytest.mark.parametrize("way", WAYS)
def test_a_paragraph_that_one_such_copy_moved_and_the_other_added_to_stands_once(new_copy, ann, way):
    bob = new_copy(backups.make(ann.journal.store.path))
    ann.retype(f"{TEXT[0]}\n\n", "")
    ann.write(TEXT[0])
    bob.retype(TEXT[0], longer := f"{TEXT[0]} It ran down every gutter of the old house and into the yard.")
    hand_over(ann, bob, way)
    assert sorted(ann.told()["Chapter 1"]) == sorted([longer, *TEXT[1:]])


@pytest.mark.parametrize("way", WAYS)
def test_a_short_line_that_each_wrote_in_a_place_of_its_own_stands_in_both(new_copy, ann, way):
    bob = new_copy(backups.make(ann.journal.store.path))
    ann.retype(TEXT[0], f"No.\n\n{TEXT[0]}")
    bob.write("No.")
    hand_over(ann, bob, way)
    assert ann.told() == {"Chapter 1": ["No.", *TEXT, "No."]}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("scene", ["{0}|No.|{1}", "{0}|* * *|{1}", "* * *|{1}", "{0}|No."])
def test_and_new_scenes_that_have_one_in_common_are_not_shuffled(new_copy, ann, way, scene):
    bob = new_copy(backups.make(ann.journal.store.path))
    ours = scene.format("Fay held out her wand.", "She put it away.")
    theirs = scene.format("Morgan asked for some tea.", "There was none left.")
    ann.write(ours.replace("|", "\n\n"))
    bob.write(theirs.replace("|", "\n\n"))
    hand_over(ann, bob, way)
    assert "|".join(ann.told()["Chapter 1"][3:]) in (f"{ours}|{theirs}", f"{theirs}|{ours}")


@pytest.mark.parametrize("way", WAYS)
def test_but_a_short_last_line_that_both_wrote_on_from_stands_once(new_copy, ann, way):
    ann.write("No.")
    bob = new_copy(backups.make(ann.journal.store.path))
    ann.write(ours := "Fay held out her wand.")
    bob.write(theirs := "Morgan asked for some tea.")
    hand_over(ann, bob, way)
    assert ann.told()["Chapter 1"][3:] in (["No.", ours, theirs], ["No.", theirs, ours])


def test_words_that_were_joined_and_parted_again_while_two_took_them_in_all_stay(new_copy, ann):
    bob = new_copy(backups.make(ann.journal.store.path))
    anns = ann.changes()
    bob.retype("\n\n".join(TEXT), " ".join(TEXT))
    joined = bob.changes()
    chapters.add(ann.campaign, "Two")
    bob.retype(" ".join(TEXT), parted := "\n\n".join(TEXT).replace("rang nine", "rang.\n\nNine"))
    ann.take(joined)
    bob.take(anns)
    meet(ann, bob)
    assert " ".join(ann.told()["Chapter 1"]).split() == parted.split()


def test_a_conflict_is_not_superseded_by_an_edit_of_one_of_its_sides(new_copy, ann):
    bob, cy = (new_copy(backups.make(ann.journal.store.path)) for _ in range(2))
    bob.changes()
    ann.retype("Rain", "Snow")
    cy.retype("Rain", "Wind")
    cy.changes()
    bob.take(anns := ann.changes())
    bob.retype("slates", "roof")
    cy.take(anns)
    meet(ann, bob, cy)
    assert {"Snow fell on the roof.", "Wind fell on the slates."} <= set(ann.told()["Chapter 1"])


def test_empty_chapters_that_came_from_two_such_copies_keep_their_order_when_written_in(new_copy, ann):
    chapters.add(ann.campaign, "Last")
    bob, cy = (new_copy(backups.make(ann.journal.store.path)) for _ in range(2))
    bobs = bob.changes()
    for copy, own in ((ann, "Ann's"), (cy, "Cy's")):
        chapters.add(copy.campaign, own, after=1)
        copy.take(bobs)
    meet(ann, bob, cy)
    order = list(bob.told())
    bob.write("Fay held out her wand.", bob.campaign.tree.line()[2])
    meet(ann, bob, cy)
    assert list(new_copy().join(ann, "Dee").told()) == order


def test_new_text_in_such_copies_is_not_joined_by_the_phrases_that_it_shares(new_copy, ann):
    bob = new_copy(backups.make(ann.journal.store.path))
    long = "I don't know why the cook went out, and nobody came to the door for hours on end."
    short = ["I don't know why.", "Nobody came to the door."]
    ann.write(long)
    bob.write("\n\n".join(short))
    hand_over(ann, bob, "in turn")
    assert sorted(ann.told()["Chapter 1"]) == sorted([*TEXT, long, *short])


@pytest.mark.parametrize("way", ["in turn", "at once"])
def test_a_paragraph_cut_and_pasted_back_on_a_younger_beginning_stays(new_copy, ann, way):
    bob = new_copy(backups.make(ann.journal.store.path))
    ann.changes()
    bob.retype(f"{TEXT[1]}\n\n", "")
    while_cut, anns = bob.changes(), ann.changes()
    bob.retype(TEXT[2], f"{TEXT[1]}\n\n{TEXT[2]}")
    ann.take(while_cut)
    if way == "at once":
        bob.take(anns)
    else:
        ann.take(bob.changes())
    meet(ann, bob)
    assert ann.told() == {"Chapter 1": TEXT}


@pytest.mark.parametrize("repairs", [1, 2, 3])
def test_however_often_its_replica_is_discarded_before_that_is_sent(new_copy, ann, repairs):
    bob = new_copy(backups.make(ann.journal.store.path))
    anns = ann.changes()
    bob.changes()
    bob.retype(f"{TEXT[1]}\n\n", "")
    while_cut = bob.changes()
    bob.retype(TEXT[2], f"{TEXT[1]}\n\n{TEXT[2]}")
    for _ in range(repairs):
        with (campaign := bob.campaign).edit():
            keeping.discard(campaign)
        bob.take(while_cut, anns)
    meet(ann, bob)
    assert ann.told() == {"Chapter 1": TEXT}


def test_and_when_two_others_took_it_in_at_once_before_and_after_the_cut(new_copy, ann):
    bob, cy = (new_copy(backups.make(ann.journal.store.path)) for _ in range(2))
    cy.take(ann.changes())
    ann.take(bob.changes())
    bob.retype(f"{TEXT[1]}\n\n", "")
    cy.take(bob.changes())
    bob.retype(TEXT[2], f"{TEXT[1]}\n\n{TEXT[2]}")
    ann.take(cy.changes(), bob.changes())
    meet(ann, bob, cy)
    assert ann.told() == {"Chapter 1": TEXT}


def test_a_backup_from_before_the_replica_began_brings_back_nothing_stale(new_copy, ann):
    chapters.describe(ann.campaign, ann.campaign.chapter(), title="Rain", status="draft")
    backup = backups.make(ann.journal.store.path)
    bob = new_copy().join(ann, "Bob")
    for old, new in [("Rain fell", "Snow fell"), (f"{TEXT[1]}\n\n", ""), (TEXT[2], "Nobody stirred at all.")]:
        bob.retype(old, new)
    chapters.describe(bob.campaign, bob.campaign.chapter(), title="Snow", status="")
    restoring.restore(ann.journal.store.path, backup)
    ann.write("Written on the backup.")
    hand_over(bob, ann, "in turn")
    assert ann.told() == {
        "Snow": ["Snow fell on the slates.", "Nobody stirred at all.", "Written on the backup."]
    }
    assert (ann.campaign.chapter().status, ann.conflicts()) == ("", [])


def test_what_each_such_copy_added_is_no_conflict_however_alike(new_copy, ann):
    bob = new_copy(backups.make(ann.journal.store.path))
    for copy, place in [(ann, "laptop"), (bob, "desktop")]:
        copy.write(f"This was written on the {place}.")
    hand_over(ann, bob, "in turn")
    assert (len(ann.told()["Chapter 1"]), ann.conflicts()) == (5, [])


def test_work_on_a_younger_beginning_still_arrives_after_the_two_have_met(new_copy, ann):
    bob = new_copy(backups.make(ann.journal.store.path))
    ann.changes()
    cy = new_copy().join(bob, "Cy")
    meet(ann, bob)
    cy.retype(f"{TEXT[1]}\n\n", "")
    cy.retype("in the dark", "at dawn")
    ann.retype("Tess", "Fay")
    meet(ann, bob, cy)
    assert ann.told() == {"Chapter 1": [TEXT[0], "Fay woke at dawn."]}
