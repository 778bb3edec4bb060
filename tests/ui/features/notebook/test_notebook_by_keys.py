import pytest
from textual import events

from journal_tui.journal import chapters, entries
from journal_tui.journal.draft import Draft
from journal_tui.journal.notebook import pages
from journal_tui.story.rows import Chapter
from tests.support.app import running
from tests.support.cast import add, notes_on, page, prose
from tests.support.copies import Copy, meet


@pytest.fixture
def campaign(journal):
    campaign = journal.create("Bell", "freeform")
    add(campaign, "Tess Marlow", "pc")
    page(campaign, "The Guild", "Seven thieves.", tags=["lore"])
    return campaign


async def test_links_are_completed_followed_and_listed(journal, campaign):
    async with running(journal, campaign) as writer:
        await writer.type("She met [[gu")
        assert "The Guild" in writer.screen.splitlines()[-1]
        await writer.type("\t at [[Old Bridge\t")
        await writer.press("shift+f2")
        await writer.type("Where [[tes\n waits for [[chap\t.")
        assert "Linked from  Chapter 1" in writer.screen
        await writer.press("ctrl+home", "ctrl+right", "ctrl+right", "shift+f2")
        assert (
            "Tess Marlow · player character" in writer.screen and "Linked from  Old Bridge" in writer.screen
        )
        await writer.press("shift+f5")
        await writer.type("\t\n\n")
        assert not writer.app.panes.reference.has_keyboard
        assert writer.desk.document.tape[writer.desk.document.cursor :] == "[[Old Bridge]]"
    assert prose(campaign) == ["She met [[The Guild]] at [[Old Bridge]]"]
    assert notes_on(campaign, "Old Bridge") == "Where [[Tess Marlow]] waits for [[Chapter 1]]."
    assert pages.titled(campaign, "Tess Marlow").row is None


async def test_in_a_large_notebook_backlinks_come_a_moment_later(journal, campaign):
    with campaign.edit() as edit:
        for number in range(500):
            edit.insert(Chapter(kind="page", title=f"Page {number}"))
    async with running(journal, campaign) as writer:
        await writer.type("[[The Guild]]")
        await writer.press("shift+f2")
        await writer.until(lambda: "Linked from  Chapter 1" in writer.screen)


async def test_a_link_typed_out_whole_is_left_alone(journal, campaign):
    async with running(journal, campaign) as writer:
        await writer.type("[sic] [[the gu|them]]\n[[Nowhere\nNext")
    assert prose(campaign) == ["[sic] [[the gu|them]]\n[[Nowhere\nNext"]


async def test_a_page_has_tags_revisions_and_the_trash(journal, campaign):
    async with running(journal, campaign) as writer:
        await writer.press("ctrl+l")
        await writer.type("Magic\nIt costs a memory.")
        await writer.press("ctrl+s", "ctrl+a", "backspace")
        await writer.command("Revisions")
        await writer.type("\n\n")
        assert notes_on(campaign, "Magic") == "It costs a memory."
        await writer.type("\t\n\nrules, lore\ntrash\n")
        await writer.press("ctrl+l")
        await writer.type("#lore")
        assert "The Guild" in writer.screen and "Magic  #" not in writer.screen
        await writer.press("escape")
        await writer.command("Trash")
        await writer.type("magic\n")
        assert "Tags         rules, lore" in writer.screen and "It costs a memory." in writer.screen


async def test_first_words_from_two_windows_are_both_kept(journal, campaign):
    async with running(journal, campaign) as writer:
        await writer.press("ctrl+l", "enter")
        writer.desk.editors.text_in_use.document.insert("Mine.")
        pages.write(journal.open(campaign.row), pages.titled(campaign, "Tess Marlow").key, "Theirs.")
        writer.desk.autosave.save()
        await writer.type(" More.")
    assert notes_on(campaign, "Tess Marlow") == "Theirs.\n\nMine. More."


async def test_search_opens_a_page_at_the_match(journal, campaign):
    async with running(journal, campaign) as writer:
        await writer.press("ctrl+g")
        await writer.type("thiev\nsly ")
    assert notes_on(campaign, "The Guild") == "Seven sly thieves."


