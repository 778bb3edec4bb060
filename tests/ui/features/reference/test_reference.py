import pytest

from journal_tui.journal import chapters, entries, rewording
from journal_tui.journal.cast import people
from journal_tui.journal.notebook import pages
from journal_tui.journal.safety import rescuing, trash
from tests.support.app import running
from tests.support.cast import add, notes_on
from tests.support.failures import locked

WIDE = (130, 36)


@pytest.fixture
def bell(cli, journal):
    cli("new", "Bell", "--rules", "boarbristle")
    cli("character", "add", "Bell", "Tess", "--set", "house=minerval")
    campaign = journal.campaign("Bell")
    add(campaign, "Morgan", secrets="He is the bell.", pronouns="he/him")
    add(campaign, "Fay")
    entries.write(campaign, 1, "The bell rang nine.")
    entries.write(campaign, chapters.add(campaign, "Two").id, "Morgan woke, and Fay swept.")
    for name, notes in (("Morgan", "Sleeps in the library."), ("Fay", "Believes in soap.")):
        pages.write(campaign, pages.titled(campaign, name).key, notes)
    return campaign


def prose(campaign):
    campaign.refresh()
    return [[e.body for e in campaign.read.entries(c) if e.kind == "prose"] for c in campaign.tree.line()]


def person(campaign, name):
    campaign.refresh()
    return next(each for each in campaign.cast.values() if each.name == name)


async def beside(writer, words):
    await writer.press("shift+f4")
    await writer.type(f"{words}\n")


async def test_a_chapter_stays_beside_the_text_and_both_are_written_in(journal, bell):
    async with running(journal, bell, size=WIDE) as writer:
        await beside(writer, "chapter 1")
        await writer.type(" Here.")
        assert "The bell rang nine." in writer.screen and "Fay swept. Here." in writer.screen
        await writer.press("shift+tab", "ctrl+end")
        await writer.type(" There.")
        await writer.press("escape")
        await writer.type(" Again.")
    assert prose(bell) == [["The bell rang nine. There."], ["Morgan woke, and Fay swept. Here. Again."]]
    assert journal.campaign("Bell").chapter().title == "Two"


async def test_one_chapter_on_both_sides_loses_nothing_however_fast_the_turns(journal, bell):
    async with running(journal, bell, size=WIDE) as writer:
        await beside(writer, "2. two")
        for number in range(3):
            await writer.type(f" end{number}")
            await writer.press("shift+tab")
            await writer.type(f"start{number} ")
            await writer.press("shift+tab")
        assert writer.screen.count("start0 start1 start2") == 2
    assert prose(bell)[1] == ["start0 start1 start2 Morgan woke, and Fay swept. end0 end1 end2"]


async def test_at_80_columns_it_is_one_key_away_and_one_key_back_to_the_same_place(journal, bell):
    async with running(journal, bell) as writer:
        await writer.press("home", "right", "right", "shift+tab", "enter")
        assert "Sleeps in the library." in writer.screen and "Fay swept" not in writer.screen
        await writer.type(" Snores.")
        await writer.press("shift+tab")
        assert "Shift+Tab: Morgan" in writer.screen
        await writer.type("-")
        await writer.press("shift+tab")
        await writer.type(" Loudly.")
    assert prose(bell)[1] == ["Mo-rgan woke, and Fay swept."]
    assert notes_on(bell, "Morgan") == "Sleeps in the library. Snores. Loudly."


async def test_a_move_is_played_in_the_chapter_whichever_has_the_keyboard(journal, bell, cli):
    async with running(journal, bell) as writer:
        await beside(writer, "chapter 1")
        await writer.press("ctrl+r")
        assert "Fay swept" in writer.screen
        await writer.type("favor Morgan\n66\nAfter.")
    assert prose(bell) == [["The bell rang nine."], ["Morgan woke, and Fay swept.", "After."]]


async def test_a_pages_fields_are_edited_in_place_and_its_secrets_wait_to_be_asked_for(journal, bell):
    async with running(journal, bell, size=WIDE) as writer:
        await beside(writer, "morgan page")
        assert "he/him" in writer.screen and "He is the bell" not in writer.screen
        await writer.press("shift+tab", "tab", "enter")
        await writer.type("they/them\n")
        assert "they/them" in writer.screen
        await writer.press("down", "enter")
        await writer.type(" Really.")
        assert "He is the bell. Really." in writer.screen
    assert person(bell, "Morgan").secrets == "He is the bell. Really."
    async with running(journal, journal.campaign("Bell"), size=WIDE) as writer:
        assert "He is the bell" not in writer.screen


