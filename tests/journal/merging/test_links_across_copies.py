"""A link written in one copy, to what another has renamed meanwhile."""

import pytest

from journal_tui.journal import chapters, undoing
from journal_tui.journal.folding import Spot
from journal_tui.journal.merging import news
from journal_tui.journal.notebook import pages, renaming
from journal_tui.journal.notebook.links import Links
from journal_tui.journal.play import sheets
from tests.support.commands import CommandLine
from tests.support.copies import meet


def rename(copy, old, new):
    page = pages.titled(copy.campaign, old)
    renaming.rename(copy.campaign, page.key, new, renaming.mentions(copy.campaign, page, new))


def leads_to(copy, target):
    found = Links(copy.campaign).resolve(target)
    return found and found.title


@pytest.mark.parametrize("link", ["Morgan Vale", "Morgan", "marsh#Paths", "Chapter 1"])
def test_it_leads_there_in_every_copy(ann, bob, new_copy, link):
    sheets.add_person(ann.campaign, Spot(1), "Morgan Vale", "npc")
    pages.add(ann.campaign, "Marsh")
    meet(ann, bob)
    rename(ann, "Morgan Vale", "Rowan Ash")
    rename(ann, "Marsh", "Fen")
    chapters.describe(ann.campaign, ann.campaign.chapter(1), title="Dawn")
    bob.write(f"See [[{link}]].")
    meet(ann, bob)
    meant = {"marsh#Paths": "Fen", "Chapter 1": "Dawn"}.get(link, "Rowan Ash")
    for copy in (ann, bob, new_copy().join(bob, "Cy")):
        assert (leads_to(copy, link), Links(copy.campaign).unwritten(), copy.conflicts()) == (meant, [], [])
    assert "settings" not in news.sentence(bob.campaign)


def test_a_campaign_with_no_other_copy_frees_the_old_name(ann):
    pages.add(ann.campaign, "Marsh")
    rename(ann, "Marsh", "Fen")
    assert leads_to(ann, "Marsh") is None


def test_a_name_in_use_comes_before_a_former_one(ann, bob):
    pages.add(ann.campaign, "Marsh")
    rename(ann, "Marsh", "Fen")
    pages.add(ann.campaign, "Marsh")
    assert leads_to(ann, "Marsh") == "Marsh"


def test_links_are_still_rewritten_when_a_name_is_given_up_again(ann, bob):
    pages.add(ann.campaign, "Marsh")
    ann.write("See [[Marsh|there]].")
    for old, new in [("Marsh", "Fen"), ("Fen", "Marsh"), ("Marsh", "Bog")]:
        rename(ann, old, new)
    assert ann.told()["Chapter 1"][-1] == "See [[Bog|there]]."
    undoing.undo(ann.campaign)
    assert (leads_to(ann, "Bog"), leads_to(ann, "Fen")) == (None, "Marsh")


def test_an_archive_keeps_former_names(ann, bob, new_copy, tmp_path):
    pages.add(ann.campaign, "Marsh / Moor")
    rename(ann, "Marsh / Moor", "Fen")
    restored, file = new_copy(), tmp_path / "bell.json"
    CommandLine(ann.journal.store.path)("export", "Bell", "--out", file)
    CommandLine(restored.journal.store.path)("import", "Bell", file)
    assert leads_to(restored, "Marsh / Moor") == "Fen"
