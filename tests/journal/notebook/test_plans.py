import pytest

from journal_tui.errors import Refusal
from journal_tui.journal import chapters, entries, undoing
from journal_tui.journal.archives.archive import export_archive, import_archive
from journal_tui.journal.folding import Spot
from journal_tui.journal.history import reshaping
from journal_tui.journal.history.outline import Outline
from journal_tui.journal.merging import conflicts
from journal_tui.journal.notebook import plans
from journal_tui.journal.notebook.plans import Beat
from tests.support.cast import add, play
from tests.support.copies import Copy, meet
from tests.support.stories import exported


@pytest.fixture
def campaign(journal):
    return journal.create("Bell", "freeform")


def test_any_list_reads_as_beats():
    pasted = "- [x] One\n\n* Two\n  [ ] Three [x]\n-4 degrees\n- [ ]"
    assert plans.read_beats(pasted) == [
        ("One", True),
        ("Two", False),
        ("Three [x]", False),
        ("-4 degrees", False),
    ]


def test_beats_are_ticked_moved_and_undone(campaign):
    plans.add_beats(campaign, 1, "Arrive\nLeave", 0)
    plans.add_beats(campaign, 1, "Fight", 1)
    plans.change_beat(campaign, 1, 0, Beat("Arrive"), Beat("Arrive", True))
    assert plans.move_beat(campaign, 1, 2, Beat("Leave"), -1) == 1
    assert campaign.chapter().beats == "- [x] Arrive\n- [ ] Leave\n- [ ] Fight"
    with pytest.raises(Refusal, match="another window"):
        plans.change_beat(campaign, 1, 1, Beat("Fight"), None)
    undoing.undo(campaign), undoing.undo(campaign)
    assert campaign.chapter().beats == "- [ ] Arrive\n- [ ] Fight\n- [ ] Leave"


def test_a_planned_chapter_is_out_of_exports_until_it_is_begun(campaign):
    entries.write(campaign, 1, "First.")
    two = chapters.plan(campaign, "Half-Moon - Tess rows - and sinks", 1)
    assert (two.title, two.synopsis, campaign.chapter().id) == ("Half-Moon", "Tess rows - and sinks", 1)
    assert "Half-Moon" not in exported(campaign)
    entries.write(campaign, two.id, "Second.")
    assert "Half-Moon" in exported(campaign) and "sinks" not in exported(campaign)


def test_merged_chapters_keep_both_plans(campaign):
    two = chapters.add(campaign, "Two")
    for chapter, word in ((1, "Arrive"), (two.id, "Leave")):
        plans.add_beats(campaign, chapter, word, 0)
        chapters.describe(campaign, campaign.chapter(chapter), notes=f"{word} late.")
    reshaping.merge(campaign, campaign.chapter(1))
    one = campaign.chapter(1)
    assert (one.beats, one.notes) == ("- [ ] Arrive\n- [ ] Leave", "Arrive late.\n\nLeave late.")


def test_plans_from_two_copies_merge(tmp_path):
    ann = Copy(tmp_path / "ann.db").begin("Ann", "The bell rang.")
    plans.add_beats(ann.campaign, 1, "She arrives\nShe leaves", 0)
    chapters.describe(ann.campaign, ann.campaign.chapter(), notes="Keep it short.")
    bob = Copy(tmp_path / "bob.db").join(ann, "Bob")
    plans.change_beat(ann.campaign, 1, 0, Beat("She arrives"), Beat("She arrives", True))
    plans.add_beats(bob.campaign, 1, "They fight", 1)
    for copy, word in ((ann, "light"), (bob, "grim")):
        chapters.describe(copy.campaign, copy.campaign.chapter(), notes=f"Keep it {word}.")
    meet(ann, bob)
    (conflict,) = bob.conflicts()
    conflicts.take(bob.campaign, conflict, 1)
    chapter = bob.campaign.chapter()
    assert plans.read_beats(chapter.beats) == [("She arrives", True), Beat("They fight"), Beat("She leaves")]
    assert chapter.notes == "Keep it grim."


def test_the_point_of_view_follows_who_acts_until_it_is_set(journal, campaign):
    tess, wick, fay = add(campaign, "Tess", "pc"), add(campaign, "Wick", "pc"), add(campaign, "Fay")

    def act(who):
        return play(campaign, "tie", who, fay, label="friend")

    assert campaign.chapter().viewpoints == ()
    act(tess)
    first = act(wick)
    act(wick), act(wick)
    assert campaign.chapter().viewpoints == (wick, tess)
    act(wick)
    assert (campaign.chapter().viewpoints, Outline(campaign).storylines()) == ((wick,), [wick])
    undoing.undo(campaign)
    assert campaign.chapter().viewpoints == (wick, tess)
    tail = reshaping.split(campaign, Spot(1, first.id), "Two")
    import_archive(journal, "Again", export_archive(campaign))
    for each in (campaign, journal.campaign("Again")):
        assert [chapter.viewpoints for chapter in each.read.chapters()] == [(tess,), (wick,)]
    chapters.describe(campaign, tail, pov=(tess,))
    campaign.work_on(tail.id)
    act(wick)
    assert campaign.chapter(tail.id).viewpoints == (tess,)
    undoing.undo(campaign), undoing.undo(campaign)
    assert campaign.chapter(tail.id).viewpoints == (wick,)


def test_time_and_clocks_give_no_one_the_point_of_view(campaign):
    tess, wick = add(campaign, "Tess", "pc"), add(campaign, "Wick", "pc")
    play(campaign, "time", wick, when="+2 days")
    play(campaign, "clock", wick, name="Tide", size="4")
    assert campaign.chapter().viewpoints == ()
    play(campaign, "tie", tess, wick, label="friend")
    assert campaign.chapter().viewpoints == (tess,)
