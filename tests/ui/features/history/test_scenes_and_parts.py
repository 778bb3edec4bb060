"""Scenes, parts, the corkboard and reading straight through, by keys."""

import random

import pytest

from journal_tui.journal import chapters
from journal_tui.journal.draft import Draft
from journal_tui.journal.history import continuity, rewriting
from journal_tui.journal.history.scenes import scenes_of
from journal_tui.journal.play.playing import title_of
from journal_tui.ui.features.history import outline_rows
from journal_tui.ui.features.history.outline_rows import Node
from tests.support.app import running
from tests.support.histories import begin, cards, everything
from tests.support.stories import add_chapter, append, roll


@pytest.fixture
def story(journal):
    campaign = journal.create("Bell", "freeform")
    first = chapters.describe(campaign, campaign.chapter(), title="Frost")
    append(
        campaign, first, "Alpha *rang*. %%secret%%\n\n* * *\n\nBravo ran.", roll(), "## Dusk\n\nCharlie hid."
    )
    add_chapter(campaign, "Thaw", "Delta woke.")
    campaign.work_on(first.id)
    return campaign


def openings(campaign):
    return ["".join(each.opening[0] for each in scenes_of(campaign, key)) for key in campaign.tree.line()]


async def test_a_scene_is_previewed_summarised_found_and_jumped_to(journal, story):
    async with running(journal, story) as writer:
        await writer.press("ctrl+o", "down", "down")
        assert (
            "Scene 2 of 3 · 2 words · 1 card" in writer.screen and "┃ Tess · Ask for a Favor" in writer.screen
        )
        assert "Alpha rang." in writer.screen and "secret" not in writer.screen
        await writer.press("f2")
        await writer.type("The chase\n")
        assert "1.2 The chase" in writer.screen
        await writer.press("space")
        assert "1.2" not in writer.screen
        await writer.press("escape", "ctrl+o")
        assert "1.2" not in writer.screen
        await writer.type("chase\nNow ")
        await writer.command("Next scene")
        await writer.type("x")
        await writer.press("ctrl+s")
        text = Draft(story, story.tree.line()[0]).blocks()
        assert "* * *\n\nNow %%Summary: The chase%%" in text[0] and text[2].startswith("x## Dusk")


async def test_a_scene_steps_into_the_next_chapter_and_back_by_undo(journal, story):
    async with running(journal, story) as writer:
        await writer.press("ctrl+o", "down", "down", "shift+down")
        assert openings(story) == ["ACB", "D"]
        await writer.press("shift+down", "shift+down")
        assert openings(story) == ["AC", "DB"] and len(cards(story, story.tree.line()[1])) == 1
        await writer.press("shift+down")
        assert "last of its line" in writer.screen
        await writer.press("f5", "f5", "f5", "escape")
        assert openings(story) == ["ABC", "D"]
        assert writer.desk.document.blocks() == Draft(story, writer.desk.chapter.id).blocks()


async def test_the_scene_at_the_cursor_is_moved_elsewhere_and_the_cursor_goes_along(journal, story):
    async with running(journal, story) as writer:
        await writer.command("Move the scene elsewhere")
        await writer.press("down", "ctrl+t")
        assert openings(story) == ["AB", "CD"] and writer.desk.chapter.title == "Thaw"


async def test_a_move_that_breaks_a_record_is_shown_first(journal):
    story = begin(journal, "boarbristle")
    cause = next(each for each in cards(story) if "Get Out of Trouble · miss" in title_of(story, each.record))
    draft = Draft(story, cause.chapter)
    blocks, at = draft.blocks(), draft.blocks().index(cause.id)
    blocks[at - 1] += "\n\n## Caught"
    draft.save(blocks)
    before = everything(story)
    async with running(journal, story) as writer:
        await writer.press("ctrl+o")
        await writer.type("caught")
        await writer.press("shift+up")
        assert "would no longer hold" in writer.screen
        await writer.press("escape")
        assert everything(story) == before
        await writer.press("shift+up", "enter")
        assert continuity.report(story)
        await writer.press("f5")
        assert everything(story) == before


async def test_a_part_is_begun_renamed_and_removed(journal, story):
    async with running(journal, story) as writer:
        await writer.press("ctrl+o", "end", "tab")
        await writer.type("part\nSpring\n")
        assert "══ Spring" in writer.screen
        await writer.press("up", "f2")
        await writer.type("Summer\n")
        assert story.chapter("Thaw").part == "Summer"
        await writer.press("delete")
        assert "══" not in writer.screen and len(story.tree) == 2


async def test_the_corkboard_moves_and_opens_cards(journal, story):
    async with running(journal, story) as writer:
        await writer.command("Corkboard")
        assert "┏ ›1.• Frost" in writer.screen and "Bravo ran." in writer.screen
        await writer.press("right", "shift+right")
        assert openings(story) == ["BAC", "D"] and "┏ ›1.2" in writer.screen
        await writer.press("down", "down", "enter")
        assert writer.desk.chapter.title == "Thaw"