async def test_a_sheet_follows_play_and_is_edited_and_words_typed_at_it_go_to_the_chapter(journal, bell, cli):
    async with running(journal, bell, size=WIDE) as writer:
        await beside(writer, "tess sheet")
        await writer.type("\n/favor Morgan\n66\n")
        assert "1 favor" in "".join(line[75:] for line in writer.screen.splitlines()[4:])
        await writer.press("shift+tab")
        while "› XP" not in writer.screen:
            await writer.press("down")
        await writer.press("enter", "4", "enter")
        assert "› XP" in writer.screen
        await writer.type("Not lost.")
    assert cli.show("Bell")["characters"]["Tess"]["sheet"]["xp"] == 4
    assert prose(bell)[1][-1].strip() == "Not lost."


async def test_a_table_is_reworded_grown_and_rolled_on(journal, bell, cli, tmp_path):
    (tmp_path / "Omens.txt").write_text("A crow\nA cold wind\n")
    cli("table", "add", "Bell", str(tmp_path / "Omens.txt"))
    async with running(journal, journal.campaign("Bell")) as writer:
        await beside(writer, "omens")
        await writer.press("down", "enter")
        await writer.type("A raven\n")
        await writer.press("end", "enter")
        await writer.type("Thunder\n")
        assert all(row in writer.screen for row in ("Roll 1d3", "1  A raven", "2  A cold wind", "3  Thunder"))
        for _ in range(2):
            await writer.press("home", "down", "enter", "backspace", "enter")
        await writer.press("home", "enter")
        assert "Fay swept" in writer.screen
    assert "Thunder" in cli("export", "Bell").out


async def test_a_moves_rules_are_reworded_and_added_to_and_put_back(journal, bell):
    printed = rewording.read(bell, "magic-duel")
    async with running(journal, bell) as writer:
        await beside(writer, "magic duel")
        assert "cunning" in writer.screen.lower() and "Back to the game's" not in writer.screen
        await writer.type("No duels at dinner.")
        await writer.press("ctrl+home")
        await writer.type("Wands out! ")
        await writer.press("ctrl+r")
        await writer.type("duel")
        await writer.press("f1")
        assert "Wands out!" in writer.app.shell.dialog.draw(70, 10)[0][0][0]
        await writer.press("escape", "escape", "shift+tab", "tab", "down")
        assert rewording.read(bell, "magic-duel") == f"Wands out! {printed}\n\nNo duels at dinner."
        await writer.press("enter")
        assert "Wands out!" not in writer.screen and rewording.read(bell, "magic-duel") == printed
        await writer.press("f5")
    assert rewording.read(bell, "magic-duel").startswith("Wands out!")


async def test_the_writer_s_own_roll_is_edited_there_and_its_rules_keep_their_note(journal, bell):
    async with running(journal, bell, size=WIDE) as writer:
        await writer.command("Add a roll")
        await writer.type("Sneak\n")
        await beside(writer, "sneak rules")
        await writer.press("shift+tab")
        await writer.type("Only at night.")
        await writer.press("tab", "down", "enter")
        await writer.type("\t" * 5 + "3d8\n")
        assert "3d8" in writer.screen and "2d6" not in writer.screen
    text = rewording.read(bell, "sneak")
    assert "3d8" in text and "2d6" not in text and text.endswith("Only at night.")


async def test_it_follows_the_name_under_the_cursor_until_something_is_chosen(journal, bell):
    async with running(journal, bell, size=WIDE) as writer:
        await writer.command("Follow the name")
        assert "Put the cursor on a [[link]]" in writer.screen
        await writer.press("home")
        await writer.until(lambda: "Sleeps in the library." in writer.screen)
        await writer.press("end")
        await writer.type(" Fay, who never stopped, went on")
        await writer.until(lambda: "Believes in soap." in writer.screen)
        await writer.type(" about [[Chapter 1]] again")
        await writer.until(lambda: "The bell rang nine." in writer.screen)
    async with running(journal, journal.campaign("Bell"), size=WIDE) as writer:
        await writer.until(lambda: "follows the cursor" in writer.screen)
        await beside(writer, "chapter 1")
        await writer.press("home")
        await writer.pilot.pause(0.3)
        assert "The bell rang nine." in writer.screen and "follows the cursor" not in writer.screen


