"""The open games, by keys."""

import pytest

from tests.support.app import running


@pytest.mark.parametrize("faces", ["+-0+", "+ - 0 +", "1 -1 0 1"])
async def test_fate_dice_are_typed_as_they_fall(cli, journal, faces):
    cli("new", "Harbor", "--rules", "fate-condensed")
    cli("character", "add", "Harbor", "Ida", "--set", "notice=3")
    async with running(journal, journal.campaign("Harbor")) as writer:
        await writer.type(f"/overcome notice\n{faces}\n\n")
        assert "[+][-][ ][+] +3 notice = 4 against 2" in writer.screen


@pytest.mark.parametrize(
    ("words", "asked"),
    [
        ("axe", "Roll d10"),
        ("fire", "Roll d10"),
        ("axe Al", "d10 or d4"),
        ("s", "Roll what?"),
        ("axe murderer", "Roll what?"),
    ],
)
async def test_part_of_a_name_picks_the_one_option_that_it_fits(cli, journal, words, asked):
    cli("new", "Mall", "--rules", "breathless")
    cli("character", "add", "Mall", "Jo", "--set", "item=Fire axe:d10")
    cli("character", "add", "Mall", "Al", "--npc")
    async with running(journal, journal.campaign("Mall")) as writer:
        await writer.type(f"/check {words}\n")
        assert asked in writer.screen


async def test_a_condition_stands_above_the_text_by_its_name_alone(cli, journal):
    cli("new", "Salt", "--rules", "24xx")
    cli("character", "add", "Salt", "Kit")
    cli("adjust", "Salt", "--as", "Kit", "--set", "injured=true")
    async with running(journal, journal.campaign("Salt")) as writer:
        assert writer.screen.splitlines()[1].split() == ["Kit", "Credits", "2", "Injured"]
