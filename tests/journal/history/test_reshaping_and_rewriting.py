import pytest

from journal_tui.errors import Refusal
from journal_tui.journal import chapters, entries, folding, undoing
from journal_tui.journal.folding import Spot
from journal_tui.journal.history import continuity, reshaping, rewriting
from journal_tui.journal.history.consequences import Consequences
from journal_tui.journal.history.outline import Outline
from journal_tui.journal.history.replaying import Replay
from journal_tui.journal.history.tracing import trace_field
from journal_tui.journal.journal import Journal
from journal_tui.journal.play import sheets
from journal_tui.journal.play.scripted import Script, play
from journal_tui.storage import checkpoints
from tests.support.histories import begin, cards
from tests.support.stories import add_chapter, contents, exported, roll


@pytest.fixture
def story(journal):
    campaign = journal.create("Story", "boarbristle")
    for name, house in (("Tess", "minerval"), ("Fay", "leontes")):
        sheets.add_person(campaign, Spot(campaign.chapter().id), name, "pc", [("house", house)])
    return campaign


def adjust(campaign, chapter, name, **values):
    return sheets.adjust(campaign, Spot(chapter.id), sheets.find_person(campaign, name), None, values.items())


def xp(campaign, chapter, name):
    return campaign.folding.world(Spot(chapter.id)).number(sheets.find_person(campaign, name), "xp")


def test_storylines_interleave_meet_and_export_alone(story):
    tess, fay = sheets.player_characters(story)
    hers = [add_chapter(story, f"Tess {n}", f"Tess wrote {n}.", pov=[tess]) for n in (1, 2, 3)]
    for count, chapter in enumerate(hers, 1):
        adjust(story, chapter, "Tess", xp=str(count))
    for count, chapter in enumerate(hers, 1):
        between = add_chapter(story, f"Fay {count}", f"Fay wrote {count}.", after=chapter.id, pov=[fay])
        adjust(story, between, "Fay", xp=str(count + 1))
    shared = add_chapter(story, "Both", "They met.", pov=[tess, fay])
    assert (xp(story, shared, "Tess"), xp(story, shared, "Fay")) == (3, 4)
    titles = [story.chapter(each).title for each in Outline(story).chapters(pov=fay)]
    assert titles == ["Fay 1", "Fay 2", "Fay 3", "Both"]
    assert Outline(story).totals(fay) == (4, 11)
    for who, name, absent in ((tess, "Tess", "Fay"), (fay, "Fay", "Tess")):
        text = exported(story, pov=who)
        assert f"{name} wrote 3." in text and "They met." in text and f"{absent} wrote" not in text


def test_a_flashback_plays_on_earlier_sheets_and_stays_there_even_when_split(story):
    first, second = story.chapter(), add_chapter(story, "Two")
    back, last = add_chapter(story, "Back", "Long ago."), add_chapter(story, "Last")
    adjust(story, first, "Tess", xp="1")
    adjust(story, second, "Tess", xp="4")
    reshaping.set_flashback(story, back, first.id)
    assert xp(story, back, "Tess") == 1
    adjust(story, back, "Tess", xp="2")
    rest = reshaping.split(story, Spot(back.id, entries.write(story, back.id, "Then.").id), "Rest")
    assert (xp(story, rest, "Tess"), xp(story, last, "Tess")) == (2, 4)


@pytest.fixture
def long_ago(story):
    """Tess has 1 XP after One, 3 after Two and 5 after Now. Back is as of Two, and gives her 4."""
    adjust(story, story.chapter(), "Tess", xp="1")
    for title, amount in (("Two", "3"), ("Now", "5")):
        adjust(story, add_chapter(story, title), "Tess", xp=amount)
    back = add_chapter(story, "Back", "Long ago.")
    reshaping.set_flashback(story, back, story.chapter("Two").id)
    adjust(story, back, "Tess", xp="4")
    reshaping.split(story, Spot(back.id, entries.write(story, back.id, "Then.").id), "Rest")
    assert xp(story, story.chapter("Rest"), "Tess") == 4
    return story


def test_a_flashback_goes_on_with_another_across_a_chapter_of_the_present(long_ago):
    between = add_chapter(long_ago, "Between", after=long_ago.chapter("Back").id)
    assert (xp(long_ago, between, "Tess"), xp(long_ago, long_ago.chapter("Rest"), "Tess")) == (5, 4)


def test_a_flashback_stays_in_the_past_when_what_it_is_as_of_is_deleted(long_ago):
    rest = long_ago.chapter("Rest")
    for title, left in (("Back", 3), ("Two", 1), ("Chapter 1", 0)):
        chapters.trash(long_ago, long_ago.chapter(title))
        assert xp(long_ago, rest, "Tess") == left
    for back_again in (1, 3, 4):
        undoing.undo(long_ago)
        assert xp(long_ago, rest, "Tess") == back_again


