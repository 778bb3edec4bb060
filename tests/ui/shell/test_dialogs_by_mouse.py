import pytest
from textual import events

from journal_tui.ui.shell.dialogs.line_edit import LineEdit
from tests.support.app import running
from tests.support.cast import prose


@pytest.fixture
def campaign(journal):
    return journal.create("Bell", "freeform")


async def click(writer, text, into=0):
    y, line = next((y, line) for y, line in enumerate(writer.screen.splitlines()) if text in line and y)
    await writer.pilot.click(offset=(line.index(text) + into, y))
    await writer.pilot.pause()


async def test_a_click_places_the_cursor_in_any_field_and_a_button_saves(journal, campaign):
    async with running(journal, campaign) as writer:
        await writer.command("Rename chapter")
        await writer.type("\tA bell rings")
        await click(writer, "Chapter 1", len("Chapter"))
        await writer.type(" No.")
        await click(writer, "bell rings")
        await writer.type("big ")
        await click(writer, "[ Save ]", 3)
        assert writer.app.shell.dialog is None
    assert (campaign.chapter().title, campaign.chapter().synopsis) == ("Chapter No. 1", "A big bell rings")


async def test_choices_turn_both_ways_and_cancel_changes_nothing(journal, campaign):
    async with running(journal, campaign) as writer:
        await writer.press("ctrl+n")
        await click(writer, "At the end")
        await click(writer, "‹ At the end")
        assert "‹ As a branch" in writer.screen
        await click(writer, "As a branch")
        assert "‹ At the end" in writer.screen
        await click(writer, "[ Cancel ]")
        assert writer.app.shell.dialog is None
    assert len(campaign.read.chapters()) == 1


async def test_a_question_has_buttons_too(journal, campaign):
    async with running(journal) as writer:
        await writer.press("delete")
        await click(writer, "[ Delete ]")
    assert journal.campaigns() == []


def test_a_click_counts_cells_and_allows_for_scrolling():
    line = LineEdit("猫猫abc")
    line.draw(20)
    line.click(5)
    assert line.cursor == 3
    line = LineEdit("abcdefghijklmnopqrstuvwxyz")
    shown = "".join(text for text, _ in line.draw(10))
    line.click(shown.index("v"))
    assert line.text[line.cursor] == "v"
    assert "".join(text for text, _ in line.draw(10)).index("v") == shown.index("v")


async def test_keys_that_arrive_with_a_click_do_not_overtake_it(journal, campaign):
    async def click_and_type(writer, text, typed):
        y, line = next((y, line) for y, line in enumerate(writer.screen.splitlines()) if text in line and y)
        for kind in (events.MouseDown, events.MouseUp):
            writer.app.post_message(kind(None, line.index(text), y, 0, 0, 1, False, False, False))
        await writer.type(typed)

    async with running(journal, campaign) as writer:
        await writer.type("The bell rang.")
        await click_and_type(writer, "bell", "old ")
        await writer.command("Rename chapter")
        await writer.type("The Bell")
        await click_and_type(writer, "Bell", "Old ")
        await click_and_type(writer, "[ Save ]", "iron ")
    assert (campaign.chapter().title, prose(campaign)) == ("The Old Bell", ["The old iron bell rang."])
