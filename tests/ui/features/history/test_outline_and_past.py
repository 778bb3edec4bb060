"""The outline, the card's menu, problems and "why?", by keys."""

import pytest

from journal_tui.journal.folding import Spot
from journal_tui.journal.history import continuity, reshaping, rewriting
from journal_tui.journal.play.playing import title_of
from tests.support.app import running
from tests.support.histories import begin, cards, everything


@pytest.fixture
def story(journal):
    return begin(journal, "boarbristle")


def titles(campaign):
    return [campaign.chapter(chapter).title for chapter in campaign.tree.line()]


def card(campaign, words):
    return next(entry for entry in cards(campaign) if words in title_of(campaign, entry.record))


async def test_the_outline_searches_opens_reorders_and_undoes(journal, story):
    first, second, third = titles(story)
    async with running(journal, story) as writer:
        await writer.press("ctrl+o", "shift+up")
        assert titles(story) == [first, third, second]
        await writer.press("f5", "ctrl+t")
        await writer.type("wick\n")
        assert titles(story) == [first, second, third]
        assert "Wick's storyline · 2 chapters" in writer.screen and first not in writer.screen
        await writer.type("shoelaces\n")
        assert writer.desk.chapter.title == second
        await writer.press("ctrl+o", "tab")
        await writer.type("flashback\n2")
        assert f"↶ {second}" in writer.screen


async def test_a_deletion_is_previewed_and_what_breaks_is_stepped_to_and_accepted(journal, story):
    cause, before = card(story, "Get Out of Trouble · miss"), everything(story)
    async with running(journal, story) as writer:
        writer.desk.go_to(Spot(cause.chapter, cause.id))
        await writer.press("ctrl+d", "up", "enter")
        assert "would no longer hold" in writer.screen and everything(story) == before
        await writer.press("enter", "ctrl+o")
        await writer.until(lambda: " !" in writer.screen)
        found = len(continuity.report(story))
        await writer.press("escape", "f8")
        assert f"Problem 1 of {found}" in writer.screen and "! No longer so" in writer.screen
        await writer.press("ctrl+d", "2")
        assert len(continuity.report(story)) == found - 1
        await writer.press("f5", "f5")
        assert everything(story) == before


async def test_what_if_replays_the_same_dice_in_a_branch(journal, story):
    old = card(story, "Ask for a Favor · Morgan · weak")
    async with running(journal, story) as writer:
        writer.desk.go_to(Spot(old.chapter, old.id))
        await writer.press("ctrl+d", "4")
        for _ in range(6):
            if "New branch" not in writer.screen:
                await writer.press("enter")
        await writer.type("Otherwise\n")
        assert writer.desk.chapter.title == "Otherwise" and "Otherwise" not in titles(story)
        assert [entry.record.roll for entry in cards(story, writer.desk.chapter.id)] == [old.record.roll]


async def test_a_card_is_carried_to_the_cursor(journal, story):
    moved = card(story, "Ask for a Favor · Morgan · weak")
    async with running(journal, story) as writer:
        writer.desk.go_to(Spot(moved.chapter, moved.id))
        await writer.press("ctrl+d", "5", "3", "ctrl+pagedown", "ctrl+d", "enter")
        assert cards(story, story.tree.line()[1])[-1].id == moved.id


async def test_why_lists_the_records_behind_a_field_and_jumps(journal, story):
    async with running(journal, story, story.tree.line()[1]) as writer:
        await writer.press("f2")
        picker = writer.app.shell.dialog
        await writer.press(*["down"] * [item.value for item in picker.items].index("xp"), "ctrl+y")
        assert "At the start" in writer.screen
        await writer.press("enter")
        assert any(change.key == "xp" for change in writer.desk.text.card_at_cursor().record.changes)


async def test_a_board_game_offers_only_a_branch_or_an_undo(journal):
    async with running(journal, begin(journal, "arcane-academy")) as writer:
        await writer.press("ctrl+d")
        assert rewriting.FIXED_PAST[:30] in writer.screen and "Reroll" not in writer.screen
        await writer.press("1")
        await writer.type("Again\n")
        assert writer.desk.chapter.title == "Again"


async def test_a_merge_asks_first_if_it_would_change_a_flashbacks_sheets(journal, story):
    first, second, third = map(story.chapter, story.tree.line())
    reshaping.set_flashback(story, third, first.id)
    async with running(journal, story, first.title) as writer:
        await writer.command("Merge the chapter with the next")
        assert len(titles(story)) == 3 and f"↶ {third.title}" in writer.screen
        await writer.press("escape")
        assert len(titles(story)) == 3
        await writer.command("Merge the chapter with the next")
        await writer.press("enter")
        assert titles(story) == [first.title, third.title]
        await writer.press("f5")
        reshaping.set_flashback(writer.desk.campaign, third, second.id)
        await writer.command("Merge the chapter with the next")
        assert writer.app.shell.dialog is None and titles(story) == [first.title, third.title]