async def test_someone_new_is_made_from_a_page_which_keeps_the_keyboard(journal, campaign):
    async with running(journal, campaign) as writer:
        await writer.press("ctrl+l", "end", "enter")
        await writer.type(" Led by @Morgan Vale\t, of late.")
    assert notes_on(campaign, "The Guild") == "Seven thieves. Led by Morgan Vale, of late."
    assert [each.name for each in campaign.live_cast] == ["Tess Marlow", "Morgan Vale"]


async def test_the_lists_of_pages_and_of_beats_undo_without_closing(journal, campaign):
    async with running(journal, campaign) as writer:
        await writer.press("ctrl+l", "end", "delete")
        assert "Notebook · 1 page " in writer.screen
        await writer.press("f5")
        assert "Notebook · 2 pages" in writer.screen
        await writer.press("escape", "shift+f7", "enter")
        await writer.type("She arrives\n")
        await writer.press("delete", "f5")
        assert "Beats of “Chapter 1” · 0/1" in writer.screen
    assert notes_on(campaign, "The Guild") == "Seven thieves."


async def test_find_and_replace_stay_in_the_page(journal, campaign):
    entries.write(campaign, 1, "Seven bells.")
    async with running(journal, campaign) as writer:
        await writer.press("ctrl+l", "end", "enter")
        await writer.type(" Seven oaths.")
        await writer.press("ctrl+f")
        await writer.type("seven\tnine\n")
        assert "Nine thieves. Seven oaths." in writer.screen
        await writer.press("ctrl+r", "enter")
        assert notes_on(campaign, "The Guild") == "Nine thieves. Nine oaths."
        await writer.press("shift+f7", "ctrl+f")
        assert writer.desk.document.selected_text() == "Seven" and "Seven bells." in writer.screen


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
async def test_finding_everywhere_steps_through_pages_and_replaces_in_them(journal, campaign, size):
    entries.write(campaign, 1, "Seven bells.")
    pages.write(campaign, add(campaign, "Ann"), "Aged seven.")
    pages.write(campaign, (dropped := pages.add(campaign, "Dropped")).key, "Seven sins.")
    pages.trash(campaign, dropped)
    async with running(journal, campaign, size=size) as writer:
        await writer.press("ctrl+home", "ctrl+f")
        await writer.type("seven")
        await writer.press("f4", "enter")
        assert "2 of 3" in writer.screen and "Aged seven." in writer.screen
        await writer.press("enter")
        assert "Seven thieves." in writer.screen
        await writer.type("\tsix\n")
        assert notes_on(campaign, "The Guild") == "Six thieves." and "Seven bells." in writer.screen
        await writer.press("ctrl+r")
        assert "2 places in 1 chapter and 1 page" in writer.screen
        await writer.press("enter")
        await writer.type("Here. ")
        assert "Here. " in writer.desk.document.tape and "Six bells." in writer.screen
        assert writer.app.panes.reference.subject is None
    assert notes_on(campaign, "Ann") == "Aged six." and pages.text_of(campaign, dropped.key) == "Seven sins."


async def test_a_doubtful_place_starts_unticked(journal, campaign):
    entries.write(campaign, 1, "Tess ran.\nSo did Mary Tess.")
    async with running(journal, campaign) as writer:
        await writer.press("ctrl+l", "home", "f2")
        await writer.type("Ada Marlow\n")
        await writer.press("down")
        assert "[ ] So did Mary Tess." in writer.screen and "part of another name" in writer.screen
        await writer.press("enter")
    assert (prose(campaign), campaign.live_cast[0].aliases) == (["Ada ran.\nSo did Mary Tess."], ())


async def test_ten_chapters_are_planned_without_leaving_the_outline(journal, campaign):
    async with running(journal, campaign) as writer:
        await writer.type("It began.")
        await writer.press("ctrl+o", "ctrl+n")
        await writer.type("".join(f"Day {day} - what happens on day {day}\n" for day in range(1, 8)))
        writer.app.post_message(events.Paste("Day 8\r\nDay 9\n"))
        await writer.type("Day 10")
        await writer.press("escape")
        assert "11 chapters" in writer.screen and "what happens on day 7" in writer.screen
        await writer.press("f2")
        assert "Synopsis" in writer.screen and "Outline · 11 chapters" in writer.screen
        await writer.press("escape")
        await writer.press("escape")
        assert writer.desk.chapter.id == 1 and "as of" not in writer.screen
        await writer.press("ctrl+pagedown")
        assert "what happens on day 1" in writer.screen
        await writer.press("ctrl+n", "enter")
        assert writer.desk.chapter.title == "Day 2"
    assert [campaign.chapter(each).title for each in campaign.tree.line()[1:]] == [
        f"Day {n}" for n in range(1, 11)
    ]