async def test_reading_runs_on_through_chapters_and_a_what_ifs_fork(journal, story):
    append(story, rewriting.branch_at(story, cards(story)[0], "Else"), "Echo stayed.")
    async with running(journal, story, story.tree.line()[0], size=(80, 30)) as writer:
        await writer.command("Read straight through")
        page = writer.screen
        assert page.index("Alpha rang.") < page.index("Ask for a Favor") < page.index("Delta woke.")
        assert "secret" not in page and "holds the key" not in page
        await writer.press("tab")
        assert "Ask for a Favor" not in writer.screen
        await writer.press("right", "enter")
        assert writer.desk.chapter.title == "Thaw"
        await writer.press("ctrl+o")
        await writer.type("else")
        assert "forks before “Tess · Ask for a Favor" in writer.screen
        await writer.press("ctrl+r", "home")
        assert "Bravo ran." in writer.screen and "Echo" in writer.screen and "Charlie" not in writer.screen


async def test_only_the_chapters_in_view_are_read(journal, story, monkeypatch):
    with story.edit():
        for number in range(150):
            add_chapter(story, f"C{number}", "One.\n\n* * *\n\nTwo.")
    read = []
    monkeypatch.setattr(outline_rows, "scenes_of", lambda *args: read.append(args[1]) or scenes_of(*args))
    async with running(journal, story) as writer:
        await writer.press("ctrl+o")
        assert len(read) < 20
        view, line = writer.app.shell.dialog, story.tree.line()
        await writer.press("pageup", *["up"] * 30)
        above = view.items.nodes[view.index :]
        assert above == [Node(key, at) for key in line for at in (-1, 0, 1)][-len(above) :]


@pytest.mark.parametrize("size", [(140, 30), (44, 12)])
async def test_any_keys_in_the_outline_keep_every_word(journal, story, size):
    chance, words = random.Random(size[0]), story.read.totals()[1]
    chapters.describe(story, story.chapter("Thaw"), part="Spring")
    keys = [
        "up",
        "down",
        "down",
        "left",
        "right",
        "end",
        "home",
        "pagedown",
        "shift+up",
        "shift+down",
        "shift+right",
        "space",
        "ctrl+k",
        "f5",
        "f6",
    ]
    async with running(journal, story, size=size) as writer:
        await writer.press("ctrl+o", *chance.choices(keys, k=30), "ctrl+r", *chance.choices(keys, k=6))
        assert story.read.totals()[1] == words and sorted("".join(openings(story))) == list("ABCD")


async def test_a_list_is_scrolled_as_before_when_a_smaller_dialog_over_it_closes(journal, story):
    for number in range(20):
        add_chapter(story, f"Later {number}", "More.")
    async with running(journal, story, story.tree.line()[0]) as writer:
        await writer.press("ctrl+o", *["down"] * 9)
        before = writer.screen
        await writer.press("delete")
        assert "Trash this chapter?" in writer.screen
        await writer.press("escape")
        assert writer.screen == before


async def test_a_scene_is_named_in_plain_words_wherever_it_is_named(journal):
    story = journal.create("Bell", "freeform")
    append(story, story.chapter(), "> *Cold* was [[The Quay|the quay]].\n\n* * *\n\nDawn.")
    chapters.describe(story, story.chapter(), synopsis="At [[The Quay]]")
    async with running(journal, story) as writer:
        await writer.press("ctrl+o", "down", "delete")
        assert "“Cold was the quay.” goes" in writer.screen and "[[" not in writer.screen
        await writer.press("escape", "ctrl+k")
        assert "At The Quay" in writer.screen and "[[" not in writer.screen
        await writer.press("escape")
        await writer.command("Timeline")
        await writer.press("home")
        listed = writer.screen[writer.screen.index("Type a name") :]
        assert listed.count("Cold was the quay.") == 2


async def test_trashing_the_first_chapter_leaves_the_writer_in_the_next(journal, story):
    add_chapter(story, "Flood", "Echo swam.")
    async with running(journal, story, story.tree.line()[0]) as writer:
        await writer.press("ctrl+o", "delete", "enter", "escape")
        assert writer.desk.chapter.title == "Thaw"


async def test_a_part_begun_at_the_top_of_a_long_outline_comes_into_view(journal, story):
    for number in range(20):
        add_chapter(story, f"Later {number}", "More.")
    async with running(journal, story) as writer:
        await writer.press("ctrl+o", "home", "tab")
        await writer.type("begin a part\nWinter\n")
        assert "══ Winter" in writer.screen


async def test_the_highlight_follows_a_scene_through_undo_and_redo(journal, story):
    frost, thaw = story.tree.line()
    async with running(journal, story) as writer:
        await writer.press("ctrl+o", "down", "down", "shift+down", "shift+down")
        for key, place in (("f5", (frost, 2)), ("f5", (frost, 1)), ("f6", (frost, 2)), ("f6", (thaw, 0))):
            await writer.press(key)
            assert writer.app.shell.dialog.current.value == Node(*place)
