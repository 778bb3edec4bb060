import random

import pytest

from journal_tui.journal import chapters, entries, undoing
from journal_tui.journal.draft import Draft
from journal_tui.journal.folding import Spot
from journal_tui.journal.play import scripted
from journal_tui.journal.play.playing import Move
from journal_tui.storage import steps
from journal_tui.story.changes import Add
from journal_tui.story.records import Record, Request
from journal_tui.story.rows import Shelf
from journal_tui.story.world import GAME


@pytest.fixture
def campaign(journal):
    return journal.create("Bell", "freeform")


def draft_of(campaign, chapter=None):
    return Draft(campaign, chapter or campaign.chapter().id)


def roll(campaign):
    return scripted.play(campaign, scripted.Script("1d6")).cards[0].id


def roll_at(campaign, spot):
    move = Move.start(campaign, spot, Request("1d6"))
    move.play.answer([4])
    move.save()
    return move.cards[0].id


@pytest.mark.parametrize(
    ("offset", "before", "after"),
    [
        (0, None, "One two.\n\nThree four."),
        (3, "One two.", "Three four."),
        (8, "One two.", "Three four."),
        (9, "One two.", "Three four."),
        (10, "One two.", "Three four."),
        (12, "One two.\n\nThree four.", None),
    ],
)
def test_a_move_lands_between_paragraphs_and_undo_closes_the_gap(campaign, offset, before, after):
    draft = draft_of(campaign)
    draft.save(["One two.\n\nThree four."])
    card = roll_at(campaign, draft.spot(0, offset))
    expected = [block for block in (before, card, after) if block]
    assert draft_of(campaign).blocks() == expected
    undoing.undo(campaign)
    assert draft_of(campaign).blocks() == ["One two.\n\nThree four."]
    undoing.redo(campaign)
    assert draft_of(campaign).blocks() == expected
    assert campaign.chapter().words == 4


def test_a_redone_card_returns_between_passages_that_were_typed_in(campaign):
    draft = draft_of(campaign)
    draft.save(["One.\n\nTwo."])
    card = roll_at(campaign, draft.spot(0, 4))
    undoing.undo(campaign)
    draft.reload()
    draft.save(["One.\n\nTwo and more."])
    undoing.redo(campaign)
    assert draft_of(campaign).blocks() == ["One.", card, "Two and more."]


def test_a_cut_scene_takes_its_card_to_another_chapter(campaign):
    first = campaign.chapter().id
    entries.write(campaign, first, "It began.")
    card = roll(campaign)
    second = chapters.add(campaign, "Two").id
    draft_of(campaign, first).save(["It began."])
    draft_of(campaign, second).save(["Moved here.", card])
    assert draft_of(campaign, second).blocks() == ["Moved here.", card]
    assert [placed.entry for placed in campaign.folding.records(second)] == [card]
    assert campaign.folding.records(first) == []


def test_a_deleted_passage_goes_to_the_trash(campaign):
    draft = draft_of(campaign)
    draft.save(["A passage worth keeping."])
    draft.save([])
    assert [entry.body for entry in campaign.read.entries_of_kind("prose", Shelf.TRASH)] == [
        "A passage worth keeping."
    ]


@pytest.mark.parametrize("seed", range(8))
def test_whatever_the_editor_holds_is_what_comes_back(campaign, seed):
    chance = random.Random(seed)
    for text in ("alpha beta", "gamma"):
        entries.write(campaign, campaign.chapter().id, text)
    cards = [roll(campaign) for _ in range(5)]
    draft = draft_of(campaign)
    texts = ["alpha beta", "gamma", "alpha beta\n\ngamma", "\n", "delta\n", "alpha beta\n\nnew\n\ngamma"]
    for _ in range(25):
        blocks = []
        for card in [*chance.sample(cards, chance.randint(0, 5)), None]:
            blocks += [chance.choice(texts)] * chance.randint(0, 1) + [card] * (card is not None)
        draft.save(blocks)
        assert draft.blocks() == draft_of(campaign).blocks() == blocks
        assert campaign.chapter().words == sum(
            len(block.split()) for block in blocks if isinstance(block, str)
        )


@pytest.mark.parametrize("seed", range(3))
def test_a_long_chapter_follows_each_change_as_a_fresh_reading_would(journal, campaign, seed):
    chance, chapter = random.Random(seed), campaign.chapter().id

    def add_one(spot):
        record = Record(Request("count"), changes=[Add(GAME, "count", 1)])
        with campaign.edit("counting") as edit:
            entries.add_record(edit, spot, record)

    with campaign.edit():
        for _ in range(250):
            add_one(Spot(chapter))
    draft = draft_of(campaign)
    for _ in range(40):
        cards = list(draft.cards)
        action = chance.choice(["add", "add", "trash", "undo", "write"])
        if action == "write":
            entries.write(campaign, chapter, "More words.")
        elif action == "undo" and steps.top(campaign.read, undone=False):
            undoing.undo(campaign)
        elif action == "trash":
            with campaign.edit("trashing") as edit:
                edit.update(draft.cards[chance.choice(cards)], shelf=Shelf.TRASH)
        else:
            add_one(Spot(chapter, chance.choice(cards)))
        draft.reload()
        assert draft.entries == draft_of(journal.campaign("Bell")).entries
        index = chance.randrange(len(draft.cards))
        assert campaign.folding.world(Spot(chapter, list(draft.cards)[index])).number(GAME, "count") == index
        assert campaign.folding.world(Spot(chapter)).number(GAME, "count") == len(draft.cards)
