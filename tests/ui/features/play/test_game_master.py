import pytest

from tests.support.app import running


@pytest.fixture
def rink(cli, journal):
    cli("new", "Rink", "--rules", "boogie-knights")
    cli("character", "add", "Rink", "Beau", "--set", "music-quality=Banjo:d6")
    cli("character", "add", "Rink", "Rocco Bell", "--npc", "--set", "line=kung-fu d12, Bouncer d10")
    return journal.campaign("Rink")


async def test_a_name_after_a_roll_with_no_opponent_says_who_rolls(journal, rink, cli):
    async with running(journal, rink) as writer:
        await writer.type("/unop rocco\nKick the door.\n\n9 3")
        await writer.press("tab", "backspace")
        await writer.type("hard\n")
    last = cli.show("Rink")["last"]
    assert (last["dice"], last["result"]) == ([9, 3], "success")
    assert "Kick the door.\n\n> *Rocco Bell · Unopposed Action · DN 12 · success" in cli("export", "Rink").out


async def test_an_npc_can_be_switched_to_and_played_against_a_hero(journal, rink, cli):
    async with running(journal, rink) as writer:
        await writer.press("ctrl+t", "enter")
        await writer.type("/simple beau\nThrow him out.\n\n9 9 1 1\n")
    assert "Rocco Bell · Simple Action · Beau · success" in cli("export", "Rink").out


async def test_a_new_name_founds_a_club(journal, rink, cli):
    async with running(journal, rink) as writer:
        await writer.type("/club\nStarlite\nThe rink\n\nBeau\n")
        assert "Meeting place: The rink" in writer.screen
    assert list(cli.show("Rink")["clubs"]) == ["Starlite"]


async def test_the_other_clubs_members_are_offered_first_as_its_champion(journal, rink, cli):
    cli("play", "Rink", "club", "--set", "name=Starlite", "--set", "members=Beau, Rocco")
    cli("play", "Rink", "club", "--set", "name=Avalon", "--set", "members=Lance")
    async with running(journal, rink) as writer:
        await writer.type("/showdown\n\nThe hustle.\n")
        assert "› Lance" in writer.screen


async def test_odds_in_a_list_say_what_difficulty_they_assume(journal, rink):
    async with running(journal, rink) as writer:
        await writer.type("/unop")  # 26 throws in 36 make 6
        await writer.until(lambda: "d6+d6 vs 6 · success 72%" in writer.screen)


@pytest.fixture
def pines(cli, journal):
    cli("new", "Pines", "--rules", "fifth-edition")
    cli("character", "add", "Pines", "Bryn")
    cli("character", "add", "Pines", "Wolf", "--npc", "--set", "hp=11", "--set", "dex=15")
    return journal.campaign("Pines")


async def test_an_npc_acts_in_any_game_whose_moves_allow_it(journal, pines, cli):
    async with running(journal, pines) as writer:
        await writer.type("/save wolf\ndex\n13\n")
        await writer.press("ctrl+t", "enter")
        await writer.type("/attack bryn\nBite:4:2d4+2\n6\n12\n")
    assert "Wolf · Saving Throw · Dexterity · success" in cli("export", "Pines").out
    assert cli.show("Pines")["characters"]["Bryn"]["sheet"]["hp"] == 8 - (1 + 2 + 2)