async def test_a_new_story_is_planned_from_its_first_chapter_with_beats_in_the_outline(journal, campaign):
    async with running(journal, campaign) as writer:
        await writer.press("ctrl+o", "ctrl+n")
        await writer.type("The Ferry - Tess crosses\nLow Tide\n\n\tbeats\nShe waits\nIt turns\n\n")
        assert "Outline · 2 chapters" in writer.screen and "planned · 0/2" in writer.screen
        await writer.press("escape")
        assert "1. The Ferry" in writer.screen.splitlines()[0] and "Tess crosses" in writer.screen
    assert [(each.title, each.beats) for each in campaign.read.chapters()] == [
        ("The Ferry", ""),
        ("Low Tide", "- [ ] She waits\n- [ ] It turns"),
    ]


async def test_a_link_to_a_page_that_is_not_made_yet_is_offered_again(journal, campaign):
    chapters.describe(campaign, campaign.chapter(), notes="Keep the [[Salt Office#Clerks|clerks]] offstage.")
    async with running(journal, campaign) as writer:
        await writer.type("To the [[sal\t")
        assert "makes the page" in writer.screen
    assert prose(campaign) == ["To the [[Salt Office]]"]


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
async def test_the_plan_is_in_view_while_writing(journal, campaign, size):
    chapters.describe(campaign, campaign.chapter(), title="One")
    two = chapters.plan(campaign, "Two - The flight", 1)
    async with running(journal, campaign, size=size) as writer:
        await writer.press("shift+f7", "enter")
        await writer.type("She arrives\nShe leaves\nThey fight\n")
        await writer.press("shift+up", "escape")
        await writer.type("Keep it short.")
        await writer.press("shift+f7", "ctrl+f4")
        await writer.type("It began.")
        assert "[ ] She arrives" in writer.screen and ("Keep it short." in writer.screen) == (size[0] > 80)
        await writer.press("ctrl+f7")
        assert "[ ] They fight" in writer.screen and "1/3" in writer.screen
        await writer.press("shift+f7", "ctrl+pagedown")
        assert writer.app.panes.reference.subject.address == ("plan", str(two.id))
    one = campaign.chapter(1)
    assert (one.beats, one.notes) == (
        "- [x] She arrives\n- [ ] They fight\n- [ ] She leaves",
        "Keep it short.",
    )
    assert [entry.body for entry in campaign.read.entries(1) if entry.kind == "prose"] == ["It began."]


async def test_the_imports_preview_offers_a_vaults_notes(journal, campaign, tmp_path):
    (tmp_path / "vault/.obsidian").mkdir(parents=True)
    for name in ("Chapter 2", "Harbour"):
        (tmp_path / f"vault/{name}.md").write_text("Salt and gulls.")
    async with running(journal, campaign) as writer:
        await writer.command("Import")
        await writer.type(f"{tmp_path}/vault\n")
        await writer.until(lambda: "Tab would take 1 note" in writer.screen)
        await writer.press("tab")
        await writer.until(lambda: "page Harbour" in writer.screen)
        await writer.press("enter")
        await writer.until(lambda: writer.desk.chapter.title == "Chapter 2")
    assert notes_on(campaign, "Harbour") == "Salt and gulls."


async def test_a_conflict_in_a_page_is_settled_there(tmp_path):
    ann = Copy(tmp_path / "ann.db").begin("Ann", "The bell rang.")
    page(ann.campaign, "Guild", "Seven thieves meet.")
    bob = Copy(tmp_path / "bob.db").join(ann, "Bob")
    for copy, word in ((ann, "Eight"), (bob, "Nine")):
        Draft(copy.campaign, pages.titled(copy.campaign, "Guild").row).save([f"{word} thieves meet."])
    meet(ann, bob)
    async with running(ann.journal, ann.campaign) as writer:
        await writer.press("f8", "2")
        assert "Nine thieves meet." in writer.screen and writer.desk.chapter.title == "Chapter 1"
    assert notes_on(ann.campaign, "Guild") == "Nine thieves meet."
