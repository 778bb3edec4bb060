"""Where a newcomer's keys and words go."""

import pytest

from journal_tui.journal.journal import Journal
from journal_tui.journal.safety.rescuing import RescueCopy
from journal_tui.journal.samples import add_missing
from tests.support.app import running


@pytest.fixture
def bell(cli, journal):
    cli("new", "Bell", "--rules", "boarbristle")
    cli("character", "add", "Bell", "Tess", "--set", "house=minerval")
    cli("character", "add", "Bell", "Morgan", "--npc")
    return journal.campaign("Bell")


@pytest.fixture
def disco(cli, journal):
    cli("new", "Disco", "--rules", "boogie-knights")
    cli("character", "add", "Disco", "Beau", "--set", "music-quality=Banjo:d6")
    return journal.campaign("Disco")


async def test_the_first_words_of_the_tour_start_a_paragraph(journal, cli):
    async with running(journal, add_missing(journal)) as writer:
        await writer.type("Sorry, she said.")
    assert "deep breath.\n\nSorry, she said." in cli("export", "The Ninth Bell").out


async def test_typing_a_word_of_a_choice_picks_it(journal):
    async with running(journal) as writer:
        await writer.type("1Disco")
        await writer.press("tab")
        await writer.type("boogie\n")
        assert writer.desk.campaign.row.rules == "boogie-knights"


async def test_a_move_typed_before_there_is_a_character_makes_one_and_goes_on(journal):
    async with running(journal, journal.create("Bell", "boarbristle")) as writer:
        await writer.type("/duel Morgan")
        await writer.until(lambda: "makes your character, for Magic Duel" in writer.screen)
        await writer.type("\nAda\n")
        assert "someone new" in writer.screen


async def test_a_played_line_is_not_in_the_trash_but_deleted_prose_is(journal, bell):
    async with running(journal, bell) as writer:
        await writer.type("/ask favor Morgan\n66\nThree whole words")
        await writer.press("ctrl+s", "ctrl+u")
        await writer.command("Trash")
        assert "Three whole words" in writer.screen
        assert "/ask" not in writer.screen


async def test_an_open_card_names_someone_new(journal, bell):
    async with running(journal, bell) as writer:
        await writer.type("/duel Fay\n\n11\n")
        await writer.press("escape")
        assert "Tess · Magic Duel · Fay · miss" in writer.screen


@pytest.mark.parametrize("key", ["1", "escape"])
async def test_going_on_with_an_open_move_returns_to_the_words_written_meanwhile(journal, bell, cli, key):
    async with running(journal, bell) as writer:
        await writer.type("/duel Morgan\n66\n")
        await writer.press("escape")
        await writer.type("Sparks flew.")
        await writer.press("ctrl+r", key)
        await writer.type(" She won.")
    assert "Sparks flew. She won." in cli("export", "Bell").out


async def test_words_after_a_move_pick_its_option_and_its_other_party(journal, bell):
    async with running(journal, bell) as writer:
        await writer.type("/cast stun Morgan\n")
        title = next(line for line in writer.screen.splitlines() if "Cast a Spell" in line)
        assert "Stun" in title
        assert "Morgan" in title
        assert "Your own dice" in writer.screen


async def test_words_that_a_move_has_no_use_for_are_mentioned(journal, bell):
    async with running(journal, bell) as writer:
        await writer.type("/homework all night\n66\n")
        assert "no use for “all night”" in writer.screen


async def test_a_new_name_waits_for_the_question_that_asks_who(journal, disco):
    async with running(journal, disco) as writer:
        await writer.type("/extended Krupp\n\n\n")
        assert "What dice does Krupp have?" in writer.screen
        await writer.type("\n")
        assert "Cool alone" in writer.screen


async def test_a_choice_that_has_its_own_way_to_decline_gets_no_other(journal, disco, cli):
    cli("play", "Disco", "unopposed", "--set", "ability=cool", code=3)
    async with running(journal, journal.campaign("Disco")) as writer:
        await writer.press("ctrl+r", "enter")
        assert "No quality" in writer.screen
        assert "No, go on" not in writer.screen