async def test_back_and_forward_retrace_any_jump_to_the_very_word(journal, bell):
    async with running(journal, bell, size=WIDE) as writer:
        await writer.press("ctrl+left", "ctrl+home")
        await writer.type("Then ")
        await writer.press("ctrl+g")
        await writer.type("nine\n")
        await beside(writer, "fay page")
        await writer.press("shift+f5")
        assert "Believes in soap." not in writer.screen and writer.desk.chapter.id == 1
        await writer.press("shift+f5", "shift+f5")
        await writer.type("never ")
        await writer.press("shift+f5")
        assert "no jump to go back from" in writer.screen
        await writer.press("shift+f6", "shift+f6", "shift+f6")
        assert "Believes in soap." in writer.screen and writer.desk.chapter.id == 1
    assert prose(bell)[1] == ["Then Morgan woke, and Fay never swept."]


async def test_going_back_gives_play_back_to_whoever_had_it(journal, bell, cli):
    cli("character", "add", "Bell", "Wick", "--set", "house=minerval")
    chapters.describe(bell, bell.chapter(1), pov=(person(bell, "Wick").uid,))
    async with running(journal, journal.campaign("Bell"), 2) as writer:
        await writer.press("ctrl+pageup")
        assert "Wick ‹2/2›" in writer.screen
        await writer.press("shift+f5")
        assert "Tess ‹1/2›" in writer.screen


async def test_playing_a_move_is_no_jump(journal, bell):
    async with running(journal, bell) as writer:
        await writer.type("\n/favor Morgan\n66\n")
        await writer.press("shift+f5")
        assert "no jump to go back from" in writer.screen


async def test_two_chapters_change_places(journal, bell):
    async with running(journal, bell, size=WIDE) as writer:
        await beside(writer, "chapter 1")
        await writer.command("Swap the chapter")
        assert writer.desk.chapter.id == 1 and "─ Two ─" in writer.screen


async def test_it_follows_other_windows_and_closes_when_its_subject_goes(journal, bell, cli):
    async with running(journal, bell, size=WIDE) as writer:
        await beside(writer, "chapter 1")
        cli("write", "Bell", "--chapter", "1", stdin="From outside.")
        await writer.until(lambda: "From outside." in writer.screen)
        await beside(writer, "fay page")
        people.trash(journal.campaign("Bell"), person(bell, "Fay").uid)
        await writer.until(lambda: "Believes in soap." not in writer.screen)
        assert not writer.app.trouble


async def test_notes_that_cannot_be_saved_are_rescued_and_keep_the_pane_open(journal, bell):
    async with running(journal, bell, size=WIDE) as writer:
        await beside(writer, "fay page")
        await writer.press("shift+tab")
        with locked(journal.store.path):
            await writer.type(" And water.")
            await writer.until(lambda: "NOT SAVED" in writer.screen)
            await writer.press("ctrl+f4")
            assert "And water." in writer.screen
            assert "And water." in rescuing.waiting(journal.store.path)[0].read_text()
        await writer.until(lambda: "NOT SAVED" not in writer.screen)
    assert notes_on(bell, "Fay") == "Believes in soap. And water."


async def test_words_deleted_from_secrets_are_in_the_trash_and_a_slip_is_not(journal, bell):
    async with running(journal, bell, size=WIDE) as writer:
        await beside(writer, "morgan page")
        await writer.press("shift+tab", "tab", "down", "enter", "backspace", "escape", "shift+tab", "ctrl+a")
        await writer.type("Awake.")
    assert [item.row.body for item in trash.contents(journal, bell)] == ["He is the bell"]


async def test_a_card_cut_from_a_chapter_is_not_pasted_into_notes(journal, bell):
    async with running(journal, bell, 1, size=WIDE) as writer:
        await beside(writer, "fay page")
        await writer.press("ctrl+a", "ctrl+x", "shift+tab", "ctrl+v")
    assert notes_on(bell, "Fay") == "Believes in soap.The bell rang nine."


async def test_it_scrolls_from_the_chapter_and_takes_a_click(journal, bell):
    entries.write(bell, 1, "\n".join(f"Line {number}." for number in range(200)))
    async with running(journal, bell, 2, size=WIDE) as writer:
        await beside(writer, "chapter 1")
        await writer.press("alt+pagedown", "alt+pagedown")
        assert "Line 60." in writer.screen
        await writer.type("\n/duel Morgan\n")
        assert "Line 55." in writer.screen
        await writer.press("escape")
        y, line = next((y, line) for y, line in enumerate(writer.screen.splitlines()) if "Line 60." in line)
        await writer.pilot.click(offset=(line.index("Line 60."), y))
        await writer.type("Clicked ")
        await writer.pilot.click("#text", offset=(4, 1))
        await writer.type("X")
    assert "Clicked Line 60." in prose(bell)[0][-1] and "X" in prose(bell)[1][0]
