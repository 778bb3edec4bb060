import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal_tui.errors import Refusal, StorageError
from journal_tui.journal import chapters, undoing
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.draft import Draft
from journal_tui.journal.entries import add_prose
from journal_tui.journal.folding import Spot
from journal_tui.journal.history import reshaping
from journal_tui.journal.journal import Journal
from journal_tui.journal.notebook import pages
from journal_tui.journal.play.sheets import add_person
from journal_tui.journal.safety import checking, trash
from journal_tui.journal.safety.comparing import Comparison, revisions_of
from journal_tui.storage import revisions
from journal_tui.story.rows import Shelf
from tests.support.stories import add_chapter, append, contents, roll


def chapter_of(journal, *blocks):
    campaign = journal.create(journal.unused_name("Bell"), "freeform")
    chapter = campaign.chapter()
    append(campaign, chapter, *blocks)
    revisions.cut(campaign.read, chapter.id, "saved by hand")
    return campaign, Draft(campaign, chapter.id)


def compared(draft):
    first = revisions.listed(draft.campaign.read, draft.chapter)[-1]
    return Comparison(draft.campaign, draft.chapter, first.id)


def kept(draft):
    read = draft.campaign.read
    return [
        text
        for each in revisions.listed(read, draft.chapter)
        for _, text in revisions.passages(read, each.id)
    ]


def test_one_paragraph_comes_back_and_undo_takes_it_away(journal):
    campaign, draft = chapter_of(journal, "The bell rang nine.\n\nTess ran.")
    draft.save(["The bell tolled nine.\n\nTess walked."])
    comparison = compared(draft)
    pieces = [piece for piece in comparison.differences[0].pieces() if piece[0]]
    assert pieces == [("The bell ", "same"), ("rang", "then"), ("tolled", "now"), (" nine.", "same")]
    comparison.restore(comparison.differences[:1])
    assert contents(campaign)[0][1] == ["The bell rang nine.\n\nTess walked."]
    undoing.undo(campaign)
    assert contents(campaign)[0][1] == ["The bell tolled nine.\n\nTess walked."]


def test_a_deleted_passage_returns_to_its_own_side_of_a_card(journal):
    campaign, draft = chapter_of(journal, "Before it.", roll(), "After the roll, words.", roll(), "Last.")
    before, blocks = contents(campaign), draft.blocks()
    draft.save([blocks[1], blocks[3], "Changed."])
    comparison = compared(draft)
    comparison.restore(comparison.differences)
    assert contents(campaign) == before


paragraphs = st.lists(st.sampled_from(["", *"ABCDEFG"]), max_size=5).map("\n".join)


@given(
    st.tuples(paragraphs, paragraphs, paragraphs),
    st.tuples(paragraphs, paragraphs, paragraphs),
    st.booleans(),
)
def test_restoring_everything_gives_the_revisions_paragraphs_and_moves_no_card(then, now, rewritten):
    with tempfile.TemporaryDirectory() as folder, Journal(Path(folder) / "journal.db") as journal:
        restore_everything(journal, then, now, rewritten)


def restore_everything(journal, then, now, rewritten):
    campaign, draft = chapter_of(journal, "Z" + then[0], roll(), then[1] or "Y", roll(), then[2] or "X")
    wanted = [word for block in draft.blocks() if isinstance(block, str) for word in block.split()]
    _, one, _, two, _ = draft.blocks()
    if rewritten:
        draft.save([one, two])
    draft.save([block for block in (now[0], one, now[1], two, now[2]) if block])
    comparison = compared(draft)
    comparison.restore(comparison.differences)
    draft.reload()
    assert [word for block in draft.blocks() if isinstance(block, str) for word in block.split()] == wanted
    assert list(draft.cards) == [one, two]
    assert not checking.check(journal, campaign)


LONG = " ".join(f"word{number}" for number in range(40))


def test_words_pasted_over_are_kept(journal):
    _, draft = chapter_of(journal, "Start.")
    draft.save([LONG])
    draft.save([LONG.replace("word", "other")])
    assert LONG in kept(draft)


def test_a_deletion_inside_a_very_long_paragraph_is_noticed(journal):
    _, draft = chapter_of(journal, "Start.")
    draft.save([whole := "head " * 1234 + LONG + " tail" * 2345])
    draft.save([whole.replace("word7 ", "")])
    assert kept(draft) == ["Start."]
    draft.save([whole.replace(LONG, "")])
    assert "word39" in kept(draft)[0]


def test_words_deleted_a_few_at_a_time_are_kept_and_typing_keeps_nothing(journal):
    _, draft = chapter_of(journal, "Start.")
    for end in (*range(7, len(LONG), 4), len(LONG)):
        draft.save([LONG[:end]])
    assert kept(draft) == ["Start."]
    for end in range(len(LONG) - 11, 0, -11):
        draft.save([LONG[:end]])
    assert kept(draft) == [LONG, "Start."]


def test_a_phrase_deleted_at_once_is_kept_and_a_slip_is_not(journal):
    _, draft = chapter_of(journal, "Start.")
    for text in ("The bell rang nine times over.", "The bell rang.", "The bell rang nine at last, oddly."):
        draft.save([text])
    assert kept(draft) == ["The bell rang nine times over.", "Start."]
    draft.save(["The bell rang ten at last, sadly."])
    assert len(kept(draft)) == 2
    draft.save(["The bell rang ten now."])
    assert kept(draft)[0] == "The bell rang ten at last, sadly."