def test_flashbacks_as_of_each_other_play_on_the_sheets_where_they_stand(long_ago):
    back, rest = long_ago.chapter("Back"), long_ago.chapter("Rest")
    reshaping.set_flashback(long_ago, back, rest.id)
    assert list(long_ago.tree.sources(rest.id))[:2] == [back.id, long_ago.chapter("Now").id]


def test_text_typed_since_a_split_stays_in_order_through_undo_and_redo(story):
    head = add_chapter(story, "Whole", "One.", roll(), "Three.", roll())
    tail = reshaping.split(story, Spot(head.id, cards(story, head.id)[0].id), "Rest")
    entries.write(story, head.id, "Two.")
    entries.write(story, tail.id, "Four.")
    parted = contents(story)
    undoing.undo(story)
    assert contents(story)[1:] == [("Whole", ["One.", "Two.", ["favor"], "Three.", ["favor"], "Four."])]
    undoing.redo(story)
    assert contents(story) == parted


def test_redoing_a_merge_takes_along_what_was_typed_in_between(story):
    head, tail = add_chapter(story, "Head", "One."), add_chapter(story, "Tail")
    reshaping.merge(story, head)
    undoing.undo(story)
    entries.write(story, tail.id, "Two.")
    undoing.redo(story)
    assert contents(story)[1:] == [("Head", ["One.", "Two."])]


def test_a_branch_can_become_the_main_line(story):
    first, main = story.chapter(), add_chapter(story, "Main")
    branch = add_chapter(story, "Branch", after=first.id, branch=True)
    with pytest.raises(Refusal, match="A branch forks"):
        reshaping.merge(story, first)
    reshaping.make_main(story, branch)
    assert list(story.tree.walk()) == [(first.id, 0), (main.id, 1), (branch.id, 0)]


def test_changes_at_the_end_keep_the_checkpoints(story, monkeypatch):
    monkeypatch.setattr(folding, "RECORDS_PER_CHECKPOINT", 1)
    second = add_chapter(story, "Two")
    story.folding.forget()
    story.folding.opening(second.id)
    chapters.trash(story, add_chapter(story, "Three"))
    add_chapter(story, "Four")
    assert checkpoints.saved(story.read) == {second.id}


def test_a_changed_modifier_says_what_the_roll_would_be_and_is_mended(story):
    first, second = story.chapter(), add_chapter(story, "Two")
    adjust(story, first, "Tess", cunning="1")
    (card,) = play(
        story, Script("roll", "Tess", chapter=second.id, dice=[3, 3], settings={"dice": "2d6+cunning"})
    ).cards
    adjust(story, first, "Tess", cunning="-1")
    (line,) = continuity.report(story)
    assert line.startswith("“Two”") and "modifier -1, total 5" in line and "was +1, total 7" in line
    replay = Replay(story, rewriting.world_before(story, card), card.record)
    assert replay.advance() is None
    rewriting.commit(story, rewriting.replaying(story, card, replay.play, "mending"))
    assert cards(story, second.id)[0].record.roll.total == 5
    assert continuity.report(story) == []


def test_the_preview_and_the_trace_tell_a_value_before_and_after(story):
    chapter, tess = story.chapter(), sheets.find_person(story, "Tess")
    edits = [adjust(story, chapter, "Tess", xp=value) for value in ("1", "3")]
    trace = trace_field(story, Spot(chapter.id), tess, "xp")
    outcome = Consequences(story, rewriting.deleting(story, edits[1]))
    list(trace.work()), list(outcome.work())
    assert [cause.spot.before for cause in trace.causes] == [entry.id for entry in edits]
    assert [(each.label, each.before[0], each.after[0]) for each in outcome.sheets] == [("XP", "3", "1")]


def test_the_preview_says_which_of_several_rows_of_one_name_changes(journal):
    disco = begin(journal, "boogie-knights")
    edit = adjust(disco, disco.chapter(), "Dot Delacroix", **{"brains-hp": "1"})
    list((outcome := Consequences(disco, rewriting.deleting(disco, edit))).work())
    assert ("Brains", "Messed Up 1/6", "HP 6/6") in [each[1:] for each in outcome.sheets]


def test_a_board_game_keeps_its_past_and_a_branch_starts_where_play_can_go_on(journal):
    game = begin(journal, "arcane-academy")
    with pytest.raises(Refusal, match="past can't be changed"):
        rewriting.deleting(game, cards(game)[-1])
    for chapter in game.tree.line()[:-1]:
        branch = chapters.add(game, "Again", chapter, branch=True)
        assert game.referee.game.whose_turn(sheets.state_at(game, Spot(branch.id))) is not None


def test_saving_a_checkpoint_while_reading_holds_up_no_other_window(story, monkeypatch):
    monkeypatch.setattr(folding, "RECORDS_PER_CHECKPOINT", 1)
    later = add_chapter(story, "Two")
    with Journal(story.store.path) as other, story.store.reading():
        assert story.folding.opening(later.id).entities
        with other.campaign("Story").edit(patience=0) as edit:
            assert entries.add_prose(edit, Spot(later.id), "Meanwhile.").words == 1
