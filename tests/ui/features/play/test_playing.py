import pytest

from journal_tui.journal.samples import add_missing
from tests.support.app import running


@pytest.fixture
def bell(cli, journal):
    cli("new", "Bell", "--rules", "boarbristle")
    cli("character", "add", "Bell", "Tess", "--set", "house=minerval")
    cli("character", "add", "Bell", "Morgan", "--npc")
    cli("write", "Bell", stdin="First paragraph.\n\nSecond paragraph.")
    return journal.campaign("Bell")


def tess(cli):
    return cli.show("Bell")["characters"]["Tess"]


async def test_a_move_in_an_earlier_passage_lands_there_and_typing_undo_leaves_it(journal, bell, cli):
    async with running(journal, bell) as writer:
        await writer.press("up", "up", "end")
        await writer.type(" More.")
        await writer.press("ctrl+r")
        await writer.type("duel morgan\n66\n1")
        await writer.press("ctrl+z")
        assert "More" not in writer.screen
        assert "Magic Duel" in writer.screen
    story = cli("export", "Bell").out
    assert story.index("First") < story.index("Magic Duel") < story.index("Second")


async def test_play_has_its_own_undo_and_the_panes_follow(journal, bell):
    async with running(journal, bell, size=(120, 40)) as writer:
        await writer.type("\n/favor Morgan\n66\nKept words.")
        assert "1 favor" in writer.screen
        await writer.press("f5")
        assert "1 favor" not in writer.screen
        assert "Kept words." in writer.screen
        assert "Undid" in writer.screen
        await writer.press("f6")
        assert "1 favor" in writer.screen


async def test_an_open_move_survives_a_restart_with_its_dice(journal, bell, cli):
    async with running(journal, bell) as writer:
        await writer.type("\n/duel Morgan\n65\n")
        await writer.press("escape")
    assert cli.show("Bell")["open"] == "magic-duel"
    async with running(journal, journal.campaign("Bell")) as writer:
        assert "[6][5]" in writer.screen
        await writer.press("ctrl+r", "1")
    assert tess(cli)["sheet"]["xp"] == 1


async def test_a_move_that_must_come_next_is_on_top_and_the_rest_say_why(journal, bell, cli):
    cli("play", "Bell", "defend-honor", "--dice", "1,1", "--choose", "caught")
    async with running(journal, bell) as writer:
        await writer.press("ctrl+r")
        assert "› NEXT Get Out of Trouble" in writer.screen
        await writer.type("duel Morgan\n")
        assert "Not now" in writer.screen
        await writer.press("f1")
        assert "cunning" in writer.screen.lower()
        await writer.press("escape", "ctrl+o")
        await writer.type("66\n1")
        assert "against the rules" in writer.screen


async def test_a_bad_face_is_refused_and_an_extra_changes_the_odds(journal, bell, cli):
    async with running(journal, bell) as writer:
        await writer.type("\n/favor Morgan\n7 1\n")
        assert "no face 7" in writer.screen
        assert "miss 42%" in writer.screen  # 15 of 36 at +0
        await writer.press("ctrl+u", "4", "4", "shift+tab", "2")
        assert "miss 17%" in writer.screen  # 6 of 36 at +2
        await writer.press("enter")
    assert cli.show("Bell")["last"]["total"] == 10


async def test_sheets_and_ties_are_edited_by_hand_and_the_log_shows_it(journal, bell, cli):
    async with running(journal, bell) as writer:
        await writer.press("f2")
        while "› XP" not in writer.screen:
            await writer.press("down")
        await writer.press("enter", "4", "enter", "escape")
        await writer.press("f3", "enter", "space", "enter", "escape")
        assert "by hand" in writer.screen
    assert tess(cli)["sheet"]["xp"] == 4
    assert tess(cli)["ties"]["Morgan"]["friend"] is True


async def test_a_line_that_names_no_move_stays_as_prose(journal, bell, cli):
    async with running(journal, bell) as writer:
        await writer.type("\n/sighs heavily\nAnd on.")
    assert "/sighs heavily\nAnd on." in cli("export", "Bell").out


async def test_freeform_dice_need_no_character(journal, cli):
    async with running(journal, journal.create("Free", "freeform")) as writer:
        await writer.type("/2d6+1\n34\n")
    assert cli.show("Free")["last"]["total"] == 8