@pytest.mark.parametrize("failures", [1, 9])
def test_a_deleted_phrase_is_kept_though_its_save_failed_at_first(journal, monkeypatch, failures):
    campaign, draft = chapter_of(journal, "The bell rang.")
    draft.save(["The bell rang. Nobody came down."])
    run = campaign.store.run

    def on_a_full_disk(query, values=()):
        if isinstance(query, str) and query == "COMMIT":
            raise StorageError("The disk is full.")
        return run(query, values)

    with monkeypatch.context() as patch:
        patch.setattr(campaign.store, "run", on_a_full_disk)
        for _ in range(failures):
            with pytest.raises(StorageError):
                draft.save(["The bell rang."])
    draft.save(["The bell rang."])
    assert "The bell rang. Nobody came down." in kept(draft)


def test_small_deletions_never_push_out_a_large_one(journal):
    _, draft = chapter_of(journal, "Start.")
    draft.save([LONG])
    revisions.cut(draft.campaign.read, draft.chapter, revisions.AT_A_PAUSE)
    for number in range(60):
        draft.save([f"a{number} b{number} c{number}"])
    assert LONG in kept(draft) and "a10 b10 c10" in kept(draft) and len(kept(draft)) < 56


@pytest.mark.parametrize("leaving", ["merged", "split undone"])
def test_the_revisions_of_a_chapter_that_is_joined_to_another_go_with_it(journal, leaving):
    campaign, head = chapter_of(journal, "First part.", roll(), "Second part.")
    tail = reshaping.split(campaign, head.spot(2), "Two")
    draft = Draft(campaign, tail.id)
    draft.save(["Second part, with words to be cut."])
    draft.save(["Second part."])
    reshaping.merge(campaign, campaign.chapter(head.chapter)) if leaving == "merged" else undoing.undo(
        campaign
    )
    newest = revisions_of(campaign, head.chapter)[0]
    assert newest.reason == "before a small deletion, in “Two”"
    comparison = Comparison(campaign, head.chapter, newest.id)
    comparison.restore(comparison.differences)
    assert contents(campaign)[0][1] == ["First part.", ["favor"], "Second part, with words to be cut."]


def test_saving_twice_without_a_reload_keeps_the_other_windows_words(journal):
    campaign, draft = chapter_of(journal, "One.\n\nTwo.")
    Draft(Campaign(journal.store, campaign.id), draft.chapter).save(["One, theirs.\n\nTwo."])
    draft.save(["One.\n\nTwo, mine."])
    draft.save(["One.\n\nTwo, mine again."])
    assert contents(campaign)[0][1] == ["One, theirs.\n\nTwo, mine again."]


def test_a_passage_deleted_from_between_two_others_goes_to_the_trash(journal):
    campaign, draft = chapter_of(journal, "The first passage.", "The second passage.", "The third passage.")
    draft.save(["The first passage.\n\nThe third passage."])
    assert [item.title for item in trash.contents(journal, campaign)] == ["The second passage."]


@pytest.fixture
def littered(journal):
    campaign, draft = chapter_of(journal, "A passage worth keeping.", roll(), "End.")
    add_chapter(campaign, "Two", "Secret second words.")
    tess = add_person(campaign, Spot(campaign.chapter().id), "Tess")
    pages.write(campaign, tess.uid, "Secret notes.")
    before = contents(campaign)
    draft.save(["End."])
    chapters.trash(campaign, campaign.chapter("Two"))
    with campaign.edit("deleting Tess") as edit:
        edit.update(tess, shelf=Shelf.TRASH)
    journal.trash(journal.create("Other", "freeform"))
    return campaign, before


def test_everything_comes_back_from_the_trash(journal, littered):
    campaign, before = littered
    add_person(campaign, Spot(1), "tess")
    journal.create("Other", "freeform")
    items = trash.contents(journal, campaign)
    assert sorted(item.kind for item in items) == ["campaign", "card", "chapter", "passage", "person"]
    assert "Secret second words." in trash.preview(items[1])
    for item in items:
        trash.restore(journal, item)
    before[0][1].append(["enter"])
    assert contents(campaign) == before
    assert [person.name for person in campaign.cast.values()] == ["Tess 2", "tess"]
    assert journal.find("Other 2") and not trash.contents(journal, campaign)
    with pytest.raises(Refusal, match="no longer in the trash"):
        trash.purge(items[0])


def test_deleting_for_good_leaves_no_text_and_a_sound_journal(journal, littered):
    campaign, _ = littered
    for item in trash.contents(journal, campaign):
        trash.purge(item)
    assert not trash.contents(journal, campaign) and not checking.check(journal)
    assert not journal.store.rows("SELECT 1 FROM entry WHERE body LIKE '%Secret %'")
    with pytest.raises(Refusal, match="nothing to undo"):
        undoing.undo(campaign)


@pytest.mark.parametrize("deeds", ["write split", "split write undo", "split undo write redo"])
def test_the_trash_puts_a_passage_back_where_it_was_whatever_has_been_split(journal, deeds):
    campaign, _ = chapter_of(journal, "One.", roll(), "Two.", "Four.")
    _, card, _, last = campaign.read.entries(1)
    for deed in deeds.split():
        if deed == "split":
            reshaping.split(campaign, Spot(1, card.id), "Rest")
        elif deed == "write":
            with campaign.edit() as edit:
                passage = add_prose(edit, Spot(1, last.id), "Three, to be deleted.")
                edit.update(passage, shelf=Shelf.TRASH)
        else:
            getattr(undoing, deed)(campaign)
    trash.restore(journal, *trash.contents(journal, campaign))
    told = [block for _, blocks in contents(campaign) for block in blocks]
    assert told == ["One.", ["favor"], "Two.", "Three, to be deleted.", "Four."]
    assert len(campaign.tree) == (1 if deeds.endswith("undo") else 2)