async def test_words_after_a_move_fill_in_its_text(journal, disco):
    async with running(journal, disco) as writer:
        await writer.type("/unopposed change the tire\n")
        assert "What does Beau try?" in writer.screen
        assert "change the tire" in writer.screen


async def test_choosing_again_marks_what_was_played_and_starts_on_another(journal, bell, cli):
    cli("play", "Bell", "magic-duel", "--with", "Morgan", "--dice", "1,1", "--choose", "caught")
    async with running(journal, bell) as writer:
        await writer.press("ctrl+d", "3")
        assert "as played" in next(line for line in writer.screen.splitlines() if "1 Caught" in line)
        assert "› 2 Shaken" in writer.screen


async def test_a_move_left_open_from_the_board_goes_back_to_the_text(journal, cli):
    cli("new", "Year", "--rules", "arcane-academy")
    cli("character", "add", "Year", "Ann")
    cli("play", "Year", "start", "--set", "months=2", "--set", "seed=2", "--set", "bots=1")
    cli("play", "Year", "auto")
    cli("play", "Year", "pass")  # the second month's exam is a roll
    async with running(journal, journal.campaign("Year")) as writer:
        await writer.press("f4", "enter")
        await writer.type("pass\n")
        await writer.press("escape")  # skips the pages
        assert "Your own dice" in writer.screen
        await writer.press("escape")
        await writer.type("She chewed her quill.")
    assert "She chewed her quill." in cli("export", "Year").out


async def test_a_missing_journal_points_to_its_backups(cli):
    cli("new", "Bell", "--rules", "freeform")
    backup = cli("backup").out.strip()
    cli.path.unlink()
    assert backup in cli("list").err
    with Journal(cli.path) as journal:
        async with running(journal) as writer:
            assert "empty, but it has 1 backup" in writer.screen
            await writer.press("4", "enter", "enter")
            await writer.until(lambda: "1 Bell" in writer.screen)
            assert "empty" not in writer.screen


async def test_the_start_screen_offers_rescued_text(journal):
    RescueCopy(journal.store.path, "The Duel").write("Words that nearly got away.")
    async with running(journal) as writer:
        assert "was rescued" in writer.screen
        await writer.press("4")
        assert "Words that nearly got away." in writer.screen


async def test_a_line_that_only_looks_like_a_move_comes_back_when_none_is_played(journal, cli):
    cli("new", "Bell", "--rules", "boarbristle")
    cli("character", "add", "Bell", "Tess", "--set", "house=minerval")
    async with running(journal, journal.campaign("Bell")) as writer:
        await writer.type("/get out, she wrote\n")
        assert "Get Out of Trouble" in writer.screen
        await writer.press("escape")
        await writer.type("And on.")
    assert "/get out, she wrote\nAnd on." in cli("export", "Bell").out


async def test_the_move_key_lets_computer_players_who_are_due_go_first(journal, cli):
    cli("new", "Year", "--rules", "arcane-academy")
    cli("character", "add", "Year", "Ann")
    cli("character", "add", "Year", "Bo", "--set", "bot=true")
    cli("play", "Year", "start", "--set", "months=2", "--set", "seed=1", "--dice", "1,6")  # Bo starts
    assert "Bo: 4 weeks left" in cli("show", "Year").out
    async with running(journal, journal.campaign("Year")) as writer:
        await writer.press("ctrl+r")
        assert "September · Bo's turn" in writer.screen
        await writer.press("escape")
        assert "Ann: 4 weeks left" in writer.screen


async def test_a_newcomer_is_told_where_ironsworn_is_and_is_offered_no_board_game(journal):
    async with running(journal) as writer:
        assert "Add a game" in writer.screen
        await writer.press("enter")
        assert "For Ironsworn" in writer.screen and "The Loom" in writer.screen
        await writer.press("enter", "ctrl+p")
        await writer.type("board game")
        assert "Learn the board game" not in writer.screen


async def test_the_start_screen_names_each_campaigns_game(journal, disco):
    journal.create("Winter", "lighthouse")
    journal.rename(disco, "Nights of a long summer")
    async with running(journal) as writer:
        assert "The Winter Light · 1 chapter" in writer.screen
        assert "Nights of a long summer" in writer.screen and "The Boogie Knights" in writer.screen
