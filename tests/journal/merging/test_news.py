"""What a writer is told of others' changes."""

import pytest

from journal_tui.journal import chapters
from journal_tui.journal.folding import Spot
from journal_tui.journal.history import reshaping
from journal_tui.journal.merging import news
from journal_tui.journal.notebook import pages
from journal_tui.journal.play import sheets
from journal_tui.journal.safety import trash
from journal_tui.story.rows import NEWS
from tests.support.copies import meet
from tests.support.four_paragraphs import THREE, split


@pytest.fixture
def two_chapters(ann, bob):
    split(ann, THREE)
    meet(ann, bob)
    bob.campaign.set_setting(NEWS, None)


def throw_away(copy, title):
    chapters.trash(copy.campaign, copy.campaign.chapter(title))


def test_words_in_a_chapter_that_has_since_been_trashed_are_not_counted(ann, bob, two_chapters):
    ann.write("Three new words.", "Chapter 1")
    ann.write("These five will soon go.", "Two")
    meet(ann, bob)
    throw_away(ann, "Two")
    meet(ann, bob)
    assert news.sentence(bob.campaign) == "New from Ann: 3 words in “Chapter 1”. Ann put “Two” in the trash."


def test_nor_are_those_that_a_merge_of_chapters_has_moved(ann, bob, two_chapters):
    ann.write("Three new words.", "Two")
    meet(ann, bob)
    reshaping.merge(ann.campaign, ann.campaign.chapter("Chapter 1"))
    meet(ann, bob)
    told = "New from Ann: 3 words in “Chapter 1”. Ann merged “Two” into “Chapter 1”."
    assert news.sentence(bob.campaign) == told


def test_the_one_who_trashed_it_is_named_among_several_senders(ann, bob, two_chapters, new_copy):
    cy = new_copy().join(ann, "Cy")
    throw_away(cy, "Two")
    ann.write("Thunder.", "Chapter 1")
    meet(ann, bob, cy)
    assert news.sentence(bob.campaign).endswith(". Cy put “Two” in the trash.")


def test_whoever_trashed_a_chapter_hears_why_it_is_back(ann, bob, two_chapters):
    throw_away(bob, "Two")
    ann.write("Thunder.", "Two")
    meet(ann, bob)
    told = "New from Ann: 1 word in “Two”. “Two” is back from the trash, because Ann worked on it meanwhile."
    assert news.sentence(bob.campaign) == told


def test_and_is_not_blamed_when_another_trashes_it_again(ann, bob, two_chapters, new_copy):
    throw_away(bob, "Two")
    ann.write("Thunder.", "Two")
    meet(ann, bob)
    cy = new_copy().join(ann, "Cy")
    throw_away(cy, "Two")
    meet(ann, bob, cy)
    assert {news.fate_of(copy.campaign, 2) for copy in (ann, bob)} == {"Cy put “Two” in the trash."}


def test_or_who_restored_it_and_what_was_reversed_here_is_no_news(ann, bob, two_chapters):
    throw_away(bob, "Two")
    meet(ann, bob)
    trash.restore(ann.journal, *trash.contents(ann.journal, ann.campaign))
    meet(ann, bob)
    assert [news.sentence(copy.campaign) for copy in (ann, bob)] == [
        "",
        "Ann brought “Two” back from the trash.",
    ]


def test_a_page_trashed_on_ones_other_computer(ann, new_copy):
    page = pages.add(ann.campaign, "Ferry")
    desktop = new_copy().join(ann, "Ann")
    pages.trash(ann.campaign, page)
    meet(ann, desktop)
    assert news.sentence(desktop.campaign) == "Another device put the page “Ferry” in the trash."


def test_an_edit_by_hand_is_not_called_a_roll(ann, new_copy):
    who = sheets.add_person(ann.campaign, Spot(1), "Tess", given=[("hp", "10")]).uid
    bob = new_copy().join(ann, "Bob")
    sheets.adjust(ann.campaign, Spot(1), who, None, [("hp", "7")])
    assert str(bob.take(ann.changes()).changes) == "1 card"
    assert news.sentence(bob.campaign) == "New from Ann: 1 card in “Chapter 1”."


@pytest.mark.parametrize("title", ["Ferry", "ferry"])
def test_two_new_pages_of_one_title_are_told_apart_alike_in_each_copy(ann, bob, title):
    pages.add_with_text(ann.campaign, "Ferry", "It runs at dusk.", (), append=False)
    pages.add_with_text(bob.campaign, title, "The ferryman is mute.", (), append=False)
    sent = ann.changes(), bob.changes()
    for copy in (ann, bob):
        (remark,) = copy.take(*sent).changes.remarks
        assert remark.startswith("Each of two copies has its own")
    meet(ann, bob)
    for page in pages.every_page(ann.campaign):
        assert [pages.titled(copy.campaign, page.title).key for copy in (ann, bob)] == [page.key] * 2
    kept = pages.titled(ann.campaign, "Ferry")
    pages.trash(ann.campaign, kept)
    meet(ann, bob)
