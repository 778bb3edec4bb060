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