async def test_the_mouse_plays_a_move(journal, bell, cli):
    async with running(journal, bell, size=(120, 40)) as writer:
        await writer.pilot.click("#moves", offset=(4, 1))
        await writer.type("11\n")
        assert "Defend Your House's Honor · miss" in writer.screen
        await writer.pilot.click("#dialog", offset=(8, 2))
        await writer.pilot.pause()
    assert tess(cli)["next"] == ["escape-trouble"]


async def test_campaigns_are_renamed_and_deleted_from_the_start_screen(journal, bell):
    async with running(journal) as writer:
        await writer.press("f2")
        await writer.type("[bold]New[/]\n")
        assert "[bold]New[/]" in writer.screen
        await writer.press("delete", "enter")
        assert journal.campaigns() == []


async def test_a_contest_goes_a_round_for_its_description_and_has_its_tracker(journal, cli):
    cli("new", "Disco", "--rules", "boogie-knights")
    cli(
        "character",
        "add",
        "Disco",
        "Beau",
        "--set",
        "brains=d8",
        "--set",
        "cool=d8",
        "--set",
        "music-quality=Banjo:d12",
    )
    cli("character", "add", "Disco", "Krupp", "--npc", "--set", "cool=d12")
    cli("play", "Disco", "extended", "--with", "Krupp", "--set", "ability=cool", "--dice", "4,3")
    async with running(journal, journal.campaign("Disco")) as writer:
        cards = len(writer.desk.draft.cards)
        await writer.press("f4")
        assert "Krupp" in writer.screen
        await writer.press("escape", "ctrl+r", "enter", "enter")
        assert len(writer.desk.draft.cards) == cards + 1


async def test_every_sample_opens_with_every_pane(journal):
    add_missing(journal)
    for row in journal.campaigns():
        async with running(journal, journal.open(row), size=(120, 40)) as writer:
            assert row.name in writer.screen
            for key in ("ctrl+r", "f2", "f3", "f1", "ctrl+p"):
                await writer.press(key)
                assert writer.app.shell.dialog is not None, key
                await writer.press("escape")


@pytest.mark.parametrize(("rival_is_computer", "shown"), [("true", True), ("false", False)])
async def test_cards_keep_their_secrets_while_rivals_share_the_screen(journal, cli, rival_is_computer, shown):
    cli("new", "Year", "--rules", "arcane-academy")
    cli("character", "add", "Year", "Ann")
    cli("character", "add", "Year", "Bo", "--set", f"bot={rival_is_computer}")
    assert ("seed is 7" in cli("play", "Year", "start", "--set", "months=2", "--set", "seed=7").out) == shown
    async with running(journal, journal.campaign("Year"), size=(120, 40)) as writer:
        assert ("seed is 7" in writer.screen) == shown


async def test_a_writing_prompt_is_above_the_text_as_soon_as_the_move_ends(journal, bell):
    async with running(journal, bell) as writer:
        await writer.type("\n/encounter Morgan\n33\n")
        while "persuade" not in writer.app.shell.dialog.current.value:
            await writer.press("down")
        await writer.press("enter")
        assert "talk them round" in writer.screen.split("╭")[0]
        await writer.press("f5")
        assert "talk them round" not in writer.screen


@pytest.mark.parametrize("keys", [("up", "up", "end"), ("up",), ("home",)])
async def test_undoing_a_roll_in_mid_passage_leaves_the_text_as_it_was(journal, bell, keys):
    async with running(journal, bell) as writer:
        before = writer.desk.document.blocks()
        await writer.press(*keys, "ctrl+r")
        await writer.type("2d6\n34\n")
        assert len(writer.desk.draft.cards) == sum(isinstance(block, int) for block in before) + 1
        await writer.press("f5")
        assert writer.desk.document.blocks() == before


async def test_undoing_the_second_of_two_rolls_keeps_the_line_under_the_first(journal, bell):
    async with running(journal, bell) as writer:
        await writer.press("up")
        await writer.type("/2d6\n34\n")
        before = writer.desk.document.blocks()
        await writer.type("/2d6\n56\n")
        await writer.press("f5")
        assert writer.desk.document.blocks() == before and before[-1] == "\n\nSecond paragraph."


async def test_deleting_a_roll_in_mid_passage_leaves_the_text_as_it_was(journal, bell):
    async with running(journal, bell) as writer:
        before = writer.desk.document.blocks()
        await writer.press("up", "ctrl+r")
        await writer.type("2d6\n34\n")
        played = writer.desk.document.blocks()
        await writer.press("up", "ctrl+d", "up", "enter", "enter")
        assert writer.desk.document.blocks() == before
        await writer.press("f5")
        assert writer.desk.document.blocks() == played
